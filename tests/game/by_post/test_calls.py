from app.game.by_post.calls import calls_of
from tests.game.combat.pit import HIT, MISS, Pit
from tests.game.expedition.crawling import Crawl
from tests.playing import refused


def called(*people):
    return [[(call.kind, call.name) for call in calls_of(one.game.state, one.seat)] for one in people]


def fight(**anna):
    pit = Pit()
    fighters = pit.hero("Anna", "B1", **anna), pit.hero("Boris", "B3"), pit.extra("Orc", "C1")
    pit.start("A♠", "K♠", "Q♠")
    return pit, *fighters


def test_a_question_takes_the_place_of_the_turn_that_it_holds_up():
    pit, anna, boris, orc = fight(bennies=1)
    everyone = anna.person, boris.person, pit.gm, pit.spectator
    assert called(*everyone) == [[("turn", "Anna")], [], [], []]
    anna.attack(orc, MISS)
    assert called(*everyone) == [[("question", "Anna")], [], [], []]
    assert anna.person.view.call.kind == "question"
    anna.answer("accept")
    pit.next_turn_of(orc)
    assert called(*everyone) == [[], [], [("turn", "Orc")], []]


def test_the_gm_is_awaited_for_a_hero_whose_player_cannot_see_the_fight():
    pit = Pit()
    anna = pit.player("Anna")
    pit.gm.do("add_scene", name="Rehearsal")
    pit.token("Anna", "B1", seat=anna.id)
    pit.extra("Orc", "C1")
    pit.start("A♠", "K♠")
    assert called(anna, pit.gm) == [[], [("turn", "Anna")]]


def test_playing_for_someone_spends_no_benny_and_ends_a_turn_that_was_begun():
    pit, anna, _, orc = fight(bennies=1)
    anna.attack(orc, MISS)
    key = anna.person.view.call.key
    pit.gm.do("play_overdue", seat=anna.person.id, call=key)
    assert (anna.sheet.bennies, pit.current, pit.reports("defends")) == (1, "Boris", [])
    with refused("not_awaited"):
        pit.gm.do("play_overdue", seat=anna.person.id, call=key)


def test_a_requested_roll_is_made_and_standing_orders_answer_for_it():
    pit = Pit()
    anna = pit.hero("Anna", "B1", bennies=1)
    anna.do("set_orders", reroll="spend")
    pit.gm.do("ask_roll", characters=[anna.id])
    assert called(anna.person) == [[("roll", "Anna")]]
    pit.rolling((MISS, HIT), lambda: pit.gm.do("play_overdue", seat=anna.person.id))
    assert (anna.sheet.bennies, called(anna.person)) == (0, [[]])


def test_an_explorer_is_awaited_each_hour_and_defends_on_the_strip():
    crawl = Crawl()
    ann = crawl.hero()
    first = ann.page.call
    ann.act("rest", hours=1)
    assert (first.kind, ann.page.call.kind, ann.page.call.key == first.key) == ("choice", "choice", False)
    with refused("not_awaited"):
        crawl.gm.do("play_overdue", seat=ann.id)
    crawl.foe("A")
    ann.act("open_fight")
    assert called(ann) == [[("turn", "Ann")]]
    crawl.gm.do("play_overdue", seat=ann.id)
    assert any(line.report and "defends" in line.report.deed for line in ann.page.log)
