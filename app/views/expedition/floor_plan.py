"""A floor as a drawing: all of it for the GM, and for an explorer only where they or their companions have been."""

from collections.abc import Collection
from typing import NamedTuple

from app.engine.state import State
from app.game.characters.entities import sheet_of
from app.game.expedition.parties import Explorer, Party, members_of
from app.game.expedition.world import Anomaly, FloorArea, Foe, LooseItem, Lurking, Passage, passages_of


class Node(NamedTuple):
    id: str
    name: str
    column: int
    row: int
    current: bool
    unexplored: int = 0
    marks: tuple[str, ...] = ()
    people: tuple[str, ...] = ()


class Link(NamedTuple):
    start: Node
    end: Node
    locked: bool = False


class FloorPlan(NamedTuple):
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]


def _links(nodes: Collection[Node], passages: Collection[Passage], *, locks: bool) -> tuple[Link, ...]:
    by_id = {node.id: node for node in nodes}
    drawn = (way for way in passages if all(end in by_id for end in way.ends))
    return tuple(sorted(Link(by_id[min(way.ends)], by_id[max(way.ends)], locks and way.locked) for way in drawn))


def explorer_plan(state: State, explorer: Explorer, here: FloorArea) -> FloorPlan:
    """Drawn from its own corner, as the margins would tell where the rest of the floor lies."""
    walked = [passage for passage in state.by_id(Passage).values() if passage.id in explorer.walked]
    visited = {here.id, *dict(explorer.noticed), *explorer.mapped, *(end for way in walked for end in way.ends)}
    areas = [area for area in state.by_id(FloorArea).values() if area.floor == here.floor and area.id in visited]
    left, top = min(area.column for area in areas), min(area.row for area in areas)
    nodes = sorted(
        Node(
            area.id,
            area.name,
            area.column - left,
            area.row - top,
            area == here,
            sum(passage.id not in explorer.walked for passage in passages_of(state, area.id)),
        )
        for area in areas
    )
    return FloorPlan(tuple(nodes), _links(nodes, walked, locks=False))


def _marks(state: State, area: FloorArea) -> tuple[str, ...]:
    foes = [foe for foe in state.by_id(Foe, area.id).values() if sheet_of(state, foe.id).is_fit]
    things = state.by_id(LooseItem, area.id).values()
    beyond = (state.get(FloorArea, passage.beyond(area.id)) for passage in passages_of(state, area.id))
    marks = {
        "enemies": any(foe.lurking is Lurking.OPENLY for foe in foes),
        "ambush": any(foe.lurking is not Lurking.OPENLY for foe in foes),
        "anomaly": bool(state.by_id(Anomaly, area.id)),
        "radiation": bool(area.radiation),
        "things": any(not thing.hidden for thing in things),
        "hidden": any(thing.hidden for thing in things),
        "stairs": any(other.floor != area.floor for other in beyond),
    }
    return tuple(mark for mark, present in marks.items() if present)


def gm_plan(state: State, floor: str, chosen: str | None) -> FloorPlan:
    def people_in(area: FloorArea) -> tuple[str, ...]:
        parties = (party for party in state.by_id(Party).values() if party.area == area.id)
        return tuple(sorted(member.character.name for party in parties for member in members_of(state, party.id)))

    nodes = sorted(
        Node(area.id, area.name, area.column, area.row, area.id == chosen, 0, _marks(state, area), people_in(area))
        for area in state.by_id(FloorArea).values()
        if area.floor == floor
    )
    return FloorPlan(tuple(nodes), _links(nodes, state.by_id(Passage).values(), locks=True))
