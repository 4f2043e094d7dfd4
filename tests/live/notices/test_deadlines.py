from app.game.expedition.context import party_of
from app.live.notices.overview import overview_of
from app.store.notices.outbox import LEASE_SECONDS
from tests.game.combat.pit import Pit
from tests.game.expedition.crawling import Crawl
from tests.live.notices.posting import HOUR

TIME_IS_UP = "Time is up for Anna, so the referee plays for them."


def awaited(game):
    rows = overview_of(game.notifier, game.table, game.live_table.state, game.gm.seat).awaited
    return [(row.seat.name, row.seconds, row.seconds_left) for row in rows]


def test_the_gm_sees_who_is_awaited_and_a_reminder_goes_once(game):
    assert awaited(game) == [("Anna", None, None)]
    anna = game.device_of(game.anna.person)
    game.wait(HOUR)
    game.do(game.gm, "set_by_post", reminder_hours=2, deadline_hours=24)
    game.wait(2 * HOUR - 1)
    game.act(game.anna, "move_token", to="C1")
    assert (awaited(game), anna.shown) == ([("Anna", 3 * HOUR - 1, 22 * HOUR + 1)], [])
    game.restart()
    game.wait(1)
    game.wait(9 * HOUR)
    assert anna.bodies == ["A reminder. Your turn: Anna"]


def test_a_deadline_falls_once_with_the_table_closed_and_an_undo_gives_the_whole_time_again(stored_game):
    game = stored_game
    game.do(game.gm, "set_by_post", deadline_hours=24)
    game.now += 24 * HOUR
    assert len(game.notifier.waits.claim_overdue(game.now)) == 1, "a server claims it, and dies"
    game.now += LEASE_SECONDS
    game.race()
    game.restart()
    assert game.log[-2] == TIME_IS_UP
    assert game.log[-1].startswith("Anna defends")
    assert (game.log.count(TIME_IS_UP), awaited(game)) == (1, [("Boris", 0, 24 * HOUR)])
    game.do(game.gm, "undo")
    game.wait(24 * HOUR - 1)
    assert (TIME_IS_UP in game.log, awaited(game)) == (False, [("Anna", 24 * HOUR - 1, 1)])
    game.wait(1)
    assert TIME_IS_UP in game.log


def test_an_imported_table_s_deadline_runs_from_when_someone_links(game):
    pit = Pit()
    anna = pit.hero("Anna", "B1")
    pit.extra("Orc", "F1")
    pit.start("A♠", "K♠")
    pit.gm.do("set_by_post", deadline_hours=1)
    game.seat_at(pit)
    assert awaited(game) == [("Anna", None, None)]
    game.device_of(anna.person)
    assert awaited(game) == [("Anna", 0, HOUR)]


def test_a_pause_stops_the_clock_and_nobody_plays_for_the_gm(game):
    game.do(game.gm, "set_by_post", deadline_hours=1)
    game.do(game.gm, "edit_table", paused=True)
    game.wait(5 * HOUR)
    game.do(game.gm, "edit_table", paused=False)
    game.wait(HOUR - 1)
    assert TIME_IS_UP not in game.log
    for _ in range(4):
        game.wait(HOUR)
    assert awaited(game) == [("", 2 * HOUR, None)]
    game.do(game.gm, "set_by_post", on=False)
    assert game.notifier.waits.of_table(game.table) == []


def test_a_party_that_holds_up_another_rests_until_its_hour_and_no_longer(game):
    crawl = Crawl()
    crawl.rule(one_clock=True)
    ann, bob = crawl.hero(), crawl.hero("Bob", "D")
    game.seat_at(crawl)
    game.do(game.gm, "set_by_post", deadline_hours=2)
    game.wait(HOUR)
    assert awaited(game) == [("Ann", HOUR, None), ("Bob", HOUR, None)]
    game.do(bob, "rest", explorer=bob.who, hours=3)
    assert awaited(game) == [("Ann", HOUR, 2 * HOUR)]
    for _ in range(3):
        game.wait(2 * HOUR)
    assert [party_of(game.live_table.state, one.who).party.clock for one in (ann, bob)] == [3, 3]
    assert [line for line in game.log if "Time is up" in line] == [TIME_IS_UP.replace("Anna", "Ann")]
