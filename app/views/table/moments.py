"""What spectators are shown, who reads which line of the log, and which changes make a moment in a replay."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.log import Event, LogLine
from app.engine.reports import Readers, Showing
from app.engine.seats import Role, Seat
from app.engine.state import Change, State
from app.game.board.entities import Token
from app.game.characters.entities import character_of, exists
from app.game.combat.entities import Fight, fight_on
from app.game.table.backdrops import BackdropMessage
from app.game.table.delay import latest_for_spectators, latest_released
from app.game.table.entities import Backdrop, Handout
from app.game.table.handouts import may_read
from app.views.table.withdrawals import are_still_revealed, reveals_behind
from app.vision.knowledge import scene_of
from app.vision.showing import showing_of


def latest_shown(state: State, seat: Seat) -> int:
    """The latest change that the seat may be shown."""
    if seat.replay_until is not None:
        return seat.replay_until
    return latest_for_spectators(state) if seat.role is Role.SPECTATOR else state.number


def as_seated_then(past: State, now: State, seat: Seat) -> Seat:
    """Delayed spectators are shown everything, but only of released rounds that were fought under the delay."""
    if seat.role is not Role.SPECTATOR:
        return past.find(Seat, seat.id) or seat
    is_delayed = now.settings.spectator_delay and past.settings.spectator_delay
    fight = fight_on(past, scene_of(past, seat).id) if is_delayed else None
    is_released = fight and fight.rounds_began and past.number <= latest_released(now, now.find(Fight, fight.id))
    return replace(seat, sees_all=True) if is_released else seat


class LineAudience(NamedTuple):
    """All that decides who may read a line."""

    witnesses: Readers
    showing: Showing
    handout: str | None
    """The title of the handout that the line announces."""
    entrant: str | None
    """The name of whoever it brings in front of a scene's picture."""

    @classmethod
    def of(cls, line: LogLine) -> "LineAudience":
        showing = line.report.showing if line.report else Showing.ELSEWHERE
        told = line.report
        entrant = told.actor.name if told and told.actor and told.deed == BackdropMessage.ENTERS_SCENE.key else None
        return cls(line.witnesses, showing, line.text if line.event is Event.HANDOUT else None, entrant)


class LogReader:
    """A seat, as the reader of a state's log."""

    def __init__(self, state: State, seat: Seat) -> None:
        self.seat = seat
        self.witness = state.seats(Role.SPECTATOR)[0] if seat.sees_all else seat
        """Whoever is shown everything reads the rest of the log as the spectators did."""
        self._handouts = {handout.title for handout in state.by_id(Handout).values() if may_read(seat, handout)}
        withdrawn = (one.id for backdrop in state.every(Backdrop) for one in backdrop.present if one.withdrawn)
        self._withdrawn = {character_of(state, key).name for key in withdrawn if exists(state, key)}
        is_whole_game = seat.replay_until is not None and not seat.published_under_delay
        self._least_shown = Showing.FOLLOWED_SCENE if is_whole_game else Showing.DELAYED_FIGHT

    def reads_as(self, audience: LineAudience) -> Seat | None:
        """The seat whose knowledge the line is to be shown with; None if it isn't to be shown."""
        if self.seat.role is Role.GM or (self.seat.sees_all and audience.showing >= self._least_shown):
            return self.seat
        is_witness = audience.witnesses is None or self.witness.id in audience.witnesses
        is_standing = (
            audience.handout is None or audience.handout in self._handouts
        ) and audience.entrant not in self._withdrawn
        return self.witness if is_witness and is_standing else None


class WalkAudience(NamedTuple):
    """Who saw a walk."""

    witnesses: frozenset[tuple[str, frozenset[str]]]
    """A seat, with the revealed regions in which it saw a step."""
    showing: Showing

    @classmethod
    def of(cls, change: Change, after: State) -> "WalkAudience | None":
        if change.walk is None:
            return None
        seen, token = reveals_behind(after, change.walk), after.find(Token, change.walk.token)
        witnesses = frozenset((seat, regions) for seat, places in seen.items() for regions in places.values())
        return cls(witnesses, showing_of(after, token.scene if token else None))

    def is_shown_to(self, reader: LogReader, now: State) -> bool:
        seat, witness = reader.seat, reader.witness.id
        least = Showing.DELAYED_FIGHT if seat.replay_until is None else Showing.FOLLOWED_SCENE
        if seat.role is Role.GM or (seat.sees_all and self.showing >= least):
            return True
        return any(one == witness and are_still_revealed(regions, now, one) for one, regions in self.witnesses)


class ChangeSummary(NamedTuple):
    """What is kept of a change in order to list moments without reading it again. Most summaries are equal."""

    seat: str
    line_audiences: frozenset[LineAudience]
    walk_audience: WalkAudience | None
    reverses: int | None
    added_seats: tuple[str, ...]

    @classmethod
    def of(cls, change: Change, walk_audience: WalkAudience | None = None) -> "ChangeSummary":
        reverses = {"undo": change.cursor_before.undo, "redo": change.cursor_before.redo}.get(change.command)
        added = [] if reverses else [after for before, after in change.edits if before is None]
        line_audiences = frozenset(LineAudience.of(line) for line in added if isinstance(line, LogLine))
        added_seats = tuple(seat.id for seat in added if isinstance(seat, Seat))
        return cls(change.seat, line_audiences, walk_audience, reverses, added_seats)

    def is_moment_for(self, reader: LogReader, now: State) -> bool:
        return any(map(reader.reads_as, self.line_audiences)) or bool(
            self.walk_audience and self.walk_audience.is_shown_to(reader, now)
        )
