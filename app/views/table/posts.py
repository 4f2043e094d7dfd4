"""A turn or a round as one seat knew it, for posting."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice, takewhile
from typing import Literal, NamedTuple

from app.engine.log import Event, LogLine
from app.engine.seats import Role, Seat
from app.engine.state import Change, State
from app.game.board.entities import Token
from app.game.combat.entities import fight_on
from app.game.expedition.world import Expedition
from app.grid.cells import Cell
from app.views.table.moments import LogReader
from app.views.table.panels import LineView, line_view
from app.vision.knowledge import is_watching, scene_of
from app.vision.viewpoints import viewpoints_of

Scope = Literal["turn", "round"]
MOST_ENTRIES = 300
_POSITIONS_IN_A_CHANGE = 10_000
_OPENINGS = ("Marshalling.BEGINS", "Turning.ROUND", "Turning.JOKER", "Turning.RALLIES")
"""With one of these, a change that ends a turn goes on to the next."""
_CLOSINGS = ("Marshalling.ENDS", "Marshalling.WINS")


class Moment(NamedTuple):
    before: State
    change: Change
    after: State
    seat: Seat
    """As it was seated then."""


class Move(NamedTuple):
    name: str | None
    runs: tuple[tuple[Cell, Cell], ...]
    """The ends of each stretch that was seen."""


class TurnKey(NamedTuple):
    """A turn as the seat can tell it from the next. Outside a fight, it is what one person does in a row."""

    round: int | None
    actor: str | None


class _Entry(NamedTuple):
    turn: TurnKey
    told: LineView | Move
    is_opening: bool
    moment: Moment
    is_play: bool = True
    """Not table talk, an announcement, or what happens by itself as a turn begins."""


class Post(NamedTuple):
    round: int | None
    turns: tuple[tuple[str | None, tuple[LineView | Move, ...]], ...]
    """Each with the name of whoever had it, if that is known."""


def may_post_for_spectators(state: State, seat: Seat) -> bool:
    """Not a player to whom the spectators' view could show more than their own."""
    if seat.role is not Role.PLAYER:
        return True
    settings, spectators = state.settings, state.seats(Role.SPECTATOR)[0]
    return (
        settings.shared_sight
        and not state.by_id(Expedition)
        and not settings.spectator_delay
        and settings.spectators_side in (None, seat.side)
        and seat.side in (viewpoint.side for viewpoint in viewpoints_of(state, spectators))
        and scene_of(state, seat) == scene_of(state, spectators)
    )


def post_of(newest_first: Iterable[Moment], scope: Scope, back: int = 0) -> tuple[Post, Moment] | None:
    """The latest turn or round in which the seat saw anything played, or `back` before it; and its last moment."""
    entries = (entry for moment in newest_first for entry in reversed(list(_entries(moment))))
    groups = groupby(entries, lambda entry: entry.turn if scope == "turn" else entry.turn.round)
    listed = (list(islice(group, MOST_ENTRIES))[::-1] for _, group in groups)
    found = next(islice(_played(listed), back, None), None)
    if found is None:
        return None
    return _post(found), found[-1].moment


def _played(newest_first: Iterable[list[_Entry]]) -> Iterator[list[_Entry]]:
    """Talk alone makes a turn only where no play comes before it, as far back as one post could reach."""
    talk: list[list[_Entry]] = []
    has_play = False
    for group in newest_first:
        if any(entry.is_play for entry in group):
            talk, has_play = [], True
            yield group
        elif not all(entry.is_opening for entry in group):
            talk.append(group)
        if sum(map(len, talk)) >= MOST_ENTRIES:
            yield from talk
            talk = []
    if not has_play:
        yield from talk


def _post(entries: list[_Entry]) -> Post:
    turns = (list(turn) for _, turn in groupby(entries, lambda entry: entry.turn))
    told = tuple((_actor_of(turn[0]), tuple(entry.told for entry in turn)) for turn in turns)
    return Post(entries[0].turn.round, told)


def position_after(number: int) -> int:
    """A position names one entry of one change, as a change may end one turn and begin the next."""
    return (number + 1) * _POSITIONS_IN_A_CHANGE - 1


