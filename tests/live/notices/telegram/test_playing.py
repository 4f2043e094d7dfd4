from random import Random

import pytest

from app.game.characters.entities import sheet_of
from app.views.whole import view_of
from tests.game.combat.height.test_stairs import Tower
from tests.game.combat.pit import Pit
from tests.game.expedition.crawling import Crawl
from tests.live.notices.posting import HOUR
from tests.live.notices.telegram.chatting import Phone, with_dice

OUT_OF_DATE = "That button is out of date, so nothing was done."


def dice(game, *totals):
    game.do(game.gm, "enter_dice", totals=list(totals))


def cell_of(game, fighter):
    return next(
        token.cell.name for token in view_of(game.live_table.state, game.gm.seat).tokens if token.id == fighter.id
    )


def test_a_whole_duel_is_played_in_two_languages_with_nothing_but_the_bot(game):
    pit = Pit()
    anna = pit.hero("Anna", "B1", "Spear", Fighting=12, Strength=12, bennies=1)
    boris = pit.rival("Борис", "F1", "Dagger", Vigor=4, bennies=1)
    pit.start("A♠", "K♠")
    game.seat_at(pit)
    with_dice(game, Random(1))
    phones = {Phone.of(game, anna.person, 11): "go to Boris", Phone.of(game, boris.person, 12, "ru"): "подхожу к анне"}
    first, second = phones
    assert first.last.photo
    assert "Your turn: Anna · Round 1" in first.last.text
    assert "Я напишу, когда дело дойдёт до вас." in second.last.text
    preview = first.type("go to Boris, wild attack Boris")
    assert "Fighting d12+2 (Wild Attack +2) · chance " in preview
    assert cell_of(game, anna) == "B1"
    first.press("Do it and end")
    for _ in range(60):
        game.wait()
        if not all(sheet_of(game.live_table.state, one.id).is_fit for one in (anna, boris)):
            break
        for phone in phones:
            # An attack, a Soak or a reroll where one is offered, and else the end of the turn.
            labels = list(phone.last.buttons)
            if labels and labels[0].startswith("⚔"):
                phone.press("⚔")
                labels = list(phone.last.buttons)
            if labels:
                phone.press(labels[-1])
    else:
        pytest.fail("the duel did not end")
    english, russian = ("\n".join(one.text for one in phone.shown) for phone in phones)
    assert "Anna attacks Борис" in english
    assert "Нужен ваш ответ" in russian
    assert not [word for word in ("Round", "attacks", "Bennies", "Your") if word in russian]


def test_a_turn_brings_what_was_missed_and_a_picture_and_a_reply_is_not_said_again(game):
    boris = Phone.of(game, game.boris.person, 12)
    game.act(game.anna, "move_token", to="C1")
    game.do(game.gm, "say", text="Mind the pit", to=game.boris.person.id)
    game.do(game.gm, "say", text="For Anna alone", to=game.anna.person.id)
    game.act(game.anna)
    game.wait()
    assert boris.last.text.splitlines()[:4] == [
        "• Anna moves: B1 → C1",
        "• GM whispers to Boris: Mind the pit",
        "",
        "Your turn: Boris · Round 1",
    ]
    assert boris.last.photo
    game.do(game.gm, "edit_sheet", character=game.boris.id, bennies=1)
    dice(game, 2, 1)
    boris.type("go to Orc, hit Orc")
    assert "Your answer is needed" in boris.press("Do it")
    told = len(boris.shown)
    game.wait()
    assert len(boris.shown) == told
    assert "Done this turn: Attack" in boris.press("Accept")
    game.do(game.gm, "set_by_post", reminder_hours=1)
    game.wait(HOUR)
    assert boris.last.text.startswith("A reminder")


def test_a_double_tap_a_repeated_update_and_an_old_button_do_nothing_twice(stored_game):
    game = stored_game
    anna = Phone.of(game, game.anna.person, 11)
    first_turn = anna.last
    anna.type("move D1")
    unused = anna.last
    anna.type("move C1")
    preview = anna.last
    anna.press("Do it")
    pressed, number = anna.last_update, game.live_table.state.number
    game.restart()
    anna.api.updates.append(pressed)
    told = len(anna.shown)
    game.poll()
    assert len(anna.shown) == told
    for label in ("Do it", "Do it and end"):
        assert anna.press(label, preview) == "You have already answered that."
    assert anna.press("Do it", unused).startswith(OUT_OF_DATE)
    assert (game.live_table.state.number, cell_of(game, game.anna)) == (number, "C1")

    # Under a new update id, as if the server had died before it noted the first.
    anna.type("/roll 2d6")
    game.restart()
    anna.api.arrive(message=anna.last_update["message"])
    game.poll()
    assert sum("rolls 2d6" in line for line in game.log) == 1

    anna.type("/look")
    this_turn = anna.last
    game.do(game.gm, "play_overdue", seat=game.anna.person.id)
    for fighter in (game.boris, game.orc):
        game.act(fighter)
    game.do(game.gm, "give_turn", token=game.anna.id, confirmed=True)
    number = game.live_table.state.number
    for shown in (first_turn, this_turn):
        assert anna.press("End turn", shown).startswith(OUT_OF_DATE)
    assert game.live_table.state.number == number


