"""What lies on the board, on the fallen and in the stash, as one seat knows it."""

from collections import defaultdict
from typing import NamedTuple

from app.engine.seats import Role, Seat, Side
from app.engine.state import State
from app.game.board.entities import GroundItem, Token
from app.game.characters.entities import Character, house_of, sheet_of
from app.game.combat.entities import fight_around
from app.game.combat.loot.places import ground_items_seen, is_body, is_searched, loot_on, stash_of, stash_side
from app.game.combat.loot.taking import is_in_reach, is_pile_in_reach
from app.grid.cells import Cell, distance
from app.rules.sheet import Item
from app.rules.survival.supplies import ItemKind
from app.vision.knowledge import Knowledge, knowledge_of


class LootItem(NamedTuple):
    id: str
    name: str
    kind: ItemKind
    amount: int
    hidden: bool = False


class PileView(NamedTuple):
    """All that shows on one cell, whose name is its id."""

    id: str
    cell: Cell
    items: tuple[LootItem, ...]


class FallenView(NamedTuple):
    id: str
    name: str | None
    items: tuple[LootItem, ...] | None
    """None until it has been searched."""


class LootInReach(NamedTuple):
    taker: str
    piles: tuple[PileView, ...]
    bodies: tuple[FallenView, ...]
    in_fight: bool


class PileCard(NamedTuple):
    pile: PileView
    takers: tuple[tuple[str, str, bool], ...]
    """The reader's tokens that can reach it: id, name, and whether it is in a fight."""


def _loot_item(key: str, item: Item, hidden: bool = False) -> LootItem:
    return LootItem(key, item.name, item.kind, item.count, hidden)


def pile_views(state: State, known: Knowledge) -> tuple[PileView, ...]:
    cells: dict[Cell, list[GroundItem]] = defaultdict(list)
    for lying in ground_items_seen(state, known):
        cells[lying.cell].append(lying)
    return tuple(
        PileView(cell.name, cell, tuple(_loot_item(one.id, one.item, one.hidden) for one in cells[cell]))
        for cell in sorted(cells)
    )


def _body_view(state: State, known: Knowledge, body: Token, side: Side) -> FallenView:
    is_known = known.is_gm or is_searched(state, body.id, side)
    items = tuple(_loot_item(item.key, item) for item in loot_on(state, body.id)) if is_known else None
    return FallenView(body.id, body.name if body.name_known or known.controls(body) else None, items)


def loot_in_reach(state: State, known: Knowledge, token: Token) -> LootInReach | None:
    """For a token that the seat controls."""
    if not sheet_of(state, token.id).is_fit:
        return None
    piles = tuple(pile for pile in pile_views(state, known) if is_pile_in_reach(known, token, pile.cell))
    near = (one for one in known.tokens.values() if one.id != token.id and not distance(one.square, token.square))
    bodies = tuple(
        _body_view(state, known, one, token.side)
        for one in sorted(near, key=lambda one: (one.cell, one.id))
        if is_body(state, one) and is_in_reach(known, token, one.square)
    )
    return LootInReach(token.id, piles, bodies, bool(fight_around(state, token.id))) if piles or bodies else None


def pile_card(state: State, seat: Seat, cell: str) -> PileCard | None:
    known = knowledge_of(state, seat)
    if (pile := next((one for one in pile_views(state, known) if one.id == cell), None)) is None:
        return None
    takers = (
        (one.id, one.name, bool(fight_around(state, one.id)))
        for one in sorted(known.tokens.values(), key=lambda one: (one.name, one.id))
        if one.owner == seat.id and is_pile_in_reach(known, one, pile.cell)
    )
    return PileCard(pile, tuple(takers))


def _stash(state: State, side: Side) -> tuple[LootItem, ...]:
    return tuple(_loot_item(one.id, one.item) for one in stash_of(state, side))


def stash_view(state: State, seat: Seat, character: Character) -> tuple[LootItem, ...] | None:
    """None if the character has no stash, or is not the seat's."""
    side = stash_side(state, character) if character.is_played_by(seat) else None
    return _stash(state, side) if side else None


def stashes_open_to(state: State, seat: Seat) -> list[tuple[LootItem, ...]]:
    sides = {Role.GM: list(Side), Role.PLAYER: [seat.side]}.get(seat.role, [])
    return [_stash(state, side) for side in sides]


def weight_unit(state: State) -> str:
    """`kg`, `lb`, or `by_language` for pounds in English and kilograms otherwise."""
    return state.settings.weight_unit or ("by_language" if house_of(state).ruleset.is_by_the_book else "kg")
