"""A view as keyed fragments, and the fewest of them that turn one view into the next."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import compress, count
from operator import is_not
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from markupsafe import Markup

from app.render.environment import macro
from app.render.ground.message import ground_change, whole_ground
from app.views.board.pieces import TokenView
from app.views.table.effects import Effects
from app.views.table.panels import Person
from app.views.vocabulary import Role
from app.views.whole import Cue, Glide, View

_MOST_SINGLE_SWAPS = 40


class Keyed(Hashable, Protocol):
    @property
    def id(self) -> str: ...


class HasSeat(Protocol):
    @property
    def me(self) -> Person: ...


V = TypeVar("V", bound=HasSeat)


class Layer(NamedTuple, Generic[V]):
    """An element with one child for each item, whose id is `prefix` and the item's."""

    id: str
    macro: str
    items: Callable[[V], Sequence[Keyed]]
    prefix: str = ""
    svg: bool = True
    has_picture: Callable[[Any], object] | None = None
    """A picture's address holds the seat, so only an item without one is drawn once for everyone."""
    shown: Callable[[Any], Hashable] | None = None
    """What the macro is given, if less than the item will do."""


class Section(NamedTuple, Generic[V]):
    """An element whose content is drawn as a whole from these arguments."""

    id: str
    macro: str
    arguments: Callable[[V], tuple[Hashable, ...]]
    svg: bool = False
    gm_only: bool = False

    def taken_from(self, view: V) -> tuple[Hashable, ...] | None:
        return None if self.gm_only and view.me.role is not Role.GM else self.arguments(view)


def _prop_tiles(view: View) -> Sequence[Keyed]:
    return () if view.me.role is Role.GM else view.ground.props


def _has_art(token: TokenView) -> bool:
    return token.face.art is not None


def _has_token(view: View) -> bool:
    """A spectator owns none, so any token in sight counts."""
    return any(token.face.mine or view.me.role is Role.SPECTATOR for token in view.tokens)


def _asks_from_dock(view: View) -> bool:
    """Between an edition's fights, asking for a roll is what a GM does most. It is always on the Fight tab."""
    return bool(view.gm and view.referee and view.rules.ruleset.is_by_the_book and not view.fight)


