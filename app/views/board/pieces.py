"""What stands or lies on the map: tokens, doors, regions, templates, lights, pins and drawings."""

from bisect import insort
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import compress
from operator import attrgetter, is_not
from typing import NamedTuple

from app.engine.caches import cached_on_owner
from app.engine.seats import Side
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Colour, Drawing, Light, Region, SheetMarks, Status, Token, Wall
from app.game.board.overlays import Strokes, darkness_seen, pins_seen, strokes_seen, templates_seen
from app.game.combat.entities import Hiding, fight_on
from app.grid.areas import Shape, covered_cells
from app.grid.cells import Cell, Cells, Point, column_name
from app.grid.walls import Barrier, Segment, WallKind
from app.views.board.faces import figure_for, known_marks
from app.vision.knowledge import Knowledge

_id_of = attrgetter("id")
_NOWHERE = Cell(0, 0)
_covered_cells = lru_cache(256)(covered_cells)


class TokenFace(NamedTuple):
    """How a token looks, wherever it is shown."""

    id: str
    name: str | None
    """None if the reader doesn't know it."""
    colour: Colour
    side: Side
    art: str | None
    hidden: bool
    mine: bool
    figure: str
    wild_card: bool
    """As far as the reader knows."""

    @property
    def out_of_sight(self) -> "TokenFace":
        """Without what may have changed since the reader saw it."""
        return self._replace(art=None, figure=figure_for(self.name), wild_card=False)


class TokenView(NamedTuple):
    id: str
    face: TokenFace
    cell: Cell
    size: int
    statuses: tuple[Status, ...]
    hiding: bool = False
    owned: bool = False
    """By the reader, who is a player."""
    wounds: int = 0
    """0 also where the reader knows only that it is wounded."""
    acting: bool = False
    group: str = ""
    """The letter of the Extras with whom it shares a card."""
    height: int = 0
    aloft: bool = False

    @property
    def unplaced(self) -> "TokenView":
        """The same wherever it stands, so that what is drawn from it outlasts a move."""
        return TokenView(self.id, self.face, _NOWHERE, *self[3:])


class DoorView(NamedTuple):
    id: str
    segment: Segment
    open: bool
    locked: bool = False
    secret: bool = False


class RegionView(NamedTuple):
    id: str
    name: str
    cells: Cells
    on_sight: bool
    revealed: bool
    revealed_to: tuple[str, ...]


class TemplateView(NamedTuple):
    id: str
    shape: Shape
    origin: Point
    radius: float
    angle: float
    cells: Cells
    mine: bool


class DarknessView(NamedTuple):
    id: str
    cells: Cells
    is_pitch: bool


class LightView(NamedTuple):
    id: str
    point: Point
    radius: float
    dim: float
    colour: str


class PinView(NamedTuple):
    id: str
    point: Point
    title: str
    text: str
    public: bool


class DrawingView(NamedTuple):
    id: str
    strokes: Strokes
    colour: Colour
    text: str
    private: bool
    mine: bool


@cached_on_owner
def token_view(token: Token, mine: bool) -> TokenView:
    name = token.name if mine or token.name_known else None
    is_hero = token.owner is not None
    marks = known_marks(token.sheet_marks or SheetMarks(open=is_hero, wild_card=is_hero), token.look, mine)
    figure = figure_for(name, token.figure, marks.figure)
    face = TokenFace(token.id, name, token.colour, token.side, token.art, token.hidden, mine, figure, marks.wild_card)
    return TokenView(
        token.id,
        face,
        token.cell,
        token.size,
        token.statuses,
        wounds=marks.wounds,
        height=token.height,
        aloft=token.is_aloft,
    )


class _TokenViewer(NamedTuple):
    """All that a token's view depends on besides the token."""

    seat: str
    is_gm: bool
    hiding: Mapping[str, Hiding]
    acting: frozenset[str]
    groups: Mapping[str, str]
    """Letters, by token."""

    def marked_unlike(self, other: "_TokenViewer") -> set[str]:
        """The tokens that the same seat was shown otherwise."""
        if self == other:
            return set()
        regrouped = {key for key, _ in self.groups.items() ^ other.groups.items()}
        return regrouped.union(self.acting ^ other.acting, self.hiding.keys() ^ other.hiding.keys())

    def shown(self, token: Token) -> TokenView:
        view = token_view(token, self.is_gm or token.owner == self.seat)
        owned, is_hiding = view.face.mine and not self.is_gm, token.id in self.hiding
        group = self.groups.get(token.id, "")
        if group and Status.DOWN in token.statuses:
            group = ""
        is_acting = token.id in self.acting
        if owned or is_hiding or group or is_acting:
            return view._replace(hiding=is_hiding, owned=owned, group=group, acting=is_acting)
        return view


def group_letters(known: Knowledge, fighters: Iterable[tuple[str, str, tuple[str, ...]]]) -> dict[str, str]:
    """By token, from each fighter's id, group and the seats that know of it, in the order of joining.

    Only the groups that the reader knows of are lettered, as a letter left out would betray the others.
    """
    members: dict[str, list[str]] = {}
    for who, group, known_to in fighters:
        if group and (who in known.tokens or known.seat.id in known_to):
            members.setdefault(group, []).append(who)
    groups = (ids for ids in members.values() if len(ids) > 1)
    return {who: column_name(number) for number, ids in enumerate(groups) for who in ids}


def _turns_and_groups(state: State, known: Knowledge) -> tuple[frozenset[str], dict[str, str]]:
    if known.is_kept_out or (fight := fight_on(state, known.scene.id)) is None:
        return frozenset(), {}
    last = state.memo.last(key := (group_letters, known.seat.id))
    if last and last[0] is fight.combatants and last[1].keys() == known.tokens.keys():
        letters = last[2]
    else:
        letters = group_letters(known, ((one.id, one.group, one.known_to) for one in fight.combatants))
    state.memo.keep(key, (fight.combatants, known.tokens, letters))
    return frozenset(turn.actor for turn in fight.turns), letters


