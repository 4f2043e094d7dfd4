"""Pictures, and turns and rounds for a forum."""

import io
import re

import numpy as np
import pytest
import shapely
from markdown_it import MarkdownIt
from PIL import Image

from app.live.posts import PostMaker
from app.render.picture.lettering import caption_of, font_of_size
from tests.formats.drawn import STONE, painted, uvtt
from tests.playing import Game
from tests.views.test_past_secrecy import live_table_of
from tests.web.test_api import HALL
from tests.web.test_pictures import SLANTED


def image_of(response):
    assert response.headers["content-type"] == "image/png", response.text
    return Image.open(io.BytesIO(response.content), formats=["PNG"])


def attempt(client, scope, **fields):
    return client.post("/api/posts", json={"scope": scope, **fields})


def post(client, scope, **fields):
    return attempt(client, scope, **fields).raise_for_status().json()


def lines(client, scope, **fields):
    return post(client, scope, **fields)["text"].splitlines()[:-2]


def fight(server, name="Anna"):
    gm = server.table(HALL)
    anna = gm.player(name, "B1")
    gm.do("give_sheet", tokens=[anna.token], fighter="Archer")
    anna.do("set_orders", character=anna.token, reroll="save")
    gm.orc = gm.do("add_token", name="Orc", cell="E3")["token"]
    gm.do("set_rule", rule="action_cards", value=False)
    gm.do("start_fight")
    return gm, anna


def play(client, text):
    reading = client.get("/api/read-turn", text=text).json()
    assert reading["problem"] is None, reading
    return client.post("/api/commands", json=reading["command"]).raise_for_status()


def test_a_picture_is_cropped_to_what_its_seat_knows(server):
    gm = server.table(HALL)
    anna = gm.player("Anna", "B1")
    whole, known, part = (
        image_of(client.get("/api/board.png", **query))
        for client, query in ((gm, {}), (anna, {}), (gm, {"from": "C2", "to": "b1"}))
    )
    assert (whole.width - known.width, whole.height - known.height) == (5 * 64, 0)
    assert (known.width - part.width, known.height - part.height) == (3 * 64, 64)
    assert gm.get("/api/board.png", to="B1").status_code == 422
    assert server.http.get("/api/board.png").status_code == 401


def test_a_seat_that_knows_nothing_and_the_largest_map_both_get_a_picture(server):
    assert image_of(server.table(HALL).spectator.get("/api/board.png")).width > 100
    assert 1000 < image_of(server.table(uvtt(400, 400)).get("/api/board.png")).width < 1800


def test_on_a_big_map_a_post_shows_the_ground_around_the_tokens(server):
    gm = server.table(uvtt(60, 60))
    gm.do("add_token", name="Rat", cell="A0")
    assert image_of(server.http.get(post(gm, "picture", view="mine")["picture"])).width == 13 * 64 + 144


def test_the_font_has_the_letters_of_names():
    def drawn(letter):
        return bytes(font_of_size(20).getmask(letter))

    assert drawn("\U000f0000") not in {drawn(letter) for letter in "ЖёЯїŁéß…•·"}


def test_no_pixel_of_a_shut_room_is_in_a_players_picture(server):
    gm = server.table(uvtt(20, 14, [[*SLANTED, SLANTED[0]]], image=painted(20, 14, 32, SLANTED)))
    anna = gm.player("Anna", "A0")
    anna.do("move_token", token=anna.token, via=["T0", "T13", "A13"], to="A1")

    def colours(client):
        pixels = np.asarray(image_of(client.get("/api/board.png"))).astype(int)
        # The board's corner lies after the rulers, the caption and the margin.
        places = (np.argwhere(pixels[..., 0] - pixels[..., 1] > 12)[:, ::-1] + 0.5 - (72, 110)) / 64
        in_room = shapely.contains_xy(shapely.Polygon(SLANTED).buffer(-0.25), places).sum()
        return in_room, (abs(pixels - STONE) < 6).all(axis=2).sum()

    assert colours(gm)[0] > 30 * 64 * 64
    secret, plain = colours(anna)
    assert (secret, plain > 50 * 64 * 64) == (0, True)


