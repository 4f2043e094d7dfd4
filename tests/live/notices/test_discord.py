import logging
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game.combat.entities import Fight
from app.grid.cells import Cell
from app.live.notices.discord import DISCORD, user_id, webhook_address
from app.live.notices.news import GATHERING_SECONDS
from app.render.posts import discord_messages
from app.store.notices.channels import Reach
from app.views.table.posts import Move, Post
from tests.live.notices.mock_services import SILENCE, TOKEN, WEBHOOK
from tests.live.notices.posting import HOUR
from tests.playing import refused

ANNA, BORIS = "111111111111111111", "222222222222222222"


def with_ids(game):
    for fighter, user in ((game.anna, ANNA), (game.boris, BORIS)):
        game.link(DISCORD, Reach.MENTION, user, fighter.person.id)


def test_a_turn_is_posted_when_it_ends_with_its_picture_and_only_the_next_player_is_pinged(game, mock):
    game.link_discord(webhook=f"{WEBHOOK}?thread_id=987654321")
    with_ids(game)
    game.act(game.anna, "move_token", to="C1")
    game.do(game.anna.person, "say", text=f"@everyone <@{ANNA}> **look**")
    game.do(game.anna.person, "say", text="I will run away", to="gm")
    game.wait(HOUR)
    assert mock.messages == []
    game.act(game.anna)
    game.wait()
    post, ping = mock.messages
    assert post.text.splitlines() == [
        "**Round 1 · Anna**",
        "• Anna moves: B1 → C1",
        f"• Anna: @\u200beveryone \\<@\u200b{ANNA}\\> \\*\\*look\\*\\*",
    ]
    assert (post.picture[:4], post.pinged, post.thread) == (b"\x89PNG", [], "987654321")
    assert (ping.text, ping.pinged) == (f"<@{BORIS}> Your turn: Boris", [BORIS])
    game.act(game.boris, "move_token", to="C3")
    game.act(game.boris)
    game.wait()
    assert mock.texts[2:] == ["**Round 1 · Boris**\n• Boris moves: B3 → C3"]


def test_a_round_is_posted_whole_without_what_was_undone_or_hidden(game, mock):
    game.link_discord("round")
    lurker = game.do(game.gm, "add_token", name="Lurker", cell="K5", hidden=True)["token"]
    game.do(game.gm, "set_fighting", token=lurker, fighting=False)
    game.act(game.anna, "move_token", to="D1")
    game.do(game.gm, "undo")
    for fighter, cell in ((game.anna, "C1"), (game.boris, "C3"), (game.orc, "G1")):
        assert mock.messages == []
        game.do(game.gm, "move_token", token=lurker, to=f"K{cell[1]}", place=True)
        game.act(fighter, "move_token", to=cell)
        game.act(fighter)
        game.wait()
    [text] = mock.texts
    assert re.findall(r"\w+ moves.*", text) == ["Anna moves: B1 → C1", "Boris moves: B3 → C3", "Orc moves: F1 → G1"]
    assert "Lurker" not in text


def test_behind_a_delay_nothing_is_posted_or_pinged_until_it_is_released(game, mock):
    game.link_discord()
    with_ids(game)
    game.do(game.gm, "set_spectators", delay=1)
    game.act(game.anna, "move_token", to="C1")
    for fighter in (game.anna, game.boris, game.orc):
        game.act(fighter)
        game.wait(HOUR)
    assert mock.messages == []
    game.do(game.gm, "end_fight")
    game.wait()
    assert "Anna moves: B1 → C1" in mock.texts[0]
    assert not any(message.pinged for message in mock.messages)


def test_a_delay_that_releases_many_turns_at_once_loses_none_of_them(game, mock):
    game.link_discord()
    game.do(game.gm, "set_spectators", delay=1)
    fighters = {one.id: one for one in (game.anna, game.boris, game.orc)}
    for turn in range(11):
        [fight] = game.live_table.state.every(Fight)
        game.do(game.gm, "say", text=f"turn-{turn}")
        game.act(fighters[fight.turns[0].actor])
    game.do(game.gm, "end_fight")
    game.wait()
    assert re.findall(r"turn-(\d+)", "".join(mock.texts)) == [str(turn) for turn in range(11)]


def test_between_fights_a_minute_s_doings_make_one_post(game, mock):
    game.do(game.gm, "end_fight")
    game.link_discord()
    for person in (game.anna.person, game.boris.person):
        game.do(person, "say", text="Onward")
        game.wait(GATHERING_SECONDS / 2)
    assert mock.texts == ["• Anna: Onward\n\n• Boris: Onward"]


def test_a_long_post_goes_on_after_a_429_and_a_restart_from_the_part_that_failed(game, mock, caplog):
    caplog.set_level(logging.DEBUG)
    game.link_discord()
    for word in ("один", "два", "три"):
        game.do(game.anna.person, "say", text=f"{word} " * 400)
    game.act(game.anna)
    mock.answers += [None, (429, {"retry_after": 30.5, "global": False})]
    game.wait()
    game.restart()
    game.act(game.boris)
    game.wait(30)
    assert (len(mock.messages), game.channels[0].problem) == (1, "busy")
    game.wait(1)
    assert [" ".join(mock.texts).split().count(word) for word in ("один", "два", "три")] == [400] * 3
    assert [bool(message.picture) for message in mock.messages] == [False] * (len(mock.messages) - 1) + [True]
    assert (game.channels[0].problem, TOKEN in caplog.text) == ("", False)


