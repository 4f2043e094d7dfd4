"""Walking up to a foe who is out of reach, on what the seat knows."""

from dataclasses import replace
from math import dist

from app.grid.cells import Square, distance
from app.grid.cover import OUT_OF_SIGHT
from app.rules.attack import Attack
from app.table.commands.moves import MoveToken, warnings_about
from app.table.draft import Draft
from app.table.entities import Token
from app.table.fights import Action, Turn
from app.table.referee.attacks import Battlefield
from app.table.referee.fouls import Foul
from app.table.sightlines import cover_of
from app.views.fight import stops_in_reach
from app.views.previews import Route


def approach(draft: Draft, turn: Turn, token: Token, foe: Token, attack: Attack) -> tuple[Route, Attack] | None:
    """The cheapest walk of this turn after which a melee attack can be made, and that attack."""
    state, known = draft.state, draft.knowledge
    may_attack = not attack.attacker.shaken and (turn.is_owed(Action.ATTACK) or not turn.locked)
    if not (attack.obstacle and attack.arm.weapon.is_melee and may_attack):
        return None
    layout, costs = known.chart.layout, stops_in_reach(state, known, turn, token)
    stops = (
        square
        for square in (Square(cell, token.size) for cell in costs)
        if distance(square, foe.square) <= attack.reach
        if cover_of(state, layout, square, foe).hidden_corners < OUT_OF_SIGHT
    )
    stop = min(stops, key=lambda square: (costs[square.cell], dist(square.cell, token.cell), square.cell), default=None)
    if stop is None:
        return None
    _, path, placed = MoveToken.model_validate({"token": token.id, "to": stop.cell.name}).plan(draft)
    if placed:
        return None
    warnings = list(warnings_about(draft, token, path))
    field = Battlefield(state, layout, known.tokens, known.chart.in_view)
    arrived = replace(token, cell=stop.cell)
    situation = field.attack(arrived, attack.arm, foe, attack.situation.actions, attack.manner).situation
    if any(warning.reason is Foul.LOSES_HIDING for warning in warnings):
        situation = replace(situation, from_hiding=turn.from_hiding)
    return Route(path, token.size, (), False, warnings), replace(attack, situation=situation)
