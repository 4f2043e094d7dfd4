"""An attack on one target: set up from the board, rolled, and followed by damage."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage, Readers
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, step
from app.game.board.entities import Token
from app.game.board.occupancy import within
from app.game.characters.editing import put_sheet
from app.game.characters.entities import exists, sheet_of
from app.game.characters.logs import readers_now, report, tell
from app.game.combat.checks import Check
from app.game.combat.conditions.inflicting import ConditionMessage
from app.game.combat.contests import is_unseen
from app.game.combat.entities import Hiding, are_enemies, fight_around, is_excused
from app.game.combat.line.space import Line, line_of
from app.game.combat.loot.places import land_thrown_weapon
from app.game.combat.sightlines import are_adjacent, cover_of, darkness_on, is_between, situation_between, true_layout
from app.game.combat.spaces import Space
from app.game.combat.strikes.chi import open_to_chi
from app.game.combat.strikes.results import AttackResult, StrayShot, Strike, VolleyResult
from app.game.combat.strikes.uses import note_use, uses_left
from app.grid.cells import Square
from app.grid.cover import OUT_OF_SIGHT
from app.grid.layout import Layout
from app.grid.masks import Mask
from app.rules import arms, conditions
from app.rules.arms import Arm
from app.rules.attack import Attack, AttackMode, Manner, Situation, Spot
from app.rules.attack.choices import Use
from app.rules.attack.modes import NAMES
from app.rules.conditions import may_strike
from app.rules.figures.attacks import COUNTERATTACKS, FIRST_STRIKES
from app.rules.sheet import Condition
from app.rules.words import N_, Wording


class AttackMessage(LogMessage):
    ATTACKS = "Attacking.ATTACKS", N_("{actor} attacks {other} · {term}")
    FREE_ATTACK = "Attacking.FREE_ATTACK", N_("{actor} gets a free attack on {other} · {term}")
    BLOCKED = "Attacking.BLOCKED", N_("{actor} attacks, but something is in the way.")
    MODE = "attack.mode", N_("{actor}: {term}.")
    FIRST_STRIKE = "attack.first_strike", N_("{actor} attacks {other} with a First Strike · {term}")
    COUNTERATTACK = "attack.counterattack", N_("{actor} counterattacks {other} · {term}")
    MAY_STRIKE_FIRST = "attack.may_strike_first", N_("{other} steps up to {actor}: a First Strike?")
    MAY_COUNTERATTACK = "attack.may_counterattack", N_("{other} misses {actor}: a Counterattack?")


class ReactionChoice(Wording):
    LET_PASS = N_("Let it pass")
    REACT = N_("Strike")


class _Reaction(NamedTuple):
    figure: str
    offer: LogMessage
    deed: LogMessage


_REACTIONS = {
    Use.FIRST_STRIKE: _Reaction(FIRST_STRIKES, AttackMessage.MAY_STRIKE_FIRST, AttackMessage.FIRST_STRIKE),
    Use.COUNTERATTACK: _Reaction(COUNTERATTACKS, AttackMessage.MAY_COUNTERATTACK, AttackMessage.COUNTERATTACK),
}


@dataclass(frozen=True)
class Battlefield(Space[Token]):
    """The board as an attack is worked out on it: true, or as someone knows it."""

    layout: Layout
    tokens: Mapping[str, Token]
    in_view: Mask | None = None
    """If given, light elsewhere is not known of."""
    _neighbours: dict[Square, list[Token]] = field(default_factory=dict, init=False, compare=False, repr=False)

    def _beside(self, square: Square) -> list[Token]:
        """Kept, as each attack that is weighed asks several times."""
        if square not in self._neighbours:
            self._neighbours[square] = within(self.tokens.values(), square)
        return self._neighbours[square]

    def threats_to(self, fighter: Token, square: Square | None = None) -> list[Token]:
        return [
            other
            for other in self._beside(square or fighter.square)
            if are_enemies(other, fighter)
            and not other.hidden
            and not is_excused(self.state, other)
            and are_adjacent(self.layout, other.square, square or fighter.square)
            if sheet_of(self.state, other.id).is_fit and not self.state.find(Hiding, other.id)
        ]

    def are_allies(self, one: Token, other: Token) -> bool:
        return one.side is other.side

    def _in_the_open(self, tokens: Iterable[Token]) -> list[Token]:
        state = self.state
        present = (one for one in tokens if not (one.hidden or is_excused(state, one) or state.find(Hiding, one.id)))
        return sorted((one for one in present if sheet_of(state, one.id).is_fit), key=lambda one: (one.cell, one.id))

    def near(self, fighter: Token, reach: int = 0) -> list[Token]:
        return self._in_the_open(
            other
            for other in within(self.tokens.values(), fighter.square, reach)
            if other.id != fighter.id
            if cover_of(self.state, self.layout, fighter.square, other).hidden_corners < OUT_OF_SIGHT
        )

    def in_the_way(self, attacker: Token, target: Token) -> list[Token]:
        others = (other for other in self.tokens.values() if other.id not in (attacker.id, target.id))
        return self._in_the_open(one for one in others if is_between(one.square, attacker.square, target.square))

    def toward(self, attacker: Token, square: Square) -> Situation:
        darkness = darkness_on(self.state, square, attacker, in_view=self.in_view)
        return replace(situation_between(attacker.square, square), darkness=darkness)

    def between(self, attacker: Token, arm: Arm, target: Token) -> Situation:
        corners = cover_of(self.state, self.layout, attacker.square, target).hidden_corners
        return replace(self.toward(attacker, target.square), hidden_corners=corners)


def true_battlefield(state: State, token: Token) -> Battlefield:
    return Battlefield(state, true_layout(state, token), state.by_id(Token, token.scene))


def pay_for_attack(draft: Draft, attack: Attack, attacker: str, target: str | None = None) -> None:
    """Ammunition, an aim, and the edge of a first attack."""
    put_sheet(draft, attacker, attack.attacker_afterwards)
    if attack.leaves_vulnerable:
        tell(draft, ConditionMessage.BEGINS, attacker, term=conditions.NAMES[Condition.VULNERABLE])
    land_thrown_weapon(draft, attacker, attack.attacker, attack.arm, target)
    if (fight := fight_around(draft.state, attacker)) and (combatant := fight.combatant(attacker)):
        draft.put(fight.with_combatant(replace(combatant, surprises=(), drop_on=())))


def _stray_shot(state: State, attack: Attack, attacker: str, target: str) -> StrayShot | None:
    """Only those whom the attacker's player sees can be hit, or the dice would tell of the others."""
    if not attack.house.bystanders or attack.arm.weapon.is_melee or not (found := _placed(state, attacker, target)):
        return None
    space, shooter, mark = found
    around = (*space.near(mark), *(space.in_the_way(shooter, mark) if attack.house.is_adventure else ()))
    others = dict.fromkeys(one.id for one in around if one.id != attacker and not is_unseen(state, one.id, by=attacker))
    if not others:
        return None
    unaimed = replace(attack.manner, spot=Spot.BODY, drop=False)
    situation = replace(attack.situation, from_hiding=False, surprise=False, has_joker=False)
    damage = replace(attack, target=None, manner=unaimed, situation=situation).damage
    face = 2 if attack.has_recoil or attack.is_buckshot else 1
    return StrayShot(who=attacker, bystanders=tuple(others), damage=damage, face=face)


