"""The strip, area attacks and flight. Everyone has Parry 5 and Toughness 5."""

import pytest

from app.game.board.entities import Token
from app.game.combat.entities import Fight
from app.grid.areas import Shape
from app.grid.cells import distance
from app.rules.armoury import ARMOURY
from app.rules.edges import FEATURES
from app.rules.sheet import Health, Item, Posture, Weapon, named
from tests.game.expedition.crawling import KILLER
from tests.playing import refused

rule = pytest.mark.rule
PISTOL = {"gear": (named(ARMOURY, "Pistol"),), "hands": ("Pistol", None)}


def open_fight(crawl, hero, count=1, gap=None, *, alone=False, **sheet):
    """In B, with A behind."""
    if not alone:
        crawl.rule(enemies_act_alone=False)
    foes = [crawl.foe("B", f"Beast {number:02}", **sheet) for number in range(count)]
    hero.go("B")
    hero.act("open_fight")
    for foe in foes if gap is not None else ():
        crawl.gm.do("place_fighter", fighter=foe, metres=gap)
    return foes


@rule("S1", "S85", "S87")
def test_a_fight_opens_at_thirty_metres_with_no_map_or_cards_and_sides_alternate(crawl):
    ann, bob = crawl.pair()
    with crawl.dice(2, 2, 2, 2):
        (beast,) = open_fight(crawl, ann)
    assert (ann.gap(beast), bob.gap(beast)) == (30, 30)
    assert (list(crawl.state.every(Token)), {one.card for one in ann.context.fight.combatants}) == ([], {None})
    for _ in range(2):
        for hero in (bob, ann):
            assert not hero.context.fight.hostile_turn
            hero.fight("strip_end_turn")
        with refused("not_your_turn"):
            ann.fight("strip_move", metres=1)
        crawl.gm.do("strip_end_turn", fighter=beast)


@rule("S1")
def test_the_order_can_be_set_and_flipped_and_card_edges_bring_a_warning(crawl, ann):
    crawl.rule(players_first=False)
    open_fight(crawl, ann, features=(named(FEATURES, "Quick"),))
    assert (ann.context.fight.hostile_turn, crawl.selection.gm.parties[0].strip.card_edges) == (True, ("Quick",))
    crawl.gm.do("flip_turn", party=ann.context.party.id)
    assert (ann.context.fight.hostile_turn, ann.explorer_view.strip.card_edges) == (False, ())


@rule("S4")
@pytest.mark.parametrize(("gap", "band"), [(12, {}), (13, {"Medium range": -2}), (30, {"Long range": -4})])
def test_a_cell_of_range_is_a_metre(crawl, ann, gap, band):
    crawl.alter(ann.who, **PISTOL)
    (beast,) = open_fight(crawl, ann, gap=gap)
    ann.fight("strip_attack", target=beast)
    assert crawl.last_roll("ATTACKS") == band


@rule("S4", "S88")
def test_a_fighter_moves_their_pace_toward_the_enemy_or_away(crawl, ann):
    (beast,) = open_fight(crawl, ann)
    ann.fight("strip_move", metres=4)
    assert ann.gap(beast) == 26
    with refused("too_far"):
        ann.fight("strip_move", metres=3, away=True)
    ann.fight("strip_move", metres=2, away=True)
    assert ann.gap(beast) == 28


@rule("S88")
def test_closing_stops_at_the_enemy_and_leaving_it_gives_a_free_attack(crawl, ann):
    (beast,) = open_fight(crawl, ann, gap=2)
    ann.fight("strip_move", metres=5)
    assert ann.gap(beast) == 0
    with refused("provokes"):
        ann.fight("strip_move", metres=4, away=True)
    with crawl.dice(1):
        ann.fight("strip_move", metres=4, away=True, confirmed=True)
    assert ann.gap(beast) == 4


@rule("S86")
def test_whoever_creeps_up_is_adjacent_and_first_with_one_attack_at_plus_four(crawl):
    ann, bob = crawl.pair()
    beast = crawl.foe("A")
    with crawl.dice(1, 3, 2):
        ann.act("open_fight", creep_up_on=beast)
    assert (ann.gap(beast), bob.gap(beast)) == (0, 30)
    with crawl.dice(2, 1, 5):
        ann.fight("strip_attack", target=beast)
    assert crawl.last_roll("ATTACKS") == crawl.last_roll("IS_HIT") == {"The Drop": 4}
    assert (crawl.sheet(beast).is_fit, ann.context.fight) == (False, None)


