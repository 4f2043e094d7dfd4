"""Closing in and falling back."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage
from app.engine.steps import Step, step
from app.game.characters.entities import sheet_of
from app.game.characters.logs import tell
from app.game.combat.attacks import OfferFreeAttack
from app.game.combat.entities import Combatant, Turn, turn_of
from app.game.combat.line.space import Line, line_of
from app.game.combat.moving import budget_objections, cells_left, check_move, pay_for_move
from app.game.combat.refusals import FightRefusal
from app.game.combat.spaces import gets_free_attack
from app.game.combat.strikes.withdrawing import withdrawal_from
from app.game.combat.turn_state import put_turn
from app.rules.attack.choices import Use
from app.rules.survival.strip import stepped
from app.rules.words import N_, Refusal


class LineMoveMessage(LogMessage):
    CLOSES = "Battle.CLOSES", N_("{actor} closes by {number} m.")
    RETREATS = "Battle.RETREATS", N_("{actor} falls back {number} m.")


def _destination(line: Line, fighter: Combatant, metres: int, target: str | None) -> int:
    opponents = line.opponents(fighter)
    places = [other.metres for other in opponents if other.id == target] or [other.metres for other in opponents]
    return stepped(fighter.metres, metres, places, home=1 if fighter.hostile else -1) if places else fighter.metres


def free_attacks_on(draft: Draft, line: Line, turn: Turn) -> list[Step]:
    """For leaving the place where the fighter stands."""
    foes = [foe.id for foe in line.threats_to(line.fighter(turn.actor)) if gets_free_attack(line.state, foe.id, turn)]
    put_turn(draft, replace(turn, provoked=(*turn.provoked, *foes)))
    return withdrawal_from(draft.state, turn.actor, foes)


def begin_move(draft: Draft, line: Line, who: str, metres: int, target: str | None) -> Iterator[Step]:
    """Toward the target or the nearest enemy; away from it if `metres` is negative."""
    fighter, turn = line.fighter(who), turn_of(draft.state, who)
    cost = abs(_destination(line, fighter, metres, target) - fighter.metres)
    objections = list(budget_objections(draft.state, turn, cost)) if turn else []
    if cost and turn and any(gets_free_attack(draft.state, foe.id, turn) for foe in line.threats_to(fighter)):
        objections.append(Refusal(FightRefusal.PROVOKES))
    turn = check_move(draft, who, objections)
    if turn and cost:
        yield from free_attacks_on(draft, line, turn)
    yield MoveAlongLine(
        who=who, metres=metres, target=target, unlimited=not turn or cost > cells_left(line.state, turn)
    )


@step("Advance")
class MoveAlongLine(Step):
    metres: int
    """Negative for away."""
    target: Id | None = None
    unlimited: bool = False
    """The GM has waived the budget."""

    def run(self, draft: Draft) -> Iterator[Step]:
        line, turn = line_of(draft.state, self.who), turn_of(draft.state, self.who)
        if line is None or not sheet_of(draft.state, self.who).is_fit:
            return
        # A wound taken on leaving lowers Pace.
        most = abs(self.metres) if self.unlimited or turn is None else cells_left(draft.state, turn)
        fighter = line.fighter(self.who)
        place = _destination(line, fighter, max(-most, min(most, self.metres)), self.target)
        if moved := abs(place - fighter.metres):
            draft.put(line.fight.with_combatant(replace(fighter, metres=place)))
            if turn:
                pay_for_move(draft, turn, moved)
            tell(draft, LineMoveMessage.CLOSES if self.metres > 0 else LineMoveMessage.RETREATS, self.who, number=moved)
            met = line.threats_to(replace(fighter, metres=place)) if turn else []
            yield from (OfferFreeAttack(who=foe.id, victim=self.who, use=Use.FIRST_STRIKE) for foe in met)
