"""Walking up to a foe who is out of reach, on what the seat knows."""

from dataclasses import replace
from math import dist

from app.engine.draft import Draft
from app.game.board.entities import Token
from app.game.combat.attacks import Battlefield
from app.game.combat.commands.attacks import AttackPlan, as_seen
from app.game.combat.entities import Turn
from app.game.combat.height.cliffs import cliff_notes
from app.game.combat.moving import known_path, move_objections
from app.game.combat.refusals import FightRefusal
from app.game.combat.sightlines import cover_of
from app.grid.cells import distance
from app.grid.cover import OUT_OF_SIGHT
from app.views.board.previews import Route
from app.views.combat.fight import stops_in_reach
from app.vision.knowledge import knowledge_for


def approach(
    draft: Draft, turn: Turn, token: Token, plan: AttackPlan, also: list[Token]
) -> tuple[Route, AttackPlan] | None:
    """The cheapest walk of this turn after which a melee attack can be made, and that attack."""
    state, known, attack, foe = draft.state, knowledge_for(draft), plan.attack, plan.target
    if foe is None or not (attack.obstacle and attack.arm.weapon.is_melee):
        return None
    layout, costs = known.known_map.layout, stops_in_reach(state, known, turn, token)
    stops = (
        square
        for square in (token.square_on(layout.heights, cell) for cell in costs)
        if distance(square, foe.square) <= attack.reach
        if cover_of(state, layout, square, foe).hidden_corners < OUT_OF_SIGHT
    )
    stop = min(stops, key=lambda square: (costs[square.cell], dist(square.cell, token.cell), square.cell), default=None)
    if stop is None or (path := known_path(state, known, token, [stop.cell])) is None:
        return None
    field = Battlefield(state, layout, known.tokens, known.known_map.in_view)
    warnings, arrived = list(move_objections(field, token, path)), token.moved_to(layout.heights, stop.cell)
    situation = field.attack(arrived, attack.arm, foe, attack.situation.actions, attack.manner).situation
    is_found = any(warning.reason is FightRefusal.LOSES_HIDING for warning in warnings)
    situation = replace(situation, moved=True, from_hiding=turn.from_hiding if is_found else situation.from_hiding)
    attack = replace(attack, situation=situation)
    others = tuple(as_seen(draft, one) for one in field.further_attacks(arrived, attack, foe, also, attack.manner))
    notes = tuple(cliff_notes(state, layout, token, path))
    return Route(path, token.size, (), False, warnings, notes), AttackPlan(attack, foe, None, others)
