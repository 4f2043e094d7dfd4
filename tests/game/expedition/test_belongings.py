import pytest

from app.game.board.token_sheets import ImportSheets
from app.game.characters.entities import Character
from app.game.characters.ready_sheets import STOCK_SHEETS
from app.game.combat.entities import turn_of
from app.rules.armoury import BY_NAME
from app.rules.sheet import Health
from app.views.characters.sheets import sheet_view
from tests.game.expedition.crawling import CLAWS, Crawl
from tests.playing import refused


def id_of(things, name):
    return next(thing.id for thing in things if thing.name == name)


def take(hero, name):
    hero.act("take_thing", thing=id_of(hero.explorer_view.around.things, name))


def hand_over(hero, name, to=None, **fields):
    hero.act("pass_thing", thing=id_of(hero.explorer_view.pack.things, name), to=to and to.who, **fields)


def test_looted_cartridges_and_bombs_can_be_given_dropped_and_picked_up_again(crawl):
    ann, bob = crawl.pair()
    for name, amount in (("Cartridge", 7), ("Fire bomb", 2)):
        bob.act("take_thing", thing=crawl.thing("A", "gear", name, amount=amount))
    hand_over(bob, "Cartridge", ann, amount=5)
    hand_over(bob, "Fire bomb", amount=1)
    bob.do("drop_item", character=bob.who, item="Fire bomb")
    assert (ann.pack, bob.pack, ann.in_sight) == ({"Cartridge": 5}, {"Cartridge": 2}, ["Fire bomb"])
    take(ann, "Fire bomb")
    assert (ann.pack, ann.in_sight) == ({"Cartridge": 5, "Fire bomb": 2}, [])


@pytest.mark.parametrize(("health", "loot"), [(Health.DEAD, ["Pistol"]), (Health.INCAPACITATED, [])])
def test_a_companions_pistol_can_be_taken_once_they_are_dead(crawl, health, loot):
    ann, bob = crawl.pair()
    crawl.alter(bob.who, gear=(BY_NAME["Pistol"],), hands=("Pistol", None), health=health)
    assert [(thing.name, thing.owner) for thing in ann.explorer_view.around.things] == [(name, "Bob") for name in loot]
    for name in loot:
        take(ann, name)
        assert (ann.sheet.gear, bob.sheet.gear, bob.sheet.hands) == ((BY_NAME["Pistol"],), (), (None, None))


def test_a_slain_enemy_gives_up_its_gear_but_not_its_claws(crawl, ann):
    foe = crawl.foe("A", gear=(CLAWS, BY_NAME["Mail shirt"]))
    assert ann.in_sight == []
    crawl.alter(foe, health=Health.DEAD)
    assert ann.in_sight == ["Mail shirt"]
    take(ann, "Mail shirt")
    assert (ann.pack, crawl.sheet(foe).gear) == ({"Mail shirt": 1}, (CLAWS,))


def test_radioactive_gear_doses_whoever_carries_it_and_a_divided_pile_shares_its_dose(crawl):
    ann, bob = crawl.pair()
    crawl.thing(ann, "gear", "кинжал", amount=1)
    ann.act("take_thing", thing=crawl.thing("A", "gear", "Dagger", amount=2, glow=6))
    hand_over(ann, "Dagger", bob, amount=1)
    ann.act("rest")
    assert (ann.pack, ann.body.radiation, bob.body.radiation) == ({"Dagger": 2}, 4, 2)


def test_a_taint_shows_on_no_players_page_or_sheet():
    def seen(glow):
        crawl = Crawl()
        ann, bob = crawl.pair()
        for kind, name in (("gear", "Dagger"), ("water", "Flask")):
            crawl.gm.do("edit_thing", thing=crawl.thing(ann, kind, name), glow=glow, raw_risk=glow)
        assert sum(item.taint.glow for item in ann.sheet.gear) == 2 * glow
        return [(one.page, sheet_view(crawl.state, one.seat, ann.who)) for one in (ann, bob)]

    assert seen(0) == seen(9)


def test_the_pack_shows_what_is_in_hand_and_how_many_rounds_are_left(crawl, ann):
    crawl.thing(ann, "gear", "Pistol")
    crawl.thing(ann, "gear", "Cartridge", amount=12)
    ann.do("ready", character=ann.who, item="Pistol")
    shown = [(thing.name, thing.in_hand, thing.rounds) for thing in ann.explorer_view.pack.things]
    assert shown == [("Cartridge", False, None), ("Pistol", True, (7, 7, 12))]


