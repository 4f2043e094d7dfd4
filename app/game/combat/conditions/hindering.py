"""The actions that a condition, or the table's edition, rules out."""

from app.game.combat.entities import Action
from app.game.combat.refusals import FightRefusal
from app.rules.conditions import may_act, may_move, may_strike
from app.rules.house import House
from app.rules.sheet import Sheet

_PHYSICAL = frozenset(
    (Action.ATTACK, Action.DRAW, Action.RELOAD, Action.HIDE, Action.AIM, Action.DEFEND, Action.FULL_DEFENSE)
) | {Action.GRAPPLE, Action.CRUSH, Action.PUSH}
_TESTS = (Action.TAUNT, Action.INTIMIDATE, Action.TRICK, Action.TEST)
_BY_THE_BOOK = (Action.SUPPORT, Action.GRAPPLE, Action.CRUSH, Action.PUSH)


def hindrance_to(action: Action, sheet: Sheet) -> FightRefusal | None:
    if not may_act(sheet):
        return FightRefusal.HELPLESS
    if action in (Action.RUN, Action.STAND) and not may_move(sheet):
        return FightRefusal.IMMOBILE
    return FightRefusal.BOUND if action in _PHYSICAL and not may_strike(sheet) else None


def is_in_the_rules(action: Action, house: House) -> bool:
    if action in _TESTS:
        return house.is_adventure == (action is Action.TEST)
    return house.ruleset.is_by_the_book or action not in _BY_THE_BOOK


def as_named(action: Action, house: House) -> Action:
    """Adventure Edition has one action, the Test, for tricks and tests of will."""
    return Action.TEST if house.is_adventure and action in _TESTS else action
