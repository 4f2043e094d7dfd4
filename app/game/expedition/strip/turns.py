"""A fight on the strip: how it opens, whose turn it is, and how it ends."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character, house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.harm import bleeding_out
from app.game.combat.turns import RecoveryResult, TurnMessage
from app.game.combat.wills import UPPER_HAND
from app.game.expedition.context import Enemy
from app.game.expedition.messages import StripMessage
from app.game.expedition.parties import Fighter, Skirmish
from app.game.expedition.sheet_sync import PartyStep, put_body, sync_watchers
from app.game.expedition.world import Lurking
from app.rules import arms, derived, traits
from app.rules.sheet import Health, Posture, a_turn_later, without_named


def standing(state: State, skirmish: Skirmish, *, hostile: bool) -> list[Fighter]:
    side = (fighter for fighter in skirmish.fighters if fighter.hostile == hostile)
    return [one for one in side if (character := state.find(Character, one.id)) and character.sheet.is_fit]


def opponents(state: State, skirmish: Skirmish, fighter: Fighter) -> list[Fighter]:
    """Nearest first."""
    others = standing(state, skirmish, hostile=not fighter.hostile)
    return sorted(others, key=lambda other: abs(other.metres - fighter.metres))


@step("Engage")
class OpenStripFight(PartyStep):
    """Opens a fight with every enemy in sight, or brings newcomers into the one that is on."""

    enemies_first: bool
    close: tuple[Id, ...] = ()
    """Enemies who start adjacent, if they fight in melee."""
    unawares: tuple[Id, ...] = ()
    """Explorers whom those enemies surprise."""
    crept_up_on: Id | None = None
    """By `who`."""

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        if not context.threats or not context.fit:
            return
        draft.put(*(replace(enemy.foe, lurking=Lurking.OPENLY) for enemy in context.threats))
        sync_watchers(draft)
        skirmish = context.skirmish or Skirmish(id=context.party.id, fighters=())
        start = next((one.metres for one in standing(draft.state, skirmish, hostile=False)), 0)
        far = start + context.rulings.opening_distance
        joining = [self._explorer(member.id, start, far) for member in context.living]
        joining += (self._enemy(enemy, start, far) for enemy in context.threats)
        draft.put(skirmish.with_fighters(*(one for one in joining if not skirmish.fighter(one.id))))
        if context.skirmish is None:
            tell(draft, StripMessage.OPENS, self.who)
            yield NewTurn(who=self.who, enemies=self.enemies_first)

    def _explorer(self, character_id: str, start: int, far: int) -> Fighter:
        if self.crept_up_on and character_id == self.who:
            return Fighter(id=character_id, hostile=False, metres=far, surprises=(self.crept_up_on,))
        return Fighter(id=character_id, hostile=False, metres=start)

    def _enemy(self, enemy: Enemy, start: int, far: int) -> Fighter:
        if enemy.id in self.close and arms.arms_of(enemy.sheet)[0].weapon.is_melee:
            return Fighter(id=enemy.id, hostile=True, metres=start, surprises=self.unawares)
        return Fighter(id=enemy.id, hostile=True, metres=far)


@step("NewTurn")
class NewTurn(PartyStep):
    """Sides alternate: there are no cards."""

    enemies: bool

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        if context.skirmish is None:
            return
        side = [one for one in context.skirmish.fighters if one.hostile == self.enemies]
        fresh = (Fighter(id=one.id, hostile=one.hostile, metres=one.metres, surprises=one.surprises) for one in side)
        draft.put(
            replace(context.skirmish.with_fighters(*fresh), enemies_turn=self.enemies, turns=context.skirmish.turns + 1)
        )
        yield from (TurnBegins(who=fighter.id) for fighter in side)


@step("TurnBegins")
class TurnBegins(Step):
    def run(self, draft: Draft) -> Iterator[Step]:
        sheet = a_turn_later(sheet_of(draft.state, self.who))
        put_sheet(draft, self.who, sheet)
        if sheet.health is Health.BLEEDING_OUT:
            yield bleeding_out(draft.state, self.who)
        elif sheet.is_fit and sheet.shaken:
            attempt = derived.attempt(sheet, traits.SPIRIT, house_of(draft.state), traits.RECOVERY)
            then = RecoveryResult(who=self.who)
            yield Check(who=self.who, attempt=attempt, then=then, deed=TurnMessage.RALLIES.key, may_reroll=False)


@step("Staunch")
class RecoverAfterFight(Step):
    """Out of a fight there are no rounds to wait for, so Bleeding Out is rolled to its end."""

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet = sheet_of(draft.state, self.who)
        if sheet.health is Health.BLEEDING_OUT:
            yield from (bleeding_out(draft.state, self.who), self)
        elif sheet.is_fit:
            put_sheet(draft, self.who, replace(a_turn_later(sheet), shaken=False, posture=Posture.STANDING))


@step("Disengage")
class EndStripFight(PartyStep):
    escaping: bool = False

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        if context.skirmish is None:
            return
        draft.remove(context.skirmish)
        if not self.escaping:
            tell(draft, StripMessage.WON if context.fit else StripMessage.LOST, self.who)
            for member in context.living:
                put_body(draft, member.id, member.explorer.body.catching_breath(context.rulings))
        for fighter in context.skirmish.fighters:
            sheet = sheet_of(draft.state, fighter.id)
            put_sheet(draft, fighter.id, replace(sheet, effects=without_named(sheet.effects, UPPER_HAND)))
            yield RecoverAfterFight(who=fighter.id)
