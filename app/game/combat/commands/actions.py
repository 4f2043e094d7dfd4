"""What a fighter does in a turn, besides moving and attacking."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Reference, listed
from app.engine.refusals import Reason
from app.engine.reports import LogMessage
from app.engine.state import Result
from app.game.board.entities import Footing, Token
from app.game.characters.bennies import bennies_of
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import onlookers, publish, report, tell
from app.game.combat import hiding, moving, stances
from app.game.combat.actions import check_declaration, check_free, check_referee, take_action, take_other_action
from app.game.combat.checks import Check
from app.game.combat.commands.base import FighterCommand
from app.game.combat.entities import Action, turn_of
from app.game.combat.height.messages import HeightRefusal
from app.game.combat.questions import questions_blocking, run_steps
from app.game.combat.refusals import FightRefusal
from app.game.combat.turn_state import put_turn
from app.game.combat.turns import unshake
from app.rules import movement
from app.rules.conditions import may_move
from app.rules.dice import Sum
from app.rules.figures.edges import NO_RUNNING
from app.rules.movement import NoRun
from app.rules.sheet import Posture
from app.rules.words import N_, Refusal


class ActionMessage(LogMessage):
    RUNS = "Acting.RUNS", N_("{actor} runs: +{number}")
    STANDS = "Acting.STANDS", N_("{actor} stands up.")
    CROUCHES = "Acting.CROUCHES", N_("{actor} crouches.")
    DROPS_PRONE = "Acting.DROPS_PRONE", N_("{actor} drops prone.")
    DRAWS = "Acting.DRAWS", N_("{actor} readies: {term}.")
    PUTS_AWAY = "Acting.PUTS_AWAY", N_("{actor} frees a hand.")
    DROPS = "Acting.DROPS", N_("{actor} drops: {term}{now}.")
    RELOADS = "Acting.RELOADS", N_("{actor} reloads.")
    ACTS = "Acting.ACTS", N_("{actor} takes an action.")


_POSTURE_DEEDS = {
    Posture.STANDING: ActionMessage.STANDS,
    Posture.CROUCHED: ActionMessage.CROUCHES,
    Posture.PRONE: ActionMessage.DROPS_PRONE,
}


class Declare(FighterCommand):
    """All of the turn's actions. When the GM overrules the lock, it is lifted."""

    type: Literal["declare"] = "declare"
    actions: Annotated[list[Action], Field(max_length=9), BeforeValidator(listed)] = []  # noqa: RUF012

    def run(self, draft: Draft) -> None:
        if (turn := turn_of(draft.state, self.who(draft))) is None:
            raise Refusal(FightRefusal.NOT_YOUR_TURN)
        check_declaration(draft, turn, tuple(self.actions))
        stays_locked = turn.locked and not (draft.is_gm and self.confirmed)
        put_turn(draft, replace(turn, declared=tuple(self.actions), locked=stays_locked))


class Run(FighterCommand):
    type: Literal["run"] = "run"

    def begin(self, draft: Draft) -> Sum:
        """All that comes before the die, and the roll to make."""
        who = self.who(draft)
        actions, sheet = take_action(draft, who, Action.RUN), sheet_of(draft.state, who)
        if (turn := turn_of(draft.state, who)) is None:
            raise Refusal(FightRefusal.NOT_YOUR_TURN)
        if sheet.posture is Posture.PRONE:
            draft.forbid(FightRefusal.NO_RUNNING_PRONE)
        if sheet.figure(NO_RUNNING) > 0:
            draft.forbid(NoRun.CANNOT_RUN)
        if turn.move_over:
            draft.forbid(FightRefusal.MOVE_IS_OVER)
        hiding.come_out(draft, who)
        return movement.running(sheet, house_of(draft.state), actions)

    def run(self, draft: Draft) -> Result:
        roll = self.begin(draft).roll(draft.dice)
        gained = moving.gain_by_running(draft, self.token, roll.total)
        told = replace(report(draft.state, ActionMessage.RUNS, self.token, number=gained), roll=roll)
        publish(draft, told, onlookers(draft.state, self.token))
        return {"gained": gained}


class SetPosture(FighterCommand):
    type: Literal["set_posture"] = "set_posture"
    posture: Posture

    def run(self, draft: Draft) -> None:
        who, house = self.who(draft), house_of(draft.state)
        check_free(draft, who)
        sheet = sheet_of(draft.state, who)
        if sheet.posture is self.posture:
            return
        if self.posture is not Posture.PRONE and not may_move(sheet):
            draft.forbid(FightRefusal.IMMOBILE)
        if self.posture is Posture.PRONE and (token := draft.state.find(Token, who)) and token.footing is Footing.AIR:
            draft.warn(HeightRefusal.WOULD_FALL)
        if sheet.posture is Posture.PRONE and house.standing_is_an_action:
            take_action(draft, who, Action.STAND, locks=False)
        if turn := turn_of(draft.state, who):
            cost = movement.posture_cost(sheet.posture, self.posture, house)
            if not turn.going.can_pay(sheet, house, cost):
                draft.forbid(FightRefusal.NO_PACE, cost=cost)
            put_turn(draft, replace(turn, going=replace(turn.going, spent=turn.going.spent + cost)))
        put_sheet(draft, who, replace(sheet, posture=self.posture))
        tell(draft, _POSTURE_DEEDS[self.posture], who)


class Act(FighterCommand):
    """Aims, defends, or spends an action on something that the referee doesn't know."""

    type: Literal["act"] = "act"
    action: Literal["aim", "defend", "full_defense", "other"]

    def begin(self, draft: Draft) -> Check | None:
        """All but the roll, which only Full Defense has."""
        who, action = self.who(draft), Action(self.action)
        if action.takes_the_turn:
            take_action(draft, who, action)
            return stances.take_stance(draft, who, action)
        take_other_action(draft, who)
        tell(draft, ActionMessage.ACTS, who)
        return None

    def run(self, draft: Draft) -> None:
        if check := self.begin(draft):
            run_steps(draft, [check], self.token)


class Unshake(RefereedCommand):
    """For a Benny, at any time."""

    type: Literal["unshake"] = "unshake"
    character: Reference

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        check_referee(draft.state)
        if not character.sheet.shaken:
            raise Refusal(FightRefusal.NOT_SHAKEN)
        if not bennies_of(draft.state, character.id):
            raise Refusal(FightRefusal.NO_BENNIES)
        if any(pending.prompt.who == character.id for pending in questions_blocking(draft.state, character.id)):
            raise Refusal(Reason.WAITING)
        unshake(draft, character.id)
