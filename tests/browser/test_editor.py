import pytest
from playwright.sync_api import expect

from tests.browser.screens import Screen
from tests.formats import drawn


@pytest.fixture
def table(server):
    return server.table(drawn.TWO_ROOMS)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def picture():
    return file("paper.png", drawn.encoded(drawn.squared_paper(12, 9, 40)))


def test_a_chosen_file_becomes_a_table_after_a_summary(visit, server):
    host = visit(server.host_link, live=False)
    host("[type=file]").set_input_files(file("tomb.dd2vtt", drawn.tomb()))
    host.button("Create table").click()
    expect(host(".counts")).to_contain_text("48 × 27")
    expect(host(".counts div", "Doors").locator("dd")).to_have_text("1")
    host.page.get_by_role("link", name="Open the table").click()
    host.wait_until_live()
    expect(host("#doors .door")).to_have_count(1)
    expect(host("#tiles image").first).to_be_visible()


def test_a_broken_file_is_explained_and_leaves_no_scene(visit, table):
    gm, before = visit(table.link), table.view
    gm.drop_file("cut.dd2vtt", drawn.tomb()[:200])
    expect(gm("#dialog [role=alert]")).to_contain_text("not valid JSON, or was cut short")
    assert table.view == before


def test_a_dropped_map_is_prepared_unseen_until_the_players_are_brought(visit, table):
    player, gm = visit(table.player("Archer", "C3").link), visit(table.link)
    gm.drop_file("cellar.txt", b"######\n#....#\n#....#\n######")
    gm.button("To the map").click()
    expect(gm("#extent")).to_have_attribute("data-columns", "6")
    gm.tool("token")
    gm.click("E1")
    gm.sees("Monster", "E1")
    player.sees("Archer", "C3")
    player.does_not_see("Monster")

    gm.button("Bring the players here").click()
    gm.click("B2")
    player.sees("Archer", "B2")
    player.sees("Monster", "E1")


def test_a_player_follows_their_token_to_another_scene(visit, table):
    player, gm = visit(table.player("Archer", "C3").link), visit(table.link)
    gm.tab("map")
    gm.button("New scene").click()
    gm("#new-scene [name=name]").fill("Cellar")
    gm.button("Create scene").click()
    expect(gm("#heading")).to_contain_text("Cellar")
    gm("#scenes .entry", "First scene").click()
    gm.token("Archer").locator(".disc").click()
    gm("#bar summary", "Edit").click()
    gm.button("Cellar", "#bar").click()
    expect(gm("#extent")).to_have_attribute("data-columns", "30")
    gm.click("M9")
    player.sees("Archer", "M9")
    expect(player("#heading")).to_contain_text("Cellar")


def test_a_pictures_grid_is_guessed_and_corrected_by_a_drag(visit, server):
    gm = visit(server.table(picture()["buffer"], "paper.png").link)
    expect(gm("#extent")).to_have_attribute("data-columns", "12")
    gm.tab("map")
    gm.button("Align the grid").click()
    gm("[name=across]").fill("2")
    gm.drag((3, 3), (9, 9))
    gm.button("To the map").click()
    expect(gm("#extent")).to_have_attribute("data-columns", "4")


def test_a_wall_is_drawn_retyped_moved_and_erased(visit, table):
    table.do("add_token", name="Rat", cell="G3")
    player, gm = visit(table.player("Archer", "B3").link), visit(table.link)
    player.sees("Rat", "G3")
    gm.tool("walls")
    gm.drag((4.1, 0.9), (3.9, 6.1))
    player.does_not_see("Rat")

    gm.tool("walls", "Move or change")
    gm.click((4, 2.5))
    gm("#bar [name=kind]").select_option("window")
    player.sees("Rat", "G3")
    window = gm("#fittings .window.over")
    expect(window).to_have_attribute("d", "M1024 256L1024 1536")
    gm.drag((4, 6), (5, 6))
    expect(window).to_have_attribute("d", "M1024 256L1280 1536")

    gm.tool("walls", "Erase")
    gm.click((4.5, 3.5))
    expect(player("#fittings .window")).to_have_count(0)


def test_a_locked_door_stops_a_player_and_its_bar_goes_with_the_tool(visit, table):
    player, gm = visit(table.player("Archer", "H3").link), visit(table.link)
    gm.tool("walls", "Move or change")
    gm("#doors .door").click()
    gm.button("Lock").click()
    expect(gm.button("Unlock")).to_be_visible()
    player.button("Open →").click()
    expect(player("#toasts")).to_have_text("The door is locked.")
    gm.tool("ground")
    expect(gm("#bar")).to_be_empty()


def test_painted_ground_is_undone_and_redone(visit, table):
    table.do("add_token", name="Rat", cell="G3")
    player, gm = visit(table.player("Archer", "B3").link), visit(table.link)
    gm.tool("ground", "Rock", "Brush")
    gm.drag("E1", "E5")
    player.does_not_see("Rat")
    gm.press("Control+z")
    player.sees("Rat", "G3")
    gm.button("Redo").click()
    player.does_not_see("Rat")


def test_darkness_hides_what_no_light_reaches(visit, table):
    table.do("add_token", name="Rat", cell="G5")
    player, gm = visit(table.player("Archer", "B1").link), visit(table.link)
    player.sees("Rat", "G5")
    gm.tab("map")
    gm("[name=lighting]").select_option(label="Pitch black")
    player.does_not_see("Rat")
    gm.tool("light")
    gm("[data-options=light] [name=radius]").fill("2")
    gm.click("F5")
    player.sees("Rat", "G5")
    expect(gm("#lights .light")).to_have_count(1)
    # Until the ring has faded, a press on the same spot is the second half of a double tap.
    expect(gm(".tap-ring")).to_have_count(0)
    gm.drag("F5", "B4")
    player.does_not_see("Rat")


