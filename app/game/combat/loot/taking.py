"""Picking things up, looting the fallen, and using the party's stash."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import CellName, Reference
from app.engine.refusals import Reason
from app.engine.reports import LogMessage
from app.engine.seats import Role, Side
from app.game.board.entities import GroundItem, Token
from app.game.characters.belongings import put_in_pack, take_from_pack
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.entities import Character, sheet_of
from app.game.characters.logs import onlookers, publish, tell
from app.game.combat.commands.gear import Amount, PartWithItem, check_able, item_report, pieces_of, spend_action
from app.game.combat.entities import Action, fight_around
from app.game.combat.loot.entities import SearchedBody, StashedItem
from app.game.combat.loot.places import (
    ground_items_seen,
    is_body,
    is_searched,
    loot_on,
    put_in_stash,
    stash_side,
)
from app.game.combat.sightlines import are_adjacent
from app.grid.cells import Cell, Square
from app.rules.armoury import holding
from app.rules.belongings import split
from app.rules.sheet import Item
from app.rules.words import N_, Refusal, Wording
from app.vision.knowledge import Knowledge, TrialDraft, knowledge_for, own_token


class LootMessage(LogMessage):
    PICKS_UP = "loot.picks_up", N_("{actor} picks up: {term}{now}.")
    SEARCHES = "loot.searches", N_("{actor} searches {other}.")
    LOOTS = "loot.loots", N_("{actor} takes from {other}: {term}{now}.")
    STASHES = "loot.stashes", N_("{actor} puts in the stash: {term}{now}.")
    UNSTASHES = "loot.unstashes", N_("{actor} takes from the stash: {term}{now}.")


class LootRefusal(Wording):
    GONE = N_("That is no longer there.")
    TOO_FAR = N_("That is out of reach. Stand on its cell or beside it.")
    NOT_FALLEN = N_("Only the fallen can be looted.")
    NOT_SEARCHED = N_("Search them first.")
    NO_STASH = N_("Only a player's character has a stash, and an expedition has none.")
    STASH_IN_A_FIGHT = N_("The stash is out of reach during a fight.")


def is_pile_in_reach(known: Knowledge, token: Token, cell: Cell) -> bool:
    return is_in_reach(known, token, known.known_map.layout.on_ground(Square(cell)))


def is_in_reach(known: Knowledge, token: Token, square: Square) -> bool:
    return token.scene == known.scene.id and are_adjacent(known.known_map.layout, token.square, square)


def _tell_side(draft: Draft, side: Side, deed: LootMessage, who: str, item: Item, other: str | None = None) -> None:
    """Rivals who look on don't learn what it was."""
    seeing = onlookers(draft.state, who)
    allies = sorted(seat.id for seat in draft.state.seats(Role.PLAYER) if seat.side is side and seat.id in seeing)
    publish(draft, item_report(draft.state, deed, who, item, other), tuple(allies))


def _take_part(draft: Draft, stored: GroundItem | StashedItem, amount: float | None) -> Item:
    part, rest = split(stored.item, pieces_of(stored.item, amount) if amount else stored.item.count)
    if rest.count:
        draft.put(replace(stored, item=rest))
    else:
        draft.remove(stored)
    return part


def _receive(draft: Draft, who: str, item: Item) -> None:
    """A weapon stays in the hand that took it, if the hands were empty."""
    pile = put_in_pack(draft, who, item)
    sheet = sheet_of(draft.state, who)
    if pile.weapons and pile.hands and not any(sheet.hands[: pile.hands]):
        put_sheet(draft, who, holding(sheet, 0, pile.name))


def _still_seen(draft: TrialDraft) -> list[GroundItem]:
    return [now for one in draft.ground_items if (now := draft.state.find(GroundItem, one.id))]


class Taking(RefereedCommand):
    character: Reference
    amount: Amount = Field(None, description="Pieces, or a sum of money. If left out, all that there is.")


