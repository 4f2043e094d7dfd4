import pytest
from playwright.sync_api import expect

from app.grid.cells import column_name
from tests.formats import drawn
from tests.serving import Server


@pytest.fixture(params=["generated", "sample"])
def tomb(request):
    if request.param == "generated":
        return drawn.tomb()
    return (request.getfixturevalue("shared") / "samples/uvtt/dd-litch-tomb.dd2vtt").read_bytes()


def test_four_people_play_and_catch_up_after_a_restart(visit, tomb, tmp_path):
    with Server(tmp_path) as server:
        table = server.table(tomb)
        seats = [table.player("Archer", "W10"), table.player("Brawler", "X13")]
        lich = table.do("add_token", name="Lich", cell="AB11")["token"]
        table.do("add_token", name="Rat", cell="W15")
        everyone = gm, archer, brawler, spectator = [visit(seat.link) for seat in (table, *seats, table.spectator)]
        expect(gm("#presence .here")).to_have_count(4)

        archer.drag("W10", "Y10", "Z10", drop=False)
        expect(archer("#readout")).to_have_text("Z10 · 3 Pace")
        archer.page.mouse.up()
        for screen in everyone:
            screen.sees("Archer", "Z10")

        for screen in (archer, brawler, spectator):
            screen.does_not_see("Lich")
        archer.click((26, 11))
        for screen in everyone:
            screen.sees("Lich", "AB11")

        gm.tool("region")
        gm.drag("V15", "X16")
        for screen in (archer, brawler, spectator):
            screen.does_not_see("Rat")
        gm.button("Brawler", "#bar").click()
        brawler.sees("Rat", "W15")

        archer.point("AB11")
        expect(archer("#readout")).to_contain_text("Z10 → AB11 · Distance 1 · No cover")
        expect(archer(".measurement .clear")).to_have_count(4)

        archer.tool("template", "Cone")
        archer.point("AB11")
        expect(archer("#readout")).to_contain_text("Lich")
        archer.click("AB11")
        for screen in everyone:
            expect(screen("#templates .template")).to_have_count(1)
            screen.page.evaluate("window.neverReloaded = true")
        archer.does_not_see("Rat")
        spectator.does_not_see("Rat")

        server.stop()
        for screen in everyone:
            expect(screen("#offline")).to_be_visible()
        server.start()
        table.do("move_token", token=lich, to="AA11")
        for screen in everyone:
            screen.sees("Lich", "AA11")
            screen.sees("Archer", "Z10")
            expect(screen("#offline")).to_be_hidden()
            expect(screen("#templates .template")).to_have_count(1)
            assert screen.page.evaluate("window.neverReloaded")
        brawler.sees("Rat", "W15")
        archer.does_not_see("Rat")
    assert server.log.read_text() == ""


def test_a_player_moves_and_opens_a_door_by_keyboard(visit, server):
    player = visit(server.table(drawn.TWO_ROOMS).player("Archer", "B1").link)
    expect(player("#move-to")).to_be_visible()
    player.press("ArrowRight", "ArrowRight", "PageDown")
    player.sees("Archer", "E2")

    player.press("Shift+ArrowDown", "Shift+ArrowDown")
    expect(player("#readout")).to_have_text("E4 · 2 Pace")
    player.press("Enter")
    player.sees("Archer", "E4")

    player.press("m", "k", "Enter")
    expect(player("#toasts")).to_contain_text("is not a cell")
    player("#move-to").fill("h3")
    player.press("Enter")
    player.sees("Archer", "H3")

    expect(player.button("Open →")).to_be_visible()
    player.press("o")
    expect(player(".door.ajar")).to_have_count(1)


def test_a_waypoint_bends_the_path_and_keeps_the_diagonal_count(visit, server):
    player = visit(server.table(drawn.TWO_ROOMS).player("Archer", "B1").link)
    player.drag("B1", "E4", drop=False)
    player.press("Space")
    player.point("F3")
    expect(player(".route .step")).to_have_text(["1", "3", "4", "6"])
    expect(player(".route .waypoint")).to_have_text("4")
    player.page.mouse.up()
    player.sees("Archer", "F3")


def test_a_refused_drop_snaps_back_and_says_why(visit, server):
    table = server.table(drawn.TWO_ROOMS)
    table.player("Brawler", "E3")
    player = visit(table.player("Archer", "C3").link)
    player.drag("C3", "E3")
    expect(player("#toasts")).to_have_text("Someone is standing on E3.")
    expect(player("[data-ui-held]")).to_have_count(0)
    player.sees("Archer", "C3")


def test_a_cancelled_drag_reveals_nothing(visit, server):
    table = server.table(drawn.TWO_ROOMS)
    seat = table.player("Archer", "F3")
    table.do("add_token", name="Lich", cell="L3")
    player, before = visit(seat.link), seat.view
    player.drag("F3", "K3", drop=False)
    expect(player("#readout")).to_contain_text("K3")
    player.does_not_see("Lich")
    player.press("Escape")
    player.page.mouse.up()
    expect(player("[data-ui-held], #preview > *")).to_have_count(0)
    assert seat.view == before
    assert "Lich" not in player.page.content()


def test_a_player_who_was_offline_catches_up(visit, server):
    table = server.table(drawn.TWO_ROOMS)
    rat = table.do("add_token", name="Rat", cell="E1")["token"]
    player = visit(table.player("Archer", "B1").link)
    player.page.context.set_offline(True)
    expect(player("#offline")).to_be_visible()
    player.drag("B1", "C3")
    expect(player("#toasts")).to_contain_text("Checking whether that went through")
    table.do("move_token", token=rat, to="F4")
    player.page.context.set_offline(False)
    expect(player("#toasts")).to_contain_text("That did not go through, and nothing was changed.")
    player.sees("Rat", "F4")
    player.sees("Archer", "B1")
    expect(player("#offline")).to_be_hidden()


def test_the_demo_opens_from_the_hosts_link_and_in_russian(visit, server):
    gm = visit(server.host_link, live=False)
    gm.button("Open the demo").click()
    gm.wait_until_live()
    expect(gm("#tokens :is(.team1, .team2)")).to_have_count(2)

    gm.tab("table")
    gm.button("Link for Archer").click()
    expect(gm(".qr svg")).to_be_visible()
    player = visit(gm("#link").input_value())
    player.sees("Pit brawler", "Z11")
    player.does_not_see("Pit beast")

    player.tab("table")
    player.button("Русский").click()
    expect(player("#open-chat")).to_have_text("Чат")
    player.wait_until_live()
    # A bookmark that is on its way as the link ends is refused, and the browser logs that as an error.
    player.page.wait_for_function("() => performance.getEntriesByName(`${location.origin}/ui/seen`).length")
    gm.button("Revoke").click()
    expect(player("#dismissed")).to_be_visible()


def test_a_crowded_board_draws_only_what_is_on_screen(visit, server):
    table = server.table(("." * 90 + "\n").encode() * 3)
    for column in range(62):
        table.do("add_token", name=f"Rat {column}", cell=f"{column_name(column + 1)}0")
    player = visit(table.player("Archer", "A1").link)
    near, far = (player(f"#tokens [data-cell={cell}]") for cell in ("B0", "BK0"))
    expect(near).to_be_visible()
    expect(far).to_be_hidden()
    player.press("Digit0")
    expect(far).to_be_visible()