def test_view_as_draws_the_players_own_board_and_cannot_act(visit, table):
    table.do("add_token", name="Lich", cell="K3")
    table.do("add_token", name="Spy", cell="E1", hidden=True)
    player, gm = visit(table.player("Archer", "C3").link), visit(table.link)
    gm.tab("table")
    with gm.page.expect_popup() as opened:
        gm.page.get_by_role("link", name="View as Archer").click()
    preview = Screen(opened.value).wait_until_live()
    expect(preview("#tokens .name")).to_have_text(["Archer"])
    for layer in ("floor", "walls", "doors", "remembered", "tokens"):
        assert preview(f"#{layer}").inner_html() == player(f"#{layer}").inner_html()

    preview.drag("C3", "E3")
    player.press("ArrowDown")
    preview.sees("Archer", "C4")


def test_pins_drawings_and_handouts_reach_a_player_when_shared(visit, table):
    player, gm = visit(table.player("Archer", "B1").link), visit(table.link)
    gm.tool("pin")
    gm.click("E2")
    expect(gm("#pins .pin")).to_have_count(1)
    gm.tool("draw")
    gm.drag("C4", "F4")
    expect(player("#drawings .drawing")).to_have_count(1)
    expect(player("#pins .pin")).to_have_count(0)
    gm.tool("draw", "Erase")
    gm.click("D4")
    expect(player("#drawings .drawing")).to_have_count(0)
    gm.tool("select")
    gm("#pins .pin").click()
    gm.button("Players see it").click()
    expect(player("#pins .pin")).to_have_count(1)

    gm.tab("handouts")
    gm("#tab-handouts > form [name=title]").fill("A letter")
    gm.press("Enter")
    gm(".handout textarea").fill("Come **alone**")
    gm.button("Archer", ".handout").click()
    expect(player(".handout strong")).to_have_text("alone")
    expect(player("#large-handout strong")).to_be_visible()


def test_a_token_gets_art_is_kept_and_moves_in_a_group(visit, table):
    table.do("add_token", name="Rat", cell="C2")
    gm = visit(table.link)
    gm.click("C2")
    gm("#bar summary", "Edit").click()
    gm("#bar [type=file]").set_input_files(picture())
    expect(gm("#tokens image")).to_have_count(1)
    gm.button("Keep in the cast").click()
    gm("#cast .entry").click()
    gm.click("D3")
    expect(gm("#tokens image")).to_have_count(2)

    gm.tool("lasso")
    gm.drag("B1", "E4")
    expect(gm("#bar .subject")).to_have_text("2 tokens")
    gm.drag("C2", "E3")
    for cell in ("E3", "F4"):
        expect(gm(f"#tokens [data-cell={cell}]")).to_have_count(1)


def test_an_exported_table_opens_from_the_front_page(visit, server, table):
    table.player("Archer", "C3")
    table.do("say", text="Until next week")
    gm = visit(table.link)
    gm.tab("table")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Export").click()
    gm.page.goto(server.host_link)
    gm.drop_file("table.zip", download.value.path().read_bytes())
    gm.page.get_by_role("link", name="Open the table").click()
    gm.wait_until_live().sees("Archer", "C3")
    expect(gm("#log")).to_contain_text("Until next week")
    assert table.table_id not in gm.page.url


def test_a_new_scene_needs_a_name_only_without_a_map(visit, table):
    gm = visit(table.link)
    gm.tab("map")
    gm.button("New scene").click()
    missing = gm("#new-scene [name=name]:invalid")
    expect(missing).to_have_count(1)
    gm("#new-scene [type=file]").set_input_files(picture())
    gm.button("Create scene").click()
    gm.button("To the map").click()
    expect(gm("#heading")).to_contain_text("paper")
    expect(missing).to_have_count(1)


def test_a_size_field_shows_the_real_size_after_a_refusal_and_an_undo(visit, table):
    table.do("add_token", name="Rat", cell="G3")
    gm, width = visit(table.link), str(table.view["scene"]["columns"])
    gm.tab("map")
    columns = gm("#scene-setup [name=columns]")
    columns.fill("3")
    gm.press("Enter")
    expect(gm("#toasts")).to_contain_text("Move Rat first")
    expect(columns).to_have_value(width)
    columns.fill("40")
    gm.press("Enter")
    expect(gm("#extent")).to_have_attribute("data-columns", "40")
    gm.button("Undo").click()
    expect(columns).to_have_value(width)


def test_delete_spares_the_token_selected_before_while_the_new_bar_is_on_its_way(visit, table):
    for name, cell in (("Rat", "C2"), ("Bat", "E2")):
        table.do("add_token", name=name, cell=cell)
    gm, held = visit(table.link), []
    gm.click("C2")
    expect(gm("#bar .subject")).to_contain_text("Rat")
    gm.page.route("**/ui/bar?*", lambda route: held.append(route), times=1)
    with gm.page.expect_request("**/ui/bar?*"):
        gm.click("E2")
    gm.press("Delete")
    held[0].continue_()
    gm.button("Duplicate").click()
    expect(gm("#tokens .name")).to_have_count(3)
    gm.sees("Rat", "C2")
