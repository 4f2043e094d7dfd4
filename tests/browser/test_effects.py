"""Dice, shots and sounds on the page."""

from playwright.sync_api import expect

NOTE_ALL = """() => {
    window.played = [];
    window.notes = 0;
    addEventListener("animationstart", ({ animationName }) => played.push(animationName));
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
}"""


def test_a_shot_plays_once_with_sound_until_that_is_muted(visit, server):
    gm = server.table()
    anna = gm.player("Anna")
    archer = gm.do("add_token", name="Anna", cell="B2", seat=anna.seat, fighter="Blank Wild Card")["token"]
    orc = gm.do("add_token", name="Orc", cell="G2", fighter="Blank Extra")["token"]
    for name in ("Bow", "Arrow"):
        gm.do("set_item", character=archer, name=name)
    gm.do("set_hands", character=archer, item="Bow")
    gm.do("set_trait", character=archer, name="Shooting", sides=6)
    screen = visit(anna.link)
    page = screen.page
    page.evaluate(NOTE_ALL)
    screen.tab("tokens")

    gm.do("enter_dice", totals=[11, 1, 5, 5, 5])
    anna.do("attack", token=archer, target=orc)
    expect(screen("#effects .face")).to_have_text(["6", "5", "1", "5", "5", "5"])
    expect(screen("#effects .rising")).to_have_text("Out of the fight")
    expect(screen("#effects > *")).to_have_count(0)
    assert {"tumble", "burst-out", "fly", "rise"} <= set(page.evaluate("played"))
    assert page.evaluate("notes") > 0

    screen.button("Mute sounds").click()
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    screen.wait_until_live()
    page.evaluate(NOTE_ALL)
    expect(screen("#mute")).to_have_attribute("aria-pressed", "true")
    assert screen("#effects > *").count() == 0
    screen.tab("tokens")
    anna.do("roll", roll="d8")
    expect(screen("#effects .face")).to_be_visible()
    assert page.evaluate("[effects.getAnimations({ subtree: true }).length, notes]") == [0, 0]