LAYERS: tuple[Layer[View], ...] = (
    Layer("tiles", "board/layers.tile", lambda view: view.ground.tiles, has_picture=lambda _: True),
    Layer("prop-tiles", "board/props.tile", _prop_tiles, has_picture=lambda _: True),
    Layer("props", "board/props.prop", lambda view: view.props, "prop-", has_picture=lambda _: True),
    Layer("difficult", "board/layers.difficult", lambda view: view.ground.difficult),
    Layer("heights", "board/heights.ground", lambda view: view.ground.heights),
    Layer("darkness", "combat/powers.darkness", lambda view: view.darkness, "darkness-"),
    Layer("fittings", "board/layers.fittings", lambda view: view.ground.fittings),
    Layer("stairs", "board/stairs.marker", lambda view: view.stairs, "stairs-"),
    Layer("regions", "board/layers.region", lambda view: view.regions, "region-"),
    Layer("templates", "board/layers.template", lambda view: view.templates, "template-"),
    Layer("drawings", "board/layers.drawing", lambda view: view.drawings, "drawing-"),
    Layer("doors", "board/layers.door", lambda view: view.doors, "door-"),
    Layer("lights", "board/layers.light", lambda view: view.lights, "light-"),
    Layer("pins", "board/layers.pin", lambda view: view.pins, "pin-"),
    Layer("piles", "characters/loot.pile", lambda view: view.piles, "pile-"),
    Layer("last-seen", "combat/fight.last_seen", lambda view: view.last_seen, "last-seen-"),
    Layer("tokens", "board/token.token", lambda view: view.tokens, "token-", has_picture=_has_art),
    Layer(
        "roster",
        "board/tokens.entry",
        lambda view: view.tokens,
        "entry-",
        svg=False,
        has_picture=_has_art,
        shown=lambda token: token.unplaced,
    ),
    Layer("log", "table/chat.line", lambda view: view.log, "line-", svg=False),
)
SECTIONS: tuple[Section[View], ...] = (
    Section("frame", "board/layers.frame", lambda view: (view.frame,), svg=True),
    Section("rock", "board/layers.rock", lambda view: (view.gm and view.gm.rock,), svg=True, gm_only=True),
    Section("reach", "combat/fight.reach", lambda view: (view.reach,), svg=True),
    Section("strip", "combat/fight.strip", lambda view: (view.fight,)),
    Section(
        "order",
        "combat/fight.order",
        lambda view: (view.fight, view.me, view.referee, view.gm and view.gm.scene.fog, view.people),
    ),
    Section("levels", "board/stairs.levels", lambda view: (view.levels,)),
    Section("standby", "combat/fight.standby", lambda view: (view.fight, view.me)),
    Section("turn", "combat/turn.bar", lambda view: (view.turn,)),
    Section("prompts", "combat/fight.prompts", lambda view: (view.prompts, view.awaited)),
    Section("requests", "requests/cards.cards", lambda view: (view.requests, view.me, _asks_from_dock(view))),
    Section("hiders", "combat/fight.hiders", lambda view: (view.gm and view.gm.hiders,), gm_only=True),
    Section("referee-setup", "combat/fight.setup", lambda view: (view.gm and view.gm.referee,), gm_only=True),
    Section("table-rules", "characters/house_rules.section", lambda view: (view.rules, view.me)),
    Section("sheets", "combat/fight.digest", lambda view: (view.sheets,)),
    Section("heading", "table/header.heading", lambda view: (view.header, view.me, view.rules)),
    Section("notice", "table/header.notice", lambda view: (view.header, view.me, _has_token(view))),
    Section("call", "table/notices.call", lambda view: (view.call,)),
    Section("occasion", "table/header.occasion", lambda view: (view.occasion,)),
    Section("history", "table/header.history", lambda view: (view.history, view.me)),
    Section("character-offers", "characters/files.offers", lambda view: (view.character_offers,)),
    Section("party", "characters/party.strip", lambda view: (view.party, view.me)),
    Section(
        "absent-heroes", "characters/party.absent", lambda view: (view.gm and view.gm.absent_heroes,), gm_only=True
    ),
    Section("cast", "characters/party.cast", lambda view: (view.gm and view.gm.cast,), gm_only=True),
    Section("character-owners", "characters/party.players", lambda view: (view.people,), gm_only=True),
    Section("owners", "board/tokens.owners", lambda view: (view.people,), gm_only=True),
    Section("scenes", "board/map_tab.scenes", lambda view: (view.scenes, view.me)),
    Section("scene-setup", "board/map_tab.setup", lambda view: (view.gm and view.gm.scene,), gm_only=True),
    Section("region-list", "board/map_tab.regions", lambda view: (view.regions, view.people), gm_only=True),
    Section("prop-list", "board/props.listed", lambda view: (view.props,), gm_only=True),
    Section("pile-list", "characters/loot.listed", lambda view: (view.piles, view.me)),
    Section("stairs-list", "board/stairs.listed", lambda view: (view.stairs,), gm_only=True),
    Section("pin-list", "board/map_tab.pins", lambda view: (view.pins,)),
    Section(
        "template-list",
        "board/map_tab.templates",
        lambda view: (tuple(t._replace(cells=frozenset()) for t in view.templates),),
    ),
    Section(
        "backdrop",
        "table/backdrop.picture",
        lambda view: (bool(view.backdrop), view.backdrop and view.backdrop.picture),
    ),
    Section(
        "company", "table/backdrop.company", lambda view: (view.backdrop, view.backdrop and view.header.scene, view.me)
    ),
    Section(
        "backdrop-setup",
        "table/backdrop.setup",
        lambda view: (
            (view.backdrop._replace(speech=()), view.frame.scene, view.speakers) if view.backdrop else (None, "", ())
        ),
        gm_only=True,
    ),
    Section("counters", "table/counters.strip", lambda view: (view.counters, view.me)),
    Section("counter-setup", "table/counters.setup", lambda view: (view.counters,), gm_only=True),
    Section("card-holders", "table/counters.holders", lambda view: (view.people,), gm_only=True),
    Section(
        "scene-speakers",
        "table/backdrop.scene_speakers",
        lambda view: (view.speakers if view.backdrop else (), view.me),
    ),
    Section("chat-speakers", "table/backdrop.chat_speakers", lambda view: (view.speakers, view.me)),
    Section("hearers", "table/chat.hearers", lambda view: (view.people, view.me)),
    Section("handouts", "table/chat.handouts", lambda view: (view.handouts, view.people if view.gm else (), view.me)),
    Section("people", "table/table_tab.people", lambda view: (view.people, view.me)),
    Section("show-setup", "table/spectators.setup", lambda view: (view.gm and view.gm.show, view.people), gm_only=True),
    Section("table-setup", "table/table_tab.setup", lambda view: (view.gm and view.gm.table,), gm_only=True),
)


