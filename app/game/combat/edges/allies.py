"""Whom a character may give a Benny or a card, going only by what the seat knows."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.state import State
from app.game.characters.entities import Character, as_it_appears, character_of, sheet_of
from app.game.combat.edges.leadership import gap_to_ally, reaches, would_lead
from app.game.combat.entities import fight_around
from app.rules.figures import edges as figures
from app.rules.sheet import Sheet
from app.vision.knowledge import Knowledge


class _Ally(NamedTuple):
    character: Character
    sheet: Sheet
    """As it appears."""
    gap: int


def _allies(state: State, known: Knowledge, who: str) -> Iterator[_Ally]:
    fight = fight_around(state, who)
    for token in known.tokens.values():
        if (gap := gap_to_ally(state, None, who, token.id)) is not None:
            yield _Ally(character_of(state, token.id), as_it_appears(state, token, known.seat), gap)
    if who in known.tokens or (owner := character_of(state, who).owner) is None:
        return
    # Off the board, as on an expedition, a character's allies are the players' characters who are with them.
    for other in state.every(Character):
        if other.id != who and other.owner and other.open and owner in (other.owner, *other.watchers):
            yield _Ally(other, other.sheet, gap_to_ally(state, fight, who, other.id) or 0)


def _nearest_first(allies: Iterator[_Ally]) -> list[Character]:
    return [ally.character for ally in sorted(allies, key=lambda ally: (ally.gap, ally.character.id))]


def benny_takers(state: State, known: Knowledge, who: str) -> list[Character]:
    giver = character_of(state, who)
    knacks = (figures.SHARES_WITH_ALLIES, figures.SHARES_WITH_FOLLOWERS, figures.SHARES_WITH_ANIMALS)
    with_allies, with_followers, with_animals = (giver.sheet.figure(knack) > 0 for knack in knacks)
    if not (with_allies or with_followers or with_animals):
        return []
    return _nearest_first(
        ally
        for ally in _allies(state, known, who)
        if with_allies
        or (with_followers and would_lead(giver.sheet, ally.sheet) and reaches(giver.sheet, ally.gap))
        or (with_animals and ally.character.owner == giver.owner and not ally.sheet.wild_card)
    )


def card_takers(state: State, known: Knowledge, who: str) -> list[Character]:
    """Followers who have yet to act. Cards won with a roll may go to one at any distance."""
    fight, sheet = fight_around(state, who), sheet_of(state, who)
    if not (fight and (giver := fight.combatant(who)) and giver.spare_cards):
        return []
    waiting = {one.id for one in fight.combatants if one.card is not None and not one.acted}
    return _nearest_first(
        ally
        for ally in _allies(state, known, who)
        if ally.character.id in waiting and would_lead(sheet, ally.sheet)
        if reaches(sheet, ally.gap) or sheet.figure(figures.ROLLS_FOR_CARDS) > 0
    )
