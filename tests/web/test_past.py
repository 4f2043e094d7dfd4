"""Replays, catching up and the spectators' delay, through a real server."""

import re

from app.web.moment_ids import BOOKMARK, MomentIds
from tests.playing import refused
from tests.serving import Client, next_message

HALL = b"""
############
#.....#....#
#.....+....#
#.....#....#
############
"""


def at(client, moment, address="/api/view", **query):
    return client.get(address, seat=f"{client.place}~{moment}", **query)


def cells(view):
    return {token["name"]: token["cell"] for token in view["tokens"]}


def story(client):
    return [cells(at(client, moment).json()) for moment in client.get("/ui/moments").json()]


def move(client, token, to):
    client.do("move_token", token=token, to=to)


def test_a_replay_shows_each_moment_as_the_seat_saw_it_then(server):
    gm = server.table(HALL)
    anna, orc = gm.player("Anna", "B1"), gm.do("add_token", name="Orc", cell="K1")["token"]
    seen = []
    for step in range(45):
        move(gm, orc, "K3" if step % 2 else "J1")
        move(anna, anna.token, f"{'BCD'[step % 3]}{2 + step % 2}")
        seen.append(anna.view)
    moments = anna.get("/ui/moments").json()

    order = [44, 0, 17, 16, 31, 30, 1]
    assert len(moments) == 45
    assert [at(anna, moments[place]).json() for place in order] == [seen[place] for place in order]
    assert len(gm.get("/ui/moments").json()) == 90


def test_hidden_actions_leave_no_trace_in_a_replay(server):
    def replay(secrets):
        gm = server.table(HALL)
        anna, orc = gm.player("Anna", "B1"), gm.do("add_token", name="Orc", cell="K1")["token"]
        for cell in ("C1", "D2", "B3"):
            for _ in range(secrets):
                move(gm, orc, "J3")
                move(gm, orc, "K1")
                gm.do("roll", roll="s8", secret=True)
                gm.do("say", text="psst", to="gm")
            move(anna, anna.token, cell)
        pages = [
            at(seat, moment, "/ui/moment").text
            for seat in (anna, gm.spectator)
            for moment in seat.get("/ui/moments").json()
        ]
        return [re.sub(r"[0-9a-f]{12,16}", "id", page) for page in pages]

    assert len(replay(0)) == 6
    assert replay(0) == replay(3)


def test_a_moment_opens_only_to_the_seat_that_was_given_it_and_changes_nothing(server):
    gm = server.table(HALL)
    anna = gm.player("Anna", "B1")
    move(anna, anna.token, "C1")
    (moment,) = anna.get("/ui/moments").json()

    assert at(anna, gm.get("/ui/moments").json()[0]).status_code == 404
    assert at(anna, "3").status_code == 404
    command = {"type": "move_token", "token": anna.token, "to": "D1"}
    assert anna.post(f"/api/commands?seat={anna.place}~{moment}", json=command).status_code == 403


def test_a_replay_leaves_out_what_was_undone_and_what_came_before_the_seat(server):
    gm = server.table(HALL)
    gm.do("say", text="Before anyone came")
    anna, orc = gm.player("Anna", "B1"), gm.do("add_token", name="Orc", cell="E1")["token"]
    for cell, afterwards in (("E2", []), ("E3", ["undo"]), ("F2", ["undo", "redo"])):
        move(gm, orc, cell)
        for command in afterwards:
            gm.do(command)

    assert [view["Orc"] for view in story(anna)] == ["E2", "F2"]


def test_coming_back_lists_what_others_did_in_view_since(server):
    gm = server.table(HALL)
    anna = gm.player("Anna", "B1")
    near, far = (gm.do("add_token", name=name, cell=cell)["token"] for name, cell in (("Near", "E1"), ("Far", "K1")))
    assert anna.get("/ui/missed").json() == []
    anna.post("/ui/seen")
    move(anna, anna.token, "B2")
    move(gm, far, "K3")
    assert anna.get("/ui/missed").json() == []

    move(gm, near, "E3")
    move(gm, far, "K1")
    move(gm, near, "F3")
    assert [cells(at(anna, moment).json()) for moment in anna.get("/ui/missed").json()] == [
        {"Anna": "B2", "Near": cell} for cell in ("E1", "E3", "F3")
    ]
    anna.post("/ui/seen")
    assert anna.get("/ui/missed").json() == []


