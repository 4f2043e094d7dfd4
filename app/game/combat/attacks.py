"""An attack on one target: set up from the board, rolled, and followed by damage."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import readers_now
from app.game.combat.checks import Check
from app.game.combat.entities import Hiding, are_enemies, is_excused, turn_of
from app.game.combat.harm import RollDamage
from app.game.combat.sightlines import are_adjacent, cover_of, darkness_on, true_layout
from app.grid.cells import Square, distance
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


class Battlefield(NamedTuple):
    """The board as an attack is worked out on it: true, or as someone knows it."""

    state: State
    layout: Layout
    tokens: Mapping[str, Token]
    in_view: Mask | None = None
    """If given, light elsewhere is not known of."""

    def threats_to(self, token: Token, square: Square | None = None) -> list[Token]:
        """Enemies in the open, on their feet or not, who are next to it."""
        return [
            other
            for other in self.tokens.values()
            if are_enemies(other, token)
            and not other.hidden
            and not is_excused(self.state, other)
            and are_adjacent(self.layout, other.square, square or token.square)
            if sheet_of(self.state, other.id).is_fit and not self.state.find(Hiding, other.id)
        ]

    def situation(self, attacker: Token, square: Square, actions: int) -> Situation:
        turn = turn_of(self.state, attacker.id)
        return Situation(
            distance=distance(attacker.square, square),
            darkness=darkness_on(self.state, square, attacker, in_view=self.in_view),
            engaged=bool(self.threats_to(attacker)),
            from_hiding=bool(self.state.find(Hiding, attacker.id) or (turn and turn.from_hiding)),
            actions=actions,
        )

    def attack(self, attacker: Token, arm: Arm, target: Token, actions: int, manner: Manner) -> Attack:
        allies = (other for other in self.threats_to(target) if other.side is attacker.side and other.id != attacker.id)
        situation = replace(
            self.situation(attacker, target.square, actions),
            hidden_corners=cover_of(self.state, self.layout, attacker.square, target).hidden_corners,
            gang=len(list(allies)),
            foe=target.id,
        )
        sheets = sheet_of(self.state, attacker.id), sheet_of(self.state, target.id)
        return Attack(house_of(self.state), sheets[0], arm, sheets[1], situation, manner)


def true_battlefield(state: State, token: Token) -> Battlefield:
    return Battlefield(state, true_layout(state, token), state.by_id(Token, token.scene))


def attack_check(
    draft: Draft, attack: Attack, attacker: str, target: str, deed: LogMessage = AttackMessage.ATTACKS
) -> Check:
    """Uses up what the attack uses, and gives its roll."""
    put_sheet(draft, attacker, attack.attacker_afterwards)
    return Check(
        who=attacker,
        attempt=attack.attempt,
        then=AttackResult(who=attacker, victim=target, target=attack.target_number, damage=attack.damage),
        target=attack.target_number,
        target_known_to=readers_now(draft.state, target) if attack.is_against_parry else None,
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
        attacker, victim = draft.state.find(Token, self.who), draft.state.find(Token, self.victim)
        if not (attacker and victim and attacker.scene == victim.scene):
            return
        if sheet_of(draft.state, self.victim).is_fit and sheet_of(draft.state, self.who).is_fit:
            arm = arms.melee_arm(sheet_of(draft.state, self.who))
            attack = true_battlefield(draft.state, attacker).attack(attacker, arm, victim, 1, Manner())
            yield attack_check(draft, attack, self.who, self.victim, AttackMessage.FREE_ATTACK)
