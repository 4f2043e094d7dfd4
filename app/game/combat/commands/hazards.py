"""What the GM calls for: a Fear check, a fall, and days of natural healing."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Reference, References, blank_as_none
from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.actions import check_referee
from app.game.combat.conditions.falling import fall
from app.game.combat.conditions.fear import FearCheck
from app.game.combat.conditions.healing import let_wounds_heal
from app.game.combat.contests import is_unseen
from app.game.combat.entities import are_enemies
from app.game.combat.questions import run_steps
from app.grid.cells import distance
from app.rules.conditions.healing import NATURAL_DAYS, ROUNDS_IN_A_DAY, an_hour_later
from app.rules.figures.edges import AGAINST_THE_SUPERNATURAL
from app.vision.knowledge import own_token


class HazardCommand(Command):
    tokens: References

    def victims(self, draft: Draft) -> list[Token]:
        check_referee(draft.state)
        return [own_token(draft, token) for token in dict.fromkeys(self.tokens)]


def nearest_enemy(state: State, token: Token) -> str | None:
    others = (other for other in state.by_id(Token, token.scene).values() if are_enemies(other, token))
    nearest_first = sorted(others, key=lambda other: (distance(other.square, token.square), other.id))
    seen = (other.id for other in nearest_first if not (other.hidden or is_unseen(state, other.id, by=token.id)))
    return next((other for other in seen if sheet_of(state, other).is_fit), None)


class CallFear(HazardCommand):
    type: Literal["fear_check"] = "fear_check"
    penalty: Annotated[int, Field(ge=-20, le=20)] = Field(0, description="2 and −2 both mean −2.")
    gore: bool = Field(False, description="Something sickening, rather than terror.")
    supernatural: bool = False
    source: Annotated[Reference | None, BeforeValidator(blank_as_none)] = Field(
        None, description="The token to flee from in a panic; else the nearest enemy in sight."
    )

    def run(self, draft: Draft) -> None:
        for token in self.victims(draft):
            check = FearCheck(
                who=token.id,
                penalty=-abs(self.penalty),
                gore=self.gore,
                source=own_token(draft, self.source).id if self.source else nearest_enemy(draft.state, token),
                subjects=(AGAINST_THE_SUPERNATURAL,) * self.supernatural,
            )
            run_steps(draft, [check])


class Fall(HazardCommand):
    type: Literal["fall"] = "fall"
    cells: int = Field(ge=1, le=999, description="How far.")

    def run(self, draft: Draft) -> None:
        for token in self.victims(draft):
            run_steps(draft, [fall(token.id, self.cells, house_of(draft.state))])


class HealNaturally(HazardCommand):
    """Days pass: a Vigor roll for every five, and injuries that last a day end."""

    type: Literal["heal_naturally"] = "heal_naturally"
    days: int = Field(NATURAL_DAYS, ge=1, le=99)

    def run(self, draft: Draft) -> None:
        for token in self.victims(draft):
            put_sheet(draft, token.id, an_hour_later(sheet_of(draft.state, token.id)))
            let_wounds_heal(draft, token.id, self.days * ROUNDS_IN_A_DAY)
