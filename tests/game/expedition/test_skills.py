"""Butchering, fire, healing, locks and lore."""

import pytest

from app.rules.sheet import Health
from tests.playing import refused

rule = pytest.mark.rule


@rule("S64")
def test_a_survival_roll_finds_nothing(crawl, ann):
    with crawl.dice(6, 6, 6, 6):
        ann.do("roll_trait", character=ann.who, trait="Survival")
    assert (ann.pack, ann.in_sight) == ({}, [])


@rule("S65")
@pytest.mark.parametrize(
    ("survival", "ruling", "faces", "size", "grams"),
    [
        (8, "plain_die", (4,), 0, 2000),
        (8, "plain_die", (8,), 2, 5600),
        (None, "plain_die", (3,), -1, 400),
        (None, "plain_die", (1,), 0, None),
        (8, "trait_roll", (2, 5), 0, 2500),
        (8, "die_size", (), 0, 4000),
    ],
)
def test_a_corpse_yields_meat_once_by_survival_and_size(crawl, ann, survival, ruling, faces, size, grams):
    crawl.rule(butchering=ruling)
    crawl.alter(ann.who, traits={"Survival": survival})
    beast = crawl.foe("A", size=size)
    with refused("no_corpse"):
        ann.act("butcher", foe=beast)
    crawl.alter(beast, health=Health.INCAPACITATED)
    with crawl.dice(*faces) as sides:
        ann.act("butcher", foe=beast)
    assert (ann.pack.get("Meat"), ann.clock, sides[:1]) == (grams, 0, [survival or 4] * bool(faces))
    with refused("no_corpse"):
        ann.act("butcher", foe=beast)


@rule("S66", "S68", "S69", "S70", "S71")
@pytest.mark.parametrize("lights", [True, False])
@pytest.mark.parametrize(
    ("kit", "needed", "left"),
    [
        ((), 10, {}),
        (("flammable",), 7, {"flammable": 1}),
        (("lighter",), 4, {"lighter": 2}),
        (("lighter", "flammable"), 4, {"lighter": 2, "flammable": 2}),
    ],
)
def test_a_fire_is_an_hour_and_a_survival_roll(crawl, ann, kit, needed, left, lights):
    crawl.alter(ann.who, traits={"Survival": 12})
    for kind in kit:
        crawl.thing(ann, kind, amount=2)
    with crawl.dice(needed - (not lights), 2):
        ann.act("light_fire")
    assert (ann.explorer_view.place.fire, ann.clock, ann.pack) == (lights, 1, left)
    ann.go("BA")
    assert not ann.explorer_view.place.fire


@rule("S67", "S72")
def test_an_hour_at_a_fire_cooks_food_and_with_a_vessel_boils_water(crawl, ann):
    def raw():
        return [thing.name for thing in ann.explorer_view.pack.things if thing.is_raw]

    for kind in ("food", "water"):
        crawl.thing(ann, kind, amount=500)
    with refused("no_fire"):
        ann.act("cook")
    crawl.gm.do("edit_party", party=ann.context.party.id, fire=True)
    with crawl.dice():
        ann.act("cook")
    assert (raw(), ann.clock) == (["water"], 1)
    crawl.thing(ann, "vessel")
    crawl.thing(ann, "food", amount=500)
    ann.act("cook")
    assert (raw(), ann.clock) == ([], 2)


@rule("S67")
@pytest.mark.parametrize(("cooked", "face", "is_ill"), [(0, 60, True), (0, 61, False), (1, 10, True), (1, 11, False)])
def test_cooking_lowers_the_risk_of_illness_but_not_the_radiation(crawl, ann, cooked, face, is_ill):
    meat = crawl.thing(ann, "food", amount=100, illness="poison", raw_risk=60, treated_risk=10, dose=3)
    if cooked:
        crawl.gm.do("edit_party", party=ann.context.party.id, fire=True)
        ann.act("cook")
    with crawl.dice(face) as sides:
        ann.act("consume", thing=meat)
    assert (sides, bool(ann.body.poison), ann.body.radiation) == ([100], is_ill, 3)


@rule("S73", "S75")
@pytest.mark.parametrize(("face", "wounds"), [(6, 3), (7, 2), (11, 1)])
def test_healing_takes_an_hour_and_treats_wounds_alone(crawl, face, wounds):
    ann, bob = crawl.pair()
    crawl.alter(ann.who, traits={"Healing": 12})
    crawl.thing(bob, "medkit")
    bob.set(hunger=24)
    bob.catch("disease", level=1)
    with refused("no_wounds"):
        ann.act("treat_wounds", patient=bob.who)
    crawl.alter(bob.who, wounds=3)
    with crawl.dice(face, 2):
        ann.act("treat_wounds", patient=bob.who)
    assert (bob.sheet.wounds, bob.sheet.fatigue, bob.body.disease.level, ann.clock) == (wounds, 2, 1, 1)


@rule("S74")
@pytest.mark.parametrize(("rulings", "penalty"), [({}, -4), ({"medkit_penalties_add": True}, -6)])
def test_healing_with_no_medkit_takes_four_on_top_of_the_wounds(crawl, ann, rulings, penalty):
    crawl.rule(**rulings)
    crawl.alter(ann.who, wounds=1)
    ann.act("treat_wounds", patient=ann.who)
    assert crawl.last_roll("TREATS") == {"Wounds": -1, "Patient's wounds": -1, "No medkit": penalty}


