"""Shortcuts on keyboards other than the US one."""

import pytest
from playwright.sync_api import expect

from tests.formats import drawn

ALT, CTRL, SHIFT = 1, 2, 8
# What the person means → what the key types, its place, and the modifiers that it takes.
LAYOUTS = {
    "qwertz": {
        "undo": ("z", "KeyY", CTRL),
        "redo": ("y", "KeyZ", CTRL),
        "walls": ("w", "KeyW", 0),
        "next": ("]", "Digit9", CTRL | ALT),
        "move": ("m", "KeyM", 0),
        "in": ("+", "BracketRight", 0),
        "out": ("-", "Slash", 0),
        "type": ("/", "Digit7", SHIFT),
    },
    "azerty": {
        "undo": ("z", "KeyW", CTRL),
        "redo": ("Z", "KeyW", CTRL | SHIFT),
        "walls": ("w", "KeyZ", 0),
        "next": ("]", "Minus", CTRL | ALT),
        "move": ("m", "Semicolon", 0),
        "in": ("+", "Equal", SHIFT),
        "out": ("-", "Digit6", 0),
        "type": ("/", "Period", SHIFT),
    },
    "russian": {
        "undo": ("я", "KeyZ", CTRL),
        "redo": ("н", "KeyY", CTRL),
        "walls": ("ц", "KeyW", 0),
        "next": ("ъ", "BracketRight", 0),
        "move": ("ь", "KeyM", 0),
        "in": ("=", "Equal", 0),
        "out": ("-", "Minus", 0),
        "type": (".", "Slash", 0),
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_shortcut_is_the_key_that_bears_its_sign(visit, server, layout):
    table = server.table(drawn.TWO_ROOMS)
    table.do("add_token", name="Rat", cell="C3")
    gm = visit(table.link)
    session = gm.page.context.new_cdp_session(gm.page)

    def press(meaning):
        key, code, modifiers = LAYOUTS[layout][meaning]
        for kind in ("keyDown", "keyUp"):
            session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code, "modifiers": modifiers})

    def wait_for_zoom(comparison):
        gm.page.wait_for_function(f"() => camera.getScreenCTM().a {comparison}")

    press("undo")
    gm.does_not_see("Rat")
    press("redo")
    gm.sees("Rat", "C3")
    press("next")
    expect(gm("#bar .subject")).to_contain_text("Rat")
    press("move")
    expect(gm("#move-to")).to_be_focused()
    gm.press("Escape")
    press("walls")
    expect(gm("#board")).to_have_attribute("data-tool", "walls")
    scale = gm.page.evaluate("camera.getScreenCTM().a")
    press("in")
    wait_for_zoom(f"> {scale * 1.2}")
    press("out")
    wait_for_zoom(f"< {scale * 1.05}")
    press("type")
    expect(gm("#typed input")).to_be_focused()