@rule("S89")
@pytest.mark.parametrize(("actions", "face", "metres"), [(1, 6, 12), (2, 5, 9), (3, 5, 7), (3, 1, 6)])
def test_the_running_die_takes_minus_two_for_each_other_action(crawl, ann, actions, face, metres):
    open_fight(crawl, ann)
    ann.fight("strip_plan", actions=actions)
    with crawl.dice(face):
        ann.fight("strip_run")
    assert ann.explorer_view.strip.options[0].metres_left == metres
    with refused("locked"):
        ann.fight("strip_plan", actions=actions + 1)


@rule("S89")
@pytest.mark.parametrize(("rulings", "modifiers"), [({}, {"Multi-action": -2}), ({"running_hampers": False}, {})])
def test_the_other_action_is_penalised_too_unless_the_table_says_not(crawl, ann, rulings, modifiers):
    crawl.rule(**rulings)
    crawl.alter(ann.who, **PISTOL)
    (beast,) = open_fight(crawl, ann, gap=10)
    ann.fight("strip_plan", actions=2)
    ann.fight("strip_run")
    ann.fight("strip_attack", target=beast)
    assert crawl.last_roll("ATTACKS") == modifiers
    with refused("no_actions"):
        ann.fight("strip_ready")


def test_an_enemy_left_alone_runs_in_and_attacks(crawl, ann):
    (beast,) = open_fight(crawl, ann, alone=True)
    for faces, gap in [((6,), 18), ((6,), 6), ((1,), 0), ((1,), 0)]:
        with crawl.dice(*faces):
            ann.fight("strip_end_turn")
        assert (ann.gap(beast), ann.context.fight.hostile_turn) == (gap, False)
    assert ann.journal[-2:] == ["Beast 00 attacks Ann · Claws"] * 2


def test_a_blow_is_soaked_once_and_that_clears_shaken(crawl, ann):
    (beast,) = open_fight(crawl, ann, gap=0)
    crawl.alter(ann.who, bennies=1, shaken=True)
    ann.fight("strip_end_turn")
    with crawl.dice(3, 5, 3, 4, 2):
        crawl.gm.do("strip_attack", fighter=beast, target=ann.who)
        ann.answer("soak")
    assert (ann.sheet.wounds, ann.sheet.shaken) == (0, False)


def bomb(shape):
    weapon = Weapon(skill="Throwing", with_strength=False, dice=(12,), reach=30, area=shape)
    return {"gear": (Item("Bomb", weapons=(weapon,)),), "hands": ("Bomb", None), "traits": {"Throwing": 10}}


@rule("S90", "S91", "S92")
@pytest.mark.parametrize(
    ("shape", "faces", "sides"),
    [
        (Shape.SMALL, (3,), [3]),
        (Shape.MEDIUM, (4, 1), [4, 4]),
        (Shape.CONE, (1, 1), [4, 4]),
        (Shape.LARGE, (6, 1), [6, 6]),
    ],
)
def test_an_area_attack_reaches_as_many_enemies_as_its_dice_and_the_gm_says_which(crawl, ann, shape, faces, sides):
    crawl.alter(ann.who, **bomb(shape))
    foes, count = open_fight(crawl, ann, 9), sum(faces)
    with crawl.dice(4, 2, *faces) as rolled:
        ann.fight("strip_attack", target=foes[0])
    assert rolled[2:] == sides
    with crawl.dice(*[9] * count):
        for choice in ["clear"] + ["caught"] * count:
            crawl.decide(choice)
    assert [foe for foe in foes if not crawl.sheet(foe).is_fit] == foes[1 : count + 1]


@rule("S92")
def test_the_count_is_capped_at_those_present_and_then_nobody_is_asked(crawl, ann):
    crawl.alter(ann.who, **bomb(Shape.LARGE))
    foes = open_fight(crawl, ann, 2)
    with crawl.dice(4, 2, 6, 6, 9, 9):
        ann.fight("strip_attack", target=foes[0])
    assert (ann.context.fight, ann.sheet.gear) == (None, ())


@rule("S93")
@pytest.mark.parametrize(("face", "bob_at", "wounds"), [(7, 30, 1), (7, 28, 1), (8, 30, 0), (7, 0, 0)])
def test_allies_in_the_area_are_hurt_unless_the_attack_has_a_raise(crawl, face, bob_at, wounds):
    ann, bob = crawl.pair()
    crawl.alter(ann.who, **bomb(Shape.SMALL))
    (beast,) = open_fight(crawl, ann)
    crawl.gm.do("place_fighter", fighter=bob.who, metres=bob_at)
    with crawl.dice(face, 2, 1, 9, *[1] * (face == 8), *[9] * wounds):
        ann.fight("strip_attack", target=beast)
    assert (bob.sheet.wounds, crawl.sheet(beast).is_fit) == (wounds, False)


