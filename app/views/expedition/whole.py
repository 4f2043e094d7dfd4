"""A seat's whole view of the expedition."""

from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.combat.commands.questions import may_answer
from app.game.expedition.context import PartyContext, all_parties
from app.game.expedition.parties import Following
from app.game.expedition.world import Expedition
from app.game.occasions import occasion_of
from app.views.characters.sheets import sheets_digest
from app.views.combat.questions import PromptView, prompts_of
from app.views.expedition.bodies import BodyView, condition_of
from app.views.expedition.dashboard import EditorView, NamedChoice, editor_view
from app.views.expedition.explorer import ExplorerView, PlaceView, explorer_view, place_of
from app.views.expedition.strip import Strip, same_fight_as, strip_of
from app.views.table import panels
from app.views.table.notices import Call, first_call
from app.views.table.undo import UndoView, undo_view
from app.vision.knowledge import knowledge_of


class PartySummary(NamedTuple):
    """A party, for the spectators: no more than its players know."""

    place: PlaceView
    members: tuple[BodyView, ...]
    threats: tuple[str, ...]
    strip: Strip | None
    same_fight_as: tuple[str, ...]


class ExpeditionView(NamedTuple):
    me: panels.Person
    table: str
    started: bool
    paused: bool
    history: UndoView
    occasion: str
    call: Call | None
    people: tuple[panels.Person, ...]
    cast: tuple[NamedChoice, ...]
    """The explorers whom this seat plays."""
    explorer_view: ExplorerView | None
    summaries: tuple[PartySummary, ...]
    prompts: tuple[PromptView, ...]
    awaited: tuple[str, ...]
    sheets: str
    log: tuple[panels.LineView, ...]
    gm: EditorView | None


def _party_summary(context: PartyContext, seat: Seat) -> PartySummary:
    members = tuple(condition_of(context, member) for member in context.members)
    threats = tuple(enemy.character.name for enemy in context.threats)
    return PartySummary(place_of(context), members, threats, strip_of(context, seat), same_fight_as(context))


def _awaited(context: PartyContext, seat: Seat) -> tuple[str, ...]:
    """The companions whose answers the party is waiting for, and an empty name for the GM, whatever the question."""
    names = {member.id: member.character.name for member in context.members}
    waiting = (pending.prompt for pending in context.pending_steps if not may_answer(context.state, seat, pending))
    return tuple(sorted({"" if one.question(context.state).for_gm else names.get(one.who, "") for one in waiting}))


def expedition_view(state: State, seat: Seat) -> ExpeditionView:
    started, is_gm, parties = bool(state.by_id(Expedition)), seat.role is Role.GM, all_parties(state)
    played = sorted(
        ((context, one) for context in parties for one in context.members if one.character.is_played_by(seat)),
        key=lambda entry: (not entry[1].is_alive, entry[1].character.name, entry[1].id),
    )
    following = state.find(Following, seat.id)
    followed = [entry for entry in played if following and entry[1].id == following.explorer] or played
    return ExpeditionView(
        me=panels.Person(seat.id, seat.name, seat.role, seat.side),
        table=state.settings.name,
        started=started,
        paused=state.settings.paused,
        history=undo_view(state, seat, on_board=False),
        occasion=occasion_of(state, followed[0][1].id) if followed else "",
        call=first_call(state, seat),
        people=panels.people_of(state),
        cast=tuple(NamedChoice(member.id, member.character.name) for _, member in played),
        explorer_view=explorer_view(*followed[0], seat) if followed else None,
        summaries=tuple(_party_summary(context, seat) for context in parties if seat.role is Role.SPECTATOR),
        prompts=prompts_of(state, seat),
        awaited=_awaited(followed[0][0], seat) if followed else (),
        sheets=sheets_digest(state, knowledge_of(state, seat)),
        log=panels.log_of(state, seat),
        gm=editor_view(state, seat) if is_gm and started else None,
    )