class Reader(NamedTuple):
    language: str
    place: str
    """The seat's public id."""
    is_program: bool = False
    """It is sent the view as JSON."""
    on_expedition: bool = False
    """Reading the expedition's page, not the board."""


@lru_cache(4096)
def _fragment(language: str, name: str, *arguments: Hashable) -> str:
    return str(macro(language, name)(*arguments))


def _item(reader: Reader, layer: Layer[V], item: Keyed) -> str:
    shown = layer.shown(item) if layer.shown else item
    if layer.has_picture is None:
        return _fragment(reader.language, layer.macro, shown)
    return _fragment(reader.language, layer.macro, shown, reader.place if layer.has_picture(item) else "")


def _items(reader: Reader, layer: Layer[V], items: Sequence[Keyed]) -> str:
    return "".join(_item(reader, layer, item) for item in items)


def _section(reader: Reader, section: Section[V], arguments: tuple[Hashable, ...]) -> str:
    return str(macro(reader.language, section.macro)(reader.place, *arguments))


def partial(target: str, swap: str, html: str = "", *, svg: bool = False) -> str:
    # Without the wrapper, which htmx strips, the elements would land in the HTML namespace.
    content, how = (f"<svg>{html}</svg>", f"{swap} strip:true") if svg else (html, swap)
    return f'<hx-partial hx-target="#{target}" hx-swap="{how}">{content}</hx-partial>'


class _RecordingView:
    """Stands in for a view, and notes which of its fields are read."""

    def __init__(self, view: Any) -> None:
        self._view = view
        self._fields_read: list[str] = []

    def __getattr__(self, name: str) -> object:
        # A property may read any field.
        self._fields_read += self._view._fields
        return getattr(self._view, name)


@cache
def _recording_class(kind: Any) -> type[_RecordingView]:
    def field(place: int, name: str) -> property:
        def read(recording: _RecordingView) -> object:
            recording._fields_read.append(name)
            return recording._view[place]

        return property(read)

    return type(kind.__name__, (_RecordingView,), {name: field(place, name) for place, name in enumerate(kind._fields)})


