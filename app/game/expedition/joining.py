"""Parties split and merge."""

from collections.abc import Iterable
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import step
from app.game.characters.logs import tell
from app.game.expedition.context import PartyContext, party_of
from app.game.expedition.knowledge import share_knowledge
from app.game.expedition.messages import JournalMessage
from app.game.expedition.parties import Explorer, Party
from app.game.expedition.sheet_sync import PartyStep, sync_watchers


def split_off(draft: Draft, party: Party, explorers: Iterable[Explorer]) -> Party:
    share_knowledge(draft, party.id)
    apart = replace(party, id=draft.new_id(), joining=None)
    draft.put(apart, *(replace(draft.state.get(Explorer, one.id), party=apart.id) for one in explorers))
    disband_if_empty(draft, party)
    return apart


def disband_if_empty(draft: Draft, party: Party) -> None:
    if not draft.state.by_id(Explorer, party.id):
        draft.remove(draft.state.find(Party, party.id))
    sync_watchers(draft)


def merge_into(draft: Draft, context: PartyContext, other: PartyContext) -> None:
    """Joining takes nobody across an anomaly, so each keeps the side that they came from."""
    draft.put(*(replace(one.explorer, party=other.party.id, way_in=context.way_in(one)) for one in context.members))
    share_knowledge(draft, other.party.id)
    disband_if_empty(draft, context.party)


def neighbour(state: State, character_id: str, party: str) -> PartyContext | None:
    return next((other for other in party_of(state, character_id).neighbours if other.party.id == party), None)


@step("Merge")
class MergeParties(PartyStep):
    """It fails if the others have moved on, or become busy, while a question held up the wait."""

    party: Id

    def run(self, draft: Draft) -> None:
        context, other = self.context(draft), neighbour(draft.state, self.who, self.party)
        if other is None or other.party.clock > context.party.clock or other.is_busy:
            tell(draft, JournalMessage.NOT_JOINED, self.who)
            return
        draft.put(replace(other.party, clock=context.party.clock, fire=other.party.fire or context.party.fire))
        merge_into(draft, context, other)
        tell(draft, JournalMessage.MEET, self.who, other.members[0].id, number=context.party.clock)


@step("join.put_off")
class PutOffJoining(PartyStep):
    def run(self, draft: Draft) -> None:
        tell(draft, JournalMessage.NOT_JOINED, self.who)
