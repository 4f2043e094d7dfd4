"""Two tables that differ only in what a seat may not know give that seat the same bytes.

Both twins are a field whose east is a vault, walled off or merely hidden. They get the same open moves,
and each gets secret actions of its own in between.
"""

from dataclasses import replace
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from app.engine.seats import Seat
from app.game.board.blueprint import Blueprint, WallPlan
from app.game.board.entities import Art, Status
from app.game.board.pictures.props import AddProp
from app.game.board.tokens import SetTokenArt
from app.game.commands import parse_command
from app.game.table.handouts import SetHandoutPicture
from app.grid.cells import Cell, Point
from app.grid.walls import Segment, WallKind
from app.live.audience import audience_for
from app.render.environment import explain, macro, page
from app.render.screen import Reader, contents
from app.rules.words import Refusal
from app.views.board import previews, selection
from tests.caching import check_caches, check_screen
from tests.live.notices.twins import bot_replies, queued
from tests.playing import Game, numbered_ids

BORDER, COLUMNS, ROWS = 10, 20, 9
KINDS = [kind.value for kind in WallKind]


def any_cell(chance, first=0, last=COLUMNS - 1):
    return Cell(chance.randint(first, last), chance.randrange(ROWS)).name


def any_spot(chance, first=0, last=COLUMNS):
    return [round(chance.uniform(first, last), 2), round(chance.uniform(0, ROWS - 0.01), 2)]


class Twin(Game):
    def __init__(self, seed, secret_seed):
        chance = Random(seed)
        self.secret = Random(secret_seed)
        self.secret_ids = numbered_ids(f"secret{secret_seed}x")
        self.walled, fog = chance.random() < 0.5, chance.choice(["sight", "sight", "manual"])
        art = Art("art", COLUMNS, ROWS, 64, "original", 64, (0, 0)) if chance.random() < 0.5 else None
        super().__init__(Blueprint(COLUMNS, ROWS, art=art, walls=self._border()))
        self.gm.do("edit_scene", fog=fog, lighting=chance.choice(["bright", "bright", "dim", "dark", "pitch"]))
        self.gm.do("edit_table", take_backs=True)
        self.gm.do("set_rule", rule="climbs_always_rolled", value=False)
        self.home = self.gm.view.frame.scene
        self.vault = None
        if fog == "manual" or not self.walled:
            self.vault = self.region(Cell(BORDER, 0).name, Cell(COLUMNS - 1, ROWS - 1).name)
        for _ in range(4):
            self.wall(any_spot(chance, 0, BORDER - 1), any_spot(chance, 0, BORDER - 1), kind=chance.choice(KINDS))
        if chance.random() < 0.5:
            balcony = [any_cell(chance, 0, BORDER - 1) for _ in "ab"]
            self.gm.do("paint_height", shape="rectangle", cells=balcony, height=chance.choice([-2, 1, 3]))
        if seed % 2:
            lay_prop(self, [BORDER, ROWS / 2], size=5)
        if chance.random() < 0.5:
            self.gm.do("add_light", at=any_spot(chance, 0, BORDER - 1), radius=2, dim=5, colour="#f80")
        self.anna = self.player("Anna", any_cell(chance, 0, BORDER - 2), size=1)
        self.boris = self.player("Boris", any_cell(chance, 0, BORDER - 1))
        self.stranger = self.token("Stranger", any_cell(chance, 0, BORDER - 1))
        self.gm.do("edit_tokens", tokens=[self.stranger], name_known=False, light=2)
        self.rival = self.player("Rival", side=chance.choice(["party", "team2"]))
        self.watchers = (self.anna, self.spectator)
        self.audiences = [
            audience_for(Reader(language, "place"), self.state, person.seat)
            for person, language in zip(self.watchers, ("en", "ru"), strict=True)
        ]
        self.heard, self.last_told = [], self.state.number

    def _border(self):
        """One wall, or the same with a secret door somewhere in it."""

        def piece(top, bottom, kind=WallKind.WALL):
            return WallPlan(Segment(*Point.from_cells(BORDER, top), *Point.from_cells(BORDER, bottom)), kind)

        if not self.walled:
            return []
        top = self.secret.randint(1, ROWS - 2)
        return [
            piece(0, top),
            piece(top, top + 1, self.secret.choice([WallKind.WALL, WallKind.SECRET])),
            piece(top + 1, ROWS),
        ]

    def tell_audiences(self, since):
        """Each message and notice, where one is sent at all."""
        state = self.state_last_sent
        for change in self.history[since:]:
            self.heard += queued(state, change, self.anna.id)
            state = state.after(change)
            self.heard += filter(None, (audience.advance(state, change) for audience in self.audiences))

    def recording(self, action):
        since, self.state_last_sent = len(self.history), self.state
        try:
            outcome = action()
        except Refusal as refusal:
            outcome = explain("en", refusal)
        self.tell_audiences(since)
        return outcome

    def do_something_secret(self):
        open_dependencies, self.dependencies = (
            self.dependencies,
            replace(self.dependencies, new_id=self.secret_ids),
        )
        self.recording(lambda: self.secret.choice(SECRET_ACTIONS)(self, self.secret))
        self.dependencies = open_dependencies


