"""Moving a character against their will. It costs no Pace, and gives nobody a free attack."""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot

from app.engine.draft import Draft
from app.engine.state import State
from app.game.board.entities import LastMove, Token
from app.game.combat.entities import fight_around
from app.game.combat.walks import pushed_off, walk, walkable
from app.grid.cells import Cell

_DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


def _directions_from(source: Token, token: Token) -> list[tuple[int, int]]:
    """Those that lead away from the source, the straightest first."""
    across, down = token.square.centre.x - source.square.centre.x, token.square.centre.y - source.square.centre.y
    gains = {way: (way[0] * across + way[1] * down) / hypot(*way) for way in _DIRECTIONS}
    return sorted((way for way in _DIRECTIONS if gains[way] >= 0), key=lambda way: -gains[way])


def _pushed_path(state: State, token: Token, source: Token, cells: int) -> list[Cell]:
    way, path = _directions_from(source, token)[0], [token.cell]
    while len(path) <= cells and len(walkable(state, replace(token, cell=path[-1]), [path[-1].shifted(*way)])) > 1:
        path.append(path[-1].shifted(*way))
    return path[1:]


def _fleeing_path(state: State, token: Token, source: Token, budget: int) -> list[Cell]:
    """Each step is chosen from the cells around, as a search of the whole map would betray what is not yet seen."""
    path: list[Cell] = []
    diagonals = 0
    while True:
        steps = (
            walkable(state, token, [token.cell.shifted(*way)], diagonals) for way in _directions_from(source, token)
        )
        stride = next((found[1] for found in steps if len(found) > 1 and found[1].cost <= budget), None)
        if stride is None:
            return path
        path.append(stride.cell)
        token, budget, diagonals = replace(token, cell=stride.cell), budget - stride.cost, stride.diagonals


def _walk(draft: Draft, token: Token, path: Sequence[Cell]) -> int:
    if path:
        walk(draft, token, list(path))
        draft.remove(draft.state.find(LastMove, draft.seat.id))
    return len(path)


def force_away(draft: Draft, who: str, source: str, cells: int, *, fleeing: bool = False) -> int:
    """Straight back, until a wall or a body is in the way; someone `fleeing` goes round it. Gives the cells moved."""
    state = draft.state
    if (fight := fight_around(state, who)) and fight.scene is None:
        if not ((moved := fight.combatant(who)) and (origin := fight.combatant(source))):
            return 0
        is_beyond = moved.hostile if moved.metres == origin.metres else moved.metres > origin.metres
        draft.put(fight.with_combatant(replace(moved, metres=moved.metres + (cells if is_beyond else -cells))))
        return cells
    token, other = state.find(Token, who), state.find(Token, source)
    if not (token and other and token.scene == other.scene):
        return 0
    gone = _walk(draft, token, (_fleeing_path if fleeing else _pushed_path)(state, token, other, cells))
    at_edge, way = draft.state.get(Token, who), _directions_from(other, token)[0]
    if not fleeing and gone < cells and (falling := pushed_off(draft.state, at_edge, [at_edge.cell.shifted(*way)])):
        draft.put(falling)
        return gone + 1
    return gone