def test_a_turn_whose_odds_have_changed_is_shown_again_and_a_slip_gets_buttons(game):
    anna = Phone.of(game, game.anna.person, 11)
    assert "is called “Orx”" in anna.type("go to Orx")
    assert "Move to E1" in anna.press("Orc")
    game.do(game.gm, "move_token", token=game.orc.id, to="G1", confirmed=True)
    assert anna.press("Do it").startswith("Things have changed")
    assert cell_of(game, game.anna) == "B1"
    anna.press("Do it")
    assert (cell_of(game, game.anna), bool(anna.last.photo)) == ("F1", True)
    game.do(game.gm, "edit_table", paused=True)
    assert "paused" in anna.press("End turn")
    assert anna.type("x" * 501).startswith("✋")
    assert anna.send(sticker={"file_id": "1"}).startswith("I can read only text")


def test_a_requested_roll_dice_talk_and_the_sheet(game):
    boris = Phone.of(game, game.boris.person, 12)
    game.do(game.gm, "ask_roll", characters=[game.boris.id], trait="Notice", modifier=-1)
    game.wait()
    assert "Your roll is needed: Boris\nNotice −1" in boris.last.text
    dice(game, 5, 1)
    assert "−1 = 4 against 4" in boris.press("Roll Notice")
    assert boris.type("/R s8+1").startswith("• Boris rolls s8+1")
    assert "not a roll" in boris.type("/roll zz")
    boris.type("2d6")
    assert boris.press("Roll the dice").startswith("• Boris rolls 2d6")
    boris.type("Good evening")
    boris.press("Say it")
    boris.type("/gm I hide\nthe key")
    assert game.log[-2:] == ["Boris: Good evening", "Boris whispers to GM: I hide the key"]
    assert "Pace 6 · Parry 5 · Toughness 5" in boris.type("/sheet")
    assert "/roll" in boris.type("/help")
    assert "Как здесь играть" in boris.type("/language")
    assert "Шаг 6" in boris.type("/sheet")


def test_people_s_text_stays_text_and_a_long_story_is_split(game):
    boris = Phone.of(game, game.boris.person, 12)
    markup = '<a href="x">&amp; @all /unlink'
    game.do(game.gm, "edit_tokens", tokens=[game.orc.id], name="<b>Orc")
    for text in ["first", *["more"] * 56, markup, *["😀" * 2000] * 3]:
        game.do(game.anna.person, "say", text=text)
    game.act(game.anna)
    game.wait()
    whole = "".join(one.text for one in boris.shown[1:])
    assert whole.startswith("Earlier events are on the site.\n• Anna: more")
    assert '<a href="x">&amp; @\u200ball /\u200bunlink' in whole
    assert whole.count("😀") == 6000
    assert [bool(one.buttons) for one in boris.shown[-2:]] == [False, True]
    assert "⚔ <b>Orc F1 · distance 4" in boris.last.text


def test_one_chat_plays_at_two_tables(game):
    phone, first = Phone.of(game, game.boris.person, 12), game.table
    pit = Pit()
    pit.gm.do("edit_table", name="Tomb")
    vera = pit.hero("Vera", "B1")
    pit.extra("Rat", "H1")
    pit.start("A♠", "2♣")
    game.seat_at(pit)
    assert Phone.of(game, vera.person, 12).last.text.startswith("[Tomb · Vera]")
    phone.type("/tables")
    assert list(phone.last.buttons) == ["Tomb · Vera · awaits you", "Test · Boris"]
    phone.press("Test")
    assert phone.type("/say Hello").startswith("[Test · Boris]")
    assert phone.type("move C1").startswith("[Tomb · Vera]")
    phone.press("Do it")
    assert cell_of(game, vera) == "C1"
    phone.type("/unlink")
    assert "Tomb" in phone.press("Unlink")
    assert (len(game.channels), len(game.notifier.channels.of_table(first))) == (0, 1)