def in_vault(chance):
    return any_cell(chance, BORDER + 1)


def vault_spot(chance):
    return any_spot(chance, BORDER + 1, COLUMNS - 0.01)


def hidden_token(twin, chance):
    token = twin.token("Lurker", any_cell(chance), hidden=True, side=chance.choice(["hostile", "party"]))
    twin.gm.do("edit_tokens", tokens=[token], light=3, night_vision=9)
    twin.gm.do("place_template", shape="cone", token=token, at=any_spot(chance))
    twin.gm.do("move_token", token=token, to=any_cell(chance))
    if chance.random() < 0.7:
        twin.gm.do("remove_tokens", tokens=[token])


def vault_token(twin, chance):
    token = twin.token("Guard", any_cell(chance, BORDER))
    twin.gm.run(SetTokenArt(tokens=[token], picture="portrait"))
    twin.gm.do("set_figure", tokens=[token], figure=chance.choice(["orc", "dragon"]))
    twin.gm.do("set_status", tokens=[token], status=chance.choice(list(Status)))
    twin.gm.do("edit_tokens", tokens=[token], light=chance.choice([0, 5]))
    twin.gm.do("move_token", token=token, to=in_vault(chance), place=not twin.walled)
    twin.gm.do("keep_tokens", tokens=[token])


def vault_walls(twin, chance):
    row = chance.randint(1, ROWS - 1)
    twin.wall([BORDER, row], [BORDER + 3, row], kind=chance.choice(KINDS))
    door = twin.wall(vault_spot(chance), vault_spot(chance), kind="door")
    twin.gm.do("set_door", door=door, open=chance.random() < 0.5)


def vault_heights(twin, chance):
    cells = [any_cell(chance, BORDER), in_vault(chance)]
    twin.gm.do("paint_height", shape="rectangle", cells=cells, height=chance.choice([-3, 0, 1, 4]))


def lay_prop(twin, at, **fields):
    return twin.gm.run(AddProp(at=at, picture="rug", silhouette="f" * 256, **fields))["prop"]


def secret_prop(twin, chance):
    """Hidden anywhere, or in the vault, where it may lie right against the border."""
    is_hidden = chance.random() < 0.5
    prop = lay_prop(twin, any_spot(chance) if is_hidden else [BORDER + 1, 4], hidden=is_hidden)
    twin.gm.do("edit_prop", prop=prop, point=any_spot(chance, BORDER + 3), size=3, angle=chance.randrange(360))
    twin.gm.do(chance.choice(["duplicate_prop", "remove_prop"]), prop=prop)


def secret_flyer(twin, chance):
    is_hidden = chance.random() < 0.5
    token = twin.token("Bat", any_cell(chance) if is_hidden else in_vault(chance), hidden=is_hidden, fighter="Thug")
    twin.gm.do("set_feature", character=token, name="Flight")
    twin.gm.do("fly", token=token, height=chance.randint(5, 9))
    if chance.random() < 0.5:
        twin.gm.do("set_status", tokens=[token], status="prone")


def other_scene(twin, chance):
    twin.gm.do("add_scene", name="Elsewhere")
    twin.token("Ally in waiting", "A0", side="party")
    twin.gm.do("ping", at=[1, 1])
    twin.gm.do("open_scene", scene=twin.home)


def secret_stairs(twin, chance):
    is_hidden = chance.random() < 0.5
    stairs = twin.gm.do("add_stairs", cell=any_cell(chance) if is_hidden else in_vault(chance), hidden=is_hidden)
    guard = twin.token("Guard", in_vault(chance))
    cellar = twin.gm.do("add_scene", name="Cellar")["scene"]
    twin.gm.do("open_scene", scene=twin.home)
    twin.gm.do("link_stairs", **stairs, scene=cellar, cell=any_cell(chance))
    twin.gm.do("send_by_stairs", **stairs, tokens=[guard])
    twin.gm.do("open_scene", scene=twin.home)


