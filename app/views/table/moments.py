"""What spectators are shown, and which changes make a moment in someone's replay."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.log import LogLine
from app.engine.seats import Role, Seat
from app.engine.state import Change, State
from app.game.combat.entities import Fight
from app.vision.knowledge import scene_of


def horizon(state: State, seat: Seat) -> int:
    """The latest change that the seat may be shown. Behind a delay, a round is shown once that many more have ended."""
    if seat.replay_until is not None:
        return seat.replay_until
    delay = state.settings.spectator_delay if seat.role is Role.SPECTATOR else 0
    withheld = (fight.rounds_began[-delay - 1 :][0] for fight in state.every(Fight) if delay and fight.rounds_began)
    return min(withheld, default=state.number + 1) - 1


def as_seated_then(past: State, now: State, seat: Seat) -> Seat:
    """Delayed spectators are shown everything, but only of a fight that was fought under the delay."""
    if seat.role is not Role.SPECTATOR:
        return past.find(Seat, seat.id) or seat
    is_delayed = now.settings.spectator_delay and past.settings.spectator_delay
    fight = past.find(Fight, scene_of(past, seat).id) if is_delayed else None
    return replace(seat, sees_all=True) if fight and fight.rounds_began else seat


class ChangeSummary(NamedTuple):
    """What is kept of a change in order to list moments without reading it again."""

    number: int
    seat: str
    witnesses: frozenset[str] | None
    """Of its steps and log lines, besides the GMs; None is everyone."""
    is_eventful: bool
    """It has steps or log lines."""
    is_on_stage: bool
    """And they are more than private talk."""
    reverses: int | None
    seated: tuple[str, ...]

    @classmethod
    def of(cls, change: Change) -> "ChangeSummary":
        added = [after for before, after in change.edits if before is None]
        reverses = {"undo": change.cursor_before.undo, "redo": change.cursor_before.redo}.get(change.command)
        lines = [] if reverses else [line for line in added if isinstance(line, LogLine)]
        seats = {
            *(change.walk.witnesses if change.walk else ()),
            *(seat for line in lines for seat in line.witnesses or ()),
        }
        return cls(
            number=change.number,
            seat=change.seat,
            witnesses=None if any(line.witnesses is None for line in lines) else frozenset(seats),
            is_eventful=bool(change.walk or lines),
            is_on_stage=bool(change.walk) or any(line.is_on_stage for line in lines),
            reverses=reverses,
            seated=tuple(seat.id for seat in added if isinstance(seat, Seat) and not reverses),
        )

    def is_moment_for(self, seat: Seat) -> bool:
        if seat.role is Role.GM or seat.sees_all:
            return self.is_on_stage if seat.sees_all else self.is_eventful
        return self.witnesses is None or seat.id in self.witnesses


def moments_among(newest_first: list[ChangeSummary], seat: Seat) -> list[ChangeSummary]:
    """Oldest first. What was undone is left out, and so is what came before a player's seat."""
    undone, found = set(), []
    for entry in newest_first:
        if entry.number not in undone:
            undone.add(entry.reverses)
            if entry.is_moment_for(seat):
                found.append(entry)
        if seat.id in entry.seated and seat.role is Role.PLAYER:
            break
    return found[::-1]
