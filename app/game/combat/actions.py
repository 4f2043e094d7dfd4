"""Declaring a turn's actions, and spending them."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.engine.state import State
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.entities import Action, Turn, fight_around, is_fighting_off_board, turn_of
from app.game.combat.questions import questions_blocking
from app.game.combat.refusals import FightRefusal
from app.game.combat.turn_state import put_turn
from app.rules.words import Refusal

_PART_OF_MOVING = (Action.RUN, Action.STAND)


def check_referee(state: State) -> None:
    if not state.settings.referee:
        raise Refusal(FightRefusal.REFEREE_OFF)


def check_free(draft: Draft, who: str) -> Turn | None:
    """That the character may do something now. None outside a fight, and when the GM acts out of turn."""
    check_referee(draft.state)
    if not sheet_of(draft.state, who).is_fit:
        draft.forbid(FightRefusal.OUT_OF_THE_FIGHT)
    if is_fighting_off_board(draft.state, who):
        draft.forbid(FightRefusal.ON_THE_STRIP)
    turn = turn_of(draft.state, who)
    if turn is None and fight_around(draft.state, who):
        draft.forbid(FightRefusal.NOT_YOUR_TURN)
    # Last, or anyone could ask whether an unseen fighter has a question open.
    if questions_blocking(draft.state, who):
        raise Refusal(Reason.WAITING)
    return turn


def check_declaration(draft: Draft, turn: Turn, declared: tuple[Action, ...]) -> None:
    most = house_of(draft.state).most_actions
    if turn.locked and sorted(declared) != sorted(turn.declared):
        draft.forbid(FightRefusal.LOCKED)
    if any(declared.count(action) < turn.done.count(action) for action in turn.done):
        draft.forbid(FightRefusal.ALREADY_DONE)
    if len(declared) > most:
        draft.forbid(FightRefusal.TOO_MANY_ACTIONS, limit=most)
    if any(declared.count(action) > 1 and not action.is_repeatable for action in declared):
        draft.forbid(FightRefusal.REPEATED)
    if len(declared) > 1 and any(action.takes_the_turn for action in declared):
        draft.forbid(FightRefusal.TAKES_THE_TURN)


def actions_with(state: State, who: str, action: Action) -> int:
    """How many actions the turn would count, were this one taken now."""
    turn = turn_of(state, who)
    return len(turn.declared_with(action)) if turn else 1


def take_action(draft: Draft, who: str, action: Action, *, locks: bool = True) -> int:
    """Declares it, if that is still possible. Gives the number of actions that its roll is penalised for."""
    turn = check_free(draft, who)
    if sheet_of(draft.state, who).shaken:
        draft.forbid(FightRefusal.SHAKEN)
    if turn is None:
        return 1
    declared = turn.declared_with(action)
    if declared != turn.declared:
        check_declaration(draft, turn, declared)
    ends_move = turn.moved and action not in _PART_OF_MOVING
    put_turn(
        draft,
        replace(
            turn,
            declared=declared,
            done=(*turn.done, action),
            locked=turn.locked or locks,
            move_over=turn.move_over or ends_move,
        ),
    )
    return len(declared)