class Inputs:
    """What each section and layer of one screen was last drawn from, and which fields of the view that took."""

    def __init__(self, takers: Sequence[Callable[[Any], Any]], view: Any) -> None:
        self._takers, self._view = takers, view
        self._readers = dict.fromkeys(view._fields, 0)
        """For each field, a bit at the place of each taker that has read it."""
        self._taken = [self._take(place) for place in range(len(takers))]

    def __copy__(self) -> "Inputs":
        twin = object.__new__(Inputs)
        twin._takers, twin._view, twin._readers, twin._taken = self._takers, self._view, self._readers, self._taken
        return twin

    def _take(self, place: int) -> Any:
        recording = _recording_class(self._view.__class__)(self._view)
        taken = self._takers[place](recording)
        for name in recording._fields_read:
            self._readers[name] |= 1 << place
        return taken

    def advance(self, view: Any) -> list[tuple[int, Any, Any]]:
        """The place of each that differs in the next view, with what it took before and takes now."""
        touched = 0
        for name, old, new in compress(zip(view._fields, self._view, view, strict=True), map(is_not, view, self._view)):
            if self._readers[name] and old != new:
                touched |= self._readers[name]
        # A new list, so that a copy can move on without its original.
        self._view, self._taken, differing = view, list(self._taken), []
        while touched:
            place = (touched & -touched).bit_length() - 1
            touched ^= 1 << place
            old, new = self._taken[place], self._take(place)
            if old is not new and old != new:
                differing.append((place, old, new))
            self._taken[place] = new
        return differing


@dataclass(frozen=True)
class Page(Generic[V]):
    layers: tuple[Layer[V], ...]
    sections: tuple[Section[V], ...]

    def _sections_of(self, view: V) -> list[Section[V]]:
        return [section for section in self.sections if view.me.role is Role.GM or not section.gm_only]

    def contents(self, reader: Reader, view: V) -> dict[str, Markup]:
        """The inside of every layer and section, by its element's id."""
        layers = {layer.id: _items(reader, layer, layer.items(view)) for layer in self.layers}
        sections = {part.id: _section(reader, part, part.arguments(view)) for part in self._sections_of(view)}
        return {name: Markup(html) for name, html in (layers | sections).items()}

    def whole(self, reader: Reader, view: V) -> str:
        svg = {part.id for parts in (self.layers, self.sections) for part in parts if part.svg}
        contents = self.contents(reader, view)
        return "".join(partial(name, "innerMorph", html, svg=name in svg) for name, html in contents.items())

    @cached_property
    def _takers(self) -> list[Callable[[V], object]]:
        return [*(part.taken_from for part in self.sections), *(layer.items for layer in self.layers)]

    def inputs(self, view: V) -> Inputs:
        return Inputs(self._takers, view)

    def changes(self, reader: Reader, before: V, after: V, inputs: Inputs | None = None) -> str:
        """Empty if this reader has nothing to be told. The `inputs` of `before` make it quick, and are moved on."""
        parts = []
        for place, old, new in (inputs or self.inputs(before)).advance(after):
            if place >= len(self.sections):
                layer = self.layers[place - len(self.sections)]
                is_common = layer.svg and not layer.has_picture
                parts += (
                    _common_changes(reader.language, layer, _IdentityKey(old), _IdentityKey(new))
                    if is_common
                    else _layer_changes(reader, layer, old, new)
                )
            elif new is not None:
                section = self.sections[place]
                parts.append(partial(section.id, "innerMorph", _section(reader, section, new), svg=section.svg))
        return "".join(parts)


BOARD = Page(LAYERS, SECTIONS)


def contents(reader: Reader, view: View) -> dict[str, Markup]:
    return BOARD.contents(reader, view) | {"ground": Markup(whole_ground(view.ground))}


def whole(reader: Reader, view: View) -> str:
    return BOARD.whole(reader, view) + partial("ground", "ground", whole_ground(view.ground))


def changes(reader: Reader, before: View, after: View, cue: Cue | None, inputs: Inputs | None = None) -> str:
    message = BOARD.changes(reader, before, after, inputs)
    if ground := ground_change(before.ground, after.ground):
        message += partial("ground", "ground", ground)
    if cue:
        name = "board/token.glide" if isinstance(cue, Glide) else "board/layers.beacon"
        html = macro(reader.language, name)(cue, reader.place)
        message += partial("cues", "beforeend", html, svg=True)
    return message


def played(reader: Reader, effects: Effects | None) -> str:
    """It follows the change's own fragments, and is no part of any whole view, so it plays once."""
    if effects is None:
        return ""
    return partial("effects", "beforeend", _fragment(reader.language, "table/effects.played", effects))


