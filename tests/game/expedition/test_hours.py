"""Meters, sleep, radiation, poison and disease. A Wild Card rolls the trait die, then the Wild Die."""

import pytest

from app.rules.sheet import Health, Item, Posture, Weapon
from tests.game.expedition.crawling import KILLER, Crawl
from tests.playing import refused

rule = pytest.mark.rule
LIMITS = {"hunger": 24, "thirst": 12, "sleepiness": 24, "radiation": 24}
SPIT = Item("Spit", hands=0, weapons=(Weapon(skill="Shooting", with_strength=False, dice=(4,), reach=12),))


@rule("S6", "S7", "S8", "S9", "S10", "S11")
def test_meters_start_at_nothing_and_each_move_is_an_hour_that_adds_one(ann):
    assert (ann.meters, ann.body.radiation, ann.clock) == ((0, 0, 0), 0, 0)
    ann.go("BC")
    assert (ann.meters, ann.body.radiation, ann.clock) == ((2, 2, 2), 0, 2)


@rule("S7", "S8", "S9", "S10", "S12", "S13", "S14", "S31", "S33")
@pytest.mark.parametrize("meter", LIMITS)
@pytest.mark.parametrize("level", [1, 2, 3])
def test_each_multiple_of_a_limit_is_a_level_of_fatigue_with_no_roll(crawl, ann, meter, level):
    ann.go("B")
    crawl.gm.do("edit_area", area=crawl.areas["A"], radiation=1)
    ann.set(**{meter: LIMITS[meter] * level - 1})
    assert ann.penalties == {1 - level}
    with crawl.dice():
        ann.go("A")
    assert ann.penalties == {-level}
    ann.go("B")
    assert ann.place == "B"


@rule("S15")
def test_only_the_worst_meter_counts_but_poison_and_wounds_add_to_it(crawl, ann):
    ann.set(hunger=48, thirst=12, sleepiness=24)
    assert ann.penalties == {-2}
    ann.catch("poison", level=1)
    assert ann.penalties == {-3}
    crawl.alter(ann.who, wounds=1)
    assert ann.penalties == {-4}
    crawl.rule(ailments_stack=False)
    assert ann.penalties == {-3}


@rule("S16", "S17")
@pytest.mark.parametrize(("kind", "after"), [("food", (17, 12, 0)), ("water", (24, 5, 0))])
def test_each_hundred_takes_a_point_off_in_no_time_and_the_rest_is_kept(crawl, ann, kind, after):
    ann.set(hunger=24, thirst=12)
    thing = crawl.thing(ann, kind, amount=750)
    ann.act("consume", thing=thing)
    assert (ann.meters, ann.pack, ann.clock) == (after, {kind: 50}, 0)
    with refused("no_portion"):
        ann.act("consume", thing=thing)


@rule("S12", "S17")
def test_a_drink_lifts_fatigue_at_once_and_never_goes_below_nothing(crawl, ann):
    ann.set(thirst=12)
    water = crawl.thing(ann, "water", amount=5000)
    ann.act("consume", thing=water, portions=1)
    assert ann.penalties == {0}
    ann.act("consume", thing=water, portions=20)
    assert (ann.body.thirst, ann.pack) == (0, {"water": 2900})


@rule("S18", "S19", "S20")
@pytest.mark.parametrize(
    ("asleep", "nets", "after"),
    [(False, False, (3, 3, 7)), (True, False, (0, 0, 4)), (False, True, (3, 3, 10)), (True, True, (0, 0, 7))],
)
def test_rest_takes_one_off_sleepiness_and_sleep_two_with_no_hunger_or_thirst(crawl, ann, asleep, nets, after):
    crawl.rule(rest_nets=nets)
    ann.set(sleepiness=10)
    ann.act("rest", hours=3, asleep=asleep)
    assert (ann.meters, ann.clock) == (after, 3)


def test_a_long_rest_stops_at_the_first_threshold(ann):
    ann.act("rest", hours=30)
    assert ann.clock == 12
    assert ann.journal[-2:] == ["Hour 12. Ann is Fatigued: Thirst.", "Hour 12. Ann stops resting."]


@rule("S21", "S22")
def test_each_hour_asleep_rolls_a_die_as_large_as_the_way_to_the_nearest_enemy():
    crawl = Crawl("ABCDEFG")
    ann, bob = crawl.pair()
    near, _ = crawl.foe("F"), crawl.foe("G")
    with crawl.dice(1, 4, 4) as sides:
        ann.act("rest", hours=3, asleep=True)
    assert (sides, ann.context.fight) == ([5, 5, 5], None)
    with crawl.dice(2, 5, 1, 5, 1, 5, 1):
        ann.act("rest", hours=8, asleep=True)
    assert ann.clock == 5
    assert [fighter.id for fighter in ann.context.fight.combatants] == [ann.who, bob.who, near]


