"""Undo and redo, which reverse stored changes and run no command again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import ConfirmableCommand
from app.engine.draft import Draft
from app.engine.entities import Entity
from app.engine.fields import Reference
from app.engine.log import Event, LogLine
from app.engine.refusals import Reason
from app.engine.reports import LogMessage, Mention, Report
from app.engine.seats import Role, Seat
from app.engine.state import Change, Edit, LinkChange, Result, State, UndoCursor, UndoSummary
from app.engine.steps import PendingSteps
from app.game.board.entities import Scene, Token
from app.game.characters.entities import Character
from app.game.combat.entities import Fight
from app.game.table.undo_summaries import label_of, scenes_touched, summary_of
from app.rules.words import N_, Objection, Refusal, Wording
from app.vision.knowledge import knowledge_of, viewed_scene


class UndoWarning(Wording):
    ANOTHER_STEP = N_("Something else has happened meanwhile, so nothing was changed. Look again first.")
    NOT_YOUR_STEP = N_("Someone else did that.")
    STEP_ELSEWHERE = N_("That was in another scene.")
    NOT_YOUR_STEP_ELSEWHERE = N_("Someone else did that, in another scene.")


class UndoMessage(LogMessage):
    UNDONE = "Reversal.UNDONE", N_("The GM undoes a step by {actor}: {term}.")
    REDONE = "Reversal.REDONE", N_("The GM redoes a step by {actor}: {term}.")
    SOMETHING_REDONE = "Reversal.SOMETHING_REDONE", N_("The GM redoes a step.")


class StepObjection(Objection):
    """Carries the step, for a page to describe."""

    def __init__(self, reason: UndoWarning, summary: UndoSummary, scene: Scene | None) -> None:
        super().__init__(reason)
        self.summary, self.scene = summary, scene


class _UndoOrRedo(ConfirmableCommand):
    step: Reference = Field("", description="The step that a page showed. If another has come since, it is refused.")

    def reverse(self, draft: Draft, change: Change, summary: UndoSummary, how: UndoMessage) -> None:
        if self.step not in ("", summary.id):
            raise Refusal(UndoWarning.ANOTHER_STEP)
        if not draft.confirmed:
            _ask_first(draft, change, summary)
        before = draft.state
        draft.apply(
            Edit(draft.state.find(type(edit.subject), edit.subject.id), edit.before)
            for edit in change.edits
            if (edit.before or draft.state.find(type(edit.subject), edit.subject.id)) and not _is_notice(edit.subject)
        )
        if draft.state.find(Seat, draft.seat.id) is None:
            raise Refusal(Reason.OWN_SEAT)
        _tell_those_affected(draft, before, change, summary, how)


class Undo(_UndoOrRedo):
    type: Literal["undo"] = "undo"

    def run(self, draft: Draft) -> Result:
        cursor = draft.state.cursor
        if cursor.undo is None:
            raise Refusal(Reason.NOTHING_TO_UNDO)
        change = draft.dependencies.read_change(cursor.undo)
        summary, earlier = cursor.to_undo or summary_of(draft.state, change), change.cursor_before
        self.reverse(draft, change, summary, UndoMessage.UNDONE)
        draft.cursor = UndoCursor(earlier.undo, draft.number, earlier.to_undo, summary)
        return {"undone": summary.command}


class Redo(_UndoOrRedo):
    type: Literal["redo"] = "redo"

    def run(self, draft: Draft) -> Result:
        cursor = draft.state.cursor
        if cursor.redo is None:
            raise Refusal(Reason.NOTHING_TO_REDO)
        undoing = draft.dependencies.read_change(cursor.redo)
        summary, earlier = cursor.to_redo or summary_of(draft.state, undoing), undoing.cursor_before
        self.reverse(draft, undoing, summary, UndoMessage.REDONE)
        draft.cursor = UndoCursor(draft.number, earlier.redo, summary, earlier.to_redo)
        if summary.command == "remove_seat":
            draft.links += [
                LinkChange(edit.subject.id, issue=False) for edit in draft.edits if type(edit.subject) is Seat
            ]
        return {"redone": summary.command}


def _ask_first(draft: Draft, change: Change, summary: UndoSummary) -> None:
    touched = scenes_touched(change)
    others = (scene for scene in draft.state.every(Scene) if scene.id in touched)
    elsewhere = None if viewed_scene(draft).id in touched else next(others, None)
    if summary.seat != draft.seat.id:
        raise StepObjection(
            UndoWarning.NOT_YOUR_STEP_ELSEWHERE if elsewhere else UndoWarning.NOT_YOUR_STEP, summary, elsewhere
        )
    if elsewhere:
        raise StepObjection(UndoWarning.STEP_ELSEWHERE, summary, elsewhere)


def _is_notice(entity: Entity) -> bool:
    """What people were told of an undo or a redo stays in the log, whatever is undone later."""
    return isinstance(entity, LogLine) and entity.event is Event.UNDONE


def _tell_those_affected(draft: Draft, before: State, change: Change, summary: UndoSummary, how: UndoMessage) -> None:
    """A step's author is told what it was. Others, who may not know that, learn only that there was one."""
    author = draft.state.find(Seat, summary.seat)
    told: set[str] = set()
    if author and author.id != draft.seat.id:
        told = {author.id}
        _notify(draft, told, Report(deed=how.key, actor=Mention(author.name), term=label_of(summary.command)))
    logged = (edit.subject for edit in change.edits if not all(edit))
    lines = [line for line in logged if isinstance(line, LogLine) and (line.report or _is_notice(line))]
    is_in_fight = any(isinstance(edit.subject, Fight | PendingSteps) for edit in change.edits)
    seats = {seat for line in lines for seat in line.witnesses or ()}.union(
        change.walk.witnesses if change.walk and (lines or is_in_fight) else (), _owners_affected(draft, before)
    )
    report = Report(deed=UndoMessage.SOMETHING_REDONE.key) if how is UndoMessage.REDONE else None
    if any(line.witnesses is None for line in lines):
        _notify(draft, None, report)
    elif seats - told or (not told and (lines or is_in_fight)):
        _notify(draft, seats - told, report)


def _notify(draft: Draft, seats: set[str] | None, report: Report | None) -> None:
    draft.put(replace(draft.log(Event.UNDONE, witnesses=None if seats is None else sorted(seats)), report=report))


def _owners_affected(draft: Draft, before: State) -> Iterator[str]:
    """Players who can see for themselves that their token has moved, come or gone, or that its sheet has changed."""
    changed = [edit.subject for edit in draft.edits if isinstance(edit.subject, Token | Character)]
    for seat in draft.state.seats(Role.PLAYER):
        own = [one.id for one in changed if one.owner == seat.id]
        if own and before.find(Seat, seat.id) and _as_seen(before, seat, own) != _as_seen(draft.state, seat, own):
            yield seat.id


def _as_seen(state: State, seat: Seat, own: list[str]) -> list[object]:
    tokens = knowledge_of(state, state.get(Seat, seat.id)).tokens
    seen = ((tokens[key], state.find(Character, key)) for key in own if key in tokens)
    return [(token.cell, character and character.sheet.untainted) for token, character in seen]
