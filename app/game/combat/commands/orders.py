"""Setting a character's standing orders."""

from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.steps import PendingSteps
from app.game.characters.editing import own_character
from app.game.combat.orders import Order, answer_by_orders, orders_of
from app.game.combat.questions import resume


class SetOrders(Command):
    """Standing orders answer the referee's questions at once, a question that is already waiting included."""

    for_players = True
    type: Literal["set_orders"] = "set_orders"
    character: Reference
    soak: Order | None = Field(None, description="When wounds are about to be taken.")
    reroll: Order | None = Field(None, description="`spend` rerolls a failure and accepts a success.")
    recover: Order | None = Field(None, description="When the roll to recover from Shaken fails.")
    snake_eyes: Order | None = Field(None, description="`spend` makes them a plain failure.")
    react: Order | None = Field(None, description="`spend` takes every First Strike, Counterattack and Extraction.")
    damage: Order | None = Field(None, description="`spend` rerolls damage that has no effect.")
    card: Order | None = Field(None, description="`spend` draws once more when dealt a 5 or lower.")
    reserve: int | None = Field(None, ge=0, le=99, description="Bennies that no order spends.")

    def run(self, draft: Draft) -> None:
        who = own_character(draft, self.character).id
        draft.put(
            self.applied_to(
                orders_of(draft.state, who),
                "soak",
                "reroll",
                "recover",
                "snake_eyes",
                "damage",
                "card",
                "react",
                "reserve",
            )
        )
        for waiting in list(draft.state.every(PendingSteps)):
            pending = draft.state.find(PendingSteps, waiting.id)
            if pending and pending.prompt.who == who and (choice := answer_by_orders(draft, pending.prompt)):
                resume(draft, pending, choice)
