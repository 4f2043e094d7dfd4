"""The map, Notice, Stealth, anomalies and company. Enemies' dice are rolled first, but for a distraction."""

import pytest

from app.rules.sheet import Health
from tests.game.expedition.crawling import KILLER
from tests.playing import refused

rule = pytest.mark.rule


@pytest.fixture
def beast(crawl, ann):
    """Ann has just come upon it in B, and the GM plays it."""
    crawl.rule(enemies_act_alone=False)
    foe = crawl.foe("B", traits={"Notice": 10, "Smarts": 12})
    ann.go("B")
    return foe


@rule("S3")
def test_bennies_are_reset_by_completing_a_floor_and_by_nothing_else(crawl):
    crawl.area("U", crawl.first_floor)
    crawl.join("U", "A")
    ann = crawl.hero(at="U")
    ann.act("rest", hours=10, asleep=True)
    assert ann.sheet.bennies == 0
    ann.go("A")
    ann.answer("reroll")
    ann.answer("accept")
    ann.go("UA")
    crawl.foe("A")
    ann.act("open_fight")
    assert ann.sheet.bennies == 2
    crawl.alter(ann.who, bennies=5)
    crawl.gm.do("complete_floor", party=ann.context.party.id)
    assert ann.sheet.bennies == 3


@rule("S5")
def test_a_player_gets_only_the_areas_that_they_have_been_to(crawl, ann):
    ann.go("B")
    assert sorted(node.name for node in ann.explorer_view.plan.nodes) == ["A", "B"]
    assert {way.leads_to for way in ann.explorer_view.around.exits} == {"A", None}
    assert ann.page.gm is None
    assert crawl.areas["C"] not in repr(ann.page)
    with refused("not_found"):
        ann.act("travel", passage=crawl.ways["CD"])
    with refused("gm_only"):
        ann.do("open_area", area=crawl.areas["C"])


@rule("S6")
def test_the_earlier_party_spends_the_difference_to_merge(crawl, ann):
    bob = crawl.hero("Bob", "D")
    bob.go("CBA")
    assert (ann.clock, bob.clock) == (0, 3)
    with refused("they_are_earlier"):
        bob.act("join_party", party=ann.context.party.id)
    ann.act("join_party", party=bob.context.party.id)
    assert (ann.context.party, ann.meters, bob.meters) == (bob.context.party, (3, 3, 0), (3, 3, 3))
    bob.go("B")
    ann.act("leave_party")
    ann.go("C")
    assert (ann.place, ann.clock, bob.place, bob.clock) == ("C", 5, "B", 4)


def test_an_event_during_the_wait_puts_off_the_merge(crawl, ann):
    bob = crawl.hero("Bob")
    bob.act("rest", hours=5)
    ann.set(thirst=10)
    ann.act("join_party", party=bob.context.party.id)
    assert (ann.clock, len(ann.context.members)) == (2, 1)


def test_someone_who_lies_helpless_is_found_as_the_hours_have_left_them(crawl, ann):
    bob = crawl.hero("Bob", "D")
    crawl.alter(bob.who, wounds=3, health=Health.INCAPACITATED)
    ann.go("BCD")
    assert ann.explorer_view.around.neighbours[0].may_join
    ann.act("join_party", party=bob.context.party.id)
    assert (bob.context.party, bob.clock, bob.body.thirst) == (ann.context.party, 3, 3)
    assert [patient.name for patient in ann.explorer_view.camp.patients] == ["Bob"]


@rule("S6")
def test_under_one_clock_nobody_runs_ahead(crawl, ann):
    crawl.rule(one_clock=True)
    bob = crawl.hero("Bob", "D")
    ann.go("B")
    with refused("ahead"):
        ann.go("C")
    bob.go("C")
    ann.go("C")


@rule("S46")
def test_going_back_from_an_enemy_takes_an_hour_and_no_roll(crawl, ann, beast):
    with crawl.dice():
        ann.go("A")
    assert (ann.place, ann.clock) == ("A", 2)


@rule("S47", "S78", "S86")
@pytest.mark.parametrize("action", ["take", "pass", "creep", "pick"])
@pytest.mark.parametrize(("stealth", "is_seen"), [(3, True), (4, True), (5, False)])
def test_anything_else_near_an_enemy_takes_stealth_against_notice(crawl, ann, beast, action, stealth, is_seen):
    crawl.alter(ann.who, traits={"Stealth": 8})
    loot, box = crawl.thing("B", name="Loot"), crawl.thing("B", name="Box", locked=True)
    crawl.thing(ann, "pick")
    attempt, further, has_worked = {
        "take": (lambda: ann.act("take_thing", thing=loot), (), lambda: "Loot" in ann.pack),
        "pass": (lambda: ann.go("C"), (2, 2), lambda: ann.place == "C"),
        "creep": (lambda: ann.act("open_fight", creep_up_on=beast), (), lambda: ann.gap(beast) == 0),
        "pick": (lambda: ann.act("pick_lock", lock=box), (4, 2), lambda: "Box" in ann.in_sight),
    }[action]
    with crawl.dice(4, stealth, 2, *(() if is_seen else further)) as sides:
        attempt()
    assert sides[:3] == [10, 8, 6]
    assert has_worked() != is_seen
    assert bool(ann.context.fight and ann.context.fight.hostile_turn) == is_seen


