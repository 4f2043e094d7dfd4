"""Drawing, dropping, giving and reloading."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine import limits
from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Name, OptionalName, Reference
from app.engine.refusals import Reason
from app.engine.reports import LogMessage, Report
from app.engine.seats import Seat
from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.belongings import left_in_area, put_in_pack, take_from_pack
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.entities import Character, Roster, character_of, house_of
from app.game.characters.logs import onlookers, publish, readers_now, report, tell
from app.game.characters.roster import members_of
from app.game.combat.actions import check_free, take_action
from app.game.combat.commands.actions import ActionMessage
from app.game.combat.conditions.hindering import hindrance_to
from app.game.combat.entities import Action, are_enemies, fight_around, turn_of
from app.game.combat.line.space import line_of
from app.game.combat.loot.places import put_at_feet
from app.game.combat.sightlines import are_adjacent
from app.game.combat.spaces import are_beside
from app.game.combat.turn_state import put_turn
from app.game.table.backdrops import shown_backdrop
from app.rules import armoury, names
from app.rules.catalogue.money import CENTS, MOST_MONEY, SIGNS_BEFORE, currency_named, pieces_in, sum_text, typed_sum
from app.rules.figures.attacks import DRAWS_FREELY
from app.rules.house import House
from app.rules.sheet import Item, Sheet, named
from app.rules.words import N_, Refusal, Wording
from app.vision.knowledge import knowledge_for

Pieces = Annotated[int, Field(ge=1, le=limits.AMOUNT)]
Amount = Annotated[Annotated[float, Field(ge=1 / CENTS, le=MOST_MONEY)] | None, BeforeValidator(typed_sum)]


class GearMessage(LogMessage):
    GIVES = "gear.gives", N_("{actor} hands {other}: {term}{now}.")
    SPENDS = "gear.spends", N_("{actor} spends: {term}{now}.")


class GivingRefusal(Wording):
    NO_TAKER = N_("Choose someone else, who is not an enemy.")
    OUT_OF_REACH = N_("In a fight, you can hand something only to someone beside you.")
    BODY_PART = N_("“{term}” is part of the body.")
    NOT_WHOLE = N_("“{term}” can't be split. Enter a whole number.")
    TOO_POOR = N_("There is not that much money.")
    NO_GROUND = N_("Off the map there is nowhere to drop it. Give it to someone, or put it in the stash.")


def _carried(sheet: Sheet, typed: str) -> Item:
    name = names.meant(typed, sheet.gear, names.GEAR)
    cash = sheet.item(currency_named(typed))
    if (item := sheet.item(typed) or sheet.item(name) or named(sheet.gear, name) or cash) is None:
        raise Refusal(armoury.NoGear.NOT_CARRIED, term=name)
    return item


def draws_freely(sheet: Sheet, house: House) -> bool:
    return house.is_adventure or sheet.figure(DRAWS_FREELY) > 0


def pay_for_drawing(draft: Draft, character: Character) -> None:
    """Where it is free the Shaken may draw, but the Bound and the Stunned still may not."""
    house = house_of(draft.state)
    if not draws_freely(character.sheet, house):
        take_action(draft, character.id, Action.DRAW, locks=False)
        return
    check_free(draft, character.id)
    if house.is_adventure and (reason := hindrance_to(Action.DRAW, character.sheet)):
        draft.forbid(reason)


class Ready(RefereedCommand):
    """Takes a thing in hand, which is an action except in Adventure Edition. Emptying a hand is free."""

    type: Literal["ready"] = "ready"
    character: Reference
    item: OptionalName = ""
    hand: Literal["main", "off"] = "main"

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        item = names.meant(self.item, character.sheet.gear, names.GEAR)
        sheet = armoury.holding(character.sheet, int(self.hand == "off"), item or None)
        if sheet == character.sheet:
            return
        if item:
            pay_for_drawing(draft, character)
        else:
            check_free(draft, character.id)
        if item and not draws_freely(character.sheet, house_of(draft.state)):
            self._rearm(draft, is_two_handed=(drawn := sheet.item(item)) is not None and drawn.hands == 2)
        put_sheet(draft, character.id, sheet)
        tell(draft, ActionMessage.DRAWS if item else ActionMessage.PUTS_AWAY, character.id, term=item)

    def _rearm(self, draft: Draft, *, is_two_handed: bool) -> None:
        """A hand that has attacked may do so again with what it draws."""
        if turn := turn_of(draft.state, self.character):
            spent = () if is_two_handed else tuple(hand for hand in turn.hands_used if hand != self.hand)
            put_turn(draft, replace(turn, hands_used=spent))


def check_able(draft: Draft, who: str) -> None:
    """Belongings change hands even at a table that has no referee."""
    if draft.state.settings.referee:
        check_free(draft, who)


def spend_action(draft: Draft, who: str, action: Action) -> None:
    """Outside a fight nothing is spent, and being Shaken is no obstacle."""
    if fight_around(draft.state, who):
        take_action(draft, who, action, locks=False)
    else:
        check_able(draft, who)


def pieces_of(item: Item, amount: float) -> int:
    if not (item.is_money or float(amount).is_integer()):
        raise Refusal(GivingRefusal.NOT_WHOLE, term=item.name)
    return pieces_in(item, amount)


def item_report(state: State, deed: LogMessage, actor: str, item: Item, other: str | None = None) -> Report:
    """`{term}{now}` in its message reads “Arrow × 5” or “$12.50”."""
    amount = sum_text(item.count) if item.is_money else str(item.count)
    if item.is_money and item.name in SIGNS_BEFORE:
        return report(state, deed, actor, other, term=item.name + amount)
    return replace(report(state, deed, actor, other, term=item.name), now=f" × {amount}" * (item.count != 1))


class PartWithItem(RefereedCommand):
    character: Reference
    item: Name = Field(description="Its name, a supply's id, or the currency of some money.")
    count: Pieces | None = Field(None, description="If left out, one piece, or all of some food, water or money.")
    amount: Amount = Field(None, description="Instead of `count`. For money it may have a fraction.")

    def count_of(self, item: Item) -> int:
        if not (asked := self.amount or self.count):
            return item.count if item.kind.is_consumed or item.is_money else 1
        if item.is_money and pieces_of(item, asked) > item.count:
            raise Refusal(GivingRefusal.TOO_POOR)
        return pieces_of(item, asked)

    def carried_by(self, character: Character) -> Item:
        item = _carried(character.sheet, self.item)
        if item.is_body_part:
            raise Refusal(GivingRefusal.BODY_PART, term=item.name)
        return item

    def taken_out(self, draft: Draft, character: Character) -> Item:
        item = self.carried_by(character)
        return take_from_pack(draft, character.id, item.key, self.count_of(item))


class DropItem(PartWithItem):
    """A free action. It stays on the character's cell, or on an expedition in the area, and can be picked up."""

    type: Literal["drop_item"] = "drop_item"

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        check_able(draft, character.id)
        item = self.taken_out(draft, character)
        if not left_in_area(draft, character.id, item):
            token = draft.state.find(Token, character.id)
            if token is None or shown_backdrop(draft.state, token.scene):
                raise Refusal(GivingRefusal.NO_GROUND)
            put_at_feet(draft, token, item)
        told = item_report(draft.state, ActionMessage.DROPS, character.id, item)
        publish(draft, told, onlookers(draft.state, character.id))