def test_a_typed_turn_goes_to_the_fight_though_an_expedition_always_awaits(game):
    phone, crawl = Phone.of(game, game.anna.person, 11), Crawl()
    ann = crawl.hero()
    game.seat_at(crawl)
    Phone.of(game, ann, 11)
    assert "Move to C1" in phone.type("move C1")


def test_a_turn_on_another_level_is_one_press_away(game):
    tower = Tower()
    anna = tower.hero("Anna", "B2")
    tower.token("Dog", "F6", seat=anna.person.id)
    tower.extra("Orc", "M9")
    tower.start()
    game.seat_at(tower)
    phone = Phone.of(game, anna.person, 11)
    phone.type("go down the stairs")
    phone.press("Do it")
    assert phone.last.photo
    assert "I will write" not in phone.press("End turn")
    assert "Your turn: Dog" in phone.press("Dog")
    assert phone.last.photo
    game.do(game.gm, "open_scene", scene=game.do(game.gm, "add_scene", name="Tomorrow")["scene"])
    phone.press("End turn")
    gm = Phone.of(game, game.gm, 13)
    assert "Your turn: Orc" in gm.press("")


def test_an_explorer_eats_drinks_searches_rests_sleeps_goes_on_and_wins_a_fight(game):
    crawl = Crawl()
    ann = crawl.hero(traits={"Fighting": 12, "Strength": 12})
    ann.set(hunger=3, thirst=2)
    crawl.thing(ann, "food", "Bread", amount=500)
    crawl.thing(ann, "water", "Water", amount=900)
    crawl.thing("A", name="Rope")
    crawl.foe("B", traits={"Vigor": 4, "Fighting": 4})
    game.seat_at(crawl)
    with_dice(game, Random(3))
    phone = Phone.of(game, ann, 11)
    for meal, told in (("Eat 300 g", "Ann eats 300 g"), ("Drink 200 ml", "Ann drinks 200 ml")):
        phone.press("Eat or drink")
        assert told in phone.press(meal)
    phone.press("Take: Rope")
    assert "• Rope" in phone.type("/pack")
    phone.press("Look around")
    before = phone.last
    assert "Hour 1" in phone.press("Search")
    assert phone.press("Rest", before) == "You have already answered that."
    assert "Hour 2" in phone.press("Rest")
    assert "⚔ Beast" in phone.press("Go: Way 1")
    phone.press("Attack openly")
    for _ in range(40):
        labels = list(phone.last.buttons)
        if "Butcher: Beast" in labels:
            break
        phone.press(
            next(start for start in ("⚔", "Close in", "End turn", "") if any(one.startswith(start) for one in labels))
        )
    assert "Butcher: Beast" in phone.last.buttons
    assert "from 1 to 48" in phone.type("/sleep 49")
    phone.type("/sleep 2 h")
    assert "Hour 5" in phone.press("Sleep · 2 h")
    assert not [one for one in phone.shown if one.photo or "✋" in one.text]


def test_the_strip_s_rarer_choices_are_behind_one_button(game):
    crawl = Crawl()
    ann = crawl.hero()
    crawl.foe("A", traits={"Vigor": 12})
    crawl.rule(opening_distance=4)
    ann.act("open_fight")
    game.seat_at(crawl)
    with_dice(game, Random(1))
    phone = Phone.of(game, ann, 11)

    def choose(label):
        while "Accept" in "".join(phone.last.buttons):
            phone.press("Accept")
        phone.press("More")
        return phone.press(next(one for one in phone.last.buttons if label in one))

    assert "1 m away" in choose("Close in · Beast · 3 m")
    assert "beside you" in choose("Close in · Beast · 1 m")
    assert "every roll takes −2" in choose("Actions: 2")
    assert "trick" in choose("Trick: Agility")
    assert "Wild Attack" in choose("Wild Attack")
    assert not [one for one in phone.shown if "✋" in one.text]


def test_a_warning_is_confirmed_or_called_off_and_a_seat_with_nothing_to_do_is_told_so(game):
    crawl = Crawl()
    ann, newcomer = crawl.hero(), crawl.player("Newcomer")
    crawl.foe("A")
    crawl.rule(opening_distance=6)
    ann.act("open_fight")
    ann.fight("strip_move", metres=6)
    ann.fight("strip_end_turn")
    game.seat_at(crawl)
    with_dice(game, Random(1))
    phone = Phone.of(game, ann, 11)
    assert phone.press("Fall back").startswith("⚠ Withdrawing")
    assert "beside you" in phone.press("Cancel")
    phone.press("Fall back")
    assert "Ann falls back" in phone.press("Do it anyway")
    assert "no character here yet" in Phone.of(game, newcomer, 12).last.text
    assert "run from the site" in Phone.of(game, crawl.gm, 13).last.text
