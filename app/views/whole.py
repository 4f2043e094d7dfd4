"""A seat's whole view, and the passing cues that go with a change."""

from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import Change, State
from app.game.board.entities import Terrain, Token
from app.game.board.overlays import is_ally
from app.game.occasions import occasion_of
from app.grid.cells import Cell, Cells, Point
from app.views.board import pieces
from app.views.board.ground import Ground, ground_of
from app.views.board.props import PropView, prop_views
from app.views.board.stairs import LevelsView, StairsView, levels_view, stairs_views
from app.views.characters import loot, party, sheets, table_rules
from app.views.characters.party import HeroView
from app.views.characters.transfers import OfferView, offer_views
from app.views.combat import fight, questions
from app.views.combat.fight import FightView, LastSeen, TurnView
from app.views.combat.questions import PromptView
from app.views.parts import Parts
from app.views.requests.cards import RequestView, requests_of
from app.views.table import panels
from app.views.table.backdrops import BackdropView, Speaker, backdrop_view, speakers_among
from app.views.table.counters import CounterView, counters_of
from app.views.table.notices import Call, first_call
from app.views.table.undo import UndoView, undo_view
from app.vision.knowledge import Knowledge, is_watching, knowledge_of, scene_of

_face = attrgetter("face")


class GmView(NamedTuple):
    table: panels.TableSetup
    scene: panels.SceneSetup
    rock: Cells
    cast: tuple[party.CastEntry, ...]
    absent_heroes: tuple[pieces.TokenFace, ...]
    referee: table_rules.RefereeSetup
    show: panels.SpectatorSetup
    hiders: tuple[fight.HiderView, ...]


class View(NamedTuple):
    me: panels.Person
    header: panels.Header
    history: UndoView
    frame: panels.Frame
    ground: Ground
    doors: tuple[pieces.DoorView, ...]
    tokens: tuple[pieces.TokenView, ...]
    templates: tuple[pieces.TemplateView, ...]
    darkness: tuple[pieces.DarknessView, ...]
    drawings: tuple[pieces.DrawingView, ...]
    pins: tuple[pieces.PinView, ...]
    stairs: tuple[StairsView, ...]
    levels: LevelsView | None
    piles: tuple[loot.PileView, ...]
    regions: tuple[pieces.RegionView, ...]
    lights: tuple[pieces.LightView, ...]
    props: tuple[PropView, ...]
    people: tuple[panels.Person, ...]
    scenes: tuple[panels.SceneEntry, ...]
    log: tuple[panels.LineView, ...]
    handouts: tuple[panels.HandoutView, ...]
    referee: bool
    rules: table_rules.RulesView
    fight: FightView | None
    turn: TurnView | None
    occasion: str
    call: Call | None
    reach: Cells
    last_seen: tuple[LastSeen, ...]
    prompts: tuple[PromptView, ...]
    awaited: tuple[str | None, ...]
    requests: tuple[RequestView, ...]
    sheets: str
    party: tuple[HeroView, ...]
    character_offers: tuple[OfferView, ...]
    backdrop: BackdropView | None
    speakers: tuple[Speaker, ...]
    counters: tuple[CounterView, ...]
    gm: GmView | None

    @property
    def pictures(self) -> set[str]:
        """The token art, portraits, and pictures of scenes, props and handouts that this reader may fetch."""
        faces = [one.face for group in (self.tokens, self.party, self.gm.cast if self.gm else ()) for one in group]
        names = [*(face.art for face in faces), *(handout.picture for handout in self.handouts)]
        names += (prop.shape.picture for prop in self.props)
        return {name for name in names if name} | (self.backdrop.pictures if self.backdrop else set())


class Glide(NamedTuple):
    token: pieces.TokenView
    """As last seen."""
    runs: tuple[tuple[Cell, ...], ...]
    """The stretches of its way that were seen."""


class Beacon(NamedTuple):
    point: Point
    who: str
    from_gm: bool
    focus: bool


Cue = Glide | Beacon


