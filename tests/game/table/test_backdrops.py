import io

import pytest
from PIL import Image

from app.game.table.backdrops import SetBackdropPicture
from app.render.json_view import json_view
from app.render.picture import PictureSources, board_picture
from app.render.prose import line_text
from app.render.screen import Reader, whole
from app.views.table.withdrawals import without_withdrawn
from app.views.whole import view_of
from tests.playing import Game, refused


def at_the_inn():
    game = Game("....\n....")
    game.anna, game.boris = game.player("Anna"), game.player("Boris")
    game.red = game.gm.do("add_character", name="Red", seat=game.anna.id)["character"]
    game.inn = game.gm.do("add_picture_scene", name="Inn", text="Rain.")["scene"]
    game.host = game.gm.do("set_present", name="Innkeeper")["character"]
    game.gm.do("bring_players")
    return game


@pytest.fixture
def game():
    return at_the_inn()


def present(person):
    return [one.name for one in person.view.backdrop.present]


def speech(person):
    return [(line.who, line.text, line.speaker and line.speaker.name) for line in person.view.backdrop.speech]


def log(person):
    return [line_text("en", line) for line in person.view.log]


def test_everyone_sees_those_present_and_the_heroes(game):
    for person in (game.gm, game.anna, game.boris, game.spectator):
        assert present(person) == ["Innkeeper", "Red"]
    assert log(game.anna) == []


def test_someone_waits_unseen_then_enters_and_leaves(game):
    spy = game.gm.do("set_present", name="Spy", shown=False)["character"]
    assert "Spy" in present(game.gm)
    assert "Spy" not in present(game.anna)
    for _ in range(2):
        game.gm.do("set_present", character=spy)
    assert present(game.anna) == ["Innkeeper", "Spy", "Red"]
    game.gm.do("set_present", character=spy, present=False)
    assert log(game.anna) == ["Spy is here.", "Spy is gone."]
    game.gm.do("set_present", character=game.red, shown=False)
    game.gm.do("remove_character", character=game.host)
    assert present(game.boris) == []


def test_the_gm_speaks_as_anyone_and_a_player_as_their_own(game):
    game.gm.do("say", text="Too early")
    game.gm.do("say", text="Ale?", speaker=game.host)
    game.anna.do("say", text="Two.", speaker=game.red)
    game.gm.do("say", text="Run", speaker=game.host, to=game.anna.id)
    game.gm.do("edit_character", character=game.host, name_known=False)
    game.gm.do("say", text="Who am I?", speaker=game.host)
    assert speech(game.boris) == [("Innkeeper", "Ale?", None), ("Red", "Two.", "Red"), (None, "Who am I?", None)]
    assert log(game.anna)[-2:] == ["Innkeeper whispers to Anna: Run", "Stranger: Who am I?"]
    for speaker in (game.host, game.red, "nobody"):
        with refused("not_found"):
            game.boris.do("say", text="Hm", speaker=speaker)


def test_words_stay_in_their_scene(game):
    game.gm.do("add_picture_scene", name="Road")
    game.gm.do("say", text="One moment")
    assert speech(game.anna) == [("", "One moment", None)]
    game.gm.do("bring_players")
    assert speech(game.anna) == []


def test_the_grid_is_shown_while_a_fight_lasts(game):
    game.token("Thug", "C3")
    game.gm.do("start_fight")
    assert game.anna.view.backdrop is None
    game.gm.do("end_fight", confirmed=True)
    assert present(game.anna) == ["Innkeeper", "Red"]


def test_secrets_of_the_evening_change_no_byte():
    plain, secretive = at_the_inn(), at_the_inn()
    gm = secretive.gm
    spy = gm.do("set_present", name="Spy", shown=False)["character"]
    gm.do("set_present", character=spy, present=False)
    gm.do("set_present", character=spy, shown=False)
    counter = gm.do("add_counter", name="Alarm", secret=True)["counter"]
    gm.do("edit_counter", counter=counter, by=2)
    gm.do("draw_card", secret=True, seat=secretive.boris.id)
    secretive.boris.do("draw_card", secret=True)
    gm.do("say", text="Psst", speaker=spy, to=secretive.boris.id)
    gm.run(SetBackdropPicture(scene=gm.do("add_picture_scene", name="Crypt")["scene"], picture="crypt"))
    gm.do("set_present", name="Lich")

    def received(person):
        view = person.view
        picture = board_picture(view, "en", PictureSources(None, None))
        return whole(Reader("en", "seat"), view), json_view("en", view), view.pictures, picture

    assert received(plain.anna) == received(secretive.anna)
    assert received(plain.spectator) == received(secretive.spectator)


def test_a_posted_picture_shows_the_scenery(game):
    game.gm.run(SetBackdropPicture(scene=game.inn, picture="inn"))
    scenery = io.BytesIO()
    Image.new("RGB", (40, 30), "#204060").save(scenery, "WEBP", lossless=True)
    assert game.spectator.view.pictures == {"inn"}
    drawn = board_picture(game.spectator.view, "en", PictureSources(None, {"inn": scenery.getvalue()}.get))
    assert Image.open(io.BytesIO(drawn)).getpixel((640, 300)) == (0x20, 0x40, 0x60)


def test_someone_shown_by_mistake_and_hidden_again_is_in_neither_the_log_nor_the_past(game):
    spy = game.gm.do("set_present", name="Spy")["character"]
    then = game.state
    game.gm.do("set_present", character=spy, shown=False)
    for state in (game.state, without_withdrawn(then, game.state)):
        assert "Spy" not in whole(Reader("en", "place"), view_of(state, game.boris.seat))
    game.gm.do("set_present", character=spy)
    assert "Spy" in present(game.boris)
