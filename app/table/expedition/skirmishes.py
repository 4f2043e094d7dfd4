"""A fight on the strip: how it opens, whose turn it is, and how it ends."""

from collections.abc import Iterator
from dataclasses import replace

from app.rules import arms, derived, traits
from app.rules.sheet import Health, Posture, a_turn_later, without_named
from app.table.characters import Character, house_of, sheet_of
from app.table.draft import Draft
from app.table.entities import Id
from app.table.expedition.band import Enemy
from app.table.expedition.keeping import PartyStep, keep_watch, put_body
from app.table.expedition.parties import Fighter, Skirmish
from app.table.expedition.words import Battle
from app.table.expedition.world import Lurking
from app.table.referee.checks import Check
from app.table.referee.harm import bleeding_out
from app.table.referee.steps import Step, step
from app.table.referee.telling import tell
from app.table.referee.turns import Rally, Turning
from app.table.referee.wills import UPPER_HAND
from app.table.state import State


def standing(state: State, skirmish: Skirmish, *, hostile: bool) -> list[Fighter]:
    side = (fighter for fighter in skirmish.fighters if fighter.hostile == hostile)
    return [one for one in side if (character := state.find(Character, one.id)) and character.sheet.is_fit]


def opponents(state: State, skirmish: Skirmish, fighter: Fighter) -> list[Fighter]:
    """Nearest first."""
    others = standing(state, skirmish, hostile=not fighter.hostile)
    return sorted(others, key=lambda other: abs(other.metres - fighter.metres))


@step("Engage")
class Engage(PartyStep):
    """Opens a fight with every enemy in sight, or brings newcomers into the one that is on."""

    enemies_first: bool
    close: tuple[Id, ...] = ()
    """Enemies who start adjacent, if they fight in melee."""
    unawares: tuple[Id, ...] = ()
    """Explorers whom those enemies surprise."""
    crept_up_on: Id | None = None
    """By `who`."""

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        if not band.threats or not band.fit:
            return
        draft.put(*(replace(enemy.foe, lurking=Lurking.OPENLY) for enemy in band.threats))
        keep_watch(draft)
        skirmish = band.skirmish or Skirmish(id=band.party.id, fighters=())
        start = next((one.metres for one in standing(draft.state, skirmish, hostile=False)), 0)
        far = start + band.rulings.opening_distance
        joining = [self._explorer(member.id, start, far) for member in band.living]
        joining += (self._enemy(enemy, start, far) for enemy in band.threats)
        draft.put(skirmish.with_fighters(*(one for one in joining if not skirmish.fighter(one.id))))
        if band.skirmish is None:
            tell(draft, Battle.OPENS, self.who)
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
        band = self.band(draft)
        if band.skirmish is None:
            return
        side = [one for one in band.skirmish.fighters if one.hostile == self.enemies]
        fresh = (Fighter(id=one.id, hostile=one.hostile, metres=one.metres, surprises=one.surprises) for one in side)
        draft.put(
            replace(band.skirmish.with_fighters(*fresh), enemies_turn=self.enemies, turns=band.skirmish.turns + 1)
        )
        yield from (TurnBegins(who=fighter.id) for fighter in side)


@step("TurnBegins")
class TurnBegins(Step):
    def run(self, draft: Draft) -> Iterator[Step]:
        sheet = a_turn_later(sheet_of(draft.state, self.who))
        draft.put_sheet(self.who, sheet)
        if sheet.health is Health.BLEEDING_OUT:
            yield bleeding_out(draft.state, self.who)
        elif sheet.is_fit and sheet.shaken:
            attempt = derived.attempt(sheet, traits.SPIRIT, house_of(draft.state), traits.RECOVERY)
            then = Rally(who=self.who)
            yield Check(who=self.who, attempt=attempt, then=then, deed=Turning.RALLIES.key, may_reroll=False)


@step("Staunch")
class Staunch(Step):
    """Out of a fight there are no rounds to wait for, so Bleeding Out is rolled to its end."""

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet = sheet_of(draft.state, self.who)
        if sheet.health is Health.BLEEDING_OUT:
            yield from (bleeding_out(draft.state, self.who), self)
        elif sheet.is_fit:
            draft.put_sheet(self.who, replace(a_turn_later(sheet), shaken=False, posture=Posture.STANDING))


@step("Disengage")
class Disengage(PartyStep):
    escaping: bool = False

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        if band.skirmish is None:
            return
        draft.remove(band.skirmish)
        if not self.escaping:
            tell(draft, Battle.WON if band.fit else Battle.LOST, self.who)
            for member in band.living:
                put_body(draft, member.id, member.explorer.body.catching_breath(band.rulings))
        for fighter in band.skirmish.fighters:
            sheet = sheet_of(draft.state, fighter.id)
            draft.put_sheet(fighter.id, replace(sheet, effects=without_named(sheet.effects, UPPER_HAND)))
            yield Staunch(who=fighter.id)
