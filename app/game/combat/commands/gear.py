"""Drawing, dropping, giving and reloading."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Name, OptionalName, Reference
from app.engine.refusals import Reason
from app.engine.reports import LogMessage
from app.game.characters.belongings import drop, put_in_pack, take_from_pack
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.logs import onlookers, publish, report, tell
from app.game.combat.actions import check_free, take_action
from app.game.combat.commands.actions import ActionMessage
from app.game.combat.entities import Action, are_enemies, fight_around, turn_of
from app.game.combat.line.space import line_of
from app.game.combat.sightlines import are_adjacent
from app.game.combat.spaces import are_beside
from app.game.combat.turn_state import put_turn
from app.rules import armoury, names
from app.rules.figures.attacks import DRAWS_FREELY
from app.rules.sheet import Item, Sheet, named
from app.rules.words import N_, Refusal, Wording
from app.vision.knowledge import knowledge_for, own_token

Pieces = Annotated[int, Field(ge=1, le=limits.AMOUNT)]


class GearMessage(LogMessage):
    GIVES = "gear.gives", N_("{actor} hands {other}: {term}.")


class GivingRefusal(Wording):
    NO_TAKER = N_("Choose someone else, who is not an enemy.")
    OUT_OF_REACH = N_("In a fight, you can hand something only to someone beside you.")
    BODY_PART = N_("That is part of the body: {term}.")


def _carried(sheet: Sheet, typed: str) -> Item:
    name = names.meant(typed, sheet.gear, names.GEAR)
    if (item := sheet.item(typed) or sheet.item(name) or named(sheet.gear, name)) is None:
        raise Refusal(armoury.NoGear.NOT_CARRIED, term=name)
    return item


class Ready(RefereedCommand):
    """Takes a thing in hand, which is an action. Emptying a hand is free."""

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
        if item and character.sheet.figure(DRAWS_FREELY) <= 0:
            take_action(draft, character.id, Action.DRAW, locks=False)
            self._rearm(draft, is_two_handed=(drawn := sheet.item(item)) is not None and drawn.hands == 2)
        else:
            check_free(draft, character.id)
        put_sheet(draft, character.id, sheet)
        tell(draft, ActionMessage.DRAWS if item else ActionMessage.PUTS_AWAY, character.id, term=item)

    def _rearm(self, draft: Draft, *, is_two_handed: bool) -> None:
        """A hand that has attacked may do so again with what it draws."""
        if turn := turn_of(draft.state, self.character):
            spent = () if is_two_handed else tuple(hand for hand in turn.hands_used if hand != self.hand)
            put_turn(draft, replace(turn, hands_used=spent))


class PartWithItem(RefereedCommand):
    character: Reference
    item: Name = Field(description="Its name, or a supply's id.")
    count: Pieces | None = Field(None, description="If left out, one piece, or all of some food or water.")

    def count_of(self, item: Item) -> int:
        return self.count or (item.count if item.kind.is_consumed else 1)


class DropItem(PartWithItem):
    """A free action. On an expedition it stays in the area, and can be picked up."""

    type: Literal["drop_item"] = "drop_item"

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        check_free(draft, character.id)
        item = _carried(character.sheet, self.item)
        drop(draft, character.id, item.key, self.count_of(item))
        tell(draft, ActionMessage.DROPS, character.id, term=item.name)


def spend_action_on_giving(draft: Draft, giver: str, taker: str) -> None:
    take_action(draft, giver, Action.DRAW, locks=False)
    if fight_around(draft.state, giver) and not _are_beside(draft, giver, taker):
        draft.forbid(GivingRefusal.OUT_OF_REACH)


def _are_beside(draft: Draft, giver: str, taker: str) -> bool:
    if line_of(draft.state, giver):
        return are_beside(draft.state, giver, taker)
    known = knowledge_for(draft)
    one, other = known.tokens.get(giver), known.tokens.get(taker)
    return bool(one and other and are_adjacent(known.known_map.layout, one.square, other.square))


class GiveItem(PartWithItem):
    """To someone in sight. In a fight it is an action, and they must be adjacent."""

    type: Literal["give_item"] = "give_item"
    to: Reference = Field(description="A token.")

    def run(self, draft: Draft) -> None:
        character, known = own_character(draft, self.character), knowledge_for(draft)
        giver, taker = own_token(draft, character.id), known.tokens.get(self.to)
        if taker is None or taker.scene != giver.scene:
            raise Refusal(Reason.NOT_FOUND)
        if taker.id == giver.id:
            raise Refusal(GivingRefusal.NO_TAKER)
        if are_enemies(giver, taker):
            draft.forbid(GivingRefusal.NO_TAKER)
        item = _carried(character.sheet, self.item)
        if item.is_body_part:
            raise Refusal(GivingRefusal.BODY_PART, term=item.name)
        spend_action_on_giving(draft, giver.id, taker.id)
        put_in_pack(draft, taker.id, take_from_pack(draft, giver.id, item.key, self.count_of(item)))
        told = report(draft.state, GearMessage.GIVES, giver.id, taker.id, term=item.name)
        publish(draft, told, tuple(sorted({*onlookers(draft.state, giver.id), *filter(None, [taker.owner])})))


class Reload(RefereedCommand):
    type: Literal["reload"] = "reload"
    character: Reference

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        take_action(draft, character.id, Action.RELOAD, locks=False)
        put_sheet(draft, character.id, armoury.reloaded(character.sheet))
        tell(draft, ActionMessage.RELOADS, character.id)
