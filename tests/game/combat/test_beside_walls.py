"""Templates at corners of rock, who watches a hider, and the ruler."""

from random import Random

import pytest

from app.game.board.entities import Terrain
from app.grid.areas import Shape, burst, cells_around, covered_cells, source_of
from app.grid.cells import UNIT, Cell, Point, Square, rectangle
from app.grid.cover import OUT_OF_SIGHT, cover
from app.live.demo import _arena
from app.render.environment import macro
from app.views.board.previews import measure
from tests.amounts import seeds
from tests.game.combat.pit import HIT, MISS, NOOK, VIEWPOINTS, Pit, two_d6, walled_pit

SIDE = 7
CORNERS = [Point.from_cells(x, y) for x in range(SIDE + 1) for y in range(SIDE + 1)]


def cave(seed):
    """A table, and its floor. Pillars, nooks and rocks that touch only at a corner."""
    chance = Random(seed)
    rows = ["".join(chance.choices("#.", (1, 3), k=SIDE)) for _ in range(SIDE)]
    pit = Pit("\n".join(rows))
    (terrain,) = pit.state.every(Terrain)
    return pit, [cell for cell in rectangle(Cell(0, 0), Cell(SIDE - 1, SIDE - 1)) if cell not in terrain.rock]


def joined(cells, start):
    """Of the cells round one corner, those that can be walked to without leaving them."""
    found = [start]
    for cell in found:
        found += [one for one in cells if one not in found and abs(one[0] - cell[0]) + abs(one[1] - cell[1]) == 1]
    return set(found)


@pytest.mark.parametrize("seed", seeds(quick=2, full=6))
def test_at_every_corner_of_rock_a_burst_covers_the_floor_round_it_on_a_side_that_its_thrower_sees(seed):
    pit, floor = cave(seed)
    layout, throwers = pit.layout, [None, *map(Square, Random(seed).sample(floor, 4))]
    for corner in CORNERS:
        around = [cell for cell in cells_around(corner) if cell in floor]
        for thrower in throwers if around else ():
            area = burst(Shape.SMALL, corner, thrower=thrower)
            source, covered = source_of(layout, area).cell, covered_cells(layout, area)
            assert source in around, (corner, thrower)
            assert covered == joined(around, source), (corner, thrower)
            seen = [one for one in around if thrower and cover(layout, thrower, Square(one)).modifier is not None]
            assert not seen or covered.intersection(seen), (corner, thrower)


@pytest.mark.parametrize("seed", seeds(quick=2, full=4))
def test_a_bomb_or_a_taunt_at_a_foe_in_sight_covers_that_foe_among_rock_and_thin_walls(seed):
    (pit, floor), chance = cave(seed), Random(seed)
    for _ in range(5):
        x, y = chance.randrange(SIDE - 1), chance.randrange(SIDE - 1)
        pit.wall([x, y], chance.choice([[x + 2, y], [x, y + 2], [x + 1, y + 1]]))
    pit.gm.do("edit_table", bursts_on_centres=seed == 3)
    layout = pit.layout

    def seen_from(one):
        return [cell for cell in floor if cover(layout, Square(one), Square(cell)).hidden_corners < OUT_OF_SIGHT]

    here = max(chance.sample(floor, 5), key=lambda cell: len(seen_from(cell)))
    seen = [cell for cell in seen_from(here) if cell != here]
    anna, foe = pit.hero("Anna", here.name, "Fire bomb"), pit.extra("Foe", seen[0].name)
    for cell in seen:
        foe.put(cell.name)
        for how in ("main:Throwing", "Taunt"):
            card = anna.card(foe, by=pit.gm, how=how)
            assert cell in card.picture.template.cells, (cell, how)
            assert card.obstacle is None or card.obstacle.reason.code == "engaged", (cell, how)


