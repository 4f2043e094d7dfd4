"""A fight on the battle map, as the players who are elsewhere must not know it."""

import pytest

from app.engine.log import LogLine
from app.views.table.forum import CommonKnowledge
from app.views.table.posts import may_post_for_spectators
from app.views.whole import cue_of, view_of
from tests.game.expedition.twins import json_of


def all_of(hero):
    return hero.page, hero.view, json_of(hero.game.state, hero.seat)


@pytest.fixture
def apart(crawl, ann):
    """Ann beside an enemy in A, Bob in D, and the table's only scene as A's battle map."""
    bob, beast = crawl.hero("Bob", "D"), crawl.foe("A")
    crawl.gm.do("edit_area", area=crawl.areas["A"], scene=crawl.state.settings.scene)
    return ann, bob, beast


def fight_on_the_map(crawl, hero):
    hero.act("open_fight")
    crawl.gm.do("fight_on_grid", party=hero.context.party.id)


@pytest.mark.parametrize("shared_sight", [True, False])
@pytest.mark.parametrize("fog", ["sight", "manual"])
@pytest.mark.parametrize("own_scene", [False, True])
def test_nothing_changes_for_a_player_who_is_elsewhere(crawl, apart, shared_sight, fog, own_scene):
    ann, bob, beast = apart
    crawl.gm.do("edit_table", shared_sight=shared_sight)
    if own_scene:
        scene = crawl.gm.do("add_scene", name="Lair", columns=40, rows=5)["scene"]
        crawl.gm.do("edit_area", area=crawl.areas["A"], scene=scene)
    crawl.gm.do("edit_scene", fog=fog)
    before = all_of(bob)
    fight_on_the_map(crawl, ann)
    assert {token.face.id for token in ann.view.tokens} == {ann.who, beast}
    assert ann.view.turn.face.id == ann.who
    assert all_of(bob) == before
    for person, kind, fields in (
        (ann, "move_token", {"token": ann.who, "to": "G3"}),
        (ann, "ping", {"at": [3, 3]}),
        (ann, "draw", {"points": [[1, 1], [3, 3]]}),
        (ann, "place_template", {"shape": "burst", "at": [5, 2]}),
        (ann, "end_turn", {"token": ann.who}),
        (crawl.gm, "undo", {"confirmed": True}),
        (crawl.gm, "end_fight", {}),
    ):
        person.do(kind, **fields)
        assert cue_of(crawl.state, crawl.history[-1], bob.seat) is None
        assert all_of(bob) == before, kind


def test_a_token_left_in_the_scene_does_not_let_its_player_watch(crawl, apart):
    ann, bob, _ = apart
    scout = crawl.gm.do("add_token", name="Scout", cell="A1", seat=bob.id)["token"]
    assert bob.view.ground.floor
    journal = bob.journal
    fight_on_the_map(crawl, ann)
    assert ([token.face.id for token in bob.view.tokens], bob.view.fight, bob.journal) == ([scout], None, journal)


def test_companions_and_spectators_do_watch(crawl, apart):
    ann, _, beast = apart
    cat = crawl.hero("Cat")
    cat.act("join_party", party=ann.context.party.id)
    fight_on_the_map(crawl, ann)
    for person in (cat, crawl.spectator):
        assert {row.face.id for row in person.view.fight.rows} == {ann.who, cat.who, beast}


def test_a_post_for_the_forum_has_nothing_that_one_party_alone_knows(crawl, apart):
    ann, bob, _ = apart
    fight_on_the_map(crawl, ann)
    common = CommonKnowledge(crawl.state)
    posted = view_of(common.state(crawl.state), common.seat)
    assert (posted.tokens, posted.fight) == ((), None)
    anns = [line for line in crawl.state.every(LogLine) if line.witnesses and bob.id not in line.witnesses]
    assert {common.line(line).witnesses for line in anns} == {()}
    assert not may_post_for_spectators(crawl.state, bob.seat)


def test_the_next_party_on_a_map_finds_no_marks_of_the_last(crawl, apart):
    ann, bob, _ = apart
    fight_on_the_map(crawl, ann)
    ann.do("draw", points=[[1, 1], [3, 3]])
    ann.do("place_template", shape="burst", at=[20, 2])
    crawl.gm.do("end_fight")
    crawl.foe("D")
    crawl.gm.do("edit_area", area=crawl.areas["D"], scene=crawl.state.settings.scene)
    fight_on_the_map(crawl, bob)
    assert (len(bob.view.tokens), bob.view.drawings, bob.view.templates) == (2, (), ())