class SpendItem(PartWithItem):
    """Pays money away, or uses something up. It is gone."""

    type: Literal["spend_item"] = "spend_item"

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        check_able(draft, character.id)
        told = item_report(draft.state, GearMessage.SPENDS, character.id, self.taken_out(draft, character))
        publish(draft, told, readers_now(draft.state, character.id))


def spend_action_on_giving(draft: Draft, giver: str, taker: str) -> None:
    if draft.state.settings.referee:
        take_action(draft, giver, Action.DRAW, locks=False)
    if fight_around(draft.state, giver) and not _are_beside(draft, giver, taker):
        draft.forbid(GivingRefusal.OUT_OF_REACH)


def _are_beside(draft: Draft, giver: str, taker: str) -> bool:
    if line_of(draft.state, giver):
        return are_beside(draft.state, giver, taker)
    known = knowledge_for(draft)
    one, other = known.tokens.get(giver), known.tokens.get(taker)
    return bool(one and other and are_adjacent(known.known_map.layout, one.square, other.square))


def companions_of(state: State, seat: Seat, giver: Character) -> list[Character]:
    """The heroes whom the giver can reach with no map. An expedition's explorers have their party instead."""
    if not giver.roster:
        return []
    heroes = members_of(state, Roster.PARTY)
    return [one for one in heroes if one.id != giver.id and (one.is_played_by(seat) or seat.id in one.watchers)]


class GiveItem(PartWithItem):
    """To someone in sight, or to a hero of the party. In a fight it is an action, and they must be adjacent."""

    type: Literal["give_item"] = "give_item"
    to: Reference = Field(description="A token, or a hero with or without one.")

    def run(self, draft: Draft) -> None:
        giver = own_character(draft, self.character)
        self._check_taker(draft, giver)
        self.carried_by(giver)
        spend_action_on_giving(draft, giver.id, self.to)
        put_in_pack(draft, self.to, item := self.taken_out(draft, giver))
        told = item_report(draft.state, GearMessage.GIVES, giver.id, item, self.to)
        owner = character_of(draft.state, self.to).owner
        publish(draft, told, tuple(sorted({*onlookers(draft.state, giver.id), *filter(None, [owner])})))

    def _check_taker(self, draft: Draft, character: Character) -> None:
        if self.to == character.id:
            raise Refusal(GivingRefusal.NO_TAKER)
        giver, taker = draft.state.find(Token, character.id), knowledge_for(draft).tokens.get(self.to)
        if giver and taker and taker.scene == giver.scene:
            if are_enemies(giver, taker):
                draft.forbid(GivingRefusal.NO_TAKER)
        elif all(one.id != self.to for one in companions_of(draft.state, draft.seat, character)):
            raise Refusal(Reason.NOT_FOUND)
        elif fight_around(draft.state, self.to):
            draft.forbid(GivingRefusal.OUT_OF_REACH)


class Reload(RefereedCommand):
    type: Literal["reload"] = "reload"
    character: Reference

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        take_action(draft, character.id, Action.RELOAD, locks=False)
        put_sheet(draft, character.id, armoury.reloaded(character.sheet))
        tell(draft, ActionMessage.RELOADS, character.id)
