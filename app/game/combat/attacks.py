"""An attack on one target: set up from the board, rolled, and followed by damage."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.board.entities import Token
from app.game.characters.belongings import land_thrown_weapon
from app.game.characters.editing import put_sheet
from app.game.characters.entities import exists, sheet_of
from app.game.characters.logs import readers_now
from app.game.combat.checks import Check
from app.game.combat.entities import Hiding, are_enemies, fight_around, is_excused
from app.game.combat.harm import RollDamage
from app.game.combat.line.space import line_of
from app.game.combat.sightlines import are_adjacent, cover_of, darkness_on, is_between, true_layout
from app.game.combat.spaces import Space
from app.grid.cells import Square, distance
from app.grid.cover import OUT_OF_SIGHT
from app.grid.layout import Layout
from app.grid.masks import Mask
from app.rules import arms
from app.rules.arms import Arm
from app.rules.attack import Attack, Manner, Situation
from app.rules.damage import Damage
from app.rules.words import N_


class AttackMessage(LogMessage):
    ATTACKS = "Attacking.ATTACKS", N_("{actor} attacks {other} · {term}")
    FREE_ATTACK = "Attacking.FREE_ATTACK", N_("{actor} gets a free attack on {other} · {term}")
    BLOCKED = "Attacking.BLOCKED", N_("{actor} attacks, but something is in the way.")


@dataclass(frozen=True)
class Battlefield(Space[Token]):
    """The board as an attack is worked out on it: true, or as someone knows it."""

    layout: Layout
    tokens: Mapping[str, Token]
    in_view: Mask | None = None
    """If given, light elsewhere is not known of."""

    def threats_to(self, fighter: Token, square: Square | None = None) -> list[Token]:
        return [
            other
            for other in self.tokens.values()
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
            for other in self.tokens.values()
            if other.id != fighter.id and distance(fighter.square, other.square) <= reach
            if cover_of(self.state, self.layout, fighter.square, other).hidden_corners < OUT_OF_SIGHT
        )

    def in_the_way(self, attacker: Token, target: Token) -> list[Token]:
        others = (other for other in self.tokens.values() if other.id not in (attacker.id, target.id))
        return self._in_the_open(one for one in others if is_between(one.square, attacker.square, target.square))

    def toward(self, attacker: Token, square: Square) -> Situation:
        darkness = darkness_on(self.state, square, attacker, in_view=self.in_view)
        return Situation(distance=distance(attacker.square, square), darkness=darkness)

    def between(self, attacker: Token, arm: Arm, target: Token) -> Situation:
        corners = cover_of(self.state, self.layout, attacker.square, target).hidden_corners
        return replace(self.toward(attacker, target.square), hidden_corners=corners)


def true_battlefield(state: State, token: Token) -> Battlefield:
    return Battlefield(state, true_layout(state, token), state.by_id(Token, token.scene))


def pay_for_attack(draft: Draft, attack: Attack, attacker: str) -> None:
    """Ammunition, an aim, and the edge of a first attack."""
    put_sheet(draft, attacker, attack.attacker_afterwards)
    land_thrown_weapon(draft, attacker, attack.attacker, attack.arm)
    if (fight := fight_around(draft.state, attacker)) and (combatant := fight.combatant(attacker)):
        draft.put(fight.with_combatant(replace(combatant, surprises=(), drop_on=())))


def attack_check(
    draft: Draft, attack: Attack, attacker: str, target: str, deed: LogMessage = AttackMessage.ATTACKS
) -> Check:
    """Uses up what the attack uses, and gives its roll."""
    pay_for_attack(draft, attack, attacker)
    # On a line, a shot's target number holds the target's knack for dodging.
    is_telling = attack.is_against_parry or line_of(draft.state, attacker)
    return Check(
        who=attacker,
        attempt=attack.attempt,
        then=AttackResult(who=attacker, victim=target, target=attack.target_number, damage=attack.damage),
        target=attack.target_number,
        target_known_to=readers_now(draft.state, target) if is_telling else None,
        enough=2,
        deed=deed.key,
        other=target,
        term=attack.arm.name,
    )


@step("Hit")
class AttackResult(AfterRoll):
    victim: Id
    target: int
    damage: Damage

    def run(self, draft: Draft) -> Iterator[Step]:
        if successes := self.roll.successes(self.target):
            damage = self.damage.with_raise() if successes > 1 else self.damage
            yield RollDamage(who=self.victim, damage=damage, dice_known_to=readers_now(draft.state, self.who))


@step("FreeAttack")
class FreeAttack(Step):
    victim: Id

    def run(self, draft: Draft) -> Iterator[Step]:
        state = draft.state
        if sheet_of(state, self.victim).is_fit and sheet_of(state, self.who).is_fit and (attack := self._attack(state)):
            yield attack_check(draft, attack, self.who, self.victim, AttackMessage.FREE_ATTACK)

    def is_moot(self, state: State) -> bool:
        return not exists(state, self.victim)

    def _attack(self, state: State) -> Attack | None:
        arm = arms.melee_arm(sheet_of(state, self.who))
        if (line := line_of(state, self.who)) and (runner := line.fight.combatant(self.victim)):
            return line.attack(replace(line.fighter(self.who), metres=runner.metres), arm, runner, 1, Manner())
        attacker, victim = state.find(Token, self.who), state.find(Token, self.victim)
        if attacker and victim and attacker.scene == victim.scene:
            return true_battlefield(state, attacker).attack(attacker, arm, victim, 1, Manner())
        return None
