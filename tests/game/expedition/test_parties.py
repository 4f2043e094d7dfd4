"""Parties that join and part: what they know, and the wait."""

import re

import pytest

from app.render.expedition_screen import EXPEDITION
from app.render.screen import Reader
from app.rules.sheet import Health
from app.views.expedition.whole import expedition_view
from tests.playing import refused

rule = pytest.mark.rule


def map_of(hero):
    plan = hero.explorer_view.plan
    return "".join(sorted(node.name for node in plan.nodes)), len(plan.links)


def join(hero, other):
    hero.act("join_party", party=other.context.party.id)


def html_of(hero):
    return EXPEDITION.whole(Reader("en", "place"), hero.page)


@rule("S54", "S79")
@pytest.mark.parametrize("how", ["roller_leaves", "other_leaves", "roller_is_removed"])
def test_a_companion_keeps_what_the_roller_learned_of_a_mutant(crawl, how):
    ann, bob = crawl.pair()
    beast = crawl.foe("A")
    with crawl.dice(5, 2):
        ann.act("identify_mutant", foe=beast)
    if how == "roller_is_removed":
        crawl.gm.do("remove_explorer", explorer=ann.who, confirmed=True)
    else:
        (ann if how == "roller_leaves" else bob).act("leave_party")
    (seen,) = bob.explorer_view.around.enemies
    assert (len(seen.attributes), seen.facts, seen.may_identify) == (5, None, True)
    with crawl.dice(2, 3):
        bob.act("identify_mutant", foe=beast)
    assert len(bob.explorer_view.around.enemies[0].attributes) == 5


@rule("S54", "S84")
def test_a_crossing_is_as_easy_after_parting_as_before(crawl):
    ann, bob, anomaly = crawl.hero("Ann"), crawl.hero("Bob"), crawl.anomaly("B")
    with crawl.dice(5, 2, 2, 3):
        ann.go("B")
        bob.go("B")
    with crawl.dice(6, 3, 2):
        ann.act("study_anomaly", anomaly=anomaly)
    assert bob.explorer_view.around.anomalies == ()
    join(bob, ann)
    together = bob.explorer_view.around.anomalies
    bob.act("leave_party")
    assert bob.explorer_view.around.anomalies == together == ann.explorer_view.around.anomalies
    assert [modifier.value for modifier in together[0].ways[0][1].attempt.modifiers] == [-4, 4]
    assert not together[0].may_study


@rule("S54", "S62")
def test_maps_merge_and_stay_merged_but_each_still_has_their_own_first_look(crawl):
    ann, bob, cat = crawl.hero("Ann", "A"), crawl.hero("Bob", "D"), crawl.hero("Cat", "A")
    ann.go("B")
    bob.go("CB")
    assert (map_of(ann), map_of(bob)) == (("AB", 1), ("BCD", 2))
    join(ann, bob)
    ann.act("leave_party")
    assert map_of(ann) == map_of(bob) == ("ABCD", 3)
    assert {way.leads_to for way in ann.explorer_view.around.exits} == {"A", "C"}
    with crawl.dice(2, 3) as sides:
        bob.go("A")
    assert (sides, map_of(cat)) == ([6, 6], ("A", 0))
    join(cat, bob)
    assert map_of(cat) == ("ABCD", 3)


def test_an_area_reached_by_no_passage_goes_on_a_companions_map_too(crawl, ann):
    bob = crawl.hero("Bob", "D")
    crawl.gm.do("edit_party", party=bob.context.party.id, joined_to=ann.context.party.id)
    assert map_of(ann) == ("AD", 0)


def test_news_that_a_place_was_searched_replaces_a_hunch(crawl):
    ann, bob = crawl.hero("Ann"), crawl.hero("Bob")
    crawl.thing("B", hidden=True)
    with crawl.dice(6, 2, 2):
        ann.go("B")
    bob.go("B")
    bob.act("search_area")
    assert ann.explorer_view.around.hides is True
    join(ann, bob)
    assert ann.explorer_view.around.hides is bob.explorer_view.around.hides is False


def test_what_is_learned_after_parting_is_not_shared(crawl):
    ann, bob = crawl.pair()
    bob.act("leave_party")
    ann.go("BC")
    assert map_of(bob) == ("A", 0)


def test_the_dead_cannot_be_joined_for_their_map(crawl, ann):
    bob = crawl.hero("Bob")
    crawl.alter(bob.who, health=Health.DEAD)
    with refused("they_are_dead"):
        join(ann, bob)


def test_a_wait_that_is_cut_short_says_so_and_offers_to_go_on(crawl, ann):
    bob = crawl.hero("Bob")
    crawl.gm.do("edit_party", party=bob.context.party.id, clock=15)
    assert "Go on waiting" not in html_of(ann)
    join(ann, bob)
    assert (ann.clock, ann.journal[-1]) == (12, "The wait is cut short: Ann has not joined the others yet.")
    assert "Go on waiting" in html_of(ann)
    join(ann, bob)
    assert (ann.clock, ann.journal[-1]) == (15, "Hour 15. Ann joins Bob.")
    ann.act("leave_party")
    assert "Go on waiting" not in html_of(ann)