@rule("S73", "S75")
def test_each_healer_tries_each_set_of_wounds_once_and_old_wounds_bring_a_warning(crawl):
    ann, bob = crawl.pair()
    crawl.alter(bob.who, wounds=1)
    ann.act("treat_wounds", patient=bob.who)
    with refused("tried"):
        ann.act("treat_wounds", patient=bob.who, confirmed=True)
    with refused("old_wounds"):
        bob.act("treat_wounds", patient=bob.who)
    bob.act("treat_wounds", patient=bob.who, confirmed=True)
    crawl.alter(bob.who, wounds=2)
    ann.act("treat_wounds", patient=bob.who)
    assert ann.clock == 3


@rule("S76", "S77")
@pytest.mark.parametrize(("has_pick", "needed"), [(True, 4), (False, 8)])
def test_a_lock_may_be_tried_again_and_again_at_minus_four_with_no_pick(crawl, ann, has_pick, needed):
    crawl.alter(ann.who, traits={"Lockpicking": 10})
    crawl.gm.do("edit_passage", passage=crawl.ways["AB"], locked=True)
    if has_pick:
        crawl.thing(ann, "pick")
    for face in [needed - 1] * 5 + [needed]:
        with refused("way_locked"):
            ann.go("B")
        with crawl.dice(face, 2):
            ann.act("pick_lock", lock=crawl.ways["AB"])
    assert ann.clock == 0
    ann.go("B")


@rule("S77")
def test_attempts_repeat_until_the_lock_opens_if_the_dice_can_open_it(crawl, ann):
    box = crawl.thing("A", name="Jam", locked=True)
    crawl.alter(ann.who, traits={"Lockpicking": None}, wounds=3)
    with refused("beyond_skill"):
        ann.act("pick_lock", lock=box, until_open=True)
    crawl.alter(ann.who, wounds=0)
    with crawl.dice(2, 2, 3, 3, 2, 6, 4):
        ann.act("pick_lock", lock=box, until_open=True)
    assert (ann.in_sight, ann.journal[-1]) == (["Jam"], "Ann opens the lock on attempt 3")


@rule("S78")
def test_near_enemies_each_attempt_on_a_lock_takes_its_own_stealth_roll(crawl, ann):
    box = crawl.thing("A", locked=True)
    crawl.foe("A")
    with refused("enemies_near"):
        ann.act("pick_lock", lock=box, until_open=True)
    for _ in range(2):
        with crawl.dice(1, 5, 2, 2, 2):
            ann.act("pick_lock", lock=box)
    assert ann.journal[-4:] == ["Ann sneaks, against a secret Notice roll", "Ann picks a lock"] * 2


@rule("S79", "S80")
@pytest.mark.parametrize(("face", "attributes", "species"), [(3, 0, None), (4, 5, None), (7, 5, None), (8, 5, "Ghoul")])
def test_one_roll_for_a_species_tells_its_attributes_and_a_raise_everything(crawl, ann, face, attributes, species):
    crawl.alter(ann.who, traits={"Knowledge (Mutants)": 10})
    one, two = (crawl.foe("A", name, species="Ghoul", traits={"Strength": 12}) for name in ("One", "Two"))
    with crawl.dice(face, 2):
        ann.act("identify_mutant", foe=one)
    for seen in ann.explorer_view.around.enemies:
        assert [trait.sides for trait in seen.attributes] == [6, 6, 6, 12, 6][:attributes]
        facts, sheet = seen.facts, crawl.sheet(one)
        assert (facts and (facts.species, facts.traits, facts.pace, facts.size, facts.features, facts.gear)) == (
            species
            and (species, sheet.traits, 6, 0, sheet.features, tuple((item.name, item.weapons) for item in sheet.gear))
        )
    with refused("tried"):
        ann.act("identify_mutant", foe=two)


def test_supplies_weigh_on_the_sheet_and_can_be_shared(crawl):
    ann, bob = crawl.pair()
    water = crawl.thing(ann, "water", amount=16_000)
    assert ann.explorer_view.me.load.penalty == 1
    ann.act("pass_thing", thing=water, to=bob.who, amount=1000)
    assert (ann.explorer_view.me.load.penalty, ann.pack, bob.pack) == (0, {"water": 15_000}, {"water": 1000})


def test_gear_that_is_taken_goes_onto_the_sheet(crawl, ann):
    ann.act("take_thing", thing=crawl.thing("A", "gear", "Dagger", amount=2))
    assert (ann.sheet.item("Dagger").count, ann.pack, ann.in_sight) == (2, {"Dagger": 2}, [])


@pytest.mark.parametrize(("faces", "wounds"), [((5, 2), 2), ((6, 2, 2), 1), ((1, 1), 3)])
def test_wounds_left_alone_get_a_vigor_roll_every_five_days(crawl, ann, faces, wounds):
    ann.act("rest", hours=7, asleep=True)
    crawl.alter(ann.who, wounds=2)
    with crawl.dice(*faces):
        for _ in range(3):
            ann.act("rest", hours=48, asleep=True)
    assert (ann.clock, ann.sheet.wounds) == (127, wounds)
