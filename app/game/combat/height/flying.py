"""Taking off, changing height and landing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine.draft import Draft
from app.engine.fields import Height, blank_as_none
from app.engine.steps import Step, step
from app.game.board.entities import Footing, Token
from app.game.characters.entities import sheet_of
from app.game.characters.logs import tell
from app.game.combat.attacks import Battlefield, OfferFreeAttack, may_react, true_battlefield
from app.game.combat.commands.base import FighterCommand
from app.game.combat.entities import Hiding, Turn, turn_of
from app.game.combat.height.messages import HeightMessage, HeightRefusal
from app.game.combat.moving import budget_objections, check_move, pay_for_move
from app.game.combat.questions import run_steps
from app.game.combat.refusals import FightRefusal
from app.game.combat.sightlines import are_adjacent
from app.game.combat.spaces import gets_free_attack
from app.game.combat.strikes.withdrawing import denies_every_attack, withdrawal_from
from app.game.combat.turn_state import put_turn
from app.rules.attack.choices import Use
from app.rules.monsters.movement import can_fly, has_flight
from app.rules.words import Refusal
from app.vision.knowledge import knowledge_for


class Fly(FighterCommand):
    """Straight up or down, at a cell of Pace for each cell. A GM may lift anyone, who then stays up."""

    type: Literal["fly"] = "fly"
    height: Annotated[Height | None, BeforeValidator(blank_as_none)] = Field(
        None, description="The height to go to. Left out, or at or below the ground's, it lands."
    )

    def begin(self, draft: Draft) -> tuple[Token, Turn | None]:
        """Checks and pays, on what the seat knows. Gives the token as it will be, and the turn that paid."""
        state, token, known = draft.state, self.actor(draft), knowledge_for(draft)
        sheet, layout = sheet_of(state, token.id), known.known_map.layout
        ground = layout.heights.at(token.cell, token.height) if token.is_aloft else token.height
        height = ground if self.height is None else max(ground, self.height)
        footing = Footing.GROUND if height == ground else Footing.AIR if can_fly(sheet) else Footing.HELD
        there = replace(token, height=height, footing=footing)
        if height == token.height:
            return token, None
        if not state.settings.referee or (draft.is_gm and not can_fly(sheet)):
            return there, None
        if footing is Footing.HELD and height > token.height:
            raise Refusal(HeightRefusal.GROUNDED if has_flight(sheet) else HeightRefusal.NO_FLIGHT)
        cost, objections = abs(height - token.height), []
        if turn := turn_of(state, token.id):
            objections = list(budget_objections(state, turn, cost))
            foes = _left_behind(Battlefield(state, layout, known.tokens), token, there, turn)
            if foes and not denies_every_attack(state, token.id, len(foes)):
                objections.append(Refusal(FightRefusal.PROVOKES))
        if turn := check_move(draft, token.id, objections):
            pay_for_move(draft, turn, cost, turn.going.diagonals)
        return there, turn_of(draft.state, token.id) if turn else None

    def run(self, draft: Draft) -> None:
        token, (there, turn) = self.actor(draft), self.begin(draft)
        if there is token:
            return
        foes = _left_behind(true_battlefield(draft.state, token), token, there, turn) if turn else []
        if turn and foes:
            put_turn(draft, replace(turn, provoked=(*turn.provoked, *foes)))
        change = ChangeHeight(who=token.id, height=there.height, footing=there.footing, is_in_turn=bool(turn))
        run_steps(draft, [*withdrawal_from(draft.state, token.id, foes), change], token.id)


def _left_behind(field: Battlefield, token: Token, there: Token, turn: Turn) -> list[str]:
    foes = () if field.state.find(Hiding, token.id) else sorted(field.threats_to(token), key=lambda foe: foe.cell)
    return [
        foe.id
        for foe in foes
        if gets_free_attack(field.state, foe.id, turn) and not are_adjacent(field.layout, foe.square, there.square)
    ]


@step("height.change")
class ChangeHeight(Step):
    height: Height
    footing: Footing
    is_in_turn: bool

    def run(self, draft: Draft) -> Iterator[Step]:
        state, token = draft.state, draft.state.find(Token, self.who)
        # A free attack may have brought the flyer down.
        if token is None or (
            self.is_in_turn and token.footing is not Footing.HELD and not can_fly(sheet_of(state, self.who))
        ):
            return
        draft.put(there := replace(token, height=self.height, footing=self.footing))
        tell(draft, HeightMessage.FLIES if there.is_aloft else HeightMessage.LANDS, self.who, number=self.height)
        if self.is_in_turn:
            field = true_battlefield(draft.state, there)
            before = field.threats_to(token)
            for foe in sorted(field.threats_to(there), key=lambda foe: foe.cell):
                if foe not in before and may_react(state, foe.id, self.who, Use.FIRST_STRIKE):
                    yield OfferFreeAttack(who=foe.id, victim=self.who, use=Use.FIRST_STRIKE)