@rule("S93")
def test_a_table_may_leave_each_ally_in_a_blast_to_the_gm(crawl):
    crawl.rule(asks_about_allies=True)
    ann, bob = crawl.pair()
    crawl.alter(ann.who, **bomb(Shape.SMALL))
    (beast,) = open_fight(crawl, ann)
    crawl.gm.do("place_fighter", fighter=bob.who, metres=30)
    with crawl.dice(7, 2, 1, 9):
        ann.fight("strip_attack", target=beast)
        crawl.decide("clear")
    assert (bob.sheet.wounds, crawl.sheet(beast).is_fit) == (0, False)


@rule("S91")
def test_the_flame_pot_reaches_two_d4_enemies_within_its_cone(crawl, ann):
    crawl.alter(ann.who, gear=(named(ARMOURY, "Flame pot"),), hands=("Flame pot", "Flame pot"))
    (beast,) = open_fight(crawl, ann, gap=10)
    with refused("out_of_reach"):
        ann.fight("strip_attack", target=beast)
    ann.fight("strip_move", metres=1)
    assert [option.name for option in ann.explorer_view.strip.options[0].targets[0].attacks] == ["Flame pot"]
    with crawl.dice(4, 2, 1, 1, 1, 1) as sides:
        ann.fight("strip_attack", target=beast)
    assert sides[2:4] == [4, 4]


@rule("S88")
def test_a_fighter_closes_on_the_enemy_of_their_choice(crawl, ann):
    near, far = open_fight(crawl, ann, 2)
    crawl.gm.do("place_fighter", fighter=near, metres=-2)
    crawl.gm.do("place_fighter", fighter=far, metres=5)
    ann.fight("strip_move", metres=6, target=far)
    assert (ann.gap(near), ann.gap(far)) == (7, 0)


HALE, WINDED = (5, 2), (2, 2)
"""Ann's Vigor roll."""


@rule("S94")
def test_enemies_in_melee_get_one_free_attack_on_whoever_flees(crawl, ann):
    _, shaken, far = open_fight(crawl, ann, 3, gap=0)
    crawl.alter(shaken, shaken=True)
    crawl.gm.do("place_fighter", fighter=far, metres=1)
    stretch = (*HALE, 3, 4, 3, 4, 3, 4, 3)
    with crawl.dice(1, 4, *stretch, *stretch):
        ann.fight("flee")
        ann.answer("run_on")
    assert [line for line in ann.journal if "attack" in line] == ["Beast 00 gets a free attack on Ann · Claws"]


@rule("S95", "S96", "S100", "S101", "S102", "S103")
def test_each_pursuer_tires_falls_behind_keeps_up_or_attacks(crawl, ann):
    crawl.alter(ann.who, traits={"Vigor": 8}, features=KILLER)
    foes = open_fight(crawl, ann, 4, traits={"Vigor": 10})
    with crawl.dice(*HALE, 4, 3, 4, 3, 4, 4, 4, 6, 1) as sides:
        ann.fight("flee")
    assert sides == [8, 6, 6, 10, 10, 6, 10, 6, 10, 6, 6]
    assert [one.pursuit for one in ann.explorer_view.strip.pursuers] == ["tired", "outrun", "level", "gaining"]
    assert [line for line in ann.journal if "free attack" in line] == ["Beast 03 gets a free attack on Ann · Claws"]
    assert crawl.last_roll("FREE_ATTACK") == {"Unarmed defender": 2}
    with crawl.dice(*HALE, 4, 4, 4, 4, 3):
        ann.answer("run_on")
    ann.answer("turn")
    assert [ann.gap(foe) for foe in foes] == [30, 30, 0, 30]


@rule("S95", "S101")
@pytest.mark.parametrize(
    ("racing", "faces", "outcome"),
    [("running_die", (4, 4, 3), "outrun"), ("with_pace", (4, 4, 3), "level"), ("agility", (2, 4, 4, 4), "level")],
)
def test_a_table_may_count_pace_or_agility_in_a_chase(crawl, ann, racing, faces, outcome):
    crawl.rule(racing=racing)
    open_fight(crawl, ann, pace=7)
    with crawl.dice(*HALE, *faces):
        ann.fight("flee")
    assert ("Beast 00 keeps up." in ann.journal, ann.place) == ((True, "B") if outcome == "level" else (False, "A"))


@rule("S97", "S98", "S99")
def test_being_winded_adds_up_to_three_and_ends_an_hour_after_the_escape(crawl, ann):
    open_fight(crawl, ann)
    for stretch, penalty in enumerate([-1, -2, -3, -3]):
        with crawl.dice(*WINDED, 3, 4, 3):
            ann.answer("run_on") if stretch else ann.fight("flee")
        assert ann.penalties == {penalty}
    with crawl.dice(*WINDED, 3, 1):
        ann.answer("run_on")
    assert (ann.place, ann.clock, ann.penalties, ann.context.fight) == ("A", 2, {-3}, None)
    ann.act("rest")
    assert ann.penalties == {0}


