"""Twin fights, in which whether and when a notice is queued must not differ either."""

import pytest

from app.live.posts import PostMaker, board_of, picture_of
from app.render.picture import close_up
from app.render.posts import discord_messages
from app.store.pictures import Pictures
from app.views.table.notices import CallKind, public_calls
from app.views.table.posts import position_after
from tests.game.combat.pit import HIT, MISS, Pit
from tests.game.combat.test_secrecy import stalked
from tests.game.expedition.crawling import Crawl
from tests.live.notices.twins import bot_replies, queued_since
from tests.views.test_past_secrecy import live_table_of


def told(game, since, seat):
    posts = PostMaker.for_group(live_table_of(game)).finished("turn", position_after(since))
    shown = [(discord_messages("en", post), board().view.tokens) for post, _, board in posts]
    return queued_since(game, since, seat), shown


def told_by_the_bot(game, since, person):
    board = board_of(game.state, person.seat)
    picture = picture_of(Pictures(engine=None), "table", board, "en", close_up(board.view))
    return bot_replies(game, person, since, "attack Boris", "move K5, hit Lurker", "throw at L1"), picture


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
        in_her_turn = told_by_the_bot(pit, since, anna.person)
        anna.do("end_turn")
        return *told(pit, since, anna.person.id), in_her_turn

    assert (one := after("L1", True)) == after("N3", False)
    assert one[0]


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
        in_its_turn = bot_replies(pit, anna.person, since, "move K5")
        lurker.do("end_turn")
        return told(pit, since, anna.person.id), in_its_turn, told_by_the_bot(pit, since, anna.person)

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


def test_an_explorer_s_chat_shows_nothing_of_what_is_hidden_or_lies_ahead():
    def after(has_secrets):
        crawl = Crawl()
        ann = crawl.hero()
        crawl.thing(ann, "food", amount=500, raw_risk=50 * has_secrets)
        crawl.thing("A", name="Gold" if has_secrets else "Dust", locked=True)
        ann.set(hunger=2)
        since = crawl.state.number
        if has_secrets:
            crawl.thing("A", name="Key", hidden=True)
            crawl.foe("B")
            crawl.anomaly("C")
        return bot_replies(crawl, ann, since, "attack Beast")

    assert after(True) == after(False)
    assert "Something locked" in repr(after(True))


def test_a_party_is_pinged_only_while_there_is_no_other():
    crawl = Crawl()
    ann = crawl.hero()
    assert [call.kind for call in public_calls(crawl.state)[ann.id]] == [CallKind.CHOICE]
    bob = crawl.hero("Bob", "D")
    since = crawl.state.number
    ann.act("rest", hours=1)
    assert (public_calls(crawl.state), queued_since(crawl, since, bob.id)) == ({}, [])
