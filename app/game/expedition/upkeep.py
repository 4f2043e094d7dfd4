"""What follows from any change: sheets agree with bodies, leftovers go, and fights on the strip move on."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.steps import Step
from app.game.characters.edit_log import record_rules
from app.game.characters.entities import Character
from app.game.combat.questions import carry_out
from app.game.expedition.context import Band, bands_of
from app.game.expedition.parties import Explorer, Party, Skirmish
from app.game.expedition.sheet_sync import keep_sheet, keep_watch
from app.game.expedition.strip.chase import after_stretch
from app.game.expedition.strip.tactics import Tactics
from app.game.expedition.strip.turns import Disengage, NewTurn, standing
from app.game.expedition.world import Expedition, Foe, things_of


def keep_exploring(draft: Draft) -> None:
    if not draft.state.shelf(Expedition):
        return
    for before, after in draft.edits:
        if isinstance(before, Expedition) and isinstance(after, Expedition):
            record_rules(draft, before.rulings, after.rulings)
    _clear_leftovers(draft)
    for party in [skirmish.id for skirmish in draft.state.every(Skirmish)]:
        while following := _next_in_fight(draft, band := Band(draft.state, draft.state.get(Party, party))):
            carry_out(draft, [following], band.leader)
    for band in bands_of(draft.state):
        for member in band.members:
            keep_sheet(draft, member)
    keep_watch(draft)


def _clear_leftovers(draft: Draft) -> None:
    """Of characters that were deleted."""
    state = draft.state
    for left in (*state.every(Explorer), *state.every(Foe)):
        if state.find(Character, left.id) is None:
            draft.remove(left, *things_of(state, left.id))
    for party in state.every(Party):
        if not draft.state.shelf(Explorer, party.id):
            draft.remove(party, state.find(Skirmish, party.id))
    for skirmish in list(draft.state.every(Skirmish)):
        here = (
            draft.state.shelf(Foe, draft.state.get(Party, skirmish.id).area),
            draft.state.shelf(Explorer, skirmish.id),
        )
        staying = tuple(one for one in skirmish.fighters if any(one.id in shelf for shelf in here))
        draft.put(replace(skirmish, fighters=staying))


def _next_in_fight(draft: Draft, band: Band) -> Step | None:
    skirmish = band.skirmish
    if skirmish is None or skirmish.scene or band.agendas:
        return None
    who = band.leader
    if not all(standing(draft.state, skirmish, hostile=hostile) for hostile in (False, True)):
        return Disengage(who=who)
    if skirmish.flight:
        return after_stretch(band)
    waiting = [one for one in standing(draft.state, skirmish, hostile=skirmish.enemies_turn) if not one.done]
    if not waiting:
        return NewTurn(who=who, enemies=not skirmish.enemies_turn)
    if skirmish.enemies_turn and band.rulings.enemies_act_alone:
        draft.put(skirmish.with_fighters(replace(waiting[0], done=True)))
        return Tactics(who=waiting[0].id)
    return None