def unseen_shot(twin, chance):
    archer, victim = (twin.token(name, any_cell(chance), hidden=True, fighter="Thug") for name in ("Archer", "Victim"))
    twin.gm.do("set_item", character=archer, name="Bow")
    twin.gm.do("set_item", character=archer, name="Arrow")
    twin.gm.do("set_hands", character=archer, item="Bow")
    twin.gm.do("attack", token=archer, target=victim)


def private_handout(twin, chance):
    handout = twin.gm.do("add_handout", title="Letter", text="Trust nobody")["handout"]
    twin.gm.run(SetHandoutPicture(handout=handout, picture="seal"))
    twin.gm.do("show_handout", handout=handout, seats=[twin.boris.id])


def private_reveal(twin, chance):
    region = twin.vault or twin.region(in_vault(chance), in_vault(chance))
    twin.gm.do(chance.choice(["reveal_region", "hide_region"]), region=region, seats=[twin.rival.id])


def rival_plans(twin, chance):
    if twin.rival.seat.side != "party":
        twin.rival.do("ping", at=any_spot(chance))
    twin.rival.do("draw", points=[any_spot(chance), any_spot(chance)], private=twin.rival.seat.side == "party")


def lock_a_door(twin, chance):
    for door in twin.gm.view.doors:
        if not door.open:
            twin.gm.do("edit_wall", wall=door.id, locked=True)
            twin.gm.do("undo")


SECRET_ACTIONS = [
    hidden_token,
    vault_token,
    vault_walls,
    vault_heights,
    secret_prop,
    secret_flyer,
    unseen_shot,
    other_scene,
    secret_stairs,
    private_handout,
    private_reveal,
    rival_plans,
    lock_a_door,
    lambda twin, chance: twin.gm.do("place_item", cell=any_cell(chance), name="$5", hidden=True),
    lambda twin, chance: twin.gm.do("place_item", cell=in_vault(chance), name="Spear"),
    lambda twin, chance: twin.gm.do("add_character", name=chance.choice(["Lich", "Orc"]), fighter="Thug"),
    lambda twin, chance: twin.gm.do("keep_tokens", tokens=[twin.stranger]),
    lambda twin, chance: twin.gm.do(
        "edit_tokens", tokens=[twin.stranger], name=chance.choice(["Aaron", "Lich", "Крыса"])
    ),
    lambda twin, chance: twin.gm.do(
        "paint_ground", ground=chance.choice(["rock", "difficult"]), cells=[in_vault(chance)]
    ),
    lambda twin, chance: twin.region(any_cell(chance, BORDER), in_vault(chance), on_sight=chance.random() < 0.5),
    lambda twin, chance: twin.gm.do("add_light", at=vault_spot(chance), radius=9),
    lambda twin, chance: twin.gm.do("add_light", at=vault_spot(chance), dim=12, colour=chance.choice(["#f80", "#08f"])),
    lambda twin, chance: twin.gm.do("add_pin", at=any_spot(chance), title="Trap", text="Spikes"),
    lambda twin, chance: twin.gm.do("add_pin", at=vault_spot(chance), title="Sign", public=True),
    lambda twin, chance: twin.gm.do("draw", points=[vault_spot(chance)], text="Treasure"),
    lambda twin, chance: twin.gm.do("draw", points=[any_spot(chance), any_spot(chance)], private=True),
    lambda twin, chance: twin.gm.do("place_template", shape="large", at=vault_spot(chance)),
    lambda twin, chance: twin.gm.do("say", text="It is a trap", to=twin.boris.id),
    lambda twin, chance: twin.boris.do("say", text="I pocket it", to="gm"),
    lambda twin, chance: twin.boris.do("set_orders", character=twin.boris.token, soak=chance.choice(["spend", "save"])),
    lambda twin, chance: twin.boris.do("roll", roll="s8", secret=True),
    lambda twin, chance: twin.gm.do("ask_roll", characters=[twin.boris.token], secrecy="private"),
    lambda twin, chance: twin.gm.do("enter_dice", totals=[chance.randint(1, 4)]),
    lambda twin, chance: twin.gm.do("set_trait", character=twin.stranger, name="Vigor", sides=chance.choice([4, 12])),
    lambda twin, chance: twin.gm.do("edit_sheet", character=twin.stranger, wild_card=chance.random() < 0.5),
    lambda twin, chance: twin.gm.do("set_feature", character=twin.stranger, name=chance.choice(["Undead", "Demon"])),
]
OPEN_ACTIONS = [
    lambda twin, chance: twin.anna.move(any_cell(chance)),
    lambda twin, chance: twin.anna.move(any_cell(chance, 0, BORDER - 1), via=[any_cell(chance, 0, BORDER - 1)]),
    lambda twin, chance: twin.boris.move(any_cell(chance, 0, BORDER - 1)),
    lambda twin, chance: twin.anna.do("take_back"),
    lambda twin, chance: twin.anna.do("place_template", shape="large", at=any_spot(chance), token=twin.anna.token),
    lambda twin, chance: twin.anna.do("set_door", door=f"id{chance.randint(3, 12):05}", open=True),
    lambda twin, chance: twin.anna.do("move_token", token=f"secret1x{chance.randint(0, 3):05}", to="A0"),
    lambda twin, chance: twin.anna.do("say", text="Hello"),
    lambda twin, chance: lay_prop(twin, any_spot(chance, 0, BORDER + 1), size=4),
    lambda twin, chance: twin.gm.do("fly", token=twin.anna.token, height=chance.randint(0, 4)),
]


