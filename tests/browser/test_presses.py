"""Every kind of control, under a double tap and on a line that drops before or after the server has acted."""

import io
import json
import re
import zipfile
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.screens import DESKTOP, PHONE
from tests.web.test_api import HALL
from tests.web.test_presses import BLOCK, accept_rolls, expedition, picture

COMMANDS = re.compile(r"/ui/(command|gesture|stat-blocks|handout-picture)$")


def done(gm, kind):
    """How many commands of this kind the table's history holds."""
    with zipfile.ZipFile(io.BytesIO(gm.get("/api/archive").content)) as archive:
        history = next(archive.read(name) for name in archive.namelist() if name.endswith(".jsonl"))
    return [json.loads(line)["command"] for line in history.splitlines()].count(kind)


def tap_at(screen, x, y):
    is_touch = screen.page.viewport_size == PHONE["viewport"]
    return lambda: (screen.page.touchscreen.tap if is_touch else screen.page.mouse.click)(x, y)


def tap_on(screen, control):
    """Taps the same spot each time, whatever has been drawn there since."""
    control.click(trial=True)
    box = control.bounding_box()
    return tap_at(screen, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def extras_fight(gm):
    for name, cell, side in (("Orc", "B1", "hostile"), ("Elk", "B2", "hostile"), ("Rat", "E3", "party")):
        gm.do("add_token", name=name, cell=cell, side=side)
    gm.do("set_rule", rule="action_cards", value=False)
    gm.do("start_fight")


def add_handout(gm):
    gm.do("add_handout", title="Letter")


def advanced_hero(gm):
    hero = gm.do("add_token", name="Anna", cell="B1", fighter="Archer", side="party")["token"]
    for _ in range(3):
        gm.do("grant_advance", character=hero)


def button(screen):
    return tap_on(screen, screen.button("End turn"))


def shortcut(screen):
    return lambda: screen.press("e")


def switch(screen):
    screen.tab("table")
    return tap_on(screen, screen.button("Bursts snap to cell centres"))


def field(screen):
    screen.tab("table")
    name = screen.page.get_by_label("Table's name")
    name.fill(name.input_value() + "!")
    return lambda: screen.press("Enter")


def form(screen):
    screen.tab("handouts")
    screen.page.get_by_placeholder("A new handout’s title").fill("Letter")
    return tap_on(screen, screen("form:has([value=add_handout]) button"))


def chat(screen):
    screen.tab("chat")
    screen("#say [name=text]").fill("/r s8")
    return lambda: screen.press("Enter")


def door(screen):
    return tap_on(screen, screen("#doors > *").first)


def menu(screen):
    screen.tab("map")
    light = screen("[name=lighting]")
    return lambda: light.select_option(index=1 - light.evaluate("menu => menu.selectedIndex"))


def placing_tool(screen):
    screen.press("Escape", "Escape")
    screen.tool("light")
    return tap_at(screen, *screen.at(("B1", "D3")[screen("#lights .light").count()]))


def drag(screen):
    cell = screen.token("Anna").get_attribute("data-cell")
    return lambda: screen.drag(cell, "D3" if cell == "B1" else "B1")


def planned_move(screen):
    cell = screen.token("Anna").get_attribute("data-cell")
    screen.tap(cell)
    screen.tap("D3" if cell == "B1" else "B1")
    return tap_on(screen, screen.button("Move here", "#plan"))


def skill_step(screen):
    screen.click("B1")
    screen.tab("sheet")
    screen("#advancement").evaluate("section => section.open = true")
    return tap_on(screen, screen("#advancement .offers li", "Notice d").get_by_role("button"))


def typed_turn(screen):
    if screen("#typed").is_hidden():
        screen("[data-typed=open]").click()
    screen("#typed input").fill("end turn")
    return tap_on(screen, screen("#reading .primary"))


def undo(screen):
    return tap_on(screen, screen.button("Undo"))


def upload(screen):
    screen.tab("handouts")
    file = {"name": "a.png", "mimeType": "image/png", "buffer": picture()}
    chooser = screen(".handout [type=file]")
    return lambda: chooser.set_input_files(file)


def stat_block(screen):
    screen.press("Escape")
    screen.tab("sheet")
    paste = screen("#tab-sheet form[hx-post='/ui/stat-blocks']")
    paste.locator("textarea").fill(BLOCK)
    return tap_on(screen, paste.get_by_role("button"))


def answer(screen):
    return tap_on(screen, screen(".prompt button", "Reroll"))


def sleep(screen):
    accept_rolls(screen.client)
    screen("#tabs [data-tab=play]").click()
    return tap_on(screen, screen.button("Sleep"))


def way_out(screen):
    accept_rolls(screen.client)
    screen("#tabs [data-tab=play]").click()
    return tap_on(screen, screen("#here [hx-vals*='\"travel\"']").first)


CONTROLS = [
    (button, "end_turn", extras_fight, PHONE),
    (shortcut, "end_turn", extras_fight, DESKTOP),
    (typed_turn, "play_turn", extras_fight, DESKTOP),
    (undo, "undo", extras_fight, DESKTOP),
    (switch, "edit_table", add_handout, DESKTOP),
    (field, "edit_table", add_handout, DESKTOP),
    (form, "add_handout", add_handout, DESKTOP),
    (chat, "say", add_handout, DESKTOP),
    (door, "set_door", add_handout, DESKTOP),
    (menu, "edit_scene", add_handout, DESKTOP),
    (placing_tool, "add_light", add_handout, DESKTOP),
    (drag, "move_token", advanced_hero, DESKTOP),
    (planned_move, "move_token", advanced_hero, PHONE),
    (skill_step, "buy", advanced_hero, DESKTOP),
    (upload, "set_handout_picture", add_handout, DESKTOP),
    (stat_block, "import_sheets", add_handout, DESKTOP),
    (answer, "answer", expedition, DESKTOP),
    (sleep, "rest", expedition, PHONE),
    (way_out, "travel", expedition, DESKTOP),
]


def open_table(server, visit, prepare, device=DESKTOP):
    gm = server.table(HALL)
    prepare(gm)
    screen = visit(gm.link, device)
    screen.client = gm
    return gm, screen


def double_tap(screen, press):
    """The second comes once the first is answered. Both carry one time, however slow the test runs."""
    screen.page.evaluate("""() => {
        const now = performance.now();
        window.realTime = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
        Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
        const store = Storage.prototype.setItem;
        Storage.prototype.setItem = function (name, ids) {
            if (name.startsWith("unanswered") && !ids) document.body.dataset.answered = "";
            store.call(this, name, ids);
        };
    }""")
    press()
    expect(screen("body[data-answered]")).to_have_count(1)
    screen.page.wait_for_timeout(200)
    press()
    screen.page.wait_for_timeout(200)
    screen.page.evaluate('void Object.defineProperty(Event.prototype, "timeStamp", realTime)')
    screen.page.wait_for_timeout(400)


def by_requests_alone(screen):
    """As when the socket can't take a gesture."""
    screen.page.evaluate("() => { WebSocket.prototype.send = () => { throw new Error('closed'); }; }")


def lose_answer(route):
    response = route.fetch()
    assert response.ok, response.text()
    route.abort()


@pytest.mark.parametrize(("control", "kind", "prepare", "device"), CONTROLS, ids=[row[0].__name__ for row in CONTROLS])
def test_one_press_has_one_effect(server, visit, control, kind, prepare, device):
    gm, screen = open_table(server, visit, prepare, device)
    before, page = done(gm, kind), screen.page

    # A choice of a file or from a menu can't be made twice in a moment.
    if control not in (upload, menu):
        double_tap(screen, control(screen))
        assert done(gm, kind) == (before := before + 1)

    held = []
    by_requests_alone(screen)
    page.route(COMMANDS, lambda route: (held.append(route.request), route.abort()), times=1)
    control(screen)()
    expect(screen("#toasts")).to_contain_text("That did not go through, and nothing was changed.")
    if control is not upload:
        assert "did not go through" in page.request.fetch(held[0]).text()
    assert done(gm, kind) == before

    page.wait_for_timeout(400)
    page.route(COMMANDS, lose_answer, times=1)
    control(screen)()
    expect(screen("#toasts")).to_contain_text("Undone: " if control is undo else "That went through.")
    assert done(gm, kind) == before + 1


def test_a_gesture_goes_over_the_socket_and_has_one_effect_whatever_that_loses(server, visit):
    gm, screen = open_table(server, visit, advanced_hero)
    page, requests = screen.page, []
    page.route(COMMANDS, lambda route: (requests.append(route.request), route.continue_()))
    drag(screen)()
    screen.sees("Anna", "D3")
    assert (done(gm, "move_token"), requests) == (1, [])

    # The line has died unnoticed. The page makes a request instead, and what the socket held comes too late.
    page.evaluate("""() => {
        window.realSend = WebSocket.prototype.send;
        WebSocket.prototype.send = (text) => { window.held = text; };
    }""")
    drag(screen)()
    screen.sees("Anna", "B1")
    with gm.socket() as socket:
        socket.send(page.evaluate("held"))
        while "data-answer" not in (answer := socket.recv(timeout=20)) or "status" not in answer:
            pass
    assert "did not go through" in answer
    assert (done(gm, "move_token"), len(requests)) == (2, 1)

    # The command arrives, and its answer doesn't.
    expect(screen("body[data-connection=live]")).to_have_count(1)
    page.evaluate("""() => {
        WebSocket.prototype.send = realSend;
        const drop = (event) => event.detail.message.data.includes("data-answer") && event.stopPropagation();
        addEventListener("htmx:ws:after:message:incoming", drop, { capture: true });
    }""")
    drag(screen)()
    expect(screen("#toasts")).to_contain_text("That went through.")
    assert (done(gm, "move_token"), len(requests)) == (3, 1)


def test_a_press_is_repeated_at_will_once_it_is_no_double_tap(server, visit):
    gm, screen = open_table(server, visit, extras_fight)
    for _ in range(3):
        acting = screen("#turn .turn").get_attribute("id")
        screen.button("End turn").click()
        expect(screen(f"#{acting}")).to_have_count(0)
    assert done(gm, "end_turn") == 3


def test_on_a_silent_line_a_typed_turn_times_out_and_can_be_sent_again(server, visit):
    gm, screen = open_table(server, visit, extras_fight)
    screen.page.evaluate(
        "AbortSignal.timeout = ((real) => (ms) => real(ms / 4))(AbortSignal.timeout.bind(AbortSignal))"
    )
    press, held = typed_turn(screen), []
    by_requests_alone(screen)
    screen.page.route("**/ui/*", lambda route: held.append(route))
    press()
    screen.page.wait_for_timeout(500)
    press()
    expect(screen("#toasts")).to_contain_text("Checking whether that went through")
    (abandoned,) = (route.request for route in held if route.request.url.endswith("/ui/gesture"))
    with suppress(Error):
        screen.page.unroute_all(behavior="ignoreErrors")
    expect(screen("#toasts")).to_contain_text("nothing was changed")
    screen.page.request.fetch(abandoned)
    assert done(gm, "play_turn") == 0
    screen("#reading .primary").click()
    expect(screen("#typed")).to_be_hidden()
    assert done(gm, "play_turn") == 1


def test_a_reload_does_not_lose_track_of_a_press(server, visit):
    _, screen = open_table(server, visit, extras_fight)
    screen.page.route(COMMANDS, lambda route: None)
    button(screen)()
    screen.page.reload()
    expect(screen("#toasts")).to_contain_text("That did not go through")


@pytest.mark.parametrize(("status", "message"), [(502, "nothing was changed"), (413, "too big for the proxy")])
def test_a_proxys_error_is_told_and_keeps_what_was_typed(server, visit, status, message):
    _, screen = open_table(server, visit, add_handout)
    screen.page.route(COMMANDS, lambda route: route.fulfill(status=status, body="<h1>nginx</h1>"))
    for control in (chat, upload):
        screen("#toasts").evaluate("toasts => toasts.replaceChildren()")
        control(screen)()
        expect(screen("#toasts")).to_contain_text(message)
    expect(screen("#say [name=text]")).to_have_value("/r s8")
    # The browser logs each error status.
    screen.errors[:] = [error for error in screen.errors if f"status of {status}" not in error]


def test_undo_names_a_players_move_in_another_scene_asks_first_and_tells_her(server, visit):
    client = server.table(HALL)
    anna = client.player("Anna", "B1")
    client.do("add_scene", name="Cellar", columns=8, rows=8)
    gm, player = visit(client.link), visit(anna.link, PHONE)
    anna.do("move_token", token=anna.token, to="C1")
    expect(gm.button("Undo")).to_have_attribute("title", "Undo: moving a token (Anna) · Anna")
    gm.press("Control+z")
    expect(gm("#dialog")).to_contain_text("Someone else did that, in another scene.")
    player.sees("Anna", "C1")
    double_tap(gm, tap_on(gm, gm.button("Do it anyway")))
    expect(gm("#toasts")).to_have_text("Undone: moving a token (Anna) · Anna")
    player.sees("Anna", "B1")
    expect(player("#ticker")).to_have_text("The GM undoes a step by Anna: moving a token.")
    assert done(client, "undo") == 1