@rule("S47")
def test_killer_instinct_wins_a_tie_in_sneaking(crawl, ann, beast):
    crawl.alter(ann.who, features=KILLER)
    with crawl.dice(4, 4, 2, 2, 2):
        ann.go("C")
    assert ann.place == "C"


@rule("S47", "S48")
def test_every_enemy_rolls_and_everyone_has_to_beat_the_best(crawl):
    ann, _ = crawl.pair()
    crawl.rule(enemies_act_alone=False)
    for name in ("One", "Two", "Three"):
        crawl.foe("A", name)
    with crawl.dice(1, 4, 2, 5, 2, 3, 2):
        ann.go("B")
    assert (ann.place, ann.journal[-2]) == ("A", "Bob has been seen!")


@rule("S49", "S50")
def test_a_distraction_is_agility_against_smarts_and_lasts_until_the_area_is_left(crawl, ann, beast):
    crawl.alter(ann.who, traits={"Agility": 8})
    with crawl.dice(4, 2, 3) as sides:
        ann.act("distract")
    assert sides == [8, 6, 12]
    for _ in range(2):
        with crawl.dice(4, 3, 2):
            ann.act("take_thing", thing=crawl.thing("B"))
        assert crawl.last_roll("ROLLS") == {"Distracted": -2}
    ann.go("AB")
    assert (ann.explorer_view.around.distraction, ann.explorer_view.around.next_distraction) == (0, 0)


@rule("S51")
@pytest.mark.parametrize(("faces", "depth"), [((4,), 2), ((5,), 4), ((9,), 6), ((12, 9), 6)])
def test_each_raise_deepens_a_distraction_to_six_at_most(crawl, ann, beast, faces, depth):
    crawl.alter(ann.who, traits={"Agility": 12})
    with crawl.dice(*faces, 2, 1):
        ann.act("distract")
    assert ann.explorer_view.around.distraction == depth


@rule("S51", "S52")
def test_repeated_distractions_add_up_and_grow_harder(crawl, ann, beast):
    crawl.alter(ann.who, traits={"Agility": 12})
    for penalty, depth in [(0, 2), (-2, 4), (-4, 6), (-6, 6), (-6, 6)]:
        with crawl.dice(3 - penalty, 2, 1):
            ann.act("distract")
        assert (sum(crawl.last_roll("DISTRACTS").values()), ann.explorer_view.around.distraction) == (penalty, depth)


@rule("S53")
def test_a_failed_distraction_gives_you_away(crawl, ann, beast):
    with crawl.dice(3, 2, 3):
        ann.act("distract")
    assert (ann.gap(beast), ann.context.fight.hostile_turn) == (30, True)


@rule("S54", "S55", "S56", "S57")
@pytest.mark.parametrize(
    ("faces", "anomalies", "hides", "things"),
    [
        ((3,), 0, None, []),
        ((4,), 1, None, []),
        ((7,), 1, None, []),
        ((8,), 1, True, []),
        ((11,), 1, True, []),
        ((12, 1), 1, False, ["Key"]),
    ],
)
def test_the_first_look_shows_more_with_each_raise(crawl, ann, faces, anomalies, hides, things):
    crawl.alter(ann.who, traits={"Notice": 12})
    crawl.anomaly("B")
    crawl.thing("B", name="Key", hidden=True)
    with crawl.dice(*faces, 2):
        ann.go("B")
    around = ann.explorer_view.around
    assert (len(around.anomalies), around.hides, ann.in_sight) == (anomalies, hides, things)


@rule("S56")
def test_a_raise_also_tells_that_nothing_is_hidden(crawl, ann):
    with crawl.dice(6, 2, 2):
        ann.go("B")
    assert ann.explorer_view.around.hides is False


@rule("S54")
def test_the_reroll_comes_before_anything_is_shown(crawl, ann):
    crawl.alter(ann.who, bennies=1)
    crawl.anomaly("B")
    with crawl.dice(5, 2):
        ann.go("B")
    assert ann.explorer_view.around.anomalies == ()
    with crawl.dice(2, 3):
        ann.answer("reroll")
    assert len(ann.explorer_view.around.anomalies) == 1


