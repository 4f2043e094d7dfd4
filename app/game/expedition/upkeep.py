"""What follows from any change: sheets agree with bodies, leftovers go, and fights on the strip move on."""

from app.engine.draft import Draft
from app.game.characters.edit_log import record_rules
from app.game.characters.entities import Character
from app.game.expedition.context import all_parties
from app.game.expedition.knowledge import share_knowledge
from app.game.expedition.parties import Explorer, Party
from app.game.expedition.sheet_sync import sync_sheet, sync_watchers
from app.game.expedition.strip.upkeep import update_party_fights
from app.game.expedition.world import Expedition, Foe


def update_expedition(draft: Draft) -> None:
    if not draft.state.by_id(Expedition):
        return
    for before, after in draft.edits:
        if isinstance(before, Expedition) and isinstance(after, Expedition):
            record_rules(draft, before.rulings, after.rulings)
    _clear_leftovers(draft)
    update_party_fights(draft)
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
            draft.remove(party)
