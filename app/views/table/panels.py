"""What is beside the map: people, scenes, settings, the log and handouts."""

from operator import attrgetter
from typing import NamedTuple

from app.engine.log import Event, LogLine
from app.engine.seats import Role, Seat, Side
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Fog, Lighting, Scene, Stairs, Token, Wall
from app.game.combat.entities import fight_on
from app.game.expedition.world import Expedition
from app.game.table.entities import Handout
from app.game.table.handouts import may_read
from app.views.characters.invitation import Invitation, invitation_for
from app.views.table.moments import LineAudience, LogReader
from app.views.table.reports import ReportView, report_view
from app.vision.knowledge import Knowledge, scenes_open_to
from app.vision.preparing import is_being_prepared

RECENT_LINES = 200


class Person(NamedTuple):
    id: str
    name: str
    role: Role
    side: Side


class Header(NamedTuple):
    table: str
    scene: str
    paused: bool
    in_play: bool
    """False while the GM looks at a scene other than the one in play."""
    delay: int
    """For spectators, in rounds."""
    has_expedition: bool
    invitation: Invitation | None


class Frame(NamedTuple):
    scene: str
    columns: int
    rows: int
    lighting: Lighting
    painted: bool


class SceneEntry(NamedTuple):
    id: str
    name: str
    current: bool
    in_play: bool


class SceneSetup(NamedTuple):
    id: str
    name: str
    columns: int
    rows: int
    fog: Fog
    lighting: Lighting
    painted: bool
    in_play: bool
    guessed_portals: int
    has_objects: bool
    awaits_picture: bool


class TableSetup(NamedTuple):
    name: str
    paused: bool
    shared_sight: bool
    look_from_centre: bool
    bursts_on_centres: bool
    take_backs: bool
    referee: bool
    weight_unit: str


class SpectatorSetup(NamedTuple):
    side: Side | None
    delay: int
    replays: tuple[str, ...]


class LineView(NamedTuple):
    id: str
    event: Event
    who: str | None
    text: str
    to: str
    report: ReportView | None = None


class HandoutView(NamedTuple):
    id: str
    title: str
    text: str
    picture: str | None
    public: bool = False
    shown_to: tuple[str, ...] = ()


@cached()
def people_of(state: State) -> tuple[Person, ...]:
    ordered = sorted(state.seats(*Role), key=lambda seat: (seat.role, seat.name.casefold(), seat.id))
    return tuple(Person(seat.id, seat.name, seat.role, seat.side) for seat in ordered)


def _is_a_level_in_play(state: State, scene: str) -> bool:
    """Part of the party has taken the stairs to it, or the fight has."""
    fight = fight_on(state, state.settings.scene)
    is_reached = bool(state.by_id(Stairs, scene)) and any(token.owner for token in state.by_id(Token, scene).values())
    return (fight is not None and scene in fight.scenes) or (is_reached and not is_being_prepared(state, scene))


def header_of(state: State, known: Knowledge) -> Header:
    settings = state.settings
    in_play = not known.is_gm or known.scene.id == settings.scene or _is_a_level_in_play(state, known.scene.id)
    delay = settings.spectator_delay if known.seat.role is Role.SPECTATOR and not known.seat.replay_until else 0
    return Header(
        settings.name,
        known.scene.name,
        settings.paused,
        in_play,
        delay,
        bool(state.by_id(Expedition)),
        invitation_for(state, known.seat),
    )


def frame_of(scene: Scene) -> Frame:
    return Frame(scene.id, scene.columns, scene.rows, scene.lighting, scene.art is not None)


def scene_entries(state: State, known: Knowledge) -> tuple[SceneEntry, ...]:
    return tuple(
        SceneEntry(scene.id, scene.name, scene.id == known.scene.id, known.is_gm and scene.id == state.settings.scene)
        for scene in scenes_open_to(state, known.seat)
    )


@cached()
def _guessed_walls(state: State, scene: str) -> int:
    return sum(wall.guessed for wall in state.by_id(Wall, scene).values())


@cached()
def _has_objects(state: State, scene: str) -> bool:
    return any(wall.is_object for wall in state.by_id(Wall, scene).values())


def scene_setup(state: State, scene: Scene) -> SceneSetup:
    guessed = _guessed_walls(state, scene.id)
    in_play = scene.id == state.settings.scene
    return SceneSetup(
        scene.id,
        scene.name,
        scene.columns,
        scene.rows,
        scene.fog,
        scene.lighting,
        bool(scene.art),
        in_play,
        guessed,
        _has_objects(state, scene.id),
        bool(scene.picture_frame),
    )


def table_setup(state: State) -> TableSetup:
    return TableSetup(*(getattr(state.settings, name) for name in TableSetup._fields))


def spectator_setup(state: State) -> SpectatorSetup:
    replays = sorted((seat.replay_until, seat.id) for seat in state.by_id(Seat).values() if seat.replay_until)
    return SpectatorSetup(
        state.settings.spectators_side, state.settings.spectator_delay, tuple(seat for _, seat in replays)
    )


_LinesRead = dict[int, tuple[LogLine, LineView | None]]
"""By the identity of each line, which holding it keeps unique."""


def log_of(state: State, seat: Seat, most: int | None = RECENT_LINES) -> tuple[LineView, ...]:
    return _lines_read_by(state, seat, most)


@cached(lambda seat, most: (seat.id, seat.sees_all, most))
def _lines_read_by(state: State, seat: Seat, most: int | None) -> tuple[LineView, ...]:
    reader, key = LogReader(state, seat), (LineView, seat.id, seat.sees_all, most)
    # A new line leaves the others as they were, unless the reader may now read otherwise.
    kept = state.memo.last(key)
    last: _LinesRead = kept[1] if kept and kept[0] == vars(reader) else {}
    read: _LinesRead = {}
    views: list[LineView] = []
    for line in _newest_first(state):
        if len(views) == most:
            break
        _, view = read[id(line)] = last.get(id(line)) or (line, line_view(line, reader))
        if view:
            views.append(view)
    state.memo.keep(key, (vars(reader), read))
    return tuple(reversed(views))


@cached()
def _newest_first(state: State) -> list[LogLine]:
    return sorted(state.by_id(LogLine).values(), key=attrgetter("order"))[::-1]


def line_view(line: LogLine, reader: LogReader) -> LineView | None:
    seat = reader.reads_as(LineAudience.of(line))
    if seat is None:
        return None
    report = report_view(line.report, seat) if line.report else None
    return LineView(line.id, line.event, line.who, line.text, line.to, report)


def handouts_of(state: State, seat: Seat) -> tuple[HandoutView, ...]:
    views = []
    for handout in sorted(state.by_id(Handout).values(), key=lambda handout: (handout.title, handout.id)):
        if may_read(seat, handout):
            view = HandoutView(handout.id, handout.title, handout.text, handout.picture)
            views.append(
                view._replace(public=handout.public, shown_to=handout.shown_to) if seat.role is Role.GM else view
            )
    return tuple(views)
