"""Leaving a party's fight, and its end."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.steps import Step, step
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.effects import end_effect
from app.game.characters.entities import exists, sheet_of
from app.game.characters.logs import tell
from app.game.combat.entities import Fight
from app.game.combat.harm import bleeding_out
from app.game.combat.questions import run_steps
from app.game.combat.turns import remove_fight, without
from app.game.combat.wills import UPPER_HAND
from app.game.expedition.context import parties_in
from app.game.expedition.messages import StripMessage
from app.game.expedition.parties import Explorer
from app.game.expedition.sheet_sync import put_body, sync_watchers
from app.game.expedition.strip.entities import Chase
from app.game.expedition.world import Foe
from app.rules.sheet import Health, Posture, a_turn_later


@step("Staunch")
class RecoverAfterFight(Step):
    """Out of a fight there are no rounds to wait for, so Bleeding Out is rolled to its end."""

    def run(self, draft: Draft) -> Iterator[Step]:
        end_effect(draft, self.who, UPPER_HAND)
        sheet = sheet_of(draft.state, self.who)
        if sheet.health is Health.BLEEDING_OUT:
            yield from (bleeding_out(draft.state, self.who), self)
        elif sheet.is_fit:
            put_sheet(draft, self.who, replace(a_turn_later(sheet), shaken=False, posture=Posture.STANDING))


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
        run_steps(draft, [RecoverAfterFight(who=member.id) for member in context.members], context.leader)
    run_steps(draft, [RecoverAfterFight(who=one) for one in fighters if state.find(Foe, one) and exists(state, one)])