def test_spectators_can_be_given_one_sides_view(server):
    gm = server.table(HALL)
    gm.player("Anna", "B1", side="team1")
    gm.player("Boris", "K1", side="team2")
    assert cells(gm.spectator.view) == {}
    gm.do("set_spectators", side="team2")
    assert cells(gm.spectator.view) == {"Boris": "K1"}


def test_delayed_spectators_get_everything_but_only_once_enough_rounds_have_ended(server):
    gm = server.table(HALL)
    anna = gm.player("Anna", "B1")
    lurker = gm.do("add_token", name="Lurker", cell="H1", hidden=True)["token"]
    gm.do("add_pin", at=[2, 2], title="Trapdoor")
    gm.do("set_spectators", delay=1)
    gm.do("start_fight")

    def play_round(own_cell, lurkers_cell):
        move(anna, anna.token, own_cell)
        move(gm, lurker, lurkers_cell)
        anna.do("say", text="a whisper", to="gm")
        anna.do("end_turn", token=anna.token)

    with gm.spectator.socket() as socket:
        assert "Lurker" not in next_message(socket)
        play_round("C1", "I1")
        assert cells(gm.spectator.view) == {"Anna": "B1"}
        play_round("D1", "J1")
        assert cells(gm.spectator.view) == {"Anna": "C1", "Lurker": "I1"}
        heard = ""
        while 'data-cell="I1"' not in heard:
            heard += next_message(socket)

    everything = heard + gm.spectator.page + gm.spectator.get(f"/t/{gm.spectator.place}/log").text
    for secret in ('data-cell="D1"', 'data-cell="J1"', "a whisper", "Trapdoor"):
        assert secret not in everything
    assert all(view["Anna"] != "D1" for view in story(gm.spectator))
    gm.do("end_fight")
    assert cells(gm.spectator.view) == {"Anna": "D1"}


def test_a_published_replay_shows_everything_up_to_its_publishing_and_can_be_withdrawn(server):
    gm = server.table(HALL)
    anna, orc = gm.player("Anna", "B1"), gm.do("add_token", name="Orc", cell="K1", hidden=True)["token"]
    move(gm, orc, "K3")
    gm.do("roll", roll="2d6", secret=True)
    gm.do("say", text="a whisper", to=anna.seat)
    published = gm.do("publish_replay")
    reader = Client(server, published["key"])
    move(gm, orc, "H1")

    assert story(reader) == [{"Anna": "B1", "Orc": "K3"}] * 2
    assert cells(reader.view) == {"Anna": "B1", "Orc": "K3"}
    assert "2d6" in reader.page
    assert "a whisper" not in reader.page
    assert reader.attempt("say", text="hello").status_code == 403
    assert cells(gm.spectator.view) == {"Anna": "B1"}
    assert server.upload(gm.get("/api/archive").content).status_code == 201
    gm.do("remove_seat", seat=published["seat"])
    assert reader.get("/api/view").status_code == 401


def test_a_mark_is_understood_by_a_server_that_did_not_give_it():
    for kind in ("", BOOKMARK):
        assert MomentIds("secret", "place").number_of(MomentIds("secret", "place").of(7, kind), latest=9) == 7
    with refused("not_found"):
        MomentIds("secret", "another place").number_of(MomentIds("secret", "place").of(7), latest=9)


