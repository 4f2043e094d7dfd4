import pytest

from app.views.characters.sheets import sheet_view
from tests.game.combat.by_the_book import both_editions, pit_under
from tests.game.expedition.crawling import Crawl
from tests.game.expedition.test_fights import open_fight
from tests.playing import refused
from tests.rules.covering import covers


def squad(edition, *edges, cell="F0", **traits):
    pit = pit_under(edition)
    anna = pit.hero("Anna", "A0", "Command", *edges, **traits)
    return pit, anna, pit.extra("Guard", cell, "Dagger", side="party")


@covers("command", "inspire")
@pytest.mark.parametrize(
    ("edition", "edges", "total"), [("deluxe", (), 3), ("adventure", (), 3), ("deluxe", ("Inspire",), 4)]
)
def test_followers_recover_better(edition, edges, total):
    pit, anna, guard = squad(edition, *edges)
    guard.edit(shaken=True)
    pit.start()
    anna.do("end_turn", 2)
    assert (pit.last("recover").roll.total, guard.sheet.shaken) == (total, total < 4)


@covers("hold_the_line", "command_presence")
@pytest.mark.parametrize(("edges", "last", "beyond"), [((), "F0", "G0"), (("Command Presence",), "K0", "L0")])
def test_leadership_follows_the_board(edges, last, beyond):
    pit, anna, guard = squad("deluxe", "Hold the Line!", *edges, cell=last)
    orc, boris = pit.extra("Orc", "A1"), pit.hero("Boris", "B0")
    pit.start()
    assert [one.figure("toughness") for one in (guard, anna, boris, orc)] == [6, 5, 5, 5]
    guard.put(beyond)
    assert guard.figure("toughness") == 5
    anna.put("B1")
    assert guard.figure("toughness") == 6
    anna.edit(health="incapacitated")
    assert guard.effects == []


def test_two_leaders_give_one_bonus_and_it_ends_on_leaving_the_fight():
    pit, _, guard = squad("deluxe", "Hold the Line!")
    pit.hero("Boris", "B0", "Hold the Line!")
    pit.start()
    assert guard.figure("toughness") == 6
    guard.do("set_fighting", fighting=False)
    assert guard.effects == []


@covers("fervor")
@both_editions
def test_fervor_adds_to_a_follower_s_melee_damage(edition):
    pit, anna, guard = squad(edition, "Fervor")
    orc = pit.extra("Orc", "G0", "Dagger")
    pit.start()
    anna.do("end_turn")
    guard.attack(orc, 5, 2, 2)
    assert orc.sheet.shaken


def test_a_natural_leader_leads_wild_cards_in_adventure_edition():
    pit, _, _ = squad("adventure", "Hold the Line!", "Natural Leader")
    boris = pit.hero("Boris", "B0")
    pit.start()
    assert boris.figure("toughness") == 6


def test_an_open_sheet_and_a_card_do_not_betray_an_enemy_leader():
    def seen(*edges):
        pit = pit_under("deluxe")
        anna, orc = pit.hero("Anna", "A0", "Dagger"), pit.extra("Orc", "B0")
        pit.extra("Chief", "D0", *edges)
        orc.edit("share_sheet", open=True)
        pit.start()
        page = sheet_view(pit.state, anna.person.seat, orc.id)
        return orc.figure("toughness"), (page.sheet, page.toughness, anna.card(orc), anna.person.view.sheets)

    (led, with_leader), (unled, without) = seen("Hold the Line!"), seen("Alertness")
    assert (led, unled, with_leader) == (6, 5, without)


def test_inspiring_supports_one_trait_through_the_followers_next_turn():
    pit, anna, guard = squad("adventure", "Inspire", Battle=6)
    pit.start()
    anna.do("inspire", 6, 3, 2, trait="Notice")
    anna.do("end_turn")
    assert guard.roll("Notice", 3).total == 5
    with refused("lacks_the_edge"):
        guard.do("inspire", trait="Notice")
    guard.do("end_turn")
    assert guard.effects == ["Command"]


@covers("tactician")
def test_a_deluxe_tactician_wins_cards_with_a_roll():
    pit, anna, guard = squad("deluxe", "Tactician", cell="P0", **{"Knowledge (Battle)": 6})
    pit.rolling([6, 2, 2], lambda: pit.start("9♠", "2♣", "★", "K♦"))
    assert list(anna.page.controls.spare_cards.values()) == ["★", "K♦"]
    anna.do("give_card", to=guard.id)
    assert (dict(pit.order)["Guard"], guard.effects) == ("★", ["Joker"])
    pit.next_turn_of(anna)
    assert list(anna.page.controls.spare_cards.values()) == ["K♦"]


@covers("master_tactician")
def test_an_adventure_tactician_gets_new_cards_each_round_for_those_in_reach_who_have_not_acted():
    pit, anna, guard = squad("adventure", "Master Tactician")
    far = pit.extra("Scout", "P0", side="party")
    pit.start("9♠", "2♣", "3♣", "K♦", "4♦")
    with refused("cannot_take_card"):
        anna.do("give_card", to=far.id)
    anna.do("give_card", to=guard.id)
    anna.do("end_turn")
    assert pit.current == "Guard"
    with refused("cannot_take_card"):
        anna.do("give_card", to=guard.id)
    pit.next_turn_of(anna)
    assert len(spare := list(anna.page.controls.spare_cards.values())) == 2
    assert "4♦" not in spare


@covers("leader_of_men")
def test_a_leader_of_men_gives_a_group_roll_a_d10():
    pit, _, guard = squad("deluxe", "Leader of Men")
    pit.start()
    pit.rolling((2, 9), lambda: pit.gm.do("roll_for_group", tokens=[guard.id], trait="Notice"))
    assert pit.script.sides == [6, 10]


def test_on_an_expedition_s_line_enemies_follow_their_leader_and_a_benny_goes_to_a_companion():
    crawl = Crawl()
    ann, bob = crawl.pair()
    crawl.gm.do("set_feature", character=ann.who, name="Common Bond")
    chief, beast = open_fight(crawl, ann, count=2)
    crawl.gm.do("set_feature", character=chief, name="Hold the Line!")
    assert [effect.name for effect in crawl.sheet(beast).effects] == ["Hold the Line!"]
    crawl.gm.do("place_fighter", fighter=beast, metres=10)
    assert crawl.sheet(beast).effects == ()
    crawl.gm.do("edit_sheet", character=ann.who, bennies=1)
    with refused("cannot_take_benny"):
        ann.do("share_benny", character=ann.who, to=beast)
    ann.do("share_benny", character=ann.who, to=bob.who)
    assert crawl.sheet(bob.who).bennies == 1