@pytest.mark.parametrize(("kind", "name"), [("gear", "Club"), ("other", "Rope")])
@pytest.mark.parametrize("is_carried", [False, True])
def test_the_gm_edits_and_removes_a_thing_by_the_id_that_adding_it_gave(crawl, ann, kind, name, is_carried):
    def shown():
        view = ann.explorer_view
        return [(thing.id, thing.amount) for thing in (view.pack.things if is_carried else view.around.things)]

    thing = crawl.thing(ann if is_carried else "A", kind, name)
    crawl.gm.do("edit_thing", thing=thing, amount=4)
    assert shown() == [(thing, 4)]
    crawl.gm.do("remove_thing", thing=thing)
    assert shown() == []


def test_supplies_outlast_a_new_sheet(crawl, ann):
    crawl.thing(ann, "water", amount=500)
    crawl.thing(ann, "gear", "Club")
    crawl.gm.run(ImportSheets(character=ann.who, sheets=[("Ann", STOCK_SHEETS["Blank Extra"])], confirmed=True))
    assert ann.pack == {"water": 500}


@pytest.mark.parametrize("is_own", [False, True])
def test_a_companion_gives_water_to_the_incapacitated_from_either_pack(crawl, is_own):
    ann, bob = crawl.pair()
    water = crawl.thing(bob if is_own else ann, "water", amount=2000, dose=1)
    bob.set(thirst=14)
    with refused("not_helpless"):
        ann.act("consume", thing=water, patient=bob.who)
    crawl.alter(bob.who, health=Health.INCAPACITATED, wounds=3)
    assert [(one.name, one.amount) for one in ann.explorer_view.pack.helpings] == [("Bob", 1400)]
    ann.act("consume", thing=water, patient=bob.who)
    assert (bob.body.thirst, bob.body.radiation, ann.body.radiation) == (0, 14, 0)
    assert (ann.pack | bob.pack, bob.journal[-1]) == ({"water": 600}, "Ann helps Bob drink 1400 ml: water.")


def test_a_full_pack_takes_no_more_and_nothing_is_lost(crawl):
    ann, bob = crawl.pair()
    for _ in range(100):
        crawl.thing(ann)
    crawl.thing(bob, "gear", "Club")
    crawl.thing("A", "gear", "Spear")
    for deed in (lambda: hand_over(bob, "Club", ann), lambda: take(ann, "Spear")):
        with refused("too_many"):
            deed()
    assert (bob.pack, bob.in_sight, len(crawl.state.get(Character, ann.who).sheet.gear)) == (
        {"Club": 1},
        ["Spear"],
        100,
    )


@pytest.fixture(params=["strip", "map"])
def fighting_pair(crawl, request):
    """Side by side, on Ann's turn."""
    ann, bob = crawl.pair()
    crawl.thing(ann, "gear", "Fire bomb", amount=2)
    crawl.foe("A")
    crawl.rule(opening_distance=5)
    ann.act("open_fight")
    if request.param == "map":
        crawl.gm.do("edit_area", area=crawl.areas["A"], scene=crawl.state.settings.scene)
        crawl.gm.do("fight_on_grid", party=ann.context.party.id)
    return ann, bob


def test_in_a_fight_dropping_is_free_and_picking_up_is_an_action(crawl, fighting_pair):
    ann, _ = fighting_pair
    ann.do("drop_item", character=ann.who, item="Fire bomb")
    hand_over(ann, "Fire bomb")
    assert (ann.pack, ann.in_sight, turn_of(crawl.state, ann.who).done) == ({}, ["Fire bomb"], ())
    take(ann, "Fire bomb")
    assert (ann.pack, ann.in_sight, turn_of(crawl.state, ann.who).done) == ({"Fire bomb": 2}, [], ("draw",))


def test_a_thrown_dagger_lands_in_the_area_with_its_share_of_the_dose(crawl, fighting_pair):
    ann, _ = fighting_pair
    crawl.thing(ann, "gear", "Dagger", amount=2, glow=4)
    crawl.gm.do("set_hands", character=ann.who, item="Dagger")
    ann.do("attack", token=ann.who, target=ann.context.threats[0].id, arm="main:Throwing")
    (thrown,) = ann.context.within_reach
    assert [(item.name, item.count, item.taint.glow) for item in (thrown.item, ann.sheet.item("Dagger"))] == [
        ("Dagger", 1, 2)
    ] * 2


def test_in_a_fight_handing_over_is_an_action(crawl, fighting_pair):
    ann, bob = fighting_pair
    hand_over(ann, "Fire bomb", bob, amount=1)
    assert (ann.pack, bob.pack, turn_of(crawl.state, ann.who).done) == ({"Fire bomb": 1}, {"Fire bomb": 1}, ("draw",))
