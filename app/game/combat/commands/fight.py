"""Starting and ending a fight, and whose turn it is."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command, RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.reports import LogMessage
from app.engine.seats import Role, Seat, Side
from app.engine.steps import PendingSteps
from app.game.board.entities import Fog, Token
from app.game.characters.advances import grant_advance
from app.game.characters.edit_log import refresh_sheet
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import announce, tell
from app.game.combat import turns
from app.game.combat.actions import check_free, check_referee
from app.game.combat.commands.base import own_fighter
from app.game.combat.conditions.countdowns import end_with_the_fight
from app.game.combat.contests import is_unseen
from app.game.combat.entities import Combatant, Fight, Turn, are_enemies, fight_around, fight_on, turn_of
from app.game.combat.questions import questions_blocking, run_steps
from app.game.combat.refusals import FightRefusal
from app.game.combat.turn_state import put_turn
from app.game.combat.upkeep import tokens_to_join
from app.game.table.seats import EditSeat
from app.rules.cards import is_joker
from app.rules.derived import starting_bennies
from app.rules.sheet import Health
from app.rules.words import N_, Refusal
from app.vision.knowledge import own_token, viewed_scene

_TEAMS = [side for side in Side if side.name.startswith("TEAM")]


class FightMessage(LogMessage):
    BEGINS = "Marshalling.BEGINS", N_("A fight begins.")
    ENDS = "Marshalling.ENDS", N_("The fight is over.")
    WINS = "Marshalling.WINS", N_("{actor} wins.")


def _fight(draft: Draft) -> Fight:
    if (fight := fight_on(draft.state, viewed_scene(draft).id)) is None:
        raise Refusal(FightRefusal.NO_FIGHT)
    return fight


def _combatant(draft: Draft, token: str) -> tuple[Fight, Combatant]:
    fight = fight_around(draft.state, own_fighter(draft, token))
    if fight is None or (combatant := fight.combatant(token)) is None:
        raise Refusal(FightRefusal.NO_FIGHT)
    return fight, combatant


class StartFight(Command):
    """Players' tokens take part, and whoever they see who is not neutral."""

    type: Literal["start_fight"] = "start_fight"
    free_for_all: bool = Field(False, description="Each player is a team until the fight ends.")
    manual_fog: bool = Field(False, description="Switch the scene to manual fog.")

    def run(self, draft: Draft) -> None:
        check_referee(draft.state)
        scene, tokens = viewed_scene(draft), draft.state.by_id(Token, viewed_scene(draft).id).values()
        if fight_on(draft.state, scene.id):
            raise Refusal(FightRefusal.FIGHT_IS_ON)
        if all(token.hidden or token.side is Side.NEUTRAL for token in tokens):
            raise Refusal(FightRefusal.NOBODY_TO_FIGHT)
        if self.manual_fog:
            draft.put(replace(scene, fog=Fog.MANUAL))
        owners = {token.owner for token in tokens} if self.free_for_all else set()
        rivals = sorted(
            (seat for seat in draft.state.seats(Role.PLAYER) if seat.id in owners), key=lambda s: (s.name, s.id)
        )
        taken = {token.side for token in tokens if not token.owner and not token.hidden}
        teams = [team for team in _TEAMS if team not in taken]
        if len(rivals) > len(teams):
            raise Refusal(FightRefusal.TOO_MANY_TEAMS, limit=len(teams))
        for seat, team in zip(rivals, teams, strict=False):
            EditSeat(seat=seat.id, side=team).run(draft)
        fight = Fight(id=scene.id, scene=scene.id, sides_before=tuple((seat.id, seat.side) for seat in rivals))
        if len(tokens_to_join(draft.state, fight)) > limits.FIGHTERS:
            raise Refusal(FightRefusal.TOO_MANY_FIGHTERS, limit=limits.FIGHTERS)
        draft.put(fight)
        announce(draft, FightMessage.BEGINS, scene.id)