def _result_of(state: State, attack: Attack, attacker: str, target: str) -> AttackResult:
    is_close = attack.arm.weapon.is_melee and may_react(state, target, attacker, Use.COUNTERATTACK)
    return AttackResult(
        who=attacker,
        victim=target,
        target=attack.target_number,
        damage=attack.damage,
        later_damage=attack.later_damage,
        stray=_stray_shot(state, attack, attacker, target),
        if_missed=OfferFreeAttack(who=target, victim=attacker, use=Use.COUNTERATTACK) if is_close else None,
    )


def _number_known_to(state: State, attack: Attack, attacker: str, target: str) -> Readers:
    # On a line, a shot's target number holds the target's knack for dodging.
    return readers_now(state, target) if attack.is_against_parry or line_of(state, attacker) else None


def _strike(state: State, attack: Attack, attacker: str, target: str) -> Strike:
    return Strike(
        who=attacker,
        result=_result_of(state, attack, attacker, target),
        attempt=attack.attempt,
        target_known_to=_number_known_to(state, attack, attacker, target),
        was_fit=sheet_of(state, target).is_fit,
    )


def attack_check(
    draft: Draft,
    attack: Attack,
    attacker: str,
    target: str,
    deed: LogMessage = AttackMessage.ATTACKS,
    others: Sequence[Attack] = (),
) -> Check:
    """Uses up what the attack uses, and gives its roll. `others` are what `Space.further_attacks` gave."""
    pay_for_attack(draft, attack, attacker, target)
    state, others = draft.state, others or [attack] * (attack.dice - 1)
    then: AfterRoll
    if others:
        strikes = (_strike(state, one, attacker, one.situation.foe or target) for one in (attack, *others))
        then = VolleyResult(who=attacker, strikes=tuple(strikes), is_sweep=attack.dice == 1)
    else:
        then = _result_of(state, attack, attacker, target)
    if attack.mode is not AttackMode.PLAIN:
        tell(draft, AttackMessage.MODE, attacker, term=NAMES[attack.mode])
    check = Check(
        who=attacker,
        attempt=attack.attempt,
        then=then,
        target=attack.target_number,
        target_known_to=_number_known_to(state, attack, attacker, target),
        enough=None if others else 2,
        deed=deed.key,
        other=target,
        term=attack.arm.name,
    )
    return open_to_chi(state, check)


