"""The strip's own names for the commands of a turn. Only moving is particular to it."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine.commands import Command, RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Adjustment, Name, Reference
from app.game.characters.editing import own_character
from app.game.combat.actions import check_free
from app.game.combat.commands.actions import Act, Declare, Run, SetPosture
from app.game.combat.commands.attacks import MakeAttack, TestWill, Trick
from app.game.combat.commands.fight import EndTurn
from app.game.combat.commands.gear import Ready, Reload
from app.game.combat.entities import Action, turn_of
from app.game.combat.line.moving import begin_move
from app.game.combat.line.space import Line, line_of
from app.game.combat.questions import run_steps
from app.game.combat.refusals import FightRefusal
from app.game.combat.turn_state import put_turn
from app.game.expedition.messages import ExpeditionRefusal
from app.rules.attack import AttackMode, Spot
from app.rules.sheet import Posture
from app.rules.words import Refusal


class StripCommand(RefereedCommand):
    fighter: Reference

    def run(self, draft: Draft) -> None:
        if (line := line_of(draft.state, own_character(draft, self.fighter).id)) is None:
            raise Refusal(ExpeditionRefusal.NO_FIGHT)
        self.play(draft, line)

    @abstractmethod
    def play(self, draft: Draft, line: Line) -> None: ...


def _take(draft: Draft, action: Command) -> None:
    """On the strip actions are counted rather than named, so one too many is refused in those words."""
    try:
        action.run(draft)
    except Refusal as refusal:
        if refusal.reason is FightRefusal.LOCKED:
            raise type(refusal)(ExpeditionRefusal.NO_ACTIONS) from None
        raise


class StripPlan(StripCommand):
    type: Literal["strip_plan"] = "strip_plan"
    actions: Annotated[int, Field(ge=1, le=9)] = Field(description="For this turn, running included.")
    running: bool = Field(False, description="One of them is running.")

    def play(self, draft: Draft, line: Line) -> None:
        turn = check_free(draft, self.fighter)
        done = turn.done if turn else ()
        named = [*done, *[Action.RUN] * (self.running and Action.RUN not in done)]
        declared = [*named, *[Action.ANY] * (self.actions - len(named))]
        Declare.model_construct(token=self.fighter, actions=declared, confirmed=self.confirmed).run(draft)


class StripMove(StripCommand):
    type: Literal["strip_move"] = "strip_move"
    metres: Annotated[int, Field(ge=1, le=9999)]
    away: bool = False
    target: Reference = Field("", description="The enemy to close on or to fall back from; else the nearest.")

    def play(self, draft: Draft, line: Line) -> None:
        check_free(draft, self.fighter)
        target = line.opponent(line.fighter(self.fighter), self.target).id if self.target else None
        steps = list(begin_move(draft, line, self.fighter, -self.metres if self.away else self.metres, target))
        run_steps(draft, steps, self.fighter)


class StripRun(StripCommand):
    type: Literal["strip_run"] = "strip_run"

    def play(self, draft: Draft, line: Line) -> None:
        _take(draft, Run(token=self.fighter))


class StripPosture(StripCommand):
    type: Literal["strip_posture"] = "strip_posture"
    posture: Posture = Posture.STANDING

    def play(self, draft: Draft, line: Line) -> None:
        _take(draft, SetPosture(token=self.fighter, posture=self.posture))


class StripReady(StripCommand):
    """Takes a thing in the main hand, or else reloads."""

    type: Literal["strip_ready"] = "strip_ready"
    item: Name | None = None

    def play(self, draft: Draft, line: Line) -> None:
        _take(draft, Ready(character=self.fighter, item=self.item) if self.item else Reload(character=self.fighter))


class StripAttack(StripCommand):
    type: Literal["strip_attack"] = "strip_attack"
    target: Reference
    arm: Reference = Field("", description="Such as `main:Shooting`; else the first that can be used.")
    wild: bool = False
    spot: Spot = Spot.BODY
    mode: AttackMode = AttackMode.PLAIN
    drop: bool = Field(False, description="For the GM to grant, as is `ruling`.")
    ruling: Adjustment = 0

    def play(self, draft: Draft, line: Line) -> None:
        choices = self.model_dump(
            include={"target", "arm", "wild", "spot", "mode", *(("drop", "ruling") * draft.is_gm)}
        )
        _take(draft, MakeAttack(token=self.fighter, **choices))


class StripAct(StripCommand):
    """Aims or defends, as the turn's one action. Only Defend leaves the fighter free to move."""

    type: Literal["strip_act"] = "strip_act"
    action: Literal["aim", "defend", "full_defense"]

    def play(self, draft: Draft, line: Line) -> None:
        _take(draft, Act(token=self.fighter, action=self.action))
        if self.action != "defend" and (turn := turn_of(draft.state, self.fighter)):
            put_turn(draft, replace(turn, over=True))


class StripOutwit(StripCommand):
    """A test of will or a trick, on one opponent."""

    type: Literal["strip_outwit"] = "strip_outwit"
    target: Reference
    trait: Literal["Taunt", "Intimidation", "Agility", "Smarts"]

    def play(self, draft: Draft, line: Line) -> None:
        match self.trait:
            case "Agility" | "Smarts":
                _take(draft, Trick(token=self.fighter, target=self.target, attribute=self.trait))
            case _:
                _take(draft, TestWill(token=self.fighter, target=self.target, skill=self.trait))


class StripEndTurn(StripCommand):
    type: Literal["strip_end_turn"] = "strip_end_turn"
    by_itself: bool = Field(False, description="For the GM: an enemy first does what it would do alone.")

    def play(self, draft: Draft, line: Line) -> None:
        turn = check_free(draft, self.fighter)
        if turn and self.by_itself and line.fighter(self.fighter).hostile:
            put_turn(draft, replace(turn, by_itself=True))
        elif turn:
            EndTurn(token=self.fighter).run(draft)