def test_a_ping_waits_with_the_post_above_it(game, mock):
    game.link_discord()
    with_ids(game)
    game.act(game.anna, "move_token", to="C1")
    game.act(game.anna)
    mock.answers.append((429, {"retry_after": 30}))
    game.wait()
    assert mock.calls == 1
    game.wait(30)
    assert [message.pinged for message in mock.messages] == [[], [BORIS]]


def test_a_post_that_changes_after_its_first_part_has_gone_is_sent_whole(game, mock):
    game.link_discord()
    game.act(game.anna, "move_token", to="C1")
    for word in ("один", "два"):
        game.do(game.anna.person, "say", text=f"{word} " * 400)
    game.act(game.anna)
    mock.answers += [None, (429, {"retry_after": 30})]
    game.wait()
    for _ in range(2):
        game.do(game.gm, "undo")
    game.act(game.anna, "move_token", to="D1")
    game.act(game.anna)
    mock.messages.clear()
    game.wait(30)
    assert ["".join(mock.texts).count(word) for word in ("один", "два", "→ D1")] == [400, 400, 1]


def test_a_post_that_is_refused_for_its_words_does_not_stop_the_later_ones(game, mock):
    game.link_discord()
    for fighter, text in ((game.anna, "Rude"), (game.boris, "Polite")):
        game.do(game.gm, "say", text=text)
        game.act(fighter)
        mock.answers.append((400, {"message": "Message was blocked"}))
        game.wait()
    assert ([text.split()[-1] for text in mock.texts], game.channels[0].problem) == (["Polite"], "")


def test_a_post_that_got_no_answer_is_sent_again(game, mock):
    game.link_discord()
    game.do(game.anna.person, "say", text="Hello")
    game.act(game.anna)
    mock.answers.append(SILENCE)
    game.restart(timeout=0.5)
    game.wait()
    assert game.channels[0].problem == "unreachable"
    mock.answers.clear()
    game.restart()
    game.wait(HOUR)
    assert (mock.texts[-1], game.channels[0].problem) == ("**Round 1 · Anna**\n• Anna: Hello", "")


@pytest.mark.parametrize(
    ("answer", "problem", "goes_on"),
    [
        ((404, {"code": 10015}), "gone", False),
        ((401, {"code": 50027}), "gone", False),
        ((403, ["not", "an", "object"]), "refused", True),
        ((400, {"code": 220001}), "needs_thread", True),
    ],
)
def test_the_gm_is_shown_a_refusal_and_a_dead_webhook_is_never_called_again(game, mock, answer, problem, goes_on):
    game.link_discord()
    game.do(game.anna.person, "say", text="Hello")
    game.act(game.anna)
    mock.answers.append(answer)
    game.wait()
    game.wait(HOUR)
    assert (mock.calls, game.channels[0].problem) == (1, problem)
    game.do(game.boris.person, "say", text="Again")
    game.act(game.boris)
    game.wait()
    assert any("Again" in text for text in mock.texts) == goes_on


@given(st.lists(st.text("@*\\_`|>#-:/ a1.я😀", min_size=1, max_size=40), min_size=1, max_size=4), st.integers(1, 90))
def test_every_message_fits_and_loses_nothing_and_holds_no_markup(names, times):
    cell = Cell(0, 0)
    moves = tuple(Move(f"x{name * times}", ((cell, cell),)) for name in names)
    messages = discord_messages("en", Post(1, (("*" * 60, moves),)))
    assert all(0 < len(message.encode("utf-16-le")) // 2 <= 2000 for message in messages)
    lines = "\n".join(messages).splitlines()[1:]
    unescaped = [re.sub(r"\\.", "x", line) for line in lines]
    assert not [line for line in unescaped if re.search(r"[*\\_`|>#]|@(?!\u200b)|^-|://", line)]
    shown = re.sub(r"\\(.)", r"\1", "".join(lines))
    assert re.sub("[ •\u200b]", "", shown) == "".join(f"{move.name}moves:A0" for move in moves).replace(" ", "")


@pytest.mark.parametrize(
    "pasted",
    [
        f"\ufeff <{WEBHOOK}/>\r\n",
        WEBHOOK.replace("https://discord.com/api", "HTTPS://canary.DiscordApp.com/api/v10"),
        WEBHOOK.removeprefix("https://") + "?wait=false",
    ],
)
def test_a_webhook_is_read_as_people_paste_it(pasted):
    assert webhook_address(pasted) == webhook_address(WEBHOOK) == f"123456789012345678/{TOKEN}?wait=true"


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        WEBHOOK.replace("https", "http"),
        WEBHOOK.replace("discord.com", "discord.com.example.invalid"),
        WEBHOOK.replace("discord.com", "discord.com@example.invalid"),
        WEBHOOK.replace("discord.com", "example.invalid/discord.com"),
        WEBHOOK.replace("discord.com", "discord.com:8443"),
        f"{WEBHOOK}/../../users",
        "https://discord.com/channels/123456789012345678/123456789012345678",
    ],
)
def test_any_other_address_is_refused(pasted):
    with refused("not_a_webhook"):
        webhook_address(pasted)


def test_a_user_is_named_by_id():
    assert {user_id(typed) for typed in (f" {ANNA}\n", f"<@{ANNA}>", f"<@!{ANNA}>")} == {ANNA}
    for typed in ("@anna", f"<@&{ANNA}>", "everyone"):
        with refused("not_a_user_id"):
            user_id(typed)