class _TokenViews(NamedTuple):
    viewer: _TokenViewer
    tokens: Mapping[str, Token]
    views: tuple[TokenView, ...]


def _place_in_list(view: TokenView) -> tuple[bool, str, int, str, str]:
    """Not by the true name, whose place in the order would hint at it. Orc 2 comes before Orc 10."""
    name = view.face.name or ""
    return not view.face.mine, name.rstrip("0123456789"), len(name), name, view.id


def token_views(state: State, known: Knowledge) -> tuple[TokenView, ...]:
    hiding = state.by_id(Hiding, known.scene.id)
    viewer = _TokenViewer(known.seat.id, known.is_gm, hiding, *_turns_and_groups(state, known))
    listed: _TokenViews = state.memo.patched((TokenView, known.seat.id), partial(_listed, viewer, known.tokens))
    return listed.views


def _listed(viewer: _TokenViewer, tokens: Mapping[str, Token], last: _TokenViews | None) -> _TokenViews:
    if last is None or last.viewer.is_gm != viewer.is_gm:
        return _TokenViews(viewer, tokens, tuple(sorted(map(viewer.shown, tokens.values()), key=_place_in_list)))
    remarked = viewer.marked_unlike(last.viewer)
    if last.tokens is tokens and not remarked:
        return last
    # Most changes touch a token or two of hundreds, and leave their places in the list as they were.
    views, arrivals = list(last.views), []
    ids = list(map(_id_of, views))
    leaving = last.tokens.keys() - tokens.keys()
    for key in remarked.intersection(tokens).union(_unlike(tokens, last.tokens)):
        view = viewer.shown(tokens[key])
        if key in last.tokens:
            if _place_in_list(views[at := ids.index(key)]) == _place_in_list(view):
                views[at] = view
                continue
            leaving.add(key)
        arrivals.append(view)
    if leaving:
        views = [view for view in views if view.id not in leaving]
    for view in arrivals:
        insort(views, view, key=_place_in_list)
    return _TokenViews(viewer, tokens, tuple(views))


def _unlike(tokens: Mapping[str, Token], others: Mapping[str, Token]) -> Iterator[str]:
    return compress(tokens, map(is_not, tokens.values(), map(others.get, tokens)))


def door_views(state: State, known: Knowledge, seen: tuple[Barrier, ...]) -> tuple[DoorView, ...]:
    return _all_doors(state, known.scene.id) if known.is_gm else _doors_seen(seen)


@lru_cache(64)
def _doors_seen(doors: tuple[Barrier, ...]) -> tuple[DoorView, ...]:
    # A door that was moved may be remembered in two places.
    return tuple({door.id: DoorView(door.id, door.segment, door.open) for door in doors}.values())


@cached()
def _all_doors(state: State, scene: str) -> tuple[DoorView, ...]:
    doors = (
        DoorView(wall.id, wall.segment, wall.open, wall.locked, wall.kind is WallKind.SECRET)
        for wall in state.by_id(Wall, scene).values()
        if wall.kind in (WallKind.DOOR, WallKind.SECRET)
    )
    return tuple(sorted(doors, key=lambda door: (door.segment, door.id)))


def region_views(state: State, known: Knowledge) -> tuple[RegionView, ...]:
    return _all_regions(state, known.scene.id) if known.is_gm else ()


@cached()
def _all_regions(state: State, scene: str) -> tuple[RegionView, ...]:
    regions = state.by_id(Region, scene).values()
    # Shorter names first, so that Room 9 comes before Room 10.
    ordered = sorted(regions, key=lambda r: (r.name.rstrip("0123456789"), len(r.name), r.name, r.id))
    return tuple(RegionView(r.id, r.name, r.cells, r.on_sight, r.revealed, r.revealed_to) for r in ordered)


def template_views(state: State, known: Knowledge) -> tuple[TemplateView, ...]:
    views = (
        TemplateView(
            template.id,
            template.area.shape,
            template.area.origin,
            template.area.radius,
            template.area.angle,
            _covered_cells(known.known_map.layout, template.area),
            mine=known.is_gm or template.author == known.seat.id,
        )
        for template in templates_seen(state, known)
    )
    return tuple(sorted(views))


def darkness_views(state: State, known: Knowledge) -> tuple[DarknessView, ...]:
    """Drawn round the walls that the seat knows of, as its true edge would betray the others."""
    views = (
        DarknessView(one.id, _covered_cells(known.known_map.layout, one.area), one.is_pitch)
        for one in darkness_seen(state, known)
    )
    return tuple(sorted(views))


def light_views(state: State, known: Knowledge) -> tuple[LightView, ...]:
    lights = state.by_id(Light, known.scene.id).values() if known.is_gm else ()
    return tuple(sorted(LightView(light.id, light.point, light.radius, light.dim, light.colour) for light in lights))


def pin_views(state: State, known: Knowledge) -> tuple[PinView, ...]:
    pins = sorted(pins_seen(state, known), key=lambda pin: (len(pin.title) > 3, pin.title.zfill(3), pin.id))
    return tuple(PinView(pin.id, pin.point, pin.title, pin.text, pin.public) for pin in pins)


def drawing_views(state: State, known: Knowledge) -> tuple[DrawingView, ...]:
    views = (
        DrawingView(d.id, strokes, d.colour, d.text, d.private, mine=known.is_gm or d.author == known.seat.id)
        for d in state.by_id(Drawing, known.scene.id).values()
        if (strokes := strokes_seen(state, known, d))
    )
    return tuple(sorted(views))
