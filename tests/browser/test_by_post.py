from playwright.sync_api import expect

from tests.browser.screens import DESKTOP, PHONE
from tests.views.test_posts import fight, play, post


def test_a_turn_is_typed_completed_confirmed_and_copied_for_a_forum(visit, server):
    gm, player = fight(server)
    gm.do("edit_tokens", tokens=[gm.orc], name="Орк-вожак")
    anna = visit(player.link, PHONE | {"locale": "ru", "permissions": ["clipboard-read", "clipboard-write"]})
    anna.tab("sheet")
    anna("summary", "Заявки наперёд").click()
    with anna.page.expect_response("**/ui/command"):
        anna("[name=reroll]").select_option(label="Спрашивать меня")

    anna.button("Ход текстом").click()
    line = anna("#typed input")
    line.fill("иду на с1, стреляю в дракона")
    expect(anna("#reading mark")).to_have_text("дракона")
    line.fill("иду на с1, стреляю в ор")
    line.press("Tab")
    expect(line).to_have_value("иду на с1, стреляю в Орк-вожак ")
    line.press_sequentially("и провоцирую орка")
    expect(anna("#reading .penalty")).to_have_text("−2 к каждой проверке")
    gm.do("enter_dice", totals=[3, 2, 5, 2, 1])
    anna.sees("Anna", "B1")
    line.press("Enter")
    anna.sees("Anna", "C1")
    anna.button("Оставить").click()
    expect(anna("#prompts")).to_contain_text("Провокация")

    anna.tab("fight")
    anna.button("Ход", "#posting").click()
    expect(anna("#toasts")).to_have_text("Скопировано")
    copied = anna.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("[b]Раунд 1 · Anna[/b]")
    assert "Anna перемещается: B1 → C1" in copied
    assert f"[img]{server.url}/posted/" in copied


def test_a_gm_withdraws_a_posted_picture(visit, server):
    client, player = fight(server)
    address = post(player, "picture")["picture"]
    gm = visit(client.link)
    gm.tab("fight")
    gm("#withdraw-picture > summary").click()
    gm("#withdrawing input").fill(address)
    gm.button("Withdraw", "#withdrawing").click()
    expect(gm("#toasts")).to_have_text("The picture is withdrawn.")
    assert server.http.get(address).status_code == 404


def test_a_replay_copies_the_turn_that_it_shows_and_a_long_one_in_parts_for_discord(visit, server):
    _, player = fight(server)
    play(player, "move C1")
    for _ in range(3):
        player.do("say", text="@everyone " + "run " * 240)
    play(player, "move C2")
    anna = visit(player.link, DESKTOP | {"permissions": ["clipboard-read", "clipboard-write"]})
    anna.page.goto(f"{anna.page.url}?replay")
    expect(anna("#timeline output")).to_have_text("1 / 7")
    anna("#scrubber").fill("5")
    expect(anna("#timeline output")).to_have_text("6 / 7")
    anna.tab("fight")
    anna("#posting [name=format]").select_option("discord")
    anna.button("Turn", "#posting").click()
    expect(anna("#posted .parts button")).to_have_text(["1 / 2", "2 / 2"])
    parts = []
    for button in anna("#posted .parts button").all():
        button.click()
        parts.append(anna.page.evaluate("navigator.clipboard.readText()"))
    assert max(map(len, parts)) <= 2000
    whole = "".join(parts)
    assert (whole.count("@\u200beveryone"), "B1 → C1" in whole, "C1 → C2" in whole) == (3, True, False)
