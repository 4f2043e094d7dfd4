"""Standing orders: a character's answers to the referee's usual questions, given in advance."""

from enum import StrEnum

from app.engine.entities import Entity, entity
from app.engine.state import State
from app.engine.steps import Prompt, Question
from app.game.characters.bennies import bennies_of
from app.game.characters.outcomes import OutcomeMessage
from app.rules.dice import TARGET
from app.rules.words import Wording


class Order(StrEnum):
    ASK = "ask"
    SPEND = "spend"
    """A Benny."""
    SAVE = "save"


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


def ordered_answer(state: State, prompt: Prompt) -> Wording | None:
    """None if somebody has to be asked."""
    orders, question = orders_of(state, prompt.who), prompt.question(state)
    free, paid = question.choices[0], question.choices[-1]
    if paid.code in ("react", "deny", "use_chi") and orders.react is not Order.ASK:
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
    return paid if order is Order.SPEND and bennies_of(state, prompt.who) > orders.reserve else free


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
