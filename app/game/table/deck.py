"""Cards drawn for their own sake. Their deck is not a fight's, so a draw never changes who acts first."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.reports import LogMessage, Mention, Report
from app.engine.state import Result
from app.game.characters.logs import publish
from app.game.table.entities import TableDeck
from app.rules.cards import FULL_DECK, Card, card_name
from app.rules.words import N_, Refusal


class DeckMessage(LogMessage):
    DRAWS_FROM_DECK = "deck.draws", N_("{actor} draws from the deck: {term}")
    DRAWS_FROM_DECK_IN_SECRET = "deck.draws_in_secret", N_("{actor} draws from the deck in secret: {term}")
    SHUFFLES_DECK = "deck.shuffles", N_("{actor} shuffles the deck.")


class DrawCard(Command):
    """A card stays out until the deck is shuffled, or runs out."""

    for_players = True
    while_paused = True
    undoable = False
    type: Literal["draw_card"] = "draw_card"
    count: Annotated[int, Field(ge=1, le=10)] = 1
    secret: bool = Field(False, description="For whoever draws and the GM alone.")
    seat: Reference = Field("", description="For the GM: the player who is dealt the card.")

    def run(self, draft: Draft) -> Result:
        if self.seat and not draft.is_gm:
            raise Refusal(Reason.GM_ONLY)
        holder = draft.player(self.seat) if self.seat else draft.seat
        left = list((draft.state.find(TableDeck, TableDeck.id) or TableDeck()).cards)
        drawn: list[Card] = []
        for _ in range(self.count):
            # Unannounced, as players could otherwise count the secret draws.
            left = left or [card for card in FULL_DECK if card not in drawn]
            drawn.append(left.pop(draft.dependencies.chance.randrange(len(left))))
        draft.put(TableDeck(cards=tuple(left)))
        names = [card_name(card) for card in drawn]
        deed = DeckMessage.DRAWS_FROM_DECK_IN_SECRET if self.secret else DeckMessage.DRAWS_FROM_DECK
        told = Report(deed=deed.key, actor=Mention(holder.name), term=" ".join(names))
        publish(draft, told, (holder.id,) if self.secret else None)
        return {"cards": list(names)}


class ShuffleDeck(Command):
    undoable = False
    type: Literal["shuffle_deck"] = "shuffle_deck"

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.find(TableDeck, TableDeck.id))
        publish(draft, Report(deed=DeckMessage.SHUFFLES_DECK.key, actor=Mention(draft.seat.name)), None)
