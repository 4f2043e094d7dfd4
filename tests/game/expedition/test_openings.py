"""How a fight opens: ambushes, creeping up, and coming to a friend's fight."""

import pytest

from app.game.board.entities import Token
from app.game.combat.entities import Fight
from app.rules.sheet import Item, Weapon
from tests.game.expedition.test_fights import PISTOL, open_fight
from tests.playing import refused

rule = pytest.mark.rule
SPIT = Item("Spit", hands=0, weapons=(Weapon(skill="Shooting", with_strength=False, dice=(6, 6), reach=5),))


def link_scene(crawl, area):
    crawl.gm.do("edit_area", area=crawl.areas[area], scene=crawl.state.settings.scene)


@rule("S26")
def test_a_night_attacker_strikes_someone_who_failed_to_notice_and_keeps_its_bonus(crawl):
    ann, bob = crawl.pair()
    crawl.foe("B")
    night_die, stealth, ann_wakes, bob_sleeps, attack, damage = (1,), (3,), (4, 2), (2, 2), (1,), (1, 1, 1)
    crawl.alter(bob.who, traits={"Vigor": 12})
    with crawl.dice(*night_die, *stealth, *ann_wakes, *bob_sleeps, *attack, *damage):
        ann.act("rest", asleep=True)
    assert "Beast attacks Bob · Claws" in bob.journal
    assert crawl.last_roll("ATTACKS")["Surprise attack"] == 4


@rule("S60")
def test_a_ranged_ambusher_starts_at_its_short_range_with_plus_four_damage_only(crawl, ann):
    crawl.rule(enemies_act_alone=False)
    spitter = crawl.foe("B", lurking="strikes", gear=(SPIT,))
    ann.go("B")
    assert ann.gap(spitter) == 5
    with crawl.dice(4, 1, 1):
        crawl.gm.do("strip_attack", fighter=spitter, target=ann.who)
    assert (crawl.last_roll("ATTACKS"), crawl.last_roll("IS_HIT")) == ({}, {"Surprise attack": 4})


@rule("S60", "S85")
def test_an_ambusher_keeps_its_turn_and_its_bonus_through_a_change_of_space(crawl, ann):
    crawl.rule(enemies_act_alone=False)
    link_scene(crawl, "B")
    beast = crawl.foe("B", lurking="strikes")
    ann.go("B")
    for command in ("fight_on_grid", "fight_on_strip", "fight_on_grid"):
        crawl.gm.do(command, party=ann.context.party.id)
        assert [turn.actor for turn in ann.context.fight.turns] == [beast]
    crawl.gm.do("attack", token=beast, target=ann.who)
    assert crawl.last_roll("ATTACKS")["Surprise attack"] == 4


def test_undo_names_a_change_of_space_as_what_it_is(crawl, ann):
    crawl.rule(enemies_act_alone=False)
    link_scene(crawl, "B")
    crawl.foe("B", lurking="strikes")
    ann.go("B")
    crawl.gm.do("fight_on_grid", party=ann.context.party.id)
    assert crawl.gm.view.history.to_undo.label == "moving a fight to the map"
    crawl.gm.do("fight_on_strip", party=ann.context.party.id)
    assert crawl.gm.view.history.to_undo.label == "going on without the map"


@rule("S86")
@pytest.mark.parametrize(("rulings", "bonus"), [({}, {"The Drop": 4}), ({"creeping_gives_the_drop": False}, {})])
def test_whoever_creeps_up_chooses_the_distance_and_has_the_drop_once(crawl, ann, rulings, bonus):
    crawl.rule(enemies_act_alone=False, **rulings)
    crawl.alter(ann.who, **PISTOL)
    beast = crawl.foe("A", traits={"Vigor": 12})
    with refused("creeps_too_far"):
        ann.act("open_fight", creep_up_on=beast, metres=31)
    with crawl.dice(1, 3, 2):
        ann.act("open_fight", creep_up_on=beast, metres=9)
    assert ann.gap(beast) == 9
    for expected in (bonus, {}):
        with crawl.dice(1, 2, *[1, 1] * bool(expected)):
            ann.fight("strip_attack", target=beast)
        assert crawl.last_roll("ATTACKS") == expected
        ann.fight("strip_end_turn")
        crawl.gm.do("strip_end_turn", fighter=beast)


@rule("S21")
@pytest.mark.parametrize("on_grid", [False, True])
@pytest.mark.parametrize("command", ["open_fight", "join_party"])
def test_whoever_arrives_during_a_friends_fight_may_join_it_and_may_not_sleep(crawl, ann, on_grid, command):
    bob = crawl.hero("Bob")
    link_scene(crawl, "B")
    (beast,) = open_fight(crawl, ann, gap=4)
    if on_grid:
        crawl.gm.do("fight_on_grid", party=ann.context.party.id)
    bob.act("rest", hours=2)
    bob.go("B")
    with refused("enemies_near"):
        bob.act("rest", asleep=True)
    assert bob.explorer_view.around.may_join_fight
    bob.act(command, **({"party": ann.context.party.id} if command == "join_party" else {}))
    (fight,) = crawl.state.every(Fight)
    assert {turn.actor for turn in fight.turns} == {ann.who, bob.who}
    assert (bob.gap(beast), crawl.state.find(Token, bob.who) is not None) == (30, on_grid)
    assert ann.journal[-1] == "Bob joins the fight."
    crawl.gm.do("end_skirmish", party=bob.context.party.id)
    assert (ann.context.fight, bob.context.fight, ann.clock, bob.clock) == (None, None, 1, 3)


def test_two_parties_fights_never_share_a_scene(crawl, ann):
    bob = crawl.hero("Bob", at="C")
    wolf = crawl.foe("C", "Wolf")
    for area in "BC":
        link_scene(crawl, area)
    open_fight(crawl, ann)
    bob.act("open_fight")
    crawl.gm.do("fight_on_grid", party=ann.context.party.id)
    with refused("scene_taken"):
        crawl.gm.do("fight_on_grid", party=bob.context.party.id)
    crawl.gm.do("end_fight")
    crawl.gm.do("fight_on_grid", party=bob.context.party.id)
    assert {one.id for one in bob.context.fight.combatants} == {bob.who, wolf}


def test_removing_the_scene_ends_the_fight_on_it(crawl, ann):
    scene = crawl.gm.do("add_scene", name="Cave", columns=40, rows=5)["scene"]
    crawl.gm.do("edit_area", area=crawl.areas["B"], scene=scene)
    open_fight(crawl, ann)
    crawl.gm.do("fight_on_grid", party=ann.context.party.id)
    crawl.gm.do("remove_scene", scene=scene)
    assert (ann.context.fight, ann.journal[-1]) == (None, "Ann is through with the fight.")
