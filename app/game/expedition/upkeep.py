"""What follows from any change: sheets agree with bodies, leftovers go, and fights on the strip move on."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.steps import Step
from app.game.characters.edit_log import record_rules
from app.game.characters.entities import Character
from app.game.combat.questions import run_steps
from app.game.expedition.context import PartyContext, all_parties
from app.game.expedition.knowledge import share_knowledge
from app.game.expedition.parties import Explorer, Party, Skirmish
from app.game.expedition.sheet_sync import sync_sheet, sync_watchers
from app.game.expedition.strip.chase import after_stretch
from app.game.expedition.strip.tactics import Tactics
from app.game.expedition.strip.turns import EndStripFight, NewTurn, standing
from app.game.expedition.world import Expedition, Foe


def update_expedition(draft: Draft) -> None:
    if not draft.state.by_id(Expedition):
        return
    for before, after in draft.edits:
        if isinstance(before, Expedition) and isinstance(after, Expedition):
            record_rules(draft, before.rulings, after.rulings)
    _clear_leftovers(draft)
    for party in [skirmish.id for skirmish in draft.state.every(Skirmish)]:
        while following := _next_in_fight(draft, context := PartyContext(draft.state, draft.state.get(Party, party))):
            run_steps(draft, [following], context.leader)
    for context in all_parties(draft.state):
        share_knowledge(draft, context.party.id)
    for context in all_parties(draft.state):
        for member in context.members:
            sync_sheet(draft, member)
    sync_watchers(draft)


def _clear_leftovers(draft: Draft) -> None:
    """Of characters that were deleted."""
    state = draft.state
    for left in (*state.every(Explorer), *state.every(Foe)):
        if state.find(Character, left.id) is None:
            draft.remove(left)
    for party in state.every(Party):
        if not draft.state.by_id(Explorer, party.id):
            draft.remove(party, state.find(Skirmish, party.id))
    for skirmish in list(draft.state.every(Skirmish)):
        here = (
            draft.state.by_id(Foe, draft.state.get(Party, skirmish.id).area),
            draft.state.by_id(Explorer, skirmish.id),
        )
        staying = tuple(one for one in skirmish.fighters if any(one.id in group for group in here))
        draft.put(replace(skirmish, fighters=staying))


def _next_in_fight(draft: Draft, context: PartyContext) -> Step | None:
    skirmish = context.skirmish
    if skirmish is None or skirmish.scene or context.pending_steps:
        return None
    who = context.leader
    if not all(standing(draft.state, skirmish, hostile=hostile) for hostile in (False, True)):
        return EndStripFight(who=who)
    if skirmish.flight:
        return after_stretch(context)
    waiting = [one for one in standing(draft.state, skirmish, hostile=skirmish.enemies_turn) if not one.done]
    if not waiting:
        return NewTurn(who=who, enemies=not skirmish.enemies_turn)
    if skirmish.enemies_turn and context.rulings.enemies_act_alone:
        draft.put(skirmish.with_fighters(replace(waiting[0], done=True)))
        return Tactics(who=waiting[0].id)
    return None
