"""Declaring a turn's actions, and spending them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.engine.state import State
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.conditions.hindering import hindrance_to
from app.game.combat.entities import Action, Fight, Turn, fight_around, turn_of
from app.game.combat.questions import questions_blocking
from app.game.combat.refusals import FightRefusal
from app.game.combat.turn_state import put_turn
from app.rules.figures.powers import FREE_RUNNING, PLAYED_BY_THE_GM
from app.rules.house import House
from app.rules.sheet import Sheet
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
    if not draft.is_gm and sheet_of(draft.state, who).figure(PLAYED_BY_THE_GM) > 0:
        raise Refusal(FightRefusal.CONTROLLED)
    turn = turn_of(draft.state, who)
    if turn is None and fight_around(draft.state, who):
        draft.forbid(FightRefusal.NOT_YOUR_TURN)
    # Last, or anyone could ask whether an unseen fighter has a question open.
    if questions_blocking(draft.state, who):
        raise Refusal(Reason.WAITING)
    return turn


def _is_free(action: Action, house: House) -> bool:
    """It is still declared, for its penalty, but is none of the turn's actions, and the Shaken may take it."""
    return action is Action.RUN and house.running_is_free


def _may_repeat(action: Action, house: House) -> bool:
    return action.is_repeatable or (house.actions_repeat and action not in _PART_OF_MOVING)


def declaration_objections(state: State, turn: Turn, declared: tuple[Action, ...]) -> Iterator[Refusal]:
    house, fight = house_of(state), fight_around(state, turn.actor)
    taken_back = Counter(turn.declared) - Counter(declared)
    if turn.locked and (len(declared) != len(turn.declared) or taken_back.keys() - {Action.ANY}):
        yield Refusal(FightRefusal.LOCKED)
    if any(declared.count(action) < turn.done.count(action) for action in turn.done):
        yield Refusal(FightRefusal.ALREADY_DONE)
    if sum(not _is_free(action, house) for action in declared) > house.most_actions:
        yield Refusal(FightRefusal.TOO_MANY_ACTIONS, limit=house.most_actions)
    if any(declared.count(action) > 1 and not _may_repeat(action, house) for action in declared):
        yield Refusal(FightRefusal.REPEATED)
    if len(declared) > 1 and any(action.takes_the_turn for action in declared):
        yield Refusal(FightRefusal.TAKES_THE_TURN)
    if fight and Action.ANY in declared and not fight.by_sides:
        yield Refusal(FightRefusal.NAME_THE_ACTIONS)
    # An earlier roll was penalised for the unnamed action, which it would not have been for running.
    if fight and turn.locked and not fight.running_hampers and Action.RUN in set(declared) - set(turn.declared):
        yield Refusal(FightRefusal.RUN_UNDECLARED)


def check_declaration(draft: Draft, turn: Turn, declared: tuple[Action, ...]) -> None:
    for objection in declaration_objections(draft.state, turn, declared):
        draft.forbid(objection.reason, **objection.details)


def may_take(state: State, turn: Turn, action: Action) -> bool:
    is_barred = not turn.is_owed(action) and any(declaration_objections(state, turn, turn.declared_with(action)))
    sheet = sheet_of(state, turn.actor)
    return not (is_barred or (sheet.shaken and not _is_free(action, house_of(state))) or hindrance_to(action, sheet))


def hampering_actions(fight: Fight, declared: tuple[Action, ...], sheet: Sheet | None = None) -> int:
    """How many of them count against a trait roll."""
    runs_freely = not fight.running_hampers or (sheet is not None and sheet.figure(FREE_RUNNING) > 0)
    return len(declared) - (Action.RUN in declared and runs_freely)


def actions_with(state: State, who: str, action: Action) -> int:
    """How many actions this one's roll would be penalised for, were it taken now."""
    fight, turn = fight_around(state, who), turn_of(state, who)
    if fight is None or turn is None:
        return 1
    declared = turn.declared_with(action)
    return len(declared) if action is Action.RUN else hampering_actions(fight, declared, sheet_of(state, who))


def take_free_action(draft: Draft, who: str, action: Action) -> Turn | None:
    """An action that an Edge makes free. Whatever would stop the action still does."""
    turn = check_free(draft, who)
    if sheet_of(draft.state, who).shaken and not _is_free(action, house_of(draft.state)):
        draft.forbid(FightRefusal.SHAKEN)
    if reason := hindrance_to(action, sheet_of(draft.state, who)):
        draft.forbid(reason)
    return turn


def take_action(draft: Draft, who: str, action: Action, *, locks: bool = True) -> int:
    """Declares it, if that is still possible. Gives the number of actions that its roll is penalised for."""
    if (turn := take_free_action(draft, who, action)) is None:
        return 1
    declared, actions = turn.declared_with(action), actions_with(draft.state, who, action)
    if declared != turn.declared:
        check_declaration(draft, turn, declared)
    house = house_of(draft.state)
    ends_move = turn.moved and action not in _PART_OF_MOVING and not house.split_moves
    put_turn(
        draft,
        replace(
            turn,
            declared=declared,
            done=(*turn.done, action),
            locked=turn.locked or (locks and not _is_free(action, house)),
            move_over=turn.move_over or ends_move,
        ),
    )
    return actions


def take_other_action(draft: Draft, who: str) -> None:
    """Something that the referee doesn't know. A trait roll for it may follow."""
    take_action(draft, who, Action.OTHER, locks=False)
    if turn := turn_of(draft.state, who):
        put_turn(draft, replace(turn, unrolled=turn.unrolled + 1))


def spend_action_on_roll(draft: Draft, who: str) -> int:
    """A trait roll in one's own turn is an other action: one just taken, or else a new one.

    Gives the number of actions that it is penalised for.
    """
    fight, turn = fight_around(draft.state, who), turn_of(draft.state, who)
    if fight is None or turn is None or not draft.state.settings.referee:
        return 1
    if not turn.unrolled:
        return take_action(draft, who, Action.OTHER)
    check_free(draft, who)
    put_turn(draft, replace(turn, unrolled=turn.unrolled - 1, locked=True))
    return hampering_actions(fight, turn.declared, sheet_of(draft.state, who))