@rule("S21")
def test_no_die_is_rolled_for_the_dead_the_locked_away_or_mere_rest(crawl, ann):
    crawl.foe("B", health=Health.DEAD)
    crawl.foe("D")
    with crawl.dice():
        ann.act("rest", hours=2)
        crawl.gm.do("edit_passage", passage=crawl.ways["CD"], locked=True)
        ann.act("rest", hours=2, asleep=True)
    crawl.foe("A")
    with refused("enemies_near"):
        ann.act("rest", asleep=True)


def attacked_asleep(crawl, ann, notice, **foe):
    """The enemy's Stealth is 3, and the GM plays it."""
    crawl.rule(enemies_act_alone=False)
    beast = crawl.foe("B", traits={"Stealth": 10}, **foe)
    crawl.alter(ann.who, traits={"Notice": 8})
    with crawl.dice(1, 3, *notice) as sides:
        ann.act("rest", asleep=True)
    assert sides[:4] == [1, 10, 8, 6]
    assert ann.sheet.posture is Posture.PRONE
    return beast


@rule("S23", "S24")
def test_a_sleeper_who_beats_the_enemy_wakes_prone_with_it_adjacent_and_first(crawl, ann):
    beast = attacked_asleep(crawl, ann, (6, 1))
    assert (ann.gap(beast), ann.context.fight.hostile_turn) == (0, True)
    assert ann.context.fight.combatant(beast).surprises == ()


@rule("S24", "S26")
@pytest.mark.parametrize(("notice", "is_surprised"), [(6, False), (2, True)])
def test_an_enemy_that_shoots_starts_at_the_edge_of_its_short_range(crawl, ann, notice, is_surprised):
    beast = attacked_asleep(crawl, ann, (notice, 1), gear=(SPIT,))
    assert (ann.gap(beast), ann.context.fight.hostile_turn) == (12, True)
    assert ann.context.fight.combatant(beast).surprises == (ann.who,) * is_surprised


@rule("S25")
def test_a_sleeper_four_over_the_enemy_acts_first_from_thirty_metres(crawl, ann):
    beast = attacked_asleep(crawl, ann, (7, 1))
    assert (ann.gap(beast), ann.context.fight.hostile_turn) == (30, False)


@rule("S26")
@pytest.mark.parametrize("notice", [2, 3])
def test_a_sleeper_who_fails_or_ties_takes_one_attack_at_plus_four(crawl, ann, notice):
    beast = attacked_asleep(crawl, ann, (notice, 1))
    assert (ann.gap(beast), ann.context.fight.hostile_turn) == (0, True)
    for bonus in (4, None):
        crawl.gm.do("strip_attack", fighter=beast, target=ann.who, ruling=4, confirmed=True)
        assert crawl.last_roll("ATTACKS").get("Surprise attack") == bonus
        assert crawl.last_roll("IS_HIT").get("Surprise attack") == bonus


@rule("S27")
def test_killer_instinct_wins_the_sleepers_tie(crawl, ann):
    crawl.alter(ann.who, features=KILLER)
    beast = attacked_asleep(crawl, ann, (3, 1))
    assert (ann.gap(beast), ann.context.fight.combatant(beast).surprises) == (0, ())


@rule("S28")
def test_radiation_comes_from_ground_from_what_is_carried_and_from_what_is_consumed(crawl, ann):
    crawl.gm.do("edit_area", area=crawl.areas["B"], radiation=3)
    stone = crawl.thing("A", glow=2)
    ann.act("rest", hours=2)
    assert ann.body.radiation == 0
    ann.go("B")
    ann.act("rest", asleep=True)
    ann.go("A")
    assert ann.body.radiation == 6
    ann.act("take_thing", thing=stone)
    ann.act("rest", hours=2)
    ann.act("pass_thing", thing=stone)
    ann.act("rest", hours=2)
    assert ann.body.radiation == 10
    ann.act("consume", thing=crawl.thing(ann, "water", amount=300, dose=2))
    assert ann.body.radiation == 16


@rule("S29", "S30")
def test_a_player_learns_of_radiation_only_by_its_fatigue_even_when_that_is_masked(crawl, ann):
    ann.set(hunger=48)
    unaware = ann.page
    ann.set(radiation=23)
    assert ann.page == unaware
    crawl.gm.do("edit_area", area=crawl.areas["A"], radiation=1)
    ann.act("rest", hours=5)
    assert "Hour 1. Ann is Fatigued: Radiation." in ann.journal
    aware = ann.page
    assert (aware.explorer_view.me.irradiated, ann.penalties) == (1, {-2})
    ann.set(radiation=47)
    assert ann.page == aware


