"""Characters that come from files. A player's wait in the cast until the GM accepts them."""

from typing import Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.entities import Entity, Id, entity
from app.engine.fields import Name, Reference
from app.engine.refusals import Reason
from app.engine.reports import LogMessage, Mention, Report
from app.engine.seats import Role, Seat
from app.engine.state import Result, State
from app.game.board.entities import Colour, Look, Token
from app.game.characters.entities import Character, Roster
from app.game.characters.logs import publish
from app.game.characters.roster import hand_over, new_character
from app.rules.derived import token_size
from app.rules.sheet import Sheet
from app.rules.words import N_, Refusal, Wording


@entity("character.offer")
class CharacterOffer(Entity):
    """It shares its id with the character."""

    seat: Id
    name: str
    """As the player sent it. What the GM calls it meanwhile is not theirs to know."""


class OfferMessage(LogMessage):
    OFFERED = "offer.made", N_("{actor} asks to play {other}.")
    ACCEPTED = "offer.accepted", N_("{actor} may play {other}: the GM has accepted the character.")
    DECLINED = "offer.declined", N_("{actor} will not play {other}: the GM has declined the character.")


class NoOffer(Wording):
    TOO_MANY_OFFERS = N_("At most {limit} of your characters may wait for the GM at a time.")


def waiting_offers(state: State, seat: Seat) -> list[CharacterOffer]:
    """All of them for a GM, and a player's own. One lapses if its character is removed or given to someone."""
    offers = (one for one in state.every(CharacterOffer) if seat.role is Role.GM or one.seat == seat.id)
    waiting = (one for one in offers if (offered := state.find(Character, one.id)) and not offered.owner)
    return sorted((one for one in waiting if state.find(Seat, one.seat)), key=lambda one: (one.name, one.id))


def _tell(draft: Draft, message: OfferMessage, offer: CharacterOffer) -> None:
    player = Mention(draft.state.get(Seat, offer.seat).name, None)
    publish(draft, Report(deed=message.key, actor=player, other=Mention(offer.name, None)), (offer.seat,))


def _waiting(draft: Draft, character_id: str) -> CharacterOffer:
    offer = next((one for one in waiting_offers(draft.state, draft.seat) if one.id == character_id), None)
    if offer is None:
        raise Refusal(Reason.NOT_FOUND)
    return offer


class ImportCharacters(Command):
    """Sent by the file routes alone, once the file is read."""

    for_players = True
    while_paused = True
    type: Literal["import_characters"] = "import_characters"
    sheets: list[tuple[Name, Sheet]]

    def run(self, draft: Draft) -> Result:
        if draft.is_gm:
            return {"characters": [new_character(draft, name, sheet).id for name, sheet in self.sheets]}
        if len(waiting_offers(draft.state, draft.seat)) + len(self.sheets) > limits.OFFERS:
            raise Refusal(NoOffer.TOO_MANY_OFFERS, limit=limits.OFFERS)
        return {"characters": [_offer(draft, name, sheet) for name, sheet in self.sheets]}


def _offer(draft: Draft, name: str, sheet: Sheet) -> str:
    # Not `new_character`, whose refusal would tell a player how large the cast is.
    look = Look(size=token_size(sheet), colour=Colour.RED)
    character = Character(id=draft.new_id(), name=name, sheet=sheet, lasting=True, roster=Roster.CAST, look=look)
    offer = CharacterOffer(id=character.id, seat=draft.seat.id, name=name)
    draft.put(character, offer)
    _tell(draft, OfferMessage.OFFERED, offer)
    return character.id


class AcceptCharacter(Command):
    """It becomes the hero of the player who sent it."""

    type: Literal["accept_character"] = "accept_character"
    character: Reference
    extra: bool = Field(False, description="An allied Extra, not a Wild Card.")

    def run(self, draft: Draft) -> None:
        offer = _waiting(draft, self.character)
        draft.remove(offer)
        hand_over(draft, offer.id, draft.player(offer.seat), wild_card=not self.extra)
        _tell(draft, OfferMessage.ACCEPTED, offer)


class DeclineCharacter(Command):
    """The GM declines it, or its player takes it back. It stays in the cast only if the GM has put it on a map."""

    for_players = True
    while_paused = True
    type: Literal["decline_character"] = "decline_character"
    character: Reference

    def run(self, draft: Draft) -> None:
        offer = _waiting(draft, self.character)
        draft.remove(offer, None if draft.state.find(Token, offer.id) else draft.state.get(Character, offer.id))
        if draft.is_gm:
            _tell(draft, OfferMessage.DECLINED, offer)
