"""Monstrous abilities on the strip, where there are no tokens."""

from tests.game.expedition.test_both_spaces import Battle


def against(crawl, ability):
    battle = Battle(crawl, on_grid=False)
    crawl.gm.do("set_feature", character=battle.beast, name=ability)
    return battle


def deeds(crawl, key):
    return [report for report in crawl.reports if report.deed == key]


def test_each_explorer_faces_fear_once_as_the_fight_opens(crawl):
    battle = against(crawl, "Fear +20").open(10)
    battle.next_round()
    assert sorted(told.actor.name for told in deeds(crawl, "fear.checks")) == ["Ann", "Bob"]


def test_a_swarm_bites_those_at_its_place(crawl):
    battle = against(crawl, "Swarm").open(0)
    for fighter in (battle.ann.who, battle.bob.who):
        crawl.gm.do("end_turn", token=fighter)
    with crawl.dice(1, 2):
        crawl.gm.do("end_turn", token=battle.beast)
    assert [told.other.name for told in deeds(crawl, "monster.swarms")] == ["Ann"]
