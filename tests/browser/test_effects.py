"""Dice, shots and sounds on the page."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE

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


def test_a_dozen_totals_leave_a_narrow_phone_its_map(visit, server):
    gm = server.table()
    gm.do("choose_rules", rules="adventure")
    gm.do("set_rule", rule="card_redraws", value=False)
    anna = gm.player("Anna", "A5")
    block = "Attributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\nSkills: Shooting d6\nGear: Bow"
    for row in range(12):
        bowman = gm.do("add_token", name="Skeleton bowman", cell=f"H{row}", numbered=True)["token"]
        gm.post("/api/stat-blocks", json={"text": block, "character": bowman}).raise_for_status()
    gm.do("set_effect", character=anna.token, name="Stone skin", to="Toughness", value=90)
    gm.do("start_fight")
    if gm.view["fight"]["current"] == anna.token:
        anna.do("end_turn", token=anna.token)
    phone = visit(gm.link, PHONE | {"viewport": {"width": 320, "height": 568}})

    gm.do("enter_dice", totals=[2] * 12)
    gm.do("all_attack")
    expect(phone("#effects .throw")).to_have_count(12)
    tray = phone("#effects .tray").bounding_box()
    assert tray["height"] < 100
    assert tray["x"] + tray["width"] / 2 == 160