def test_a_players_own_map_puts_a_burst_on_the_floor_at_every_corner_too():
    pit, floor = cave(0)
    anna = pit.player("Anna", floor[0].name)
    for corner in CORNERS:
        if around := {cell for cell in cells_around(corner) if cell in floor}:
            anna.do("place_template", shape="small", at=[corner.x / UNIT, corner.y / UNIT])
            (template,) = anna.view.templates
            assert template.cells, corner
            assert template.cells <= around, corner
            anna.do("remove_template", template=template.id)


def ring():
    pit = Pit(_arena("en"))
    pit.region("P2", shape="room")
    return pit, pit.hero("Anna", "R10", "Fire bomb", Throwing=6, Taunt=6)


def test_a_bomb_at_a_hiders_marker_behind_a_pillar_hits_the_hider_who_has_no_cover_from_it():
    pit, anna = ring()
    boris = pit.rival("Boris", "K10", Stealth=6)
    boris.do("hide", HIT)
    anna.do("attack", (6, 1, 1), MISS, two_d6(5), at=[10.5, 10.5])
    assert (pit.last("takes damage").target, boris.sheet.shaken) == (5, True)


def test_a_foe_in_plain_view_past_a_pillar_is_bombed_and_resists_a_taunt():
    pit, anna = ring()
    foe = pit.extra("Foe", "K9")
    assert anna.card(foe).obstacle is None
    anna.do("test_will", HIT, 2, skill="Taunt", target=foe.id)
    assert pit.last("is rattled").actor == "Foe"


def test_a_bomb_at_a_spot_behind_rock_is_still_out_of_sight():
    _, anna = ring()
    assert anna.card(at="10,21").obstacle.reason.code == "no_line"


@pytest.mark.parametrize("in_a_fight", [True, False])
def test_a_beast_sealed_in_its_den_does_not_watch_a_hider(in_a_fight):
    pit, _ = ring()
    pit.extra("Beast", "Q2", Notice=12)
    abel = pit.rival("Abel", "K10", Stealth=6)
    if in_a_fight:
        pit.start()
    abel.do("hide", 2, 1)
    assert [watcher.name for watcher in pit.gm.view.gm.hiders[0].watchers] == ["Anna"]


def test_an_enemy_in_the_fight_watches_even_from_out_of_sight_until_taken_out_of_it():
    pit = walled_pit()
    anna, foe = pit.hero("Anna", NOOK, Stealth=6), pit.extra("Foe", VIEWPOINTS[4], Notice=12)
    pit.extra("Other", "A3")
    pit.start()
    anna.do("hide", 2, 1)
    assert not anna.is_hiding
    pit.gm.do("set_fighting", token=foe.id, fighting=False)
    pit.next_turn_of(anna)
    anna.do("hide", 2, 1)
    assert anna.is_hiding


def test_someone_kept_out_of_the_fight_gets_no_free_attack():
    pit = Pit()
    anna, foe, _ = pit.hero("Anna", "B0"), pit.extra("Foe", "A0"), pit.extra("Other", "K9")
    pit.start()
    pit.gm.do("set_fighting", token=foe.id, fighting=False)
    anna.move("E0")
    assert (anna.cell, pit.reports("free attack")) == ("E0", [])


@pytest.mark.parametrize(("corners", "words"), [(1, "Light cover −3"), (2, "Medium cover ·"), (3, "Heavy cover −7")])
def test_the_ruler_and_the_card_give_the_tables_own_figures_for_cover(corners, words):
    pit = walled_pit(light_cover=3, medium_cover=0, heavy_cover=7)
    anna, foe = pit.hero("Anna", VIEWPOINTS[corners], "Bow", "Arrow"), pit.extra("Foe", NOOK)
    card = anna.card(foe)
    for found in (card.picture, measure(pit.state, anna.person.seat, card.picture.start.cell, card.picture.end.cell)):
        assert found.cover.modifier == sum(line.value for line in card.lines if "cover" in line.label)
        assert words in macro("en", "board/previews.measurement")(found)