def test_a_link_needs_no_key_holds_none_and_goes_on_showing_its_moment(server):
    gm, anna = fight(server)
    gm.do("add_token", name="Lurker", cell="C3", hidden=True)
    address, then = post(gm, "picture")["picture"], gm.spectator.get("/api/board.png").content
    assert post(anna, "picture")["picture"] == address != post(gm, "picture", view="mine")["picture"]
    assert not any(client.key in address for client in (gm, anna, gm.spectator))
    anna.do("move_token", token=anna.token, to="C2")
    gm.do("reissue_link", seat=gm.spectator.view["me"]["id"])
    assert server.http.get(address).content == then
    assert server.http.get(re.sub(r"\w{4}\.png", "0000.png", address)).status_code == 404
    assert post(gm, "picture")["picture"] != address


def test_a_gm_withdraws_one_link_of_their_own_table(server):
    gm, anna = fight(server)
    posted, other = post(anna, "picture", format="bbcode"), post(gm, "picture", view="mine")["picture"]

    def withdraw(client):
        return server.http.delete("/api/posts", params={"picture": posted["text"]}, headers=client.headers)

    assert withdraw(server.table(HALL)).json()["code"] == "not_posted_here"
    assert server.http.get(posted["picture"]).status_code == 200
    assert [withdraw(gm).status_code for _ in range(2)] == [204, 404]
    assert [server.http.get(address).status_code for address in (posted["picture"], other)] == [404, 200]


def test_a_withdrawn_picture_is_in_no_cache_and_only_a_gm_can_post_it_again(server):
    gm, anna = fight(server)
    play(anna, "move C1")
    address = post(gm.spectator, "round")["picture"]
    headers = server.http.get(address).headers
    assert headers["cache-control"] == "no-cache"
    cached = {"if-none-match": headers["etag"]}
    assert server.http.get(address, headers=cached).status_code == 304

    server.http.delete("/api/posts", params={"picture": address}, headers=gm.headers).raise_for_status()
    copied = post(gm.spectator, "round")
    assert (copied["picture"], copied["text"].splitlines()[-1]) == ("", "• Anna moves: B1 → C1")
    assert attempt(anna, "picture").json()["code"] == "withdrawn"
    again = post(gm, "round")["picture"]
    assert post(anna, "round")["picture"] == again
    assert [server.http.get(one, headers=cached).status_code for one in (address, again)] == [404, 200]


def test_a_turn_and_a_round_hold_their_moves_and_rolls_in_order(server):
    gm, anna = fight(server)
    assert attempt(anna, "turn").json()["code"] == "nothing_yet"
    gm.do("enter_dice", totals=[3, 2])
    play(anna, "shoot Orc, move C1, end turn")
    first = [
        "Round 1 · Anna",
        "• A fight begins.",
        "• Anna attacks Orc · Bow: d10(3), ★d6(2) = 3 against 4 (entered by hand) — Failure",
        "• Anna moves: B1 → C1",
    ]
    assert lines(anna, "turn") == first
    picture = post(anna, "turn")["picture"]
    gm.do("move_token", token=gm.orc, to="B3")
    gm.do("undo")
    play(gm, "move E1, defend, end turn")
    second = ["Round 1 · Orc", "• Orc moves: E3 → E1", "• Orc defends: +2 Parry."]
    assert (lines(gm.spectator, "turn"), lines(gm, "round")) == (second, [*first, "", *second])
    play(anna, "crouch")
    assert lines(anna, "round") == ["Round 2 · Anna", "• Anna crouches."]
    assert (lines(anna, "turn", back=2), post(anna, "turn", back=2)["picture"]) == (first, picture)