@rule("S95")
def test_each_decides_alone_whether_to_flee_and_an_enemy_in_melee_stays_with_the_other(crawl):
    ann, bob = crawl.pair()
    engaged, free = open_fight(crawl, ann, 2)
    crawl.gm.do("place_fighter", fighter=bob.who, metres=20)
    crawl.gm.do("place_fighter", fighter=engaged, metres=20)
    bob.fight("strip_plan", actions=1)
    with crawl.dice(*HALE, 4, 4, 3):
        ann.fight("flee")
    assert (ann.place, ann.clock, bob.place, bob.clock) == ("A", 2, "B", 1)
    assert "Beast 01 is left behind." in bob.journal
    assert {one.id for one in bob.context.fight.combatants} == {bob.who, engaged, free}
    assert [turn.actor for turn in bob.context.fight.turns] == [bob.who]


def test_the_fallen_are_left_behind(crawl):
    ann, bob = crawl.pair()
    open_fight(crawl, ann)
    crawl.alter(bob.who, health=Health.INCAPACITATED)
    with crawl.dice(*HALE, 3, 1):
        ann.fight("flee")
    assert (ann.place, bob.place, list(crawl.state.every(Fight))) == ("A", "B", [])


@rule("S103")
def test_in_a_chase_the_prone_stand_up_and_the_shaken_recover_or_cannot_run(crawl, ann):
    rallies, stays_shaken = open_fight(crawl, ann, 2, shaken=True, posture=Posture.PRONE)
    crawl.alter(ann.who, posture=Posture.PRONE)
    with crawl.dice(4, 3, *HALE, 2, 4, 2, 4):
        ann.fight("flee")
    assert [one.pursuit for one in ann.explorer_view.strip.pursuers] == ["level", "outrun"]
    assert {crawl.sheet(one).posture for one in (ann.who, rallies, stays_shaken)} == {Posture.STANDING}
    assert (crawl.sheet(rallies).shaken, crawl.sheet(stays_shaken).shaken) == (False, True)


@rule("S103")
def test_a_pursuer_uses_its_best_attack(crawl, ann):
    spit = Item("Spit", hands=0, weapons=(Weapon(skill="Shooting", with_strength=False, dice=(6, 6), reach=5),))
    open_fight(crawl, ann, gear=(spit,))
    with crawl.dice(*HALE, 2, 4, 5, 1):
        ann.fight("flee")
    assert ("Beast 00 gets a free attack on Ann · Spit" in ann.journal, crawl.last_roll("FREE_ATTACK")) == (True, {})


@rule("S85")
@pytest.mark.parametrize(("count", "gap"), [(1, 0), (2, 0), (6, 0), (2, 5)])
def test_those_at_one_metre_keep_their_distance_to_the_enemy_on_the_grid(crawl, count, gap):
    ann, bob = crawl.pair()
    beasts = open_fight(crawl, ann, count, gap)
    crawl.gm.do("edit_area", area=crawl.areas["B"], scene=crawl.state.settings.scene)
    crawl.gm.do("fight_on_grid", party=ann.context.party.id)
    heroes, foes = ([crawl.state.get(Token, one).square for one in side] for side in ((ann.who, bob.who), beasts))
    for side, others in ((heroes, foes), (foes, heroes)):
        assert {min(distance(one, other) for other in others) for one in side} == {gap}


@rule("S85")
def test_a_fight_goes_onto_the_grid_and_back_wounds_and_all(crawl, ann):
    (beast,) = open_fight(crawl, ann, gap=12)
    party = ann.context.party.id
    crawl.alter(ann.who, wounds=1)
    with refused("no_scene"):
        crawl.gm.do("fight_on_grid", party=party)
    crawl.gm.do("edit_area", area=crawl.areas["B"], scene=crawl.state.settings.scene)
    crawl.gm.do("fight_on_grid", party=party)
    start, end = (crawl.state.get(Token, token).cell for token in (ann.who, beast))
    assert (end.column - start.column, ann.sees, ann.view.turn is not None) == (13, {"Ann", "Beast 00"}, True)
    with refused("no_fight"):
        ann.fight("strip_end_turn")
    ann.do("move_token", token=ann.who, to=start.shifted(5, 0).name)
    crawl.gm.do("edit_sheet", character=ann.who, wounds=2)
    crawl.gm.do("fight_on_strip", party=party)
    assert (ann.gap(beast), ann.sheet.wounds, ann.sheet.bennies) == (7, 2, 0)
    assert (list(crawl.state.every(Token)), ann.context.fight.scene) == ([], None)