class EndFight(RefereedCommand):
    for_players = False
    type: Literal["end_fight"] = "end_fight"
    advance: Literal["nobody", "winners", "all"] = Field("nobody", description="Which players' Wild Cards gain one.")
    restore: bool = Field(False, description="Heal the living Wild Cards, and return their Bennies.")

    def run(self, draft: Draft) -> None:
        state, fight = draft.state, _fight(draft)
        winners = turns.fight_winners(state, fight)
        if not fight.by_sides:
            announce(draft, FightMessage.ENDS, *fight.scenes)
        for pending in list(state.every(PendingSteps)):
            if fight.combatant(pending.prompt.who) and not pending.prompt.question(state).for_gm:
                draft.warn(FightRefusal.DROPS_QUESTIONS)
                draft.remove(pending)
        turns.remove_fight(draft, fight)
        for token in (state.get(Token, combatant.id) for combatant in fight.combatants):
            self._settle(draft, token, has_won=token.id in winners)
        for seat, side in fight.sides_before:
            if draft.state.find(Seat, seat):
                EditSeat(seat=seat, side=side).run(draft)

    def _settle(self, draft: Draft, token: Token, *, has_won: bool) -> None:
        end_with_the_fight(draft, token.id)
        sheet = sheet_of(draft.state, token.id)
        sheet = replace(sheet, effects=tuple(effect for effect in sheet.effects if effect.casting), shaken=False)
        put_sheet(draft, token.id, sheet)
        if not sheet.wild_card:
            return
        if has_won:
            tell(draft, FightMessage.WINS, token.id)
        if self.restore and sheet.health is not Health.DEAD:
            fresh = starting_bennies(sheet, house_of(draft.state), of_gm=not token.owner)
            refresh_sheet(draft, token.id, replace(sheet.rested, bennies=fresh))
        if token.owner and (self.advance == "all" or (self.advance == "winners" and has_won)):
            grant_advance(draft, token.id)


class EndTurn(RefereedCommand):
    type: Literal["end_turn"] = "end_turn"
    token: Reference

    def run(self, draft: Draft) -> None:
        put_turn(draft, replace(_own_turn(draft, self.token), over=True))


class Hold(RefereedCommand):
    type: Literal["hold"] = "hold"
    token: Reference

    def run(self, draft: Draft) -> None:
        turn, (fight, combatant) = _own_turn(draft, self.token), _combatant(draft, self.token)
        if fight.by_sides:
            raise Refusal(FightRefusal.NO_HOLD)
        if sheet_of(draft.state, self.token).shaken:
            raise Refusal(FightRefusal.SHAKEN)
        if turn.done or turn.going.spent:
            draft.forbid(FightRefusal.TOO_LATE_TO_HOLD)
        combatant = replace(combatant, holding=True, searched=turn.searched)
        draft.put(fight.with_combatant(combatant))
        put_turn(draft, replace(turn, over=True))
        tell(draft, turns.TurnMessage.HOLDS, self.token)


def _own_turn(draft: Draft, token: str) -> Turn:
    if (turn := turn_of(draft.state, own_fighter(draft, token))) is None:
        raise Refusal(FightRefusal.NOT_YOUR_TURN)
    check_free(draft, token)
    return turn


class StepIn(RefereedCommand):
    """Off Hold. Interrupting an enemy takes an opposed Agility roll, unless with a Joker."""

    type: Literal["step_in"] = "step_in"
    token: Reference

    def run(self, draft: Draft) -> None:
        state, (fight, combatant) = draft.state, _combatant(draft, self.token)
        if not combatant.holding:
            raise Refusal(FightRefusal.NOT_HOLDING)
        rival = state.get(Token, fight.turns[0].actor) if fight.turns else None
        is_hostile = rival is not None and are_enemies(rival, state.get(Token, self.token))
        if rival and is_hostile and not draft.is_gm and is_unseen(state, rival.id, by=self.token):
            # The same with a question open as without, or the refusal would tell of it.
            turns.step_in(draft, self.token, at_once=False)
        elif questions_blocking(state, self.token):
            raise Refusal(Reason.WAITING)
        elif rival and is_hostile and not is_joker(combatant.card):
            run_steps(draft, [turns.interruption(state, self.token, rival.id)], self.token)
        else:
            turns.step_in(draft, self.token)


class GiveTurn(Command):
    """At once. Whoever had the turn gets it back afterwards."""

    type: Literal["give_turn"] = "give_turn"
    token: Reference

    def run(self, draft: Draft) -> None:
        fight, combatant = _combatant(draft, self.token)
        if questions_blocking(draft.state, self.token):
            raise Refusal(Reason.WAITING)
        if not turn_of(draft.state, self.token):
            turns.clear_templates(draft, *(earlier for earlier in fight.interrupted if earlier.actor == self.token))
            interrupted = tuple(earlier for earlier in fight.interrupted if earlier.actor != self.token)
            turns.begin_turn(draft, replace(fight, interrupted=interrupted), combatant)


class SetFighting(Command):
    """Brings a token into the fight, or keeps it out."""

    type: Literal["set_fighting"] = "set_fighting"
    token: Reference
    fighting: bool

    def run(self, draft: Draft) -> None:
        fight, token = _fight(draft), own_token(draft, self.token).id
        if self.fighting and len(fight.combatants) >= limits.FIGHTERS and not fight.combatant(token):
            raise Refusal(FightRefusal.TOO_MANY_FIGHTERS, limit=limits.FIGHTERS)
        excused, called = set(fight.excused) - {token}, set(fight.called) - {token}
        (called if self.fighting else excused).add(token)
        draft.put(replace(fight, excused=tuple(sorted(excused)), called=tuple(sorted(called))))
