"""The geometry of an expedition's drawings: a floor's plan and a fight's strip."""

from textwrap import wrap

from app.views.expedition.floor_plan import FloorPlan, Node
from app.views.expedition.strip import Strip

ACROSS, DOWN = 176, 116
"""The size of a slot on a floor's plan."""


def centre(node: Node) -> tuple[int, int]:
    return node.column * ACROSS + ACROSS // 2, node.row * DOWN + DOWN // 2


def extent(plan: FloorPlan, spare: int = 0, least: tuple[int, int] = (1, 1)) -> tuple[int, int]:
    columns = max((node.column + 1 + spare for node in plan.nodes), default=0)
    rows = max((node.row + 1 + spare for node in plan.nodes), default=0)
    return max(least[0], columns) * ACROSS, max(least[1], rows) * DOWN


def name_lines(name: str) -> list[str]:
    """A full line of Cyrillic touches the box's sides, so lines are shorter where that loses nothing."""
    short = wrap(name, 14)
    if len(short) <= 2 and " ".join(short) == name:
        return short
    return wrap(name, 17, max_lines=2, placeholder="…")


def along(strip: Strip, metres: int) -> float:
    """As a percentage of the drawn strip, which shows at least 30 m."""
    places = [fighter.metres for fighter in strip.fighters]
    start = min(0, *places)
    return round(6 + 88 * (metres - start) / max(30, max(places) - start), 1)
