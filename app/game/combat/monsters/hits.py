"""A hit that carries more than damage, and the victim's Vigor roll against it."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import readers_now, tell
from app.game.combat.checks import Check
from app.game.combat.conditions.after_blows import BlowMessage
from app.game.combat.conditions.fear import FearMessage
from app.game.combat.conditions.inflicting import inflict, shake, tire
from app.game.combat.entities import fight_around
from app.game.combat.harm import RollDamage, TakeWound, ask_to_confirm_death
from app.game.combat.monsters.defences import explain
from app.game.combat.monsters.messages import MonsterMessage
from app.game.combat.spaces import are_beside
from app.rules import derived, traits
from app.rules.conditions import restraint_on
from app.rules.damage import Damage
from app.rules.dice import Handful, Modifier, Sum
from app.rules.figures.conditions import DYING, HELPLESS, IMMOBILE, NO_RECOVERY
from app.rules.figures.edges import AGAINST_FATIGUE, AGAINST_SICKNESS
from app.rules.monsters.afflictions import Affliction, AfflictionKind, afflictions_of, immunity_to_affliction
from app.rules.monsters.descriptions import knacks
from app.rules.sheet import Condition, Effect, Injury, Lasting
from app.rules.words import T_

_INFECTED = Injury(T_("Infected"), Lasting.FOR_GOOD)
_PARALYSED, _DAZED, _POISONED = T_("Paralysed"), T_("Dazed"), T_("Dying of poison")
_TIRING = (AfflictionKind.TIRING_POISON, AfflictionKind.DRAIN)


def hit(state: State, attacker: str, victim: str, damage: Damage, *, with_raise: bool = False) -> Iterator[Step]:
    """The damage, and whatever the attacker's abilities add to it."""
    yield RollDamage(who=victim, damage=damage, dice_known_to=readers_now(state, attacker))
    before = sheet_of(state, victim)
    for affliction in afflictions_of(sheet_of(state, attacker), damage.circumstances):
        if (with_raise or affliction.kind is not AfflictionKind.GRAB) and not damage.defences_of(before).immunity:
            yield Afflict(
                who=victim, by=attacker, affliction=affliction, wounds=before.wounds, was_shaken=before.shaken
            )


@step("affliction.begins")
class Afflict(Step):
    by: Id
    affliction: Affliction
    wounds: int
    was_shaken: bool
    """Both as they were before the hit, so that a blow which was Soaked whole carries nothing."""

    @property
    def involved(self) -> tuple[str, ...]:
        return self.who, self.by

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet, kind = sheet_of(draft.state, self.who), self.affliction.kind
        is_hurt = sheet.wounds > self.wounds or sheet.shaken > self.was_shaken
        if not sheet.is_fit or (kind.needs_harm and not is_hurt):
            return
        if immunity := immunity_to_affliction(kind, sheet):
            explain(draft, MonsterMessage.IMMUNE, self.who, immunity)
        elif kind is AfflictionKind.GRAB:
            self._hold(draft)
        elif not (kind is AfflictionKind.INFECTION and _INFECTED in sheet.injuries):
            yield self._vigor_roll(draft.state)

    def _hold(self, draft: Draft) -> None:
        if not restraint_on(sheet_of(draft.state, self.who)) and are_beside(draft.state, self.by, self.who):
            hold = Condition.ENTANGLED if house_of(draft.state).is_adventure else Condition.GRAPPLED
            inflict(draft, self.who, hold, holder=self.by)

    def _vigor_roll(self, state: State) -> Check:
        kind, name = self.affliction.kind, self.affliction.name
        is_sickness = kind.is_poison or kind is AfflictionKind.INFECTION
        against = (*[AGAINST_SICKNESS] * is_sickness, *[AGAINST_FATIGUE] * (kind in _TIRING))
        attempt = derived.attempt(sheet_of(state, self.who), traits.VIGOR, house_of(state), *against)
        return Check(
            who=self.who,
            attempt=attempt.with_modifiers(Modifier(name, self.affliction.modifier)),
            then=AfflictionResult(who=self.who, affliction=self.affliction),
            deed=MonsterMessage.RESISTS.key,
            term=name,
        )


@step("affliction.result")
class AfflictionResult(AfterRoll):
    affliction: Affliction

    def is_moot(self, state: State) -> bool:
        return not sheet_of(state, self.who).is_fit

    def run(self, draft: Draft) -> Iterator[Step]:
        if self.roll.successes():
            return
        who, kind, is_adventure = self.who, self.affliction.kind, house_of(draft.state).is_adventure
        if kind.is_poison and is_adventure:
            inflict(draft, who, Condition.DISTRACTED)
        sheet = sheet_of(draft.state, who)
        match kind:
            case AfflictionKind.TIRING_POISON | AfflictionKind.DRAIN:
                tire(draft, who)
            case AfflictionKind.WOUNDING_POISON:
                yield TakeWound(who=who)
            case AfflictionKind.SLEEPING_POISON:
                put_sheet(draft, who, sheet.knocked_out)
                tell(draft, BlowMessage.KNOCKED_OUT, who)
            case AfflictionKind.LETHAL_POISON:
                self._begin_dying(draft)
            case AfflictionKind.PARALYSIS | AfflictionKind.PARALYSING_POISON:
                self._paralyse(draft)
            case AfflictionKind.INFECTION:
                put_sheet(draft, who, replace(sheet, injuries=(*sheet.injuries, _INFECTED)))
                tell(draft, MonsterMessage.INFECTED, who)
            case AfflictionKind.STUN:
                self._stun(draft)

    def _paralyse(self, draft: Draft) -> None:
        if is_adventure := house_of(draft.state).is_adventure:
            inflict(draft, self.who, Condition.STUNNED)
        rounds = self._lasting(draft, _PARALYSED, 2, HELPLESS, IMMOBILE, *[NO_RECOVERY] * is_adventure)
        tell(draft, MonsterMessage.HELPLESS, self.who, number=rounds)

    def _stun(self, draft: Draft) -> None:
        if house_of(draft.state).is_adventure:
            inflict(draft, self.who, Condition.STUNNED)
        else:
            shake(draft, self.who)
            tell(draft, MonsterMessage.DAZED, self.who, number=self._lasting(draft, _DAZED, 1, NO_RECOVERY))

    def _lasting(self, draft: Draft, name: str, dice: int, *figures: str) -> int:
        """For that many d6 of rounds, which it gives."""
        rounds = Sum((Handful(dice, 6),)).roll(draft.dice).total
        effect = Effect(name, knacks(*figures), turns=rounds, to_turn_end=True, is_buff=False)
        put_sheet(draft, self.who, sheet_of(draft.state, self.who).with_effect(effect))
        return rounds

    def _begin_dying(self, draft: Draft) -> None:
        """A second dose doesn't start the count afresh. Out of a fight there are no rounds, so the GM is asked."""
        if not fight_around(draft.state, self.who):
            ask_to_confirm_death(draft, self.who)
        elif sheet_of(draft.state, self.who).figure(DYING) <= 0:
            tell(draft, FearMessage.FAILING, self.who, number=self._lasting(draft, _POISONED, 2, DYING))
