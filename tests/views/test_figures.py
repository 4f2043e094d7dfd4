"""Which figure a token gets, what it may give away, and where marks and names go in a picture."""

import re
from itertools import combinations
from random import Random

import pytest

from app.game.board.entities import Status
from app.game.board.figures.from_name import figure_of_name
from app.game.board.figures.listed import FIGURES
from app.grid.cells import UNIT, Cell
from app.render import screen
from app.render.badges import RADIUS, badges_of
from app.render.figures import figure_shapes
from app.render.picture.framing import framing_of
from app.render.picture.lettering import name_plates
from app.render.picture.token_places import boxes_of
from app.rules.words import Refusal
from app.views.board.faces import figure_choice
from tests.playing import Game

READER = screen.Reader("en", "place")
NAMES = {
    "skeleton": ["SKELETONS", "Skeleton archer 12", "Скелет-лучник 2", "Отряд скелетов"],
    "spider": ["Wolf spider", "Гигантского паука"],
    "wolf": ["Dire wolves", "Стая волков", "волчицей"],
    "warrior": ["Swordsmen", "Бойца", "наемники"],
    "guard": ["Captain of the guard", "часового"],
    "gunman": ["Стрелка 3"],
    "frog": ["лягушек"],
    "farmer": ["крестьяне"],
    "dragon": ["Pseudodragon", "ДРАКОНАМИ"],
    "archer": ["Охотник на вампиров"],
    "": ["Anna", "Ratcliffe", "Магда", "12", " "],
}


@pytest.fixture
def game():
    return Game("\n".join(["." * 8] * 8))


def shown(person, token):
    return next(one for one in person.view.tokens if one.id == token)


def test_a_name_in_any_form_finds_its_figure():
    wanted = {name: figure for figure, names in NAMES.items() for name in names}
    assert {name: figure_of_name(name) for name in wanted} == wanted


def test_every_figure_is_drawn_and_found_by_each_of_its_words():
    for figure in FIGURES.values():
        assert "<path" in figure_shapes(figure.id)
        assert {figure_of_name(word) for words in figure.words.values() for word in words} == {figure.id}


def test_the_owner_chooses_a_figure_which_outlives_the_token(game):
    anna, orc = game.player("Anna", "A0", fighter="Archer"), game.token("Orc", "C3")
    assert shown(anna, anna.token).face.figure == "archer"
    for refused in ({"tokens": [orc], "figure": "rat"}, {"tokens": [anna.token], "figure": "teapot"}):
        with pytest.raises(Refusal):
            anna.do("set_figure", **refused)
    with pytest.raises(Refusal):
        figure_choice(game.state, anna.seat, [orc])
    anna.do("set_figure", tokens=[anna.token], figure="elf")
    game.gm.do("remove_tokens", tokens=[anna.token])
    assert anna.view.party[0].face.figure == "elf"
    anna.do("set_figure", tokens=[anna.token])
    assert anna.view.party[0].face.figure == "archer"


def test_an_unknown_name_and_a_closed_sheet_change_no_byte_until_the_gm_shows_them():
    pages = []
    for name, fighter, wounds in (("Lich", "Archer", 3), ("Rat", "Thug", 1)):
        game = Game("\n".join(["." * 8] * 8))
        anna, foe = game.player("Anna", "A0"), game.token(name, "C3")
        game.gm.do("edit_tokens", tokens=[foe], name_known=False)
        game.gm.do("give_sheet", tokens=[foe], fighter=fighter)
        game.gm.do("share_sheet", character=foe, open=False)
        game.gm.do("edit_sheet", character=foe, wounds=wounds)
        pages.append([screen.contents(READER, one.view)["tokens"] for one in (anna, game.spectator)])
        assert (shown(game.gm, foe).face.figure, shown(anna, foe).face.figure) == (name.lower(), "stranger")
        game.gm.do("edit_tokens", tokens=[foe], name_known=True, wounds_known=True)
        seen = shown(anna, foe)
        assert (seen.face.figure, seen.wounds, seen.face.wild_card) == (name.lower(), wounds, fighter == "Archer")
    assert pages[0] == pages[1]


def test_the_turn_and_the_groups_show_on_tokens(game):
    anna = game.player("Anna", "A0")
    game.gm.do("set_rule", rule="extras_share_cards", value=True)
    foes = [game.token(name, f"D{row}") for row, name in enumerate(("Orc", "Orc 2", "Rat", "Rat 2", "Ogre"))]
    game.gm.do("start_fight")
    game.gm.do("give_turn", token=foes[0])
    orc, other_orc, rat, other_rat, ogre = (shown(anna, foe) for foe in foes)
    assert (orc.acting, other_orc.acting, rat.acting, ogre.acting) == (True, True, False, False)
    assert "" != orc.group == other_orc.group != rat.group == other_rat.group != ogre.group == ""


def test_a_plain_monster_is_a_small_fragment(game):
    game.token("Skeleton 2", "C3")
    parts = screen.contents(READER, game.gm.view)
    assert len(parts["tokens"]) < 450
    assert len(re.findall(r"figures\.svg#skeleton", parts["tokens"] + parts["roster"])) == 2


@pytest.mark.parametrize("seed", range(4))
def test_in_a_picture_of_a_melee_nothing_lies_on_a_neighbour(game, seed):
    chance = Random(seed)
    for number in range(22):
        name, cell = chance.choice(["Skeleton archer", "Щитоносец", "Rat"]), Cell(*chance.choices(range(5), k=2))
        token = game.token(f"{name} {number}", cell.name, size=chance.choice([1, 1, 1, 1, 2]))
        for status in chance.sample(list(Status), chance.choice([0, 0, 2, 9])):
            game.gm.do("set_status", tokens=[token], status=status)
    view = game.gm.view
    framing, boxes = framing_of(view, None), boxes_of(view)
    plates, scale = name_plates(view, "en", framing), framing.pixels_per_cell / UNIT
    assert plates.keys() == {key for key, box in boxes.items() if box.side >= 1} != set()
    drawn = [(key, plate.box) for key, plate in plates.items()]
    for token in (one for one in view.tokens if boxes[one.id].side >= 1 or Status.DOWN not in one.statuses):
        x, y, side = boxes[token.id]
        assert token.id not in plates or plates[token.id].text.endswith(token.face.name.split()[-1])
        for badge in badges_of(token):
            assert max(abs(badge.x), abs(badge.y)) + RADIUS * badge.scale <= UNIT / 2 + 1
        left, top = framing.place(x * UNIT, y * UNIT)
        drawn.append((token.id, (left, top, left + side * UNIT * scale, top + side * UNIT * scale)))
    for (key, one), (other_key, other) in combinations(drawn, 2):
        shared = min(min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) for axis in (0, 1))
        assert key == other_key or shared <= 1
