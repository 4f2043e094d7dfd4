"""Twin fights, in which whether and when a notice is queued must not differ either."""

import pytest

from app.live.posts import PostMaker
from app.render.posts import discord_messages
from app.views.table.notices import CallKind, public_calls
from app.views.table.posts import position_after
from tests.game.combat.pit import HIT, MISS, Pit
from tests.game.combat.test_secrecy import stalked
from tests.game.expedition.crawling import Crawl
from tests.live.notices.twins import queued_since
from tests.views.test_past_secrecy import live_table_of


def told(game, since, seat):
    posts = PostMaker.for_group(live_table_of(game)).finished("turn", position_after(since))
    shown = [(discord_messages("en", post), board().view.tokens) for post, _, board in posts]
    return queued_since(game, since, seat), shown


def test_a_hider_s_moves_rolls_and_questions_change_nothing_for_his_rival_or_the_group():
    def after(cell, is_asked):
        pit, anna, boris = stalked()
        boris.do("hide", HIT)
        since = pit.state.number
        boris.edit(bennies=int(is_asked))
        boris.do("search", MISS)
        if is_asked:
            boris.answer("accept")
        boris.move(cell)
        boris.do("end_turn")
        anna.move("A8")
        anna.do("end_turn")
        return told(pit, since, anna.person.id)

    assert after("L1", True) == after("N3", False)
    assert after("L1", True)[0]


def test_what_an_unseen_fighter_does_in_its_turn_queues_nothing():
    def after(cells):
        pit = Pit()
        pit.region("J0", "P9")
        anna, lurker = pit.hero("Anna", "B1"), pit.extra("Lurker", "K5")
        pit.start("2♣", "A♠")
        since = pit.state.number
        pit.gm.do("set_fighting", token=lurker.id, fighting=True)
        pit.gm.do("give_turn", token=lurker.id, confirmed=True)
        for cell in cells:
            lurker.move(cell)
        lurker.do("end_turn")
        return told(pit, since, anna.person.id)

    assert after([]) == after(["K6", "L6"])


@pytest.mark.parametrize(("secrecy", "is_pinged"), [("open", True), ("private", False), ("blind", False)])
def test_a_group_is_pinged_only_for_a_roll_that_all_know_of(secrecy, is_pinged):
    pit = Pit()
    anna, boris = pit.hero("Anna", "B1"), pit.hero("Boris", "B3")
    since = pit.state.number
    pit.gm.do("ask_roll", characters=[anna.id], secrecy=secrecy)
    pit.rolling(HIT, lambda: pit.gm.do("play_overdue", seat=anna.person.id))
    assert queued_since(pit, since, anna.person.id)
    assert bool(queued_since(pit, since, boris.person.id)) == is_pinged
    assert bool(pit.reports("Time is up", boris.person)) == is_pinged


def test_a_party_is_pinged_only_while_there_is_no_other():
    crawl = Crawl()
    ann = crawl.hero()
    assert [call.kind for call in public_calls(crawl.state)[ann.id]] == [CallKind.CHOICE]
    bob = crawl.hero("Bob", "D")
    since = crawl.state.number
    ann.act("rest", hours=1)
    assert (public_calls(crawl.state), queued_since(crawl, since, bob.id)) == ({}, [])
