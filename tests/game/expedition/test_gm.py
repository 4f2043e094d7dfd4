"""The editor, corrections, and what a player's commands may not find out."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import ValidationError

from app.engine.codec import dump_entity, kind_of, load_entity
from app.engine.state import Edit
from app.game.characters.entities import Character
from app.game.expedition.parties import Explorer, Party
from app.game.expedition.world import Anomaly, Expedition, FloorArea, Foe, LooseItem, Passage
from app.game.validation import check_state
from app.render.expedition_screen import EXPEDITION
from app.render.screen import Reader
from app.rules.sheet import Health
from app.rules.survival.rulings import Rulings
from app.rules.words import Refusal
from tests.game.expedition.bots import demo_game, page_of
from tests.playing import refused

RULES = [f"S{number}" for number in range(1, 104)]


def test_every_rule_is_in_the_manual_and_has_a_test():
    here = Path(__file__).parent
    assert re.findall(r"^\| (S\d+) \|", (here.parents[2] / "docs/expedition.md").read_text(), re.MULTILINE) == RULES
    marks = (mark for path in here.glob("test_*.py") for mark in re.findall(r"@rule\((.*)\)", path.read_text()))
    assert set(re.findall(r"S\d+", " ".join(marks))) == set(RULES)


def test_the_plan_marks_no_enemies_where_all_are_slain(crawl):
    beast = crawl.foe("B")
    crawl.gm.do("open_area", area=crawl.areas["B"])
    assert [node.name for node in page_of(crawl.gm).gm.plan.nodes if "enemies" in node.marks] == ["B"]
    crawl.alter(beast, health=Health.DEAD)
    assert not any(node.marks for node in page_of(crawl.gm).gm.plan.nodes)


@pytest.mark.rule("S58")
def test_the_demo_has_every_hazard_but_no_anomaly_or_ambusher_on_its_first_floor():
    game = demo_game(0)
    marks = []
    for floor in page_of(game.gm).gm.floors:
        game.gm.do("open_area", floor=floor.id)
        plan = page_of(game.gm).gm.plan
        marks.append({mark for node in plan.nodes for mark in node.marks})
        assert any(link.locked for link in plan.links)
    assert marks[0] == {"enemies", "radiation", "things", "hidden", "stairs"}
    assert marks[1] >= {"enemies", "ambush", "anomaly", "radiation"}
    assert {one.item.taint.illness for one in game.state.every(LooseItem) if one.item.taint.raw_risk} == {
        "poison",
        "disease",
    }


def test_undo_takes_back_a_whole_step_and_its_journal(crawl, ann):
    crawl.foe("B", lurking="strikes")
    before = ann.explorer_view, ann.journal
    ann.go("B")
    assert ann.context.fight
    crawl.gm.do("undo")
    assert (ann.explorer_view, ann.journal[:-1]) == before
    assert ann.journal[-1] == "The GM undoes a step by Ann: going to another area."


def test_the_gm_corrects_place_clock_and_company(crawl, ann):
    bob = crawl.hero("Bob", "D")
    crawl.gm.do("edit_party", party=ann.context.party.id, area=crawl.areas["C"], clock=40)
    assert (ann.place, ann.clock, ann.meters) == ("C", 40, (0, 0, 0))
    crawl.gm.do("edit_party", party=bob.context.party.id, joined_to=ann.context.party.id)
    assert (bob.place, bob.clock, len(list(crawl.state.every(Party)))) == ("C", 40, 1)


def test_moving_a_party_out_of_a_fight_brings_a_warning(crawl, ann):
    crawl.foe("A")
    ann.act("open_fight")
    move = {"party": ann.context.party.id, "area": crawl.areas["C"]}
    with refused("interrupts"):
        crawl.gm.do("edit_party", **move)
    crawl.gm.do("edit_party", **move, confirmed=True)
    assert (ann.place, ann.context.fight) == ("C", None)


def test_a_changed_constant_applies_at_once_and_an_absurd_one_is_refused(crawl, ann):
    ann.set(thirst=6)
    crawl.rule(thirst_limit="6")
    assert ann.penalties == {-1}
    with pytest.raises(ValidationError):
        crawl.rule(thirst_limit=0)
    crawl.gm.do("reset_rulings")
    assert ann.penalties == {0}


def test_removing_an_area_takes_what_is_in_it_unless_that_is_a_party(crawl, ann):
    crawl.foe("B"), crawl.thing("B"), crawl.anomaly("B")
    with refused("area_in_use"):
        crawl.gm.do("remove_floor", floor=crawl.floor)
    crawl.gm.do("remove_area", area=crawl.areas["B"])
    assert [*crawl.state.every(Foe), *crawl.state.every(LooseItem), *crawl.state.every(Anomaly)] == []
    assert ([one.name for one in crawl.state.every(Character)], ann.explorer_view.around.exits) == (["Ann"], ())
    crawl.gm.do("remove_floor", floor=crawl.first_floor)
    assert ann.explorer_view.place.floor == 1


def test_removing_an_explorer_in_the_middle_of_a_question_leaves_nothing_waiting(crawl):
    ann, bob = crawl.pair()
    crawl.alter(bob.who, bennies=1)
    ann.go("B")
    assert ann.page.awaited == ("Bob",)
    crawl.gm.do("remove_explorer", explorer=bob.who, confirmed=True)
    ann.go("C")
    assert (ann.place, bob.explorer_view) == ("C", None)


def test_two_areas_cannot_share_a_slot_nor_a_passage_have_one_end(crawl):
    first = crawl.state.get(FloorArea, crawl.areas["A"])
    with refused("slot_taken"):
        crawl.gm.do("edit_area", area=crawl.areas["B"], column=first.column, row=first.row)
    with refused("same_area"):
        crawl.join("A", "A")


def test_one_party_waiting_for_the_gm_holds_up_no_other(crawl, ann):
    bob = crawl.hero("Bob", "D")
    crawl.anomaly("A")
    unaware = bob.page
    ann.go("B")
    assert (ann.page.awaited, bob.page) == (("",), unaware)
    bob.go("C")
    assert bob.place == "C"


def test_a_secret_is_refused_just_as_something_that_does_not_exist(crawl, ann):
    bob = crawl.hero("Bob", "D")
    hidden, box = crawl.thing("A", hidden=True), crawl.thing("A", hidden=True, locked=True)
    lurker, anomaly = crawl.foe("A", lurking="waits"), crawl.anomaly("A")
    tries = [
        ("take_thing", "thing", hidden),
        ("consume", "thing", crawl.thing(bob, "food", amount=100)),
        ("pick_lock", "lock", box),
        ("travel", "passage", crawl.ways["BC"]),
        ("identify_mutant", "foe", lurker),
        ("open_fight", "creep_up_on", lurker),
        ("butcher", "foe", lurker),
        ("study_anomaly", "anomaly", anomaly),
        ("join_party", "party", bob.context.party.id),
        ("treat_wounds", "patient", bob.who),
        ("search_area", "explorer", bob.who),
        ("strip_end_turn", "fighter", lurker),
    ]
    for kind, field, secret in tries:
        reasons = set()
        for named in (secret, "nothing"):
            with pytest.raises(Refusal) as caught:
                ann.do(kind, **{"explorer": ann.who, field: named}, confirmed=True)
            reasons.add(caught.value.reason)
        assert len(reasons) == 1, kind


def test_a_die_entered_by_hand_that_does_not_fit_keeps_the_size_of_the_night_die_secret(crawl, ann):
    crawl.foe("D")
    crawl.gm.do("enter_dice", totals="9")
    with refused("no_such_face"):
        crawl.gm.do("rest", explorer=ann.who, asleep=True)
    ann.act("rest", asleep=True)
    assert not [line for line in ann.view.log if line.report and line.report.deed_code == "dice_dropped"]


def test_a_fighter_on_the_strip_cannot_reload_or_draw_for_free_from_the_sheet(crawl, ann):
    crawl.thing(ann, "gear", "Dagger")
    crawl.foe("A")
    ann.act("open_fight")
    ann.do("ready", character=ann.who, item="Dagger")
    assert ann.explorer_view.strip.options[0].used == 1


def test_names_stay_text_on_every_page(crawl):
    markup = '<i onx="1">{name}'
    crawl.gm.do("edit_area", area=crawl.areas["A"], name=markup, description=markup, notes=markup)
    crawl.gm.do("edit_passage", passage=crawl.ways["AB"], area=crawl.areas["A"], name=markup)
    crawl.gm.do("open_area", area=crawl.areas["A"])
    hero = crawl.hero(markup)
    crawl.foe("A", markup), crawl.thing("A", name=markup), crawl.thing(hero, name=markup)
    for person in (crawl.gm, hero, crawl.spectator):
        html = EXPEDITION.whole(Reader("ru", "place"), page_of(person))
        assert "&lt;i onx" in html
        assert "<i onx" not in html


@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        (FloorArea, {"floor": "gone"}),
        (Passage, {"ends": ("gone", "lost")}),
        (Party, {"area": "gone"}),
        (Explorer, {"party": "gone"}),
    ],
)
def test_an_archive_with_a_broken_expedition_is_refused(crawl, ann, kind, fault):
    check_state(crawl.state, ())
    sound = next(crawl.state.every(kind))
    with pytest.raises(ValueError, match="out of bounds or incomplete"):
        check_state(crawl.state.edited([Edit(sound, replace(sound, **fault))]), ())


@pytest.mark.parametrize(
    ("kind", "fault"), [(Expedition, {"rulings": Rulings(thirst_limit=0)}), (FloorArea, {"column": 40})]
)
def test_an_expedition_with_a_number_out_of_range_is_not_read(crawl, ann, kind, fault):
    sound = next(crawl.state.every(kind))
    assert load_entity(kind_of(sound), dump_entity(sound)) == sound
    with pytest.raises(ValueError, match="than or equal to"):
        load_entity(kind_of(sound), dump_entity(replace(sound, **fault)))
