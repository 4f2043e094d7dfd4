"""The pixels of the floor and its shadows, in Chromium."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from app.grid.masks import CHUNK_SAMPLES, NOTHING, SAMPLES, unpack
from app.vision.knowledge import knowledge_of
from tests.bench import scene

SIDE = scene.SMALL.side * SAMPLES
UNKNOWN, REMEMBERED, UNLIT, IN_VIEW = 19, 100, 131, 212
"""The green of each."""
_ONLY_GROUND = """(isOn) => {
    for (const element of document.querySelectorAll("body *")) element.style.visibility = isOn ? "hidden" : "";
    for (const element of document.querySelectorAll("#floor *, #remembered *, #gloom *")) element.style.visibility =
        isOn ? "visible" : "";
}"""
_PAINTED = """() => ["floor", "remembered", "gloom", "glows", "walls"].map((id) =>
    [...document.getElementById(id).children].flatMap((path) => path.getAttribute("d").split("M"))
        .filter(Boolean).sort()
)"""


def flags_of(mask):
    chunks = range(SIDE // CHUNK_SAMPLES + 1)
    return np.block([[unpack(mask.get((x, y), NOTHING)) for x in chunks] for y in chunks])[:SIDE, :SIDE]


def shades_checked(screen, known_map):
    """Every sample has its own colour on the screen, but for those within two of an edge. Gives the colours met."""
    unlit, seen, known = map(flags_of, (known_map.gloom, known_map.in_view, known_map.ground))
    expected = np.select([seen & unlit, seen, known], [UNLIT, IN_VIEW, REMEMBERED], UNKNOWN)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(expected, 2), (5, 5))
    is_inside = around.min(axis=(2, 3)) == around.max(axis=(2, 3))
    screen.press("Digit0")
    screen.page.evaluate(_ONLY_GROUND, True)
    pixels = np.asarray(Image.open(io.BytesIO(screen.page.screenshot())))[..., 1].astype(int)
    screen.page.evaluate(_ONLY_GROUND, False)
    corners = zip(screen.at((0, 0)), screen.at((scene.SMALL.side,) * 2), strict=True)
    xs, ys = ((low + (np.arange(SIDE) + 0.5) * (high - low) / SIDE).astype(int) for low, high in corners)
    assert np.abs(pixels[np.ix_(ys, xs)] - expected)[is_inside].max() <= 3
    return set(expected[is_inside].tolist())


def test_the_ground_is_painted_as_it_is_known_through_moves_a_lost_change_and_a_reload(server, visit):
    game = scene.new_game(scene.SMALL)
    gm, (player, *_) = scene.seat(server, game)
    screen = visit(player.link)

    def play(kind, **fields):
        game.gm.do(kind, **fields)
        gm.do(kind, **fields)

    def walk_to(cell):
        play("move_token", token=player.token, to=cell, place=True)
        screen.sees("Player 1", cell)
        expect(screen("#ground[data-busy]")).to_have_count(0)
        return shades_checked(screen, knowledge_of(game.state, game.players[0].seat).known_map)

    walk_to("H3")
    assert walk_to("K10") == {UNKNOWN, REMEMBERED, IN_VIEW}
    play("edit_scene", lighting="dark")
    play("add_light", at=[17.5, 17.5], radius=3)
    assert walk_to("Q17") == {UNKNOWN, REMEMBERED, UNLIT, IN_VIEW}
    play("undo")
    play("reset_fog")
    walk_to("P10")
    play("add_light", at=[15.5, 12.5], radius=2, dim=4, colour="#ff8800")
    expect(screen("#glows path")).to_have_count(2)
    walk_to("Q11")
    # The rim of a light is drawn in arcs.
    assert all("A" in path.get_attribute("d") for path in screen("#glows path").all())

    followed = screen.page.evaluate(_PAINTED)
    assert all(followed)
    # A change for another base is left out, and the page connects again.
    stray = '<hx-partial hx-target="#ground" hx-swap="ground">0 0 9JJA</hx-partial>'
    with screen.page.expect_websocket():
        screen.page.evaluate("(text) => htmx.swap({ sourceElement: line, target: line, swap: 'none', text })", stray)
    screen.wait_until_live()
    assert screen.page.evaluate(_PAINTED) == followed
    screen.page.reload()
    expect(screen("#floor path")).to_have_count(1)
    assert screen.page.evaluate(_PAINTED) == followed
