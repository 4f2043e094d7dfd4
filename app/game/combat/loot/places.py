"""Putting items on a cell or in a stash, and what a seat knows of those places."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from app.engine import limits
from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.engine.seats import Seat, Side
from app.engine.state import State
from app.game.board.entities import GroundItem, Token
from app.game.characters.belongings import left_in_area
from app.game.characters.entities import Character, character_of, house_of, sheet_of
from app.game.combat.entities import Hiding
from app.game.combat.loot.entities import SearchedBody, StashedItem
from app.grid.cells import Cell, Square
from app.rules.arms import Arm, thrown_item
from app.rules.belongings import stacked, stacks_with
from app.rules.house import Ruleset
from app.rules.sheet import Item, Sheet
from app.rules.words import Refusal
from app.vision.knowledge import Knowledge
from app.vision.party_scenes import PartyScene
from app.vision.viewpoints import viewpoints_of, visibility_of

Stored = TypeVar("Stored", GroundItem, StashedItem)


def _add_to(draft: Draft, others: list[Stored], new: Stored) -> Stored:
    """Weapons with a magazine stay apart, so that each keeps its rounds."""
    if pile := next((one for one in others if not new.item.magazine and stacks_with(one.item, new.item)), None):
        new = replace(pile, item=stacked(pile.item, new.item))
    elif len(others) >= limits.SHEET_ENTRIES:
        raise Refusal(Reason.TOO_MANY, limit=limits.SHEET_ENTRIES)
    draft.put(new)
    return new


def put_on_cell(
    draft: Draft, scene: str, cell: Cell, item: Item, *, hidden: bool = False, hider: str | None = None
) -> GroundItem:
    # The limit is a cell's, and leaves out hidden things, as a refusal must not betray what is unseen.
    lying = draft.state.by_id(GroundItem, scene).values()
    there = [one for one in lying if (one.cell, one.hidden, one.hider) == (cell, hidden, hider)]
    return _add_to(
        draft, there, GroundItem(id=draft.new_id(), scene=scene, cell=cell, item=item, hidden=hidden, hider=hider)
    )


def put_at_feet(draft: Draft, token: Token, item: Item) -> None:
    hider = token.id if draft.state.find(Hiding, token.id) else None
    put_on_cell(draft, token.scene, token.cell, item, hidden=token.hidden, hider=hider)


def put_in_stash(draft: Draft, side: Side, item: Item) -> None:
    _add_to(draft, stash_of(draft.state, side), StashedItem(id=draft.new_id(), side=side, item=item))


def land_thrown_weapon(draft: Draft, who: str, before: Sheet, arm: Arm, target: str | None) -> None:
    """At the target's feet, or with no target at the thrower's. Where there is no room for it, it is lost."""
    if (item := thrown_item(before, arm)) is None or arm.weapon.area:
        return
    with suppress(Refusal):
        if not left_in_area(draft, who, item) and (token := draft.state.find(Token, target or who)):
            put_at_feet(draft, token, item)


def in_order(stored: Iterable[Stored]) -> list[Stored]:
    return sorted(stored, key=lambda one: (not one.item.is_money, one.item.name, one.id))


def stash_of(state: State, side: Side) -> list[StashedItem]:
    return in_order(state.by_id(StashedItem, side.value).values())


def stash_side(state: State, character: Character) -> Side | None:
    """Whose stash the character uses. An expedition has none, as what can be carried is part of its game."""
    player = state.find(Seat, character.owner) if character.owner else None
    return player.side if player and house_of(state).ruleset is not Ruleset.SURVIVAL else None


def ground_items_seen(state: State, known: Knowledge) -> list[GroundItem]:
    """A thing shows wherever a token on its cell would."""
    lying = state.by_id(GroundItem, known.scene.id).values()
    if known.is_gm or not lying:
        return in_order(lying)
    squares = set() if known.is_kept_out else {Square(one.cell, 1) for one in lying if not one.hidden}
    for viewpoint in () if known.seat.sees_all else viewpoints_of(state, known.seat):
        squares = visibility_of(state, known.scene, viewpoint).seen_among(squares)
    in_the_open = (one for one in lying if not one.hidden and (one.hider is None or one.hider in known.tokens))
    return in_order(one for one in in_the_open if Square(one.cell, 1) in squares)


def is_body(state: State, token: Token) -> bool:
    """It has fallen, and can be looted. An expedition's dead are looted by its own rules."""
    return not sheet_of(state, token.id).is_fit and state.find(PartyScene, token.scene) is None


def is_searched(state: State, body: str, side: Side) -> bool:
    searched = state.find(SearchedBody, body)
    return searched is not None and side in searched.sides


def loot_on(state: State, body: str) -> list[Item]:
    gear = character_of(state, body).sheet.gear
    return [item for item in gear if item.count and not item.is_body_part]


def uncover_dropped_items(draft: Draft) -> None:
    uncovered = [one for one in draft.state.every(GroundItem) if one.hider and not draft.state.find(Hiding, one.hider)]
    draft.put(*(replace(one, hider=None) for one in uncovered))


def forget_searches(draft: Draft) -> None:
    """Whoever gets up may pick up anything, so they have to be searched again."""
    for searched in list(draft.state.every(SearchedBody)):
        if not ((token := draft.state.find(Token, searched.id)) and is_body(draft.state, token)):
            draft.remove(searched)
