"""What a fighter does in a turn, besides moving and attacking."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.grid.cover import HEAVY
from app.rules import armoury, movement, names
from app.rules.dice import Sum
from app.rules.sheet import Posture
from app.rules.words import N_, Refusal
from app.table.characters import house_of, sheet_of
from app.table.commands.base import Ruled
from app.table.commands.fields import Name, OptionalName, Reference, listed
from app.table.draft import Draft
from app.table.entities import Token
from app.table.fights import Action, Hiding, turn_of
from app.table.referee import hiding, moving, stances
from app.table.referee.actions import check_declaration, check_free, check_referee, take_action
from app.table.referee.agenda import carry_out, holding_up
from app.table.referee.checks import Check
from app.table.referee.fouls import Foul
from app.table.referee.telling import onlookers, publish, report, tell
from app.table.referee.turns import unshake
from app.table.refusals import Reason
from app.table.reports import Telling
from app.table.state import Result


class Acting(Telling):
    RUNS = "Acting.RUNS", N_("{actor} runs: +{number}")
    STANDS = "Acting.STANDS", N_("{actor} stands up.")
    CROUCHES = "Acting.CROUCHES", N_("{actor} crouches.")
    DROPS_PRONE = "Acting.DROPS_PRONE", N_("{actor} drops prone.")
    DRAWS = "Acting.DRAWS", N_("{actor} takes in hand: {term}.")
    PUTS_AWAY = "Acting.PUTS_AWAY", N_("{actor} frees a hand.")
    DROPS = "Acting.DROPS", N_("{actor} drops: {term}.")
    RELOADS = "Acting.RELOADS", N_("{actor} reloads.")
    ACTS = "Acting.ACTS", N_("{actor} takes an action.")


_POSTURE_DEEDS = {Posture.STANDING: Acting.STANDS, Posture.CROUCHED: Acting.CROUCHES, Posture.PRONE: Acting.DROPS_PRONE}


class ByToken(Ruled):
    token: Reference

    def actor(self, draft: Draft) -> Token:
        return draft.own_token(self.token)


class Rolled(ByToken):
    """An action that comes to one trait roll."""

    @abstractmethod
    def begin(self, draft: Draft) -> Check:
        """Checks and spends the action. A typed turn is rehearsed with this, so it reads only `draft.knowledge`."""

    def run(self, draft: Draft) -> None:
        carry_out(draft, [self.begin(draft)], self.token)


class Declare(ByToken):
    """All of the turn's actions. When the GM overrules the lock, it is lifted."""

    type: Literal["declare"] = "declare"
    actions: Annotated[list[Action], Field(max_length=9), BeforeValidator(listed)] = []  # noqa: RUF012

    def run(self, draft: Draft) -> None:
        if (turn := turn_of(draft.state, self.actor(draft).id)) is None:
            raise Refusal(Foul.NOT_YOUR_TURN)
        check_declaration(draft, turn, tuple(self.actions))
        stays_locked = turn.locked and not (draft.is_gm and self.confirmed)
        draft.put_turn(replace(turn, declared=tuple(self.actions), locked=stays_locked))


class Run(ByToken):
    type: Literal["run"] = "run"

    def begin(self, draft: Draft) -> Sum:
        """All that comes before the die, and the roll to make."""
        who = self.actor(draft).id
        actions, sheet = take_action(draft, who, Action.RUN), sheet_of(draft.state, who)
        if (turn := turn_of(draft.state, who)) is None:
            raise Refusal(Foul.NOT_YOUR_TURN)
        if sheet.posture is Posture.PRONE:
            draft.forbid(Foul.NO_RUNNING_PRONE)
        if turn.move_over:
            draft.forbid(Foul.MOVE_IS_OVER)
        hiding.come_out(draft, who)
        return movement.running(sheet, house_of(draft.state), actions)

    def run(self, draft: Draft) -> Result:
        roll = self.begin(draft).roll(draft.dice)
        gained = moving.gain_by_running(draft, self.token, roll.total)
        told = replace(report(draft.state, Acting.RUNS, self.token, number=gained), roll=roll)
        publish(draft, told, onlookers(draft.state, self.token))
        return {"gained": gained}


class SetPosture(ByToken):
    type: Literal["set_posture"] = "set_posture"
    posture: Posture

    def run(self, draft: Draft) -> None:
        who, house = self.actor(draft).id, house_of(draft.state)
        check_free(draft, who)
        sheet = sheet_of(draft.state, who)
        if sheet.posture is self.posture:
            return
        if sheet.posture is Posture.PRONE and house.standing_is_an_action:
            take_action(draft, who, Action.STAND, locks=False)
        if turn := turn_of(draft.state, who):
            cost = movement.posture_cost(sheet.posture, self.posture, house)
            if not turn.going.can_pay(sheet, house, cost):
                draft.forbid(Foul.NO_PACE, cost=cost)
            draft.put_turn(replace(turn, going=replace(turn.going, spent=turn.going.spent + cost)))
        draft.put_sheet(who, replace(sheet, posture=self.posture))
        tell(draft, _POSTURE_DEEDS[self.posture], who)