class PickUp(Taking):
    """From the character's cell or one beside it. In a fight each thing is an action."""

    type: Literal["pick_up"] = "pick_up"
    item: Reference = Field("", description="The id of a thing on the ground.")
    cell: CellName | None = Field(None, description="Instead of `item`: everything on this cell.")

    def run(self, draft: Draft) -> None:
        token, known = own_token(draft, self.character), knowledge_for(draft)
        seen = _still_seen(draft) if isinstance(draft, TrialDraft) else ground_items_seen(draft.state, known)
        if not (wanted := [one for one in seen if (one.id == self.item if self.item else one.cell == self.cell)]):
            raise Refusal(LootRefusal.GONE)
        if not is_pile_in_reach(known, token, wanted[0].cell):
            draft.forbid(LootRefusal.TOO_FAR)
        for lying in wanted:
            spend_action(draft, token.id, Action.DRAW)
            _receive(draft, token.id, item := _take_part(draft, lying, self.amount))
            told = item_report(draft.state, LootMessage.PICKS_UP, token.id, item)
            owner = (token.owner,) if token.owner else ()
            publish(draft, told, owner if lying.hidden else onlookers(draft.state, token.id))


def _body_beside(draft: Draft, looter: Token, body_id: str) -> Token:
    known = knowledge_for(draft)
    if (body := known.tokens.get(body_id)) is None or body.id == looter.id:
        raise Refusal(Reason.NOT_FOUND)
    if not is_body(draft.state, body):
        raise Refusal(LootRefusal.NOT_FALLEN)
    if not is_in_reach(known, looter, body.square):
        draft.forbid(LootRefusal.TOO_FAR)
    return body


class SearchBody(RefereedCommand):
    """Shows the character's side what someone fallen carries. In a fight it is an action."""

    type: Literal["search_body"] = "search_body"
    character: Reference
    body: Reference = Field(description="A token.")

    def run(self, draft: Draft) -> None:
        token = own_token(draft, self.character)
        body = _body_beside(draft, token, self.body)
        if is_searched(draft.state, body.id, token.side):
            return
        spend_action(draft, token.id, Action.OTHER)
        earlier = draft.state.find(SearchedBody, body.id)
        draft.put(SearchedBody(id=body.id, sides=(*(earlier.sides if earlier else ()), token.side)))
        tell(draft, LootMessage.SEARCHES, token.id, body.id)


class LootBody(Taking):
    """From someone fallen who has been searched. In a fight each thing is an action."""

    type: Literal["loot_body"] = "loot_body"
    body: Reference = Field(description="A token.")
    item: Reference = Field("", description="Its name, or a supply's id. If left out, everything.")

    def run(self, draft: Draft) -> None:
        token = own_token(draft, self.character)
        body = _body_beside(draft, token, self.body)
        if not (draft.is_gm or is_searched(draft.state, body.id, token.side)):
            raise Refusal(LootRefusal.NOT_SEARCHED)
        if not (wanted := [item for item in loot_on(draft.state, body.id) if self.item in ("", item.key)]):
            raise Refusal(LootRefusal.GONE)
        for carried in wanted:
            spend_action(draft, token.id, Action.DRAW)
            count = pieces_of(carried, self.amount) if self.amount else carried.count
            _receive(draft, token.id, item := take_from_pack(draft, body.id, carried.key, count))
            _tell_side(draft, token.side, LootMessage.LOOTS, token.id, item, body.id)


def _open_stash(draft: Draft, character: Character) -> Side:
    if (side := stash_side(draft.state, character)) is None:
        raise Refusal(LootRefusal.NO_STASH)
    if fight_around(draft.state, character.id):
        draft.forbid(LootRefusal.STASH_IN_A_FIGHT)
    check_able(draft, character.id)
    return side


class StashItem(PartWithItem):
    """Into the stash of its player's side. Not during a fight."""

    type: Literal["stash_item"] = "stash_item"

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        side = _open_stash(draft, character)
        put_in_stash(draft, side, item := self.taken_out(draft, character))
        _tell_side(draft, side, LootMessage.STASHES, character.id, item)


class TakeFromStash(Taking):
    """Not during a fight."""

    type: Literal["take_from_stash"] = "take_from_stash"
    item: Reference = Field(description="The id of a thing in the stash.")

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        side = _open_stash(draft, character)
        if (stashed := draft.state.by_id(StashedItem, side.value).get(self.item)) is None:
            raise Refusal(LootRefusal.GONE)
        put_in_pack(draft, character.id, item := _take_part(draft, stashed, self.amount))
        _tell_side(draft, side, LootMessage.UNSTASHES, character.id, item)
