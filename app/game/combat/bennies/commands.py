"""A new game night, the GM's pool, awarding a Benny, and spending one on a card."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command, ConfirmableCommand, RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.reports import LogMessage, Report
from app.game.characters.bennies import PoolUsers, bennies_in_pool, bennies_of, gain_benny, pool_of, set_pool
from app.game.characters.edit_log import refresh_sheet
from app.game.characters.editing import own_character
from app.game.characters.entities import Character, house_of
from app.game.characters.logs import publish, readers_now, report
from app.game.combat import turns
from app.game.combat.bennies.cards import is_round_under_way, may_redraw, redraw
from app.game.combat.commands.base import own_fighter
from app.game.combat.contests import is_unseen
from app.game.combat.entities import Fight, Turn, fight_around
from app.game.combat.refusals import FightRefusal
from app.rules.derived import starting_bennies
from app.rules.words import N_, Refusal, Wording


class BennyMessage(LogMessage):
    GAME_NIGHT = "bennies.game_night", N_("A new game night: everyone's Bennies are dealt afresh.")
    AWARDED = "bennies.awarded", N_("{actor} is given a Benny.")


class BennyRefusal(Wording):
    BENNIES_START_OVER = N_("Everyone's Bennies go back to their starting number. Any above it are lost.")
    NO_POOL = N_("This table's rules give the GM no pool of Bennies.")
    NO_REDRAWS = N_("This table's rules don't let a Benny draw another card.")
    NO_CARD_TO_CHANGE = N_("Only a Wild Card who has yet to act, and holds no Joker, can draw another card.")
    ROUND_UNDER_WAY = N_("The round is under way: it is too late for another card.")


class NewGameNight(ConfirmableCommand):
    """Every character's Bennies, and the GM's pool, go back to their starting number."""

    type: Literal["new_game_night"] = "new_game_night"

    def run(self, draft: Draft) -> None:
        draft.warn(BennyRefusal.BENNIES_START_OVER)
        publish(draft, Report(deed=BennyMessage.GAME_NIGHT.key), None)
        draft.put(replace(pool_of(draft.state), gained=0))
        for one in sorted(draft.state.every(Character), key=lambda one: (one.name, one.id)):
            fresh = starting_bennies(one.sheet, house_of(draft.state), of_gm=not one.owner)
            refresh_sheet(draft, one.id, replace(one.sheet, bennies=fresh))


class SetPool(Command):
    type: Literal["set_pool"] = "set_pool"
    bennies: int | None = Field(None, ge=0, le=99)
    offered_to: PoolUsers | None = Field(None, description="Whose questions offer the pool's Bennies.")

    def run(self, draft: Draft) -> None:
        if not house_of(draft.state).gm_pool:
            raise Refusal(BennyRefusal.NO_POOL)
        draft.put(self.applied_to(pool_of(draft.state), "offered_to"))
        if self.bennies is not None:
            set_pool(draft, self.bennies)


class AwardBenny(Command):
    type: Literal["award_benny"] = "award_benny"
    character: Reference
    from_pool: bool = Field(False, description="It is taken out of the GM's pool.")

    def run(self, draft: Draft) -> None:
        who = own_character(draft, self.character).id
        if self.from_pool:
            if not (left := bennies_in_pool(draft.state)):
                raise Refusal(FightRefusal.NO_BENNIES)
            set_pool(draft, left - 1)
        gain_benny(draft, who)
        publish(draft, report(draft.state, BennyMessage.AWARDED, who), readers_now(draft.state, who))


class RedrawCard(RefereedCommand):
    """For a Benny, until the round's first turn is over. The higher card is kept."""

    type: Literal["redraw_card"] = "redraw_card"
    token: Reference

    def run(self, draft: Draft) -> None:
        fight = fight_around(draft.state, who := own_fighter(draft, self.token))
        if fight is None or (combatant := fight.combatant(who)) is None:
            raise Refusal(FightRefusal.NO_FIGHT)
        if not house_of(draft.state).card_redraws:
            raise Refusal(BennyRefusal.NO_REDRAWS)
        if not bennies_of(draft.state, who):
            raise Refusal(FightRefusal.NO_BENNIES)
        if not may_redraw(draft.state, combatant):
            raise Refusal(BennyRefusal.NO_CARD_TO_CHANGE)
        if is_round_under_way(fight, None if draft.is_gm else draft.seat.id):
            draft.forbid(BennyRefusal.ROUND_UNDER_WAY)
        redraw(draft, fight.id, who)
        self._go_first_if_due(draft, draft.state.get(Fight, fight.id))

    def _go_first_if_due(self, draft: Draft, fight: Fight) -> None:
        """The first turn opens as the cards are dealt. While nothing is done in it, a higher card still goes before."""
        mine = fight.combatant(self.token)
        if mine is None or not fight.turns or turns.is_waiting(draft.state, fight):
            return
        order = [one.id for one in fight.in_order]
        if all(
            turn == Turn(turn.actor)
            and order.index(self.token) < order.index(turn.actor)
            and not is_unseen(draft.state, turn.actor, by=self.token)
            for turn in fight.turns
        ):
            turns.begin_turn(draft, fight, mine)