def everything_shown(twin, chance):
    """Whatever else the two watchers can ask for."""
    start, end = (Cell(chance.randrange(COLUMNS), chance.randrange(ROWS)) for _ in "ab")
    gestures = [
        {"type": "move_token", "token": twin.anna.token, "to": end.name},
        {"type": "place_template", "shape": "cone", "token": twin.anna.token, "at": any_spot(chance)},
        {"type": "place_template", "shape": "burst", "radius": 9, "at": any_spot(chance)},
    ]
    yield bot_replies(twin, twin.anna, twin.last_told, f"move {end.name}", "hit Lurker", "go to Guard")
    twin.last_told = twin.state.number
    for person, audience in zip(twin.watchers, twin.audiences, strict=True):
        view, state, seat = person.view, twin.state, person.seat
        yield page(
            "en", "table.html", view=view, parts=contents(audience.reader, view), place="place", previewing=False
        )
        yield audience.whole(), view.pictures, view.ground.tiles, view.ground.props
        yield macro("en", "board/previews.measurement")(previews.measure(state, seat, start, end))
        yield selection.token_card(state, seat, [twin.anna.token, twin.stranger, "secret1x00000"])
        for gesture in gestures:
            try:
                preview = previews.preview_of(state, seat, parse_command(gesture))
                yield macro("en", "board/previews.route")(preview) if isinstance(preview, previews.Route) else preview
            except Refusal as refusal:
                yield explain("en", refusal)


@given(st.integers(0, 10**9))
def test_what_a_seat_may_not_know_changes_none_of_its_bytes(seed):
    one, other = Twin(seed, 1), Twin(seed, 2)
    for twin in (one, other):
        twin.secret = Random(f"{seed} {twin is one}")
    for turn in range(5):
        outcomes = []
        for twin in (one, other):
            for _ in range(twin.secret.randint(0, 3)):
                twin.do_something_secret()
            assert twin.heard == [], "a secret action sent a message"
        assert list(everything_shown(one, Random(seed + turn))) == list(everything_shown(other, Random(seed + turn)))

        for twin in (one, other):
            chance = Random(seed - turn)
            outcomes.append(twin.recording(lambda twin=twin, chance=chance: chance.choice(OPEN_ACTIONS)(twin, chance)))
        if outcomes[0] != outcomes[1]:
            # The one exception: a committed move may be stopped by what was hidden.
            assert any(outcome["stopped"] for outcome in outcomes)
            return
        assert one.heard == other.heard
        check_caches(one.state, one.state.every(Seat))
        for audience in one.audiences:
            check_screen(audience)
        one.heard.clear()
        other.heard.clear()


def test_a_secret_door_in_a_slanted_wall_leaves_no_seam():
    def seen_by_player(*walls):
        game = Game(Blueprint(12, 12, walls=[WallPlan(Segment(*ends), kind) for *ends, kind in walls]))
        return game.player("Anna", "B9").view.ground

    wall, secret = WallKind.WALL, WallKind.SECRET
    plain = seen_by_player((0, 100, 3072, 2000, wall))
    assert plain == seen_by_player(
        (0, 100, 1000, 718, wall), (1000, 718, 1250, 873, secret), (1250, 873, 3072, 2000, wall)
    )