def test_whoever_finds_the_helpless_is_told_when_their_hours_are_cut_short(crawl, ann):
    bob = crawl.hero("Bob")
    crawl.alter(bob.who, health=Health.INCAPACITATED)
    crawl.gm.do("edit_party", party=ann.context.party.id, clock=15)
    join(ann, bob)
    assert (bob.clock, ann.journal[-1]) == (12, "The wait is cut short: Ann has not joined the others yet.")
    assert ann.explorer_view.around.neighbours[0].is_awaited
    join(ann, bob)
    assert bob.context.party == ann.context.party


def test_a_join_fails_aloud_if_the_others_leave_while_a_question_holds_it_up(crawl, ann):
    bob = crawl.hero("Bob")
    bob.act("rest")
    crawl.foe("A", lurking="waits")
    join(ann, bob)
    bob.go("B")
    crawl.decide("hold_back")
    assert ann.journal[-1] == "The wait is cut short: Ann has not joined the others yet."


@rule("S46", "S47")
def test_joining_takes_nobody_past_enemies_without_a_roll(crawl):
    ann, bob = crawl.hero("Ann", "A"), crawl.hero("Bob", "C")
    crawl.foe("B")
    ann.go("B")
    bob.go("B")
    join(ann, bob)
    assert [way.is_safe for way in bob.explorer_view.around.exits] == [False, False]
    with crawl.dice(2, 5, 2, 2, 3):
        bob.go("C")
    assert [line for line in bob.journal if "sneaks" in line] == ["Ann sneaks, against a secret Notice roll"]


def test_a_party_keeps_its_fire_and_its_crossing_when_the_gm_sends_it_someone(crawl, ann):
    bob, anomaly = crawl.hero("Bob", "D"), crawl.anomaly("B")
    with crawl.dice(5, 2, 6, 3, 2):
        ann.go("B")
        ann.act("cross_anomaly", anomaly=anomaly, by="notice")
    crawl.gm.do("edit_party", party=ann.context.party.id, fire=True)
    crawl.gm.do("edit_party", party=bob.context.party.id, joined_to=ann.context.party.id)
    assert sorted(way.barred for way in ann.explorer_view.around.exits) == [(), ("Bob",)]
    assert ann.explorer_view.place.fire


@rule("S79")
def test_a_mutant_is_identified_in_a_fight_without_using_an_action(crawl, ann):
    beast = crawl.foe("A")
    ann.act("open_fight")
    before = ann.explorer_view.strip
    assert "identify_mutant" in html_of(ann)
    with crawl.dice(6, 3, 2):
        ann.act("identify_mutant", foe=beast)
    assert ann.explorer_view.around.enemies[0].facts.parry == 5
    assert ann.explorer_view.strip == before
    assert "identify_mutant" not in html_of(ann)
    with refused("in_a_fight"):
        ann.act("search_area")


def test_another_party_that_sees_the_same_mutant_is_not_told_of_the_try(crawl, ann):
    bob, beast = crawl.hero("Bob"), crawl.foe("A")
    before = bob.page
    ann.act("identify_mutant", foe=beast)
    assert bob.page == before


def test_two_areas_are_joined_only_once(crawl):
    for start, end in ("AB", "BA"):
        with refused("already_joined"):
            crawl.join(start, end)
    crawl.gm.do("open_area", area=crawl.areas["B"])
    form = EXPEDITION.whole(Reader("en", "place"), crawl.selection).partition('value="add_passage"')[2]
    offered = form.partition("</form>")[0]
    assert [name for name, area in crawl.areas.items() if area in offered.partition("<select")[2]] == ["D"]


def test_a_sleeper_is_offered_more_sleep_beside_an_enemy_only_if_no_companion_is_awake(crawl):
    ann, bob = crawl.pair()
    bob.set(collapsed=5)
    assert bob.explorer_view.may_sleep_on
    crawl.foe("A")
    assert not bob.explorer_view.may_sleep_on
    ann.act("leave_party")
    assert bob.explorer_view.may_sleep_on


def test_a_fight_that_two_parties_share_is_drawn_once_with_its_explorers_first(crawl, ann):
    bob = crawl.hero("Bob")
    crawl.foe("A")
    ann.act("open_fight")
    bob.act("open_fight")
    for person, part in ((crawl.gm, "parties"), (crawl.spectator, "summaries")):
        html = str(EXPEDITION.contents(Reader("en", "place"), expedition_view(crawl.state, person.seat))[part])
        assert re.findall(r'<li class="(friend|foe)', html) == ["friend", "friend", "foe"]
        assert html.count("In the same fight as: Ann") == 1
