"""Leaving a party's fight, and its end."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import Step, step
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.effects import end_effect
from app.game.characters.entities import exists, house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.conditions.countdowns import end_with_the_fight
from app.game.combat.entities import Fight
from app.game.combat.first_aid import GiveFirstAid
from app.game.combat.harm import bleeding_out
from app.game.combat.questions import run_steps
from app.game.combat.turns import remove_fight, without
from app.game.combat.wills import UPPER_HAND
from app.game.expedition.context import parties_in, party_of
from app.game.expedition.messages import StripMessage
from app.game.expedition.parties import Explorer, member_of
from app.game.expedition.sheet_sync import put_body, sync_watchers
from app.game.expedition.strip.entities import Chase
from app.game.expedition.world import Foe
from app.rules import derived
from app.rules.dice import TARGET
from app.rules.odds import odds_of
from app.rules.sheet import Health, Posture, a_turn_later
from app.rules.traits import HEALING


@step("Staunch")
class RecoverAfterFight(Step):
    """Out of a fight there are no rounds to wait for, so Bleeding Out is rolled to its end.

    Before each roll, every companion who is able tries to stop it.
    """

    allies: tuple[Id, ...] = ()
    """Explorers of other parties who shared the fight, and who help too."""

    def run(self, draft: Draft) -> Iterator[Step]:
        end_effect(draft, self.who, UPPER_HAND)
        end_with_the_fight(draft, self.who)
        sheet = sheet_of(draft.state, self.who)
        if sheet.health is Health.BLEEDING_OUT:
            yield from (GiveFirstAid(who=helper, patient=self.who) for helper in self._helpers(draft.state))
            yield from (bleeding_out(draft.state, self.who), self)
        elif sheet.is_fit:
            put_sheet(draft, self.who, replace(a_turn_later(sheet), shaken=False, posture=Posture.STANDING))

    def _helpers(self, state: State) -> list[str]:
        """The best at Healing first."""
        if state.find(Explorer, self.who) is None:
            return []
        allies = (member_of(state, one) for one in self.allies if state.find(Explorer, one))
        able = {one.id: one.sheet for one in (*party_of(state, self.who).members, *allies) if one.is_able}
        return sorted(able, key=lambda one: -odds_of(derived.attempt(able[one], HEALING, house_of(state)), TARGET)[0])


def leave_fight(draft: Draft, fight: Fight, leaving: Collection[str]) -> None:
    draft.put(without(draft, fight, leaving))
    if (chase := draft.state.find(Chase, fight.id)) and chase.runner in leaving:
        draft.remove(chase)
    sync_watchers(draft)


def end_party_fight(draft: Draft, fight: Fight) -> None:
    """The fight may be gone already, if the GM has ended it on the battle map."""
    if draft.state.find(Fight, fight.id):
        remove_fight(draft, fight)
    state = draft.state
    fighters = [one.id for one in fight.combatants if state.find(Explorer, one.id) or state.find(Foe, one.id)]
    draft.remove(state.find(Chase, fight.id), *(state.find(Token, one) for one in fighters if fight.scene))
    sync_watchers(draft)
    parties = parties_in(draft.state, fight)
    for context in parties:
        tell(draft, StripMessage.WON if context.fit else StripMessage.LOST, context.leader)
        for member in context.living:
            put_body(draft, member.id, member.explorer.body.catching_breath(context.rulings))
    for context in parties:
        allies = tuple(member.id for other in parties if other is not context for member in other.fit)
        run_steps(draft, [RecoverAfterFight(who=one.id, allies=allies) for one in context.members], context.leader)
    run_steps(draft, [RecoverAfterFight(who=one) for one in fighters if state.find(Foe, one) and exists(state, one)])