class _IdentityKey:
    """Equal only for the very same items, which is quicker to tell than whether they are alike."""

    def __init__(self, items: Sequence[Keyed]) -> None:
        self.items = items

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _IdentityKey) and other.items is self.items

    def __hash__(self) -> int:
        return id(self.items)


@lru_cache(16)
def _common_changes(language: str, layer: Layer[V], old: _IdentityKey, new: _IdentityKey) -> list[str]:
    """Changes that are the same for several readers, as allies mostly share the ground that they know."""
    return _layer_changes(Reader(language, ""), layer, old.items, new.items)


def _layer_changes(reader: Reader, layer: Layer[V], old: Sequence[Keyed], new: Sequence[Keyed]) -> list[str]:
    was, now = _differing(old, new)
    if len(was) == len(now) <= 2 and was[1:] == now[1:] and was and was[0].id == now[0].id:
        return _alteration(reader, layer, was[0], now[0])
    had, has = {item.id: item for item in was}, {item.id: item for item in now}
    gone = [key for key in had if key not in has]
    altered = [item for item in now if (earlier := had.get(item.id, item)) is not item and earlier != item]
    # Order matters only in a list that is read.
    reordered = not layer.svg and [key for key in had if key in has] != [key for key in has if key in had]
    if reordered or len(gone) + len(altered) > _MOST_SINGLE_SWAPS:
        return [partial(layer.id, "innerMorph", _items(reader, layer, new), svg=layer.svg)]
    parts = [partial(layer.prefix + key, "delete") for key in gone]
    for item in altered:
        parts += _alteration(reader, layer, had[item.id], item)
    added: list[Keyed] = []
    for item in now:
        if item.id not in had:
            added.append(item)
        elif added and not layer.svg:
            parts.append(partial(layer.prefix + item.id, "beforebegin", _items(reader, layer, added)))
            added = []
    if added:
        parts.append(partial(layer.id, "beforeend", _items(reader, layer, added), svg=layer.svg))
    return parts


def _alteration(reader: Reader, layer: Layer[V], old: Keyed, new: Keyed) -> list[str]:
    if layer.shown(old) == layer.shown(new) if layer.shown else old == new:
        return []
    drawn, html = _item(reader, layer, old), _item(reader, layer, new)
    if layer.svg and (attributes := _changed_attributes(drawn, html)):
        return [partial(layer.prefix + new.id, "attributes", f"<i{attributes}></i>")]
    return [partial(layer.prefix + new.id, "outerMorph", html, svg=layer.svg)] if layer.svg or html != drawn else []


@lru_cache(64)
def _changed_attributes(old: str, new: str) -> str:
    """Empty unless the two differ only in the values of their outermost attributes, as a token that moved does."""
    (old_tag, _, old_inside), (new_tag, _, new_inside) = old.partition(">"), new.partition(">")
    # A quotation mark in a value is escaped, so names and values take turns.
    was, now = old_tag.split('"'), new_tag.split('"')
    if old_inside != new_inside or was[::2] != now[::2]:
        return ""
    changed = (at for at in range(1, len(now), 2) if was[at] != now[at])
    return "".join(f' {now[at - 1].rpartition(" ")[2]}"{now[at]}"' for at in changed)


def _differing(old: Sequence[Keyed], new: Sequence[Keyed]) -> tuple[Sequence[Keyed], Sequence[Keyed]]:
    """Both without what they start and end with in common, but for the first item of that ending."""
    shorter = min(len(old), len(new))
    head = next((at for at in compress(count(), map(is_not, old, new)) if old[at] != new[at]), shorter)
    backwards = compress(count(), map(is_not, reversed(old), reversed(new)))
    tail = next((at for at in backwards if old[~at] != new[~at]), shorter)
    spare = max(0, min(tail, shorter - head) - 1)
    return old[head : len(old) - spare], new[head : len(new) - spare]