def test_a_fight_on_two_levels_is_delayed_replayed_and_archived(server):
    gm = server.table(HALL)
    hall, anna, boris = gm.view["scene"]["id"], gm.player("Anna", "B1"), gm.player("Boris", "B2")
    down = gm.do("add_stairs", cell="C1")["stairs"]
    gm.do("add_scene", name="Cellar")
    rat = gm.do("add_token", name="Rat", cell="K9")["token"]
    gm.do("link_stairs", stairs=down, cell="G7")
    gm.do("open_scene", scene=hall)
    gm.do("set_rule", rule="action_cards", value=False)
    gm.do("set_spectators", delay=1)
    gm.do("start_fight")

    def end_round():
        for token in (anna.token, boris.token, rat):
            gm.do("end_turn", token=token)

    anna.do("take_stairs", token=anna.token, stairs=down)
    end_round()
    assert cells(gm.spectator.view) == {"Anna": "B1", "Boris": "B2"}
    assert story(anna)[-1] == {"Anna": "G7", "Rat": "K9"}
    assert {"Anna": "B1", "Boris": "B2"} in story(anna)
    assert not any("Rat" in view for view in story(boris))
    assert not any("Cellar" in one.page for one in (boris, gm.spectator))

    gm.do("send_by_stairs", tokens=[boris.token], stairs=down)
    end_round()
    assert cells(gm.spectator.view) == {"Boris": "B2"}
    end_round()
    assert cells(gm.spectator.view) == {"Anna": "G7", "Boris": "H7", "Rat": "K9"}

    copy = server.table(gm.get("/api/archive").content)
    assert (copy.view["scene"], copy.view["fight"]) == (gm.view["scene"], gm.view["fight"])
    assert copy.view["scene"]["stairs"][0]["to_scene"] == hall
    with_stairs = anna.get("/api/board.png").content
    gm.do("add_stairs", cell="G8", kind="ladder")
    assert anna.get("/api/board.png").raise_for_status().content != with_stairs


def delayed_fight(server, *, delay):
    gm = server.table(HALL)
    gm.anna = gm.player("Anna", "B1")
    gm.lurker = gm.do("add_token", name="Lurker", cell="H1", hidden=True)["token"]
    gm.do("set_spectators", delay=delay)
    gm.do("start_fight")
    return gm


def play_round_to(gm, cell):
    move(gm.anna, gm.anna.token, cell)
    gm.anna.do("end_turn", token=gm.anna.token)


def test_switching_the_delay_on_or_up_in_a_fight_tells_spectators_and_never_takes_them_back(server):
    gm = delayed_fight(server, delay=0)
    for cell in ("C1", "D1"):
        play_round_to(gm, cell)
    with gm.spectator.socket() as socket:
        next_message(socket)
        gm.do("set_spectators", delay=1)
        while "1 round late" not in (message := next_message(socket)):
            assert "data-cell" not in message
    play_round_to(gm, "E1")
    assert cells(gm.spectator.view) == {"Anna": "D1"}
    play_round_to(gm, "E2")
    assert cells(gm.spectator.view) == {"Anna": "E1", "Lurker": "H1"}
    gm.do("set_spectators", delay=3)
    assert cells(gm.spectator.view) == {"Anna": "E2"}
    assert "3 rounds late" in gm.spectator.page


def test_delayed_spectators_follow_players_who_leave_a_fight_and_its_last_rounds_stay_secret(server):
    gm = delayed_fight(server, delay=1)
    hall = gm.view["scene"]["id"]
    for cell in ("C1", "D1"):
        play_round_to(gm, cell)
    move(gm, gm.lurker, "J3")
    gm.anna.do("say", text="Run!")
    gm.do("add_scene", name="Road")
    gm.do("bring_players", cell="G7")
    move(gm.anna, gm.anna.token, "G8")
    assert cells(gm.spectator.view) == {"Anna": "G8"}
    assert {view.get("Lurker") for view in story(gm.spectator)} == {"H1", None}

    gm.do("open_scene", scene=hall)
    gm.do("bring_players", cell="B3")
    assert cells(gm.spectator.view) == {"Anna": "B3"}
    gm.do("end_fight")
    assert "J3" in {view.get("Lurker") for view in story(gm.spectator)}


def test_a_name_inside_a_sentence_is_escaped_once(server):
    gm = server.table(HALL)
    player = gm.player("O'Hara <b>")
    assert "You are viewing as O&#39;Hara &lt;b&gt;." in gm.get(f"/t/{player.place}", preview="").text
    assert "Link for O&#39;Hara &lt;b&gt;" in gm.page


def test_dice_play_when_a_replay_steps_on_and_not_when_it_is_scrubbed(server):
    anna = server.table(HALL).player("Anna", "B1")
    for _ in range(2):
        anna.do("roll", roll="d8")
    first, second = anna.get("/ui/moments").json()
    asked = ({"shown": first, "step": True}, {"shown": first}, {})
    assert ["#effects" in at(anna, second, "/ui/moment", **query).text for query in asked] == [True, False, False]