@rule("S58")
def test_the_gm_is_warned_of_an_anomaly_or_ambusher_on_the_first_floor(crawl):
    crawl.area("U", crawl.first_floor)
    foe = crawl.foe("U")
    with refused("first_floor"):
        crawl.anomaly("U")
    with refused("first_floor"):
        crawl.foe("U", lurking="waits")
    with refused("first_floor"):
        crawl.gm.do("edit_foe", foe=foe, lurking="strikes")
    assert crawl.gm.do("add_anomaly", area=crawl.areas["U"], name="Meant", confirmed=True)["anomaly"]


@rule("S59", "S60", "S61")
@pytest.mark.parametrize(
    ("notice", "features", "is_ambushed"), [(3, (), True), (4, (), True), (5, (), False), (4, KILLER, False)]
)
def test_ambushers_strike_unless_the_first_look_beats_their_best_stealth(crawl, ann, notice, features, is_ambushed):
    crawl.rule(enemies_act_alone=False)
    crawl.alter(ann.who, features=features)
    foes = [crawl.foe("B", name, "strikes", traits={"Stealth": 8}) for name in ("One", "Two")]
    with crawl.dice(notice, 2, 1, 4) as sides:
        ann.go("B")
    assert (sides, len(ann.explorer_view.around.enemies), bool(ann.context.fight)) == ([6, 6, 8, 8], 2, is_ambushed)
    if is_ambushed:
        crawl.gm.do("strip_attack", fighter=foes[0], target=ann.who)
        assert crawl.last_roll("ATTACKS")["Surprise attack"] == crawl.last_roll("IS_HIT")["Surprise attack"] == 4


@rule("S62")
def test_each_explorer_rolls_once_for_an_area(crawl, ann):
    crawl.foe("B", lurking="waits")
    with crawl.dice(2, 2, 5):
        ann.go("BAB")
    bob = crawl.hero("Bob")
    with crawl.dice(6, 1, 2):
        bob.go("B")
    assert (len(ann.explorer_view.around.enemies), len(bob.explorer_view.around.enemies)) == (0, 1)


@rule("S63", "S64")
def test_a_search_takes_an_hour_and_finds_what_is_hidden_and_nothing_else(crawl, ann):
    crawl.thing("A", name="Key", hidden=True)
    crawl.anomaly("A")
    with crawl.dice():
        ann.act("search_area")
    assert (ann.clock, ann.in_sight, ann.explorer_view.around.anomalies) == (1, ["Key"], ())
    crawl.foe("A")
    with refused("enemies_near"):
        ann.act("search_area")


@rule("S60", "S63")
@pytest.mark.parametrize(("choice", "hours", "things"), [("hold_back", 2, ["Key"]), ("spring", 1, [])])
def test_a_search_beside_an_unseen_ambusher_is_put_to_the_gm(crawl, ann, choice, hours, things):
    crawl.rule(enemies_act_alone=False)
    crawl.foe("B", lurking="waits")
    crawl.thing("B", name="Key", hidden=True)
    ann.go("B")
    ann.act("search_area")
    assert (ann.page.prompts, ann.page.awaited) == ((), ("",))
    crawl.decide(choice)
    assert (ann.clock, ann.in_sight, bool(ann.context.fight)) == (hours, things, choice == "spring")


@pytest.fixture
def shimmer(crawl, ann):
    anomaly = crawl.anomaly("B")
    with crawl.dice(4, 2):
        ann.go("B")
    crawl.alter(ann.who, traits={"Notice": 10, "Agility": 12, "Knowledge (Anomalies)": 12})
    return anomaly


@rule("S81", "S82")
@pytest.mark.parametrize(("way", "die", "face"), [("notice", 10, 8), ("agility", 12, 10)])
def test_an_anomaly_is_crossed_by_notice_at_four_or_agility_at_six(crawl, ann, shimmer, way, die, face):
    with refused("anomaly_bars"):
        ann.go("C")
    ann.go("AB")
    with crawl.dice(face, 2) as sides:
        ann.act("cross_anomaly", anomaly=shimmer, by=way)
    assert (sides, crawl.last_roll("CROSSES")) == ([die, 6], {"Anomaly": 4 - face})
    ann.go("CB")
    with refused("anomaly_bars"):
        ann.go("A")


@rule("S83")
def test_a_failed_crossing_deals_2d10_and_gets_nobody_across(crawl, ann, shimmer):
    with crawl.dice(7, 2, 10, 1, 2) as sides:
        ann.act("cross_anomaly", anomaly=shimmer, by="notice")
    assert (sides[2:], ann.sheet.wounds) == ([10, 10, 10], 2)
    with refused("anomaly_bars"):
        ann.go("C")


