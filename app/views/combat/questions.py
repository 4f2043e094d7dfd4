"""The referee's questions: those that a seat may answer, and those that it waits for."""

from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.engine.steps import PendingSteps, Prompt
from app.game.characters.bennies import bennies_of
from app.game.characters.entities import character_of, exists
from app.game.characters.logs import onlookers
from app.game.combat.commands.questions import may_answer
from app.views.board.pieces import token_view
from app.views.table.reports import ReportView, report_view
from app.vision.knowledge import Knowledge, knowledge_of


class PromptView(NamedTuple):
    id: str
    report: ReportView
    choices: tuple[tuple[str, str], ...]
    """Each as its code and its message."""
    bennies: int
    at_stake: tuple[str, ...]
    for_player: str | None
    """For the GM: whose answer this is to give, if not their own."""
    may_amend: bool
    tokens: tuple[str, ...]
    """Those in the reader's sight that it is about, for the map to keep in view."""


def prompts_of(state: State, seat: Seat) -> tuple[PromptView, ...]:
    pending_steps = sorted(state.every(PendingSteps), key=lambda pending: (pending.order, pending.id))
    return tuple(_prompt_view(state, seat, pending) for pending in pending_steps if may_answer(state, seat, pending))


def _prompt_view(state: State, seat: Seat, pending: PendingSteps) -> PromptView:
    prompt, is_gm = pending.prompt, seat.role is Role.GM
    character, question = character_of(state, prompt.who), prompt.question(state)
    player = state.find(Seat, character.owner) if is_gm and not question.for_gm else None
    at_stake = (effect for effect in question.at_stake if effect.foe is None or is_gm or _sees(state, seat, effect.foe))
    report = report_view(question.report, seat)
    return PromptView(
        id=pending.id,
        report=report,
        choices=tuple((choice.code, choice.value) for choice in question.choices),
        bennies=bennies_of(state, character.id),
        at_stake=tuple(effect.name for effect in at_stake),
        for_player=player.name if player else None,
        may_amend=is_gm and type(prompt).amended is not Prompt.amended,
        tokens=_tokens_in(report, character.id, knowledge_of(state, seat)),
    )


def _tokens_in(report: ReportView, asked: str, known: Knowledge) -> tuple[str, ...]:
    """A report holds names, not ids, so a name that several tokens bear tells nothing."""
    faces = [token_view(token, known.controls(token)).face for token in known.tokens.values()]
    bearers = ([face.id for face in faces if face.name == name] for name in (report.actor, report.other) if name)
    return tuple(sorted({ids[0] for ids in bearers if len(ids) == 1} | ({asked} & known.tokens.keys())))


def _sees(state: State, seat: Seat, character_id: str) -> bool:
    return exists(state, character_id) and seat.id in onlookers(state, character_id)


def awaited_by(state: State, seat: Seat) -> tuple[str | None, ...]:
    """The names of those whose answer the action in view is waiting for."""
    waiting = (
        pending for pending in state.every(PendingSteps) if pending.actor and not may_answer(state, seat, pending)
    )
    asked = (character_of(state, pending.prompt.who) for pending in waiting if _sees(state, seat, pending.prompt.who))
    return tuple(sorted((one.name if one.name_known else None for one in asked), key=lambda name: name or ""))
