"""A Foundry scene and its picture are dropped on the page, and the GM lays a prop on it."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.formats.drawn import SECRET, encoded, foundry_scene, painted

SCENE = foundry_scene(12, [((8, 0, 8, 8), {})])
ART = encoded(painted(12, 8, 8, [(0, 0)] * 3))
RUG = {"name": "Rug.png", "mimeType": "image/png", "buffer": encoded(Image.new("RGB", (80, 40), SECRET))}


def test_a_scene_gets_its_picture_and_a_prop_is_handled_by_mouse_keys_and_finger(visit, server):
    table = server.table(SCENE)
    anna = visit(table.player("Anna", "A0").link)
    gm = visit(table.link)
    gm.drop_files({"crypt.png": ART})
    gm.button("To the map").click()
    expect(anna("#tiles image").first).to_be_attached()

    gm.tool("prop")
    gm("[data-options=prop] [type=file]").set_input_files(RUG)
    gm.click((10, 4))
    prop = gm(".prop[data-ui-selected]")
    expect(gm("#bar [name=name]")).to_have_value("Rug")
    expect(anna("#prop-tiles image")).to_have_count(0)
    expect(gm("dialog[open]")).to_have_count(0)
    # Not from the very spot of the tap, where a press this soon is taken for a double tap.
    gm.drag((9.5, 4), (4.5, 4))
    expect(prop).to_have_attribute("data-x", "5.0")
    expect(anna("#prop-tiles image")).to_have_count(1)
    gm.drag((6.1, 4.6), (7.2, 5.2))
    expect(prop).to_have_attribute("data-size", "4.0")
    gm.drag((5, 2.57), (7, 4))
    expect(prop).to_have_attribute("data-angle", "90")
    gm.press("ArrowLeft", "ArrowLeft", "Shift+ArrowDown")
    expect(prop).to_have_attribute("transform", "translate(768 1088) rotate(90)")
    gm.press("h")
    expect(anna("#prop-tiles image")).to_have_count(0)
    gm.press("Control+z")
    expect(anna("#prop-tiles image")).to_have_count(1)

    phone = visit(table.link, PHONE)
    phone.tool("prop")
    phone.swipe((phone.at((3, 4)), phone.at((5, 4))))
    expect(prop).to_have_attribute("data-x", "5.0")
    phone.button("Remove", "#bar").tap()
    expect(anna("#prop-tiles image")).to_have_count(0)

    gm.drop_files({"crypt.png": ART, "crypt.json": SCENE})
    expect(gm("#dialog-body")).to_contain_text(re.compile("Ready.*12 × 8", re.DOTALL))
    expect(gm("#dialog-body")).not_to_contain_text("no picture")
