"""Standing orders: a character's answers to the referee's usual questions, given in advance."""

from dataclasses import replace
from enum import StrEnum

from app.engine.draft import Draft
from app.engine.entities import Entity, entity
from app.engine.reports import LogMessage, Showing
from app.engine.state import State
from app.engine.steps import Prompt, Question
from app.game.characters.bennies import bennies_of
from app.game.characters.entities import character_of
from app.game.characters.logs import publish, report
from app.game.characters.outcomes import OutcomeMessage
from app.rules.dice import TARGET
from app.rules.words import N_, Wording

_CHANCES = ("react", "deny", "use_chi")
"""The codes of the last choice of a question that is not about a Benny."""


class Order(StrEnum):
    ASK = "ask"
    SPEND = "spend"
    """A Benny."""
    SAVE = "save"


class OrderMessage(LogMessage):
    ORDER_SPENDS = "orders.spends", N_("Standing orders answer for {actor}: spend a Benny.")
    ORDER_SAVES = "orders.saves", N_("Standing orders answer for {actor}: keep the Benny.")
    ORDER_TAKES_CHANCE = "orders.takes_chance", N_("Standing orders answer for {actor}: take the chance.")
    ORDER_LETS_PASS = "orders.lets_pass", N_("Standing orders answer for {actor}: let it pass.")


@entity("StandingOrders")
class StandingOrders(Entity):
    """For the character of this id. They are apart from its sheet, which others may read."""

    soak: Order = Order.ASK
    reroll: Order = Order.ASK
    recover: Order = Order.ASK
    snake_eyes: Order = Order.ASK
    react: Order = Order.ASK
    """To a First Strike, a Counterattack or Extraction. `SPEND` takes every chance, and costs no Benny."""
    damage: Order = Order.ASK
    card: Order = Order.ASK
    """Nobody is ever asked about a card: without an order it takes a press of the button."""
    reserve: int = 0
    """Bennies that no order spends."""


def orders_of(state: State, character_id: str) -> StandingOrders:
    return state.find(StandingOrders, character_id) or StandingOrders(id=character_id)


def tell_of_order(draft: Draft, who: str, message: OrderMessage) -> None:
    """To the character's player and the GM, as nobody else may read the orders."""
    owner = character_of(draft.state, who).owner
    publish(draft, replace(report(draft.state, message, who), showing=Showing.ELSEWHERE), (owner,) if owner else ())


def answer_by_orders(draft: Draft, prompt: Prompt) -> Wording | None:
    """Their choice, which is logged unless it just lets a roll stand. None if somebody has to be asked."""
    question = prompt.question(draft.state)
    choice = _ordered_choice(draft.state, prompt.who, question)
    if choice and choice.code != "accept":
        is_free = choice is question.choices[0]
        if question.choices[-1].code in _CHANCES:
            message = OrderMessage.ORDER_LETS_PASS if is_free else OrderMessage.ORDER_TAKES_CHANCE
        else:
            message = OrderMessage.ORDER_SAVES if is_free else OrderMessage.ORDER_SPENDS
        tell_of_order(draft, prompt.who, message)
    return choice


def _ordered_choice(state: State, who: str, question: Question) -> Wording | None:
    orders, free, paid = orders_of(state, who), question.choices[0], question.choices[-1]
    if paid.code in _CHANCES and orders.react is not Order.ASK:
        # Chi comes once a fight, so no order spends it.
        return paid if orders.react is Order.SPEND and paid.code != "use_chi" else free
    order = {
        "soak": orders.soak,
        "reroll": _for_roll(orders, question),
        "reroll_damage": _for_damage(orders, question),
        "unshake": orders.recover,
        "buy_off": orders.snake_eyes,
    }.get(paid.code, Order.ASK)
    if order is Order.ASK:
        return None
    return paid if order is Order.SPEND and bennies_of(state, who) > orders.reserve else free


def _for_damage(orders: StandingOrders, question: Question) -> Order:
    has_effect = question.report.outcome != OutcomeMessage.NO_EFFECT.key
    return Order.SAVE if orders.damage is Order.SPEND and has_effect else orders.damage


def _for_roll(orders: StandingOrders, question: Question) -> Order:
    told = question.report
    if orders.reroll is Order.ASK:
        # An order to Soak is given so that nobody waits, and that goes for its roll too.
        return Order.SAVE if orders.soak is Order.SPEND and told.deed == "Harming.SOAKS" else Order.ASK
    has_failed = told.roll is not None and not told.roll.successes(TARGET if told.target is None else told.target)
    return orders.reroll if has_failed else Order.SAVE