def test_a_post_holds_only_what_spectators_know_unless_its_author_asks(server):
    gm, anna = fight(server)
    lurker = gm.do("add_token", name="Lurker", cell="H1")["token"]
    gm.do("edit_tokens", tokens=[gm.orc], name="Grishnak", name_known=False)
    anna.do("end_turn", token=anna.token)
    gm.do("move_token", token=lurker, to="J3")
    gm.do("say", text="A whisper", to=anna.seat)
    gm.do("roll", roll="d20", secret=True)
    gm.do("enter_dice", totals=[2])
    play(gm, "move C2, hit Anna")
    public = ["Round 1", "• Stranger moves: E3 → C2", "• Someone attacks Anna · Bare hands against 4 — Failure"]
    assert lines(gm, "turn") == lines(anna, "turn") == public
    own = post(gm, "turn", view="mine")["text"]
    assert all(secret in own for secret in ("Grishnak", "Lurker", "d20", "d6(2)"))
    assert "whisper" not in own


@pytest.mark.parametrize("show", [{"side": "team2"}, {"delay": 1}])
def test_a_player_cannot_borrow_a_spectators_view_that_is_wider_than_their_own(server, show):
    gm, anna = fight(server)
    gm.player("Rival", "H1", side="team2")
    gm.do("set_spectators", **show)
    play(anna, "move C2")
    assert attempt(anna, "picture").json()["code"] == "not_your_view"
    assert "• Anna moves: B1 → C2" in lines(anna, "turn", view="mine")
    assert attempt(gm, "turn").json()["code"] == "nothing_yet"
    # The spectators' own picture would show the rival's side to Anna. Behind the delay, it is from before the fight.
    posted = server.http.get(post(gm, "picture")["picture"]).content
    assert (posted == gm.spectator.get("/api/board.png").content) == ("delay" in show)


HOSTILE = "[url=x]a[/url] *b* <i> `c` ![d](e) #"


def test_users_text_stays_text_in_each_format(server):
    gm, anna = fight(server, name="1. [b]_A_")
    anna.do("say", text=f"{HOSTILE}\n# and [img]y[/img]")
    said = f"1. [b]_A_: {HOSTILE} # and [img]y[/img]"
    assert lines(gm, "turn")[-1] == f"• {said}"
    bbcode = post(gm, "turn", format="bbcode")["text"]
    assert re.findall(r"\[/?\w+", bbcode) == ["[b", "[/b", "[img", "[/img"]
    assert said in bbcode.replace("\u200b", "")
    html = MarkdownIt().render(post(gm, "turn", format="markdown")["text"])
    assert set(re.findall(r"<(\w+)", html)) == {"h3", "ul", "li", "p", "img"}
    assert html.count("<img") == 1
    assert said.replace("<", "&lt;").replace(">", "&gt;") in html


def test_talk_after_a_turn_or_a_fight_is_not_taken_for_the_latest_turn(server):
    gm, anna = fight(server)
    play(anna, "move C1, end turn")
    turn = lines(anna, "turn")
    anna.do("say", text="Back on Monday")
    gm.do("edit_table", paused=True)
    gm.do("edit_table", paused=False)
    assert lines(anna, "turn") == turn
    gm.do("end_fight")
    anna.do("say", text="Good game")
    assert lines(anna, "turn") == turn
    assert lines(anna, "round")[: len(turn)] == turn

    anna.do("move_token", token=anna.token, to="C2")
    gm.do("say", text="Nice")
    assert lines(anna, "turn")[-1] == "• Anna moves: C1 → C2"
    gm.do("say", text="Who goes there?", speaker=gm.orc)
    assert lines(anna, "turn")[-1] == "• Orc: Who goes there?"


def test_a_posts_picture_is_titled_with_its_own_round_though_its_last_step_began_the_next():
    game = Game("....")
    anna = game.player("Anna", "A0")
    game.gm.do("start_fight")
    anna.do(
        "play_turn",
        token=anna.token,
        steps=[{"type": "move_token", "token": anna.token, "to": "B0"}, {"type": "end_turn", "token": anna.token}],
    )
    maker = PostMaker.for_group(live_table_of(game))
    boards = [
        maker.post("turn")[1],
        maker.post("round")[1],
        maker.finished("round", 0)[-1][2](),
        maker.post("picture")[1],
    ]
    assert [caption_of(board.view, "en")[:7] for board in boards] == ["Round 1", "Round 1", "Round 1", "Round 2"]