def finished_posts(
    newest_first: Iterable[Moment], scope: Scope, after: int, under_way: TurnKey | None
) -> Iterator[tuple[Post, int, Moment]]:
    """Newest first, the turns or rounds past that position, but for the one under way. Each has its last position.

    All that is done between two fights makes one post.
    """

    def post_key(turn: TurnKey) -> TurnKey:
        return turn if scope == "turn" and turn.round is not None else TurnKey(turn.round, None)

    placed = (
        pair
        for moment in newest_first
        for pair in reversed(list(enumerate(_entries(moment), moment.change.number * _POSITIONS_IN_A_CHANGE)))
    )
    untold = takewhile(lambda pair: pair[0] > after, placed)
    for count, (key, group) in enumerate(groupby(untold, lambda pair: post_key(pair[1].turn))):
        pairs = list(islice(group, MOST_ENTRIES))[::-1]
        is_open = count == 0 and under_way is not None and key.round is not None and key == post_key(under_way)
        if not is_open and not all(entry.is_opening for _, entry in pairs):
            yield _post([entry for _, entry in pairs]), pairs[-1][0], pairs[-1][1].moment


def has_entries(moment: Moment) -> bool:
    return any(not entry.is_opening for entry in _entries(moment))


def told_privately(moment: Moment) -> list[LineView | Move]:
    """For the seat's own eyes, so with its whispers and the start of a round."""
    return [entry.told for entry in _entries(moment, is_private=True)]


def _sees_all(seat: Seat) -> bool:
    return seat.role is Role.GM or seat.sees_all


def _name(token: Token, seat: Seat) -> str | None:
    return token.name if token.name_known or token.owner == seat.id or _sees_all(seat) else None


def _actor_of(entry: _Entry) -> str | None:
    before, _, after, seat = entry.moment
    token = after.find(Token, entry.turn.actor) or before.find(Token, entry.turn.actor)
    return _name(token, seat) if token else None


def turn_key(state: State, seat: Seat, doer: str) -> TurnKey:
    fight = fight_on(state, scene_of(state, seat).id)
    if fight is None or not is_watching(state, seat, scene_of(state, seat).id):
        return TurnKey(None, doer)
    known = {one.id for one in fight.combatants if _sees_all(seat) or seat.id in one.known_to}
    return TurnKey(fight.round, next((turn.actor for turn in fight.turns if turn.actor in known), None))


def _entries(moment: Moment, *, is_private: bool = False) -> Iterator[_Entry]:
    before, change, after, seat = moment
    turn, following = turn_key(before, seat, change.seat), turn_key(after, seat, change.seat)
    lines = sorted(
        (new for old, new in change.edits if not old and isinstance(new, LogLine)), key=lambda line: line.order
    )
    move, reader, has_passed = _move(moment), LogReader(after, seat), False
    for place, line in enumerate(lines):
        if move and change.walk and place == change.walk.lines_before:
            yield _Entry(turn, move, False, moment)
            move = None
        if (line.event is Event.WHISPERED and not is_private) or (shown := line_view(line, reader)) is None:
            continue
        deed = line.report.deed if line.report else ""
        if deed in _OPENINGS:
            turn, has_passed = following, has_passed or turn != following
        if is_private or deed != "Turning.ROUND":
            # A changed rule or counter is told with its turn, but doesn't make one.
            is_opening = deed in _OPENINGS or deed.startswith("Recording.")
            yield _Entry(turn, shown, is_opening, moment, not (is_opening or has_passed) and _is_play(line, turn))
    if move:
        yield _Entry(turn, move, False, moment)


def _is_play(line: LogLine, turn: TurnKey) -> bool:
    if line.event is Event.SAID:
        # Between fights, what is said in character is how the game is played.
        return turn.round is None and bool(line.speaker or line.scene)
    if line.report:
        return line.report.deed not in _CLOSINGS and line.event is not Event.UNDONE
    return line.event in (Event.DOOR_OPENED, Event.DOOR_SHUT)


def _move(moment: Moment) -> Move | None:
    walk, seat = moment.change.walk, moment.seat
    if walk is None or (token := moment.after.find(Token, walk.token)) is None:
        return None
    sees_it_all = _sees_all(seat) and scene_of(moment.after, seat).id == token.scene
    places = range(len(walk.cells)) if sees_it_all else walk.witnesses.get(seat.id, ())
    groups = (list(group) for _, group in groupby(enumerate(places), lambda entry: entry[1] - entry[0]))
    runs = tuple((walk.cells[group[0][1]], walk.cells[group[-1][1]]) for group in groups)
    # Seen only where it started or ended, a token just vanished or appeared.
    is_move = len(places) > 1 or any(0 < place < len(walk.cells) - 1 for place in places)
    return Move(_name(token, seat), runs) if is_move else None