def _placed(state: State, one: str, other: str) -> tuple[Space[Any], Any, Any] | None:
    """The true space that holds both, with each as it is placed there."""
    if (line := line_of(state, one)) and (second := line.fight.combatant(other)):
        return line, line.fighter(one), second
    first, token = state.find(Token, one), state.find(Token, other)
    return (true_battlefield(state, first), first, token) if first and token and first.scene == token.scene else None


@step("FreeAttack")
class FreeAttack(Step):
    victim: Id
    reaction: Use | None = None

    def run(self, draft: Draft) -> Iterator[Step]:
        state = draft.state
        if sheet_of(state, self.victim).is_fit and sheet_of(state, self.who).is_fit and (attack := self._attack(state)):
            situation = replace(attack.situation, is_counterattack=self.reaction is Use.COUNTERATTACK, actions=1)
            deed = _REACTIONS[self.reaction].deed if self.reaction else AttackMessage.FREE_ATTACK
            yield attack_check(draft, replace(attack, situation=situation), self.who, self.victim, deed)

    def is_moot(self, state: State) -> bool:
        return not exists(state, self.victim)

    def _attack(self, state: State) -> Attack | None:
        if (found := _placed(state, self.who, self.victim)) is None:
            return None
        space, attacker, victim = found
        attacker = replace(attacker, metres=victim.metres) if isinstance(space, Line) else attacker
        return space.attack(attacker, arms.melee_arm(sheet_of(state, self.who)), victim, 1, Manner())


def may_react(state: State, who: str, foe: str, reaction: Use) -> bool:
    """With a First Strike or a Counterattack, in a fight and against a foe in the open."""
    if not uses_left(state, who, reaction, _REACTIONS[reaction].figure) or not fight_around(state, who):
        return False
    sheet = sheet_of(state, who)
    is_ready = sheet.is_fit and not sheet.shaken and may_strike(sheet)
    return is_ready and sheet_of(state, foe).is_fit and not state.find(Hiding, foe)


@step("attack.offer_free")
class OfferFreeAttack(Prompt):
    victim: Id
    use: Use

    @property
    def involved(self) -> tuple[str, ...]:
        return self.who, self.victim

    def is_moot(self, state: State) -> bool:
        if self.use not in _REACTIONS or not may_react(state, self.who, self.victim, self.use):
            return True
        return self.use is Use.COUNTERATTACK and not self._reaches(state)

    def _reaches(self, state: State) -> bool:
        if (found := _placed(state, self.who, self.victim)) is None:
            return False
        space, defender, foe = found
        return not space.attack(defender, arms.melee_arm(sheet_of(state, self.who)), foe, 1, Manner()).obstacle

    def question(self, state: State) -> Question:
        return Question(report(state, _REACTIONS[self.use].offer, self.who, self.victim), tuple(ReactionChoice))

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if choice is ReactionChoice.REACT:
            note_use(draft, self.who, self.use)
            yield FreeAttack(who=self.who, victim=self.victim, reaction=self.use)