def view_of(state: State, seat: Seat) -> View:
    """A part that is asked for through `from_state` or `from_knowledge` costs nothing until what it read changes."""
    known = knowledge_of(state, seat)
    parts = Parts(state, known)
    from_state, from_knowledge, scene = parts.from_state, parts.from_knowledge, known.scene
    ground = ground_of(known.known_map, scene.art)
    turn, gm = from_knowledge(fight.turn_view), None
    heroes = from_knowledge(party.party_of)
    if known.is_gm:
        gm = GmView(
            table=from_state(panels.table_setup),
            scene=from_state(panels.scene_setup, scene),
            rock=state.get(Terrain, scene.id).rock,
            cast=from_state(party.cast_of, seat),
            absent_heroes=party.absent_heroes(heroes, known),
            referee=from_state(table_rules.referee_setup),
            show=from_state(panels.spectator_setup),
            hiders=from_knowledge(fight.hider_views),
        )
    tokens, backdrop = pieces.token_views(state, known), from_knowledge(backdrop_view)
    faces = tuple(map(_face, chain(tokens, heroes, gm.cast if gm else ())))
    return View(
        me=from_knowledge(_person),
        header=from_knowledge(panels.header_of),
        history=undo_view(state, seat),
        frame=from_knowledge(_frame),
        ground=ground,
        doors=from_knowledge(pieces.door_views, ground.doors),
        tokens=tokens,
        templates=from_knowledge(pieces.template_views),
        darkness=from_knowledge(pieces.darkness_views),
        drawings=from_knowledge(pieces.drawing_views),
        pins=from_knowledge(pieces.pin_views),
        stairs=from_knowledge(stairs_views),
        levels=from_knowledge(levels_view),
        piles=from_knowledge(loot.pile_views),
        regions=from_knowledge(pieces.region_views),
        lights=from_knowledge(pieces.light_views),
        props=from_knowledge(prop_views),
        people=from_state(panels.people_of),
        scenes=from_knowledge(panels.scene_entries),
        log=from_state(panels.log_of, seat),
        handouts=from_state(panels.handouts_of, seat),
        referee=state.settings.referee,
        rules=from_state(table_rules.rules_view),
        fight=from_knowledge(fight.fight_view),
        turn=turn,
        occasion=from_state(occasion_of, turn.face.id) if turn else "",
        call=from_state(first_call, seat),
        reach=from_knowledge(fight.reach_of),
        last_seen=from_knowledge(fight.last_seen),
        prompts=from_state(questions.prompts_of, seat),
        awaited=from_state(questions.awaited_by, seat),
        requests=from_state(requests_of, seat),
        sheets=from_knowledge(sheets.sheets_digest),
        party=heroes,
        character_offers=from_state(offer_views, seat),
        backdrop=backdrop,
        speakers=from_knowledge(_speakers, faces, backdrop),
        counters=from_state(counters_of, seat),
        gm=gm,
    )


def _person(_: State, known: Knowledge) -> panels.Person:
    return panels.Person(known.seat.id, known.seat.name, known.seat.role, known.seat.side)


def _frame(_: State, known: Knowledge) -> panels.Frame:
    return panels.frame_of(known.scene)


def _speakers(
    _: State, known: Knowledge, faces: tuple[pieces.TokenFace, ...], backdrop: BackdropView | None
) -> tuple[Speaker, ...]:
    return speakers_among(faces, backdrop, known.is_gm)


def cue_of(state: State, change: Change, seat: Seat) -> Cue | None:
    """`state` is the one after the change."""
    is_gm = seat.role is Role.GM
    if ping := change.ping:
        sender = state.get(Seat, change.seat)
        for_me = is_gm or sender.role is Role.GM or is_ally(state, seat, sender.id)
        if for_me and is_watching(state, seat, ping.scene):
            from_gm = sender.role is Role.GM
            return Beacon(ping.point, sender.name, from_gm, from_gm and ping.focus)
    if walk := change.walk:
        token = state.get(Token, walk.token)
        watching = (is_gm or seat.sees_all) and scene_of(state, seat).id == token.scene
        places = range(len(walk.cells)) if watching else walk.witnesses.get(seat.id, ())
        groups = groupby(enumerate(places), lambda entry: entry[1] - entry[0])
        runs = tuple(tuple(walk.cells[place] for _, place in group) for _, group in groups)
        # A token seen on two cells at most needs no cue, unless it only flashed by: its own fragment moves it.
        if len(places) > 2 or any(0 < place < len(walk.cells) - 1 for place in places):
            view = pieces.token_view(token, is_gm or token.owner == seat.id)
            return Glide(view._replace(cell=runs[-1][-1]), runs)
    return None