class Ready(Ruled):
    """Takes a thing in hand, which is an action. Emptying a hand is free."""

    type: Literal["ready"] = "ready"
    character: Reference
    item: OptionalName = ""
    hand: Literal["main", "off"] = "main"

    def run(self, draft: Draft) -> None:
        character = draft.own_character(self.character)
        item = names.meant(self.item, character.sheet.gear, names.GEAR)
        sheet = armoury.holding(character.sheet, int(self.hand == "off"), item or None)
        if sheet == character.sheet:
            return
        if item:
            take_action(draft, character.id, Action.DRAW, locks=False)
        else:
            check_free(draft, character.id)
        draft.put_sheet(character.id, sheet)
        tell(draft, Acting.DRAWS if item else Acting.PUTS_AWAY, character.id, term=item)


class DropItem(Ruled):
    type: Literal["drop_item"] = "drop_item"
    character: Reference
    item: Name

    def run(self, draft: Draft) -> None:
        character = draft.own_character(self.character)
        check_free(draft, character.id)
        item = names.meant(self.item, character.sheet.gear, names.GEAR)
        draft.put_sheet(character.id, armoury.used_up(character.sheet, item))
        tell(draft, Acting.DROPS, character.id, term=item)


class Reload(Ruled):
    type: Literal["reload"] = "reload"
    character: Reference

    def run(self, draft: Draft) -> None:
        character = draft.own_character(self.character)
        sheet = armoury.reloaded(character.sheet)
        take_action(draft, character.id, Action.RELOAD, locks=False)
        draft.put_sheet(character.id, sheet)
        tell(draft, Acting.RELOADS, character.id)


class Hide(Rolled):
    type: Literal["hide"] = "hide"

    def begin(self, draft: Draft) -> Check:
        token, known = self.actor(draft), draft.knowledge
        check_free(draft, token.id)
        if token.scene != known.scene.id:
            raise Refusal(Reason.NOT_FOUND)
        if draft.state.find(Hiding, token.id):
            raise Refusal(Foul.ALREADY_HIDING)
        watching = hiding.watches(draft.state, token, known.tokens.values(), known.chart.layout)
        if not hiding.has_cover(draft.state, token, watching):
            raise Refusal(Foul.NEEDS_COVER)
        if is_thin := not hiding.has_cover(draft.state, token, watching, HEAVY):
            draft.forbid(Foul.NEEDS_COVER)
        actions = take_action(draft, token.id, Action.HIDE)
        # In a rehearsal the state's token has not moved, and the light at the end of its move may be unknown.
        return hiding.stealth_check(draft.state, draft.state.get(Token, token.id), actions, 1 if is_thin else HEAVY)


class Unhide(ByToken):
    type: Literal["unhide"] = "unhide"

    def run(self, draft: Draft) -> None:
        hiding.give_away(draft, self.actor(draft).id)


class Search(Rolled):
    """Always possible, so that the button tells nothing."""

    type: Literal["search"] = "search"

    def begin(self, draft: Draft) -> Check:
        who, actions = self.actor(draft).id, 1
        if not house_of(draft.state).search_is_free:
            actions = take_action(draft, who, Action.SEARCH)
        elif turn := check_free(draft, who):
            if turn.searched:
                draft.forbid(Foul.REPEATED)
            draft.put_turn(replace(turn, searched=True))
        return hiding.search_check(draft.state, who, actions)


class Act(ByToken):
    """Aims, defends, or spends an action on something that the referee doesn't know."""

    type: Literal["act"] = "act"
    action: Literal["aim", "defend", "full_defense", "other"]

    def begin(self, draft: Draft) -> Check | None:
        """All but the roll, which only Full Defense has."""
        who, action = self.actor(draft).id, Action(self.action)
        take_action(draft, who, action, locks=action.takes_the_turn)
        if action is not Action.OTHER:
            return stances.take_stance(draft, who, action)
        tell(draft, Acting.ACTS, who)
        return None

    def run(self, draft: Draft) -> None:
        if check := self.begin(draft):
            carry_out(draft, [check], self.token)


class Unshake(Ruled):
    """For a Benny, at any time."""

    type: Literal["unshake"] = "unshake"
    character: Reference

    def run(self, draft: Draft) -> None:
        character = draft.own_character(self.character)
        check_referee(draft.state)
        if not character.sheet.shaken:
            raise Refusal(Foul.NOT_SHAKEN)
        if not character.sheet.bennies:
            raise Refusal(Foul.NO_BENNIES)
        if any(agenda.prompt.who == character.id for agenda in holding_up(draft.state, character.id)):
            raise Refusal(Foul.WAITING)
        unshake(draft, character.id)
