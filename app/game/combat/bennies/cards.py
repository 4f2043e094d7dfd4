"""Bennies and action cards: Joker's Wild, and another card for a Benny."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage, Report
from app.engine.seats import Side
from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.bennies import bennies_in_pool, bennies_of, gain_benny, heroes, set_pool, spend_benny
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import publish, report, tell
from app.game.combat.entities import Combatant, Fight, are_enemies
from app.game.combat.orders import Order, OrderMessage, orders_of, tell_of_order
from app.rules import cards
from app.rules.sheet import Health, Sheet
from app.rules.words import N_


class CardMessage(LogMessage):
    JOKERS_WILD = "bennies.jokers_wild", N_("Joker's Wild: {actor} gains a Benny.")
    POOL_GAINS = "bennies.pool_gains", N_("Joker's Wild: the GM's pool and each enemy Wild Card gain a Benny.")
    REDRAWS = "bennies.redraws", N_("{actor} spends a Benny on another card: {term}.")
    KEEPS_CARD = "bennies.keeps_card", N_("{actor} spends a Benny on another card, and keeps the old one over {term}.")


def settle_cards(draft: Draft, fight_id: str) -> None:
    """What follows from the cards on the table, however they got there, before the next turn opens."""
    house, fight = house_of(draft.state), draft.state.get(Fight, fight_id)
    if house.jokers_wild:
        _pay_for_jokers(draft, fight)
    if house.card_redraws and fight.redrawn_in < fight.round:
        draft.put(replace(draft.state.get(Fight, fight_id), redrawn_in=fight.round))
        for one in fight.in_order:
            orders = orders_of(draft.state, one.id)
            is_wanted = orders.card is Order.SPEND and cards.is_low(one.card)
            if is_wanted and may_redraw(draft.state, one) and bennies_of(draft.state, one.id) > orders.reserve:
                tell_of_order(draft, one.id, OrderMessage.ORDER_SPENDS)
                redraw(draft, fight_id, one.id)


def _pay_for_jokers(draft: Draft, fight: Fight) -> None:
    """Once for each Joker, though a whole group may hold it."""
    holders = {one.card: one.id for one in fight.combatants if one.card is not None and cards.is_joker(one.card)}
    paid = tuple(pair for pair in fight.jokers_paid if pair[0] == fight.round)
    for card in sorted(holders.keys() - {card for _, card in paid}):
        paid += ((fight.round, card),)
        draft.put(replace(draft.state.get(Fight, fight.id), jokers_paid=paid))
        holder = draft.state.get(Token, holders[card])
        if holder.owner:
            pay_players(draft, holder)
        else:
            _pay_hostile_fighters(draft, fight, holder)


def _may_gain(sheet: Sheet) -> bool:
    return sheet.wild_card and sheet.health is not Health.DEAD


def pay_players(draft: Draft, holder: Token | None) -> None:
    """In a fight between players, a rival's Joker brings nothing."""
    for hero in heroes(draft.state):
        token = draft.state.find(Token, hero.id)
        if hero.owner and not (token and holder and are_enemies(token, holder)):
            gain_benny(draft, hero.id)
            publish(draft, report(draft.state, CardMessage.JOKERS_WILD, hero.id), (hero.owner,))


def _pay_hostile_fighters(draft: Draft, fight: Fight, holder: Token) -> None:
    """The Joker of a bystander or of the heroes' ally brings nothing."""
    tokens = [draft.state.get(Token, one.id) for one in fight.combatants]
    friendly = {Side.NEUTRAL, Side.PARTY, *(token.side for token in tokens if token.owner)}
    if holder.side not in friendly:
        pay_enemies(draft, [token.id for token in tokens if token.side not in friendly])


def pay_enemies(draft: Draft, enemies: list[str]) -> None:
    if house_of(draft.state).gm_pool:
        set_pool(draft, bennies_in_pool(draft.state) + 1)
    for who in enemies:
        if _may_gain(sheet_of(draft.state, who)):
            gain_benny(draft, who)
    publish(draft, Report(deed=CardMessage.POOL_GAINS.key), ())


def may_redraw(state: State, combatant: Combatant) -> bool:
    """An Extra's card is its group's, and nothing beats a Joker."""
    has_card = combatant.card is not None and not cards.is_joker(combatant.card) and not combatant.acted
    return (
        has_card
        and sheet_of(state, combatant.id).wild_card
        and house_of(state).card_redraws
        and bennies_of(state, combatant.id) > 0
    )


def is_round_under_way(fight: Fight, seat: str | None) -> bool:
    """Someone whom that seat knows of has finished a turn. None is the GM, who knows of everyone."""
    playing = {turn.actor for turn in (*fight.turns, *fight.interrupted)}
    known = (one for one in fight.combatants if seat is None or seat in one.known_to)
    return any(one.acted and one.card is not None and one.id not in playing for one in known)


def redraw(draft: Draft, fight_id: str, who: str) -> None:
    """The higher of the two cards is kept."""
    fight = draft.state.get(Fight, fight_id)
    if (combatant := fight.combatant(who)) is None or combatant.card is None:
        return
    spend_benny(draft, who)
    deck = list(fight.deck)
    drawn = cards.deal(Sheet(), deck, draft.dice.chance, {one.card for one in fight.combatants})
    fight = replace(fight, deck=tuple(deck), reshuffle=fight.reshuffle or cards.is_joker(drawn))
    draft.put(fight := fight.with_combatant(replace(combatant, card=max(drawn, combatant.card))))
    deed = CardMessage.REDRAWS if drawn > combatant.card else CardMessage.KEEPS_CARD
    tell(draft, deed, who, term=cards.card_name(drawn))
    if cards.is_joker(drawn):
        put_sheet(draft, who, sheet_of(draft.state, who).with_effect(cards.JOKER))
        if house_of(draft.state).jokers_wild:
            _pay_for_jokers(draft, fight)