@rule("S32")
@pytest.mark.parametrize("meter", ["hunger", "thirst", "radiation"])
def test_four_times_a_limit_kills_once_the_gm_confirms_it(crawl, ann, meter):
    crawl.gm.do("edit_area", area=crawl.areas["A"], radiation=1)
    ann.set(**{meter: LIMITS[meter] * 4 - 2})
    ann.act("rest", hours=9)
    assert (ann.clock, ann.sheet.health, ann.page.prompts, ann.page.awaited) == (2, Health.FIT, (), ("",))
    with refused("waiting"):
        ann.go("B")
    crawl.decide("confirm_death")
    assert ann.sheet.health is Health.DEAD


@rule("S34")
def test_four_times_the_limit_of_sleepiness_is_sleep_for_2d10_hours(crawl, ann):
    ann.set(sleepiness=95)
    with crawl.dice(10, 3) as sides:
        ann.act("search_area")
    assert (sides, crawl.selection.prompts) == ([10, 10], ())
    with refused("unable"):
        ann.go("B")
    ann.act("rest", hours=1)
    assert (ann.clock, ann.meters) == (14, (1, 1, 70))
    ann.go("B")


@rule("S34")
def test_an_attack_ends_forced_sleep(crawl, ann):
    ann.set(collapsed=9)
    attacked_asleep(crawl, ann, (7, 1))
    assert (ann.clock, ann.explorer_view.me.collapsed) == (1, 0)


@rule("S35", "S36", "S37", "S38")
def test_poison_is_a_vigor_roll_each_hour_until_a_raise(crawl, ann):
    crawl.alter(ann.who, traits={"Vigor": 12})
    ann.catch("poison")
    for hour, (face, penalty) in enumerate([(3, -1), (5, -1), (4, -2), (5, -3), (10, -3), (11, 0)], 1):
        with crawl.dice(face, 2) as sides:
            ann.act("rest", hours=5, asleep=hour % 2 == 0)
        assert (sides, ann.clock, ann.penalties) == ([12, 6], hour, {penalty})
    assert ann.body.poison is None


@rule("S39", "S44", "S45")
@pytest.mark.parametrize("illness", ["poison", "disease"])
def test_a_table_may_let_a_failure_kill_only_someone_dying_of_that_ailment(crawl, ann, illness):
    crawl.rule(any_dying_kills=False)
    ann.set(hunger=72)
    ann.catch(illness, level=2, due_in=1)
    ann.act("rest")
    assert crawl.selection.prompts == ()
    ann.set(hunger=0)
    assert ann.penalties == {-3}
    ann.catch(illness, due_in=1)
    ann.act("rest")
    crawl.decide("confirm_death")
    assert ann.sheet.health is Health.DEAD


@rule("S39")
def test_a_failure_kills_anyone_who_is_dying_of_anything(crawl, ann):
    ann.set(hunger=72)
    ann.catch("poison")
    ann.act("rest")
    crawl.decide("spare")
    assert ann.sheet.health is Health.INCAPACITATED


@rule("S40", "S41", "S42", "S43")
def test_disease_is_a_vigor_roll_at_minus_two_every_twelve_hours_until_two_raises(crawl, ann):
    crawl.alter(ann.who, traits={"Vigor": 12})
    ann.act("rest", hours=5, asleep=True)
    ann.catch("disease")
    script = [((5,), 1), ((6,), 2), ((11,), 2), ((12, 3), 1), ((11,), 0), ((12, 1), 0)]
    for count, (faces, level) in enumerate(script, 1):
        with crawl.dice(*faces, 2):
            ann.act("rest", hours=48, asleep=True)
        assert (ann.clock, ann.body.disease.level, ann.penalties) == (5 + 12 * count, level, {-level})
    with crawl.dice(12, 2, 2):
        ann.act("rest", hours=12, asleep=True)
    assert ann.body.disease is None


@rule("S2", "S43")
@pytest.mark.parametrize(("vigor", "level", "is_hopeless"), [(4, 0, True), (6, 0, True), (8, 2, False), (8, 3, True)])
def test_the_gm_is_warned_when_one_ace_cannot_reach_a_cure(crawl, ann, vigor, level, is_hopeless):
    crawl.alter(ann.who, traits={"Vigor": vigor})
    ann.catch("disease", level=level)
    assert bool(crawl.selection.gm.parties[0].rows[0].incurable) == is_hopeless
    ann.catch("disease", ill=False)
    assert ann.penalties == {0}


@rule("S2")
def test_a_die_aces_only_once(crawl, ann):
    with crawl.dice(6, 6, 6, 6):
        ann.go("B")
    assert ann.context.members[0].explorer.notice_in(crawl.areas["B"]) == 12
