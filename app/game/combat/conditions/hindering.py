"""The actions that a condition rules out."""

from app.game.combat.entities import Action
from app.game.combat.refusals import FightRefusal
from app.rules.conditions import may_act, may_move, may_strike
from app.rules.sheet import Sheet

_PHYSICAL = frozenset(
    (Action.ATTACK, Action.DRAW, Action.RELOAD, Action.HIDE, Action.AIM, Action.DEFEND, Action.FULL_DEFENSE)
) | {Action.GRAPPLE, Action.CRUSH, Action.PUSH}


def hindrance_to(action: Action, sheet: Sheet) -> FightRefusal | None:
    if not may_act(sheet):
        return FightRefusal.HELPLESS
    if action in (Action.RUN, Action.STAND) and not may_move(sheet):
        return FightRefusal.IMMOBILE
    return FightRefusal.BOUND if action in _PHYSICAL and not may_strike(sheet) else None
