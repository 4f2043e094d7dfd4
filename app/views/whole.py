"""A seat's whole view, and the passing cues that go with a change."""

from itertools import groupby
from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import Change, State
from app.game.board.entities import Terrain, Token
from app.game.board.overlays import is_ally
from app.game.occasions import occasion_of
from app.grid.cells import Cell, Cells, Point
from app.views.board import pieces
from app.views.board.ground import Ground, ground_of
from app.views.characters import loot, party, sheets, table_rules
from app.views.characters.party import HeroView
from app.views.characters.transfers import OfferView, offer_views
from app.views.combat import fight, questions
from app.views.combat.fight import FightView, LastSeen, TurnView
from app.views.combat.questions import PromptView
from app.views.requests.cards import RequestView, requests_of
from app.views.table import panels
from app.views.table.backdrops import BackdropView, Speaker, backdrop_view, speakers_among
from app.views.table.counters import CounterView, counters_of
from app.views.table.undo import UndoView, undo_view
from app.vision.knowledge import is_watching, knowledge_of, scene_of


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
    piles: tuple[loot.PileView, ...]
    regions: tuple[pieces.RegionView, ...]
    lights: tuple[pieces.LightView, ...]
    people: tuple[panels.Person, ...]
    scenes: tuple[panels.SceneEntry, ...]
    log: tuple[panels.LineView, ...]
    handouts: tuple[panels.HandoutView, ...]
    referee: bool
    rules: table_rules.RulesView
    fight: FightView | None
    turn: TurnView | None
    occasion: str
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
        """The token art, portraits, and pictures of scenes and handouts that this reader may fetch."""
        faces = [one.face for group in (self.tokens, self.party, self.gm.cast if self.gm else ()) for one in group]
        return {
            name for name in [*(face.art for face in faces), *(handout.picture for handout in self.handouts)] if name
        } | (self.backdrop.pictures if self.backdrop else set())


class Glide(NamedTuple):
    token: pieces.TokenView
    """As last seen."""
    runs: tuple[tuple[Cell, ...], ...]
    """The stretches of its way that were seen."""


class Beacon(NamedTuple):
    point: Point
    who: str
    from_gm: bool


Cue = Glide | Beacon


def view_of(state: State, seat: Seat) -> View:
    known = knowledge_of(state, seat)
    scene = known.scene
    ground = ground_of(known.known_map, scene.art, state.memo)
    turn, gm = fight.turn_view(state, known), None
    heroes = party.party_of(state, known)
    if known.is_gm:
        rock = state.get(Terrain, scene.id).rock
        gm = GmView(
            panels.table_setup(state),
            panels.scene_setup(state, scene),
            rock,
            party.cast_of(state, seat),
            party.absent_heroes(heroes, known),
            table_rules.referee_setup(state),
            panels.spectator_setup(state),
            fight.hider_views(state, known),
        )
    tokens, backdrop = pieces.token_views(state, known), backdrop_view(state, known)
    faces = (one.face for group in (tokens, heroes, gm.cast if gm else ()) for one in group)
    return View(
        me=panels.Person(seat.id, seat.name, seat.role, seat.side),
        header=panels.header_of(state, known),
        history=undo_view(state, seat),
        frame=panels.frame_of(scene),
        ground=ground,
        doors=pieces.door_views(state, known, ground.doors),
        tokens=tokens,
        templates=pieces.template_views(state, known),
        darkness=pieces.darkness_views(state, known),
        drawings=pieces.drawing_views(state, known),
        pins=pieces.pin_views(state, known),
        piles=loot.pile_views(state, known),
        regions=pieces.region_views(state, known),
        lights=pieces.light_views(state, known),
        people=panels.people_of(state),
        scenes=panels.scene_entries(state, known),
        log=panels.log_of(state, seat),
        handouts=panels.handouts_of(state, seat),
        referee=state.settings.referee,
        rules=table_rules.rules_view(state),
        fight=fight.fight_view(state, known),
        turn=turn,
        occasion=occasion_of(state, turn.face.id) if turn else "",
        reach=fight.reach_of(state, known),
        last_seen=fight.last_seen(state, known),
        prompts=questions.prompts_of(state, seat),
        awaited=questions.awaited_by(state, seat),
        requests=requests_of(state, seat),
        sheets=sheets.sheets_digest(state, known),
        party=heroes,
        character_offers=offer_views(state, seat),
        backdrop=backdrop,
        speakers=speakers_among(faces, backdrop, known.is_gm),
        counters=counters_of(state, seat),
        gm=gm,
    )


def cue_of(state: State, change: Change, seat: Seat) -> Cue | None:
    """`state` is the one after the change."""
    is_gm = seat.role is Role.GM
    if ping := change.ping:
        sender = state.get(Seat, change.seat)
        for_me = is_gm or sender.role is Role.GM or is_ally(state, seat, sender.id)
        if for_me and is_watching(state, seat, ping.scene):
            return Beacon(ping.point, sender.name, sender.role is Role.GM)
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
