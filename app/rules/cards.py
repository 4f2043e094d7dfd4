"""Action cards. A card is a number from 0 to 53, and the higher one acts first."""

from collections.abc import Container
from random import Random
from typing import Annotated

from annotated_types import Interval

from app.rules.figures.edges import EXTRA_CARDS, REDRAWS_LOW_CARDS, WORSE_CARD
from app.rules.figures.powers import REDRAWS_HIGH_CARDS
from app.rules.sheet import Bonus, Effect, Sheet
from app.rules.traits import ALL_TRAITS, DAMAGE
from app.rules.words import T_

Card = Annotated[int, Interval(ge=0, le=53)]
FULL_DECK = tuple(range(54))
JOKER = Effect(T_("Joker"), (Bonus(ALL_TRAITS, 2), Bonus(DAMAGE, 2)), is_buff=False)
_VALUES, _SUITS = (*"23456789", "10", *"JQKA"), "♣♦♥♠"
_LOWEST_SIX, _LOWEST_JACK = 16, 36
_MOST_DRAWN = 5
_TYPED_VALUES, _TYPED_SUITS = str.maketrans("ВДКТА", "JQKAA"), str.maketrans("CDHSТБЧП", _SUITS * 2)


def is_joker(card: Card | None) -> bool:
    return card is not None and card >= 52


def card_name(card: Card) -> str:
    """
    >>> [card_name(card) for card in (0, 35, 51, 53)]
    ['2♣', '10♠', 'A♠', '★']
    """
    return "★" if is_joker(card) else _VALUES[card // 4] + _SUITS[card % 4]


def is_club(card: Card | None) -> bool:
    return card is not None and not is_joker(card) and card % 4 == 0


def value_of(card: Card) -> int:
    """From 2, to 14 for an Ace and 15 for a Joker."""
    return card // 4 + 2


def parse_card(typed: str) -> Card | None:
    """A value and a suit, as a sign or by its first letter in English or Russian.

    >>> [card_name(parse_card(typed) or 0) for typed in ("qh", "10 ♠", "Д ч", "тт", "Joker")], parse_card("1x")
    (['Q♥', '10♠', 'Q♥', 'A♣', '★'], None)
    """
    text = "".join(typed.upper().replace("\ufe0f", "").split())
    if text in ("★", "*", "JOKER", "ДЖОКЕР"):
        return FULL_DECK[-1]
    name = text[:-1].translate(_TYPED_VALUES) + text[-1:].translate(_TYPED_SUITS)
    return next((card for card in FULL_DECK if card_name(card) == name), None)


def deal(sheet: Sheet, deck: list[Card], chance: Random, held: Container[Card | None] = ()) -> Card:
    """Takes what it draws out of `deck`. An empty deck is made up of the cards not `held`, or else replaced."""
    discards = [card for card in FULL_DECK if card not in held and card not in deck]

    def draw() -> Card:
        if not deck:
            deck.extend(discards or FULL_DECK)
            discards.clear()
        card = chance.choice(deck)
        deck.remove(card)
        return card

    extra = sheet.figure(EXTRA_CARDS) - (sheet.figure(WORSE_CARD) > 0)
    drawn = [draw() for _ in range(min(_MOST_DRAWN, 1 + abs(extra)))]
    card = min(drawn) if extra < 0 and not is_joker(max(drawn)) else max(drawn)
    for _ in FULL_DECK:
        if not _is_redrawn(sheet, card):
            break
        card = draw()
    return card


def is_low(card: Card | None) -> bool:
    """A 5 or lower."""
    return card is not None and card < _LOWEST_SIX


def _is_redrawn(sheet: Sheet, card: Card) -> bool:
    if is_low(card):
        return sheet.figure(REDRAWS_LOW_CARDS) > 0
    return card >= _LOWEST_JACK and not is_joker(card) and sheet.figure(REDRAWS_HIGH_CARDS) > 0
