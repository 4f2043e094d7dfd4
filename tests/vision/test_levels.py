"""What happens on a level that a seat doesn't see changes none of its bytes."""

from dataclasses import replace
from random import Random

import pytest

from app.engine.seats import Seat
from app.live.audience import audience_for
from app.render.json_view import json_view
from app.render.screen import Reader
from app.views.board.selection import token_card
from app.views.table.forum import CommonKnowledge
from app.views.whole import view_of
from tests.amounts import seeds
from tests.caching import check_caches
from tests.game.combat.height.test_stairs import Tower
from tests.playing import numbered_ids


def heard_upstairs(secret, *, fighting):
    """By Boris and the spectators, while an orc and Anna go down to a cellar that the secret furnishes."""

    def any_cell():
        return f"{secret.choice('ABCDEFG')}{secret.randrange(8)}"

    tower = Tower(action_cards=False)
    anna, boris, orc = tower.hero("Anna", "B2"), tower.hero("Boris", "B3"), tower.extra("Orc", "D1")
    rat = tower.below("Rat", "K9")
    people, told = (boris.person, tower.spectator), len(tower.history)
    state, audiences = tower.state, [audience_for(Reader("en", "place"), tower.state, one.seat) for one in people]

    if secret.random() < 0.5:
        tower.gm.do("unlink_stairs", stairs=tower.down)
    shown = [token_card(tower.state, boris.person.seat, [boris.id])]
    tower.look(tower.cellar)
    tower.gm.do("edit_scene", name=secret.choice(["Crypt", "Lair"]), lighting=secret.choice(["bright", "dim"]))
    tower.gm.do("edit_tokens", tokens=[rat.id], name=secret.choice(["Lich", "Bat"]))
    tower.gm.do("edit_stairs", stairs=tower.up, cell=(far := any_cell()), kind=secret.choice(["stairs", "ladder"]))
    tower.gm.do("link_stairs", stairs=tower.down, cell=far)
    tower.look(tower.hall)
    if fighting:
        tower.start()
    tower.gm.do("send_by_stairs", tokens=[orc.id], stairs=tower.down)
    orc.put(f"J{secret.randrange(8)}")
    anna.do("take_stairs", stairs=tower.down)
    anna.put(any_cell())
    anna.person.do("place_template", shape="large", at=[secret.randint(1, 9), 3])
    for one in (orc, rat):
        one.edit(wounds=secret.randint(0, 1), posture=secret.choice(["prone", "crouched"]))
    # Real ids are random. Counted ones would tell how many lines were logged in secret.
    tower.dependencies = replace(tower.dependencies, new_id=numbered_ids("later"))
    for one in (anna, boris, orc, rat) if fighting else ():
        one.do("end_turn")
    check_caches(tower.state, tower.state.every(Seat))

    for change in tower.history[told:]:
        state = state.after(change)
        shown += filter(None, (audience.advance(state, change) for audience in audiences))
    return shown, [audience.whole() for audience in audiences], [json_view("en", one.view) for one in people]


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("seed", seeds(quick=2, full=8))
def test_another_level_and_the_way_to_it_stay_on_the_server(seed, fighting):
    one, other = (heard_upstairs(Random(f"{seed} {twin}"), fighting=fighting) for twin in "ab")
    for mine, theirs in zip(one, other, strict=True):
        assert mine == theirs
    assert "Anna goes down the stairs" in "".join(one[1])


def order_upstairs(common, secret):
    """As Boris, the spectators and a forum have it at every moment, while foes who have left fall and get up."""
    tower = Tower(action_cards=False)
    boris = tower.hero("Boris", "B3")
    foes = [tower.extra(name, cell) for name, cell in (("Bat", "D1"), ("Orc", "D2"), ("Rat", "D3"))]
    tower.start()
    for foe in foes:
        foe.edit(health=common.choice(["fit", "dead"]))
    seen = {row.face.name: row.down for row in tower.gm.view.fight.rows}
    tower.gm.do("send_by_stairs", tokens=[foe.id for foe in foes], stairs=tower.down)
    state, told = tower.state, len(tower.history)
    for _ in range(6):
        secret.choice(foes).edit(health=secret.choice(["fit", "dead"]))
    for change in tower.history[told:]:
        state = state.after(change)
        forum = CommonKnowledge(state)
        for past, seat in ((state, boris.person.seat), (state, tower.spectator.seat), (forum.state(state), forum.seat)):
            fight = view_of(past, seat).fight
            assert {row.face.name: row.down for row in fight.rows} == seen
            yield fight


@pytest.mark.parametrize("seed", seeds(quick=2, full=8))
def test_who_falls_or_gets_up_out_of_sight_shows_in_no_order_of_turns(seed):
    one, other = (list(order_upstairs(Random(seed), Random(f"{seed} {twin}"))) for twin in "ab")
    assert one == other


def test_arriving_shows_only_what_is_seen_from_the_foot_of_the_stairs():
    def arrival(secret):
        tower = Tower(far="B2")
        anna = tower.hero("Anna", "B2")
        tower.look(tower.cellar)
        tower.wall([5, 0], [5, 10])
        tower.token(secret, f"H{len(secret)}")
        tower.gm.do("add_stairs", cell=f"K{len(secret)}")
        tower.gm.do("add_stairs", cell=f"D{len(secret)}", hidden=True)
        anna.do("take_stairs", stairs=tower.down)
        assert [one.id for one in anna.person.view.stairs] == [tower.up]
        return audience_for(Reader("en", "place"), tower.state, anna.person.seat).whole()

    assert arrival("Lich") == arrival("Vampire")