@rule("S84")
@pytest.mark.parametrize(("face", "penalties"), [(3, [-4, -6]), (4, [-2, -4]), (8, [0, -2]), (11, [0, -2])])
def test_one_study_of_an_anomaly_eases_its_crossing(crawl, ann, shimmer, face, penalties):
    with crawl.dice(face, 2):
        ann.act("study_anomaly", anomaly=shimmer)
    (anomaly,) = ann.explorer_view.around.anomalies
    assert [sum(one.value for one in chance.attempt.modifiers) for _, chance in anomaly.ways] == penalties
    with refused("tried"):
        ann.act("study_anomaly", anomaly=shimmer)


@pytest.mark.parametrize(
    ("choice", "faces", "place", "wounds"), [("strike", (5, 4), "A", 1), ("let_pass", (2, 2), "B", 0)]
)
def test_an_unseen_anomaly_is_put_to_the_gm(crawl, ann, choice, faces, place, wounds):
    crawl.anomaly("A")
    ann.go("B")
    with crawl.dice(*faces):
        crawl.decide(choice)
    assert (ann.place, ann.sheet.wounds) == (place, wounds)


def test_the_dead_are_left_behind_and_their_packs_can_be_taken(crawl):
    ann, bob = crawl.pair()
    kit = crawl.thing(bob, "medkit")
    with refused("not_found"):
        ann.act("take_thing", thing=kit)
    crawl.alter(bob.who, health=Health.DEAD)
    ann.act("take_thing", thing=kit)
    ann.go("B")
    assert (ann.pack, bob.place, bob.meters) == ({"medkit": 1}, "A", (0, 0, 0))


@pytest.mark.parametrize(("lore", "shown"), [((2, 2), None), ((5, 2), None), ((6, 3, 2), 5)])
def test_a_sneak_shows_the_number_to_beat_only_against_a_mutant_that_is_fully_known(crawl, ann, lore, shown):
    beast = crawl.foe("A")
    crawl.alter(ann.who, traits={"Knowledge (Mutants)": 6})
    crawl.rule(enemies_act_alone=False)
    with crawl.dice(*lore):
        ann.act("identify_mutant", foe=beast)
    with crawl.dice(4, 3, 2):
        ann.go("B")
    (sneak,) = (line.report for line in ann.page.log if line.report and line.report.term == "Stealth")
    assert (sneak.outcome, sneak.target, "secret" in sneak.deed) == ("Failure", shown, shown is None)


@pytest.fixture
def facing(crawl):
    """Ann from A and Bob from C, either side of an anomaly in B."""
    ann, bob, anomaly = crawl.hero("Ann", "A"), crawl.hero("Bob", "C"), crawl.anomaly("B")
    with crawl.dice(5, 2, 5, 2):
        ann.go("B")
        bob.go("B")
    return ann, bob, anomaly


@pytest.mark.parametrize("by_gm", [False, True])
@pytest.mark.parametrize(("to", "crosser"), [("A", "Bob"), ("C", "Ann")])
def test_joining_takes_nobody_across_an_anomaly(crawl, facing, by_gm, to, crosser):
    ann, bob, anomaly = facing
    if by_gm:
        crawl.gm.do("edit_party", party=ann.context.party.id, joined_to=bob.context.party.id)
    else:
        ann.act("join_party", party=bob.context.party.id)
    assert {way.leads_to: way.barred for way in ann.explorer_view.around.exits}[to] == (crosser,)
    with refused("anomaly_bars"):
        ann.go(to)
    with crawl.dice(6, 3, 2):
        {"Ann": ann, "Bob": bob}[crosser].act("cross_anomaly", anomaly=anomaly, by="notice")
    ann.go(to)
    ann.go("B" + to)
    assert (ann.place, bob.place) == (to, to)


def test_whoever_leaves_again_is_still_on_their_own_side(facing):
    ann, bob, _ = facing
    ann.act("join_party", party=bob.context.party.id)
    ann.act("leave_party")
    with refused("anomaly_bars"):
        ann.go("C")
    assert [way.leads_to for way in ann.explorer_view.around.exits if way.is_back] == ["A"]
    ann.go("A")


def test_an_unseen_anomaly_strikes_the_one_who_has_to_cross_it(crawl):
    ann, bob = crawl.hero("Ann", "A"), crawl.hero("Bob", "C")
    crawl.anomaly("B")
    ann.go("B")
    bob.go("B")
    ann.act("join_party", party=bob.context.party.id)
    bob.go("C")
    with crawl.dice(5, 4):
        crawl.decide("strike")
    assert (ann.sheet.wounds, bob.sheet.wounds) == (1, 0)
