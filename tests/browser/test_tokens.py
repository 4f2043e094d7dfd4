from playwright.sync_api import expect

_OVERLAPS = """() => {
    const parts = [...document.querySelectorAll("#tokens :is(.disc, .badge > :first-child, .plate)")].map((part) => (
        {token: part.closest(".token"), box: part.getBoundingClientRect()}
    ));
    const shared = (a, b) => Math.min(
        Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)
    );
    return parts.flatMap((a) => parts.filter((b) => a.token !== b.token && shared(a.box, b.box) > 1)
        .map((b) => [a.token.dataset.cell, b.token.dataset.cell]));
}"""


def test_a_packed_melee_hides_no_name_or_mark_and_a_figure_can_be_chosen(visit, server):
    table = server.table()
    cells = [f"{column}{row}" for column in "CDE" for row in (3, 4, 5)]
    tokens = [table.do("add_token", name="Skeleton archer", cell=cell, numbered=True)["token"] for cell in cells]
    for status in ("wounded", "shaken", "prone", "stunned", "burning", "marked", "poisoned"):
        table.do("set_status", tokens=tokens[3:], status=status)
    for name in ("Horse", "Rider"):
        table.do("add_token", name=name, cell="G4")
    gm = visit(table.link)
    expect(gm("#tokens .plate")).to_have_count(9)
    expect(gm("#tokens [data-cell=D4] .short-name")).to_contain_text(" 5")
    assert gm.page.evaluate(_OVERLAPS) == []

    gm.click("D4")
    gm("#bar summary", "Edit").click()
    gm.button("Figure").click()
    gm("#figure-search").fill("ВОЛЧ")
    expect(gm("#figure-list button:visible")).to_have_text(["Wolf"])
    gm.press("Enter")
    expect(gm("#tokens [data-cell=D4] .figure[href$='#wolf']")).to_be_visible()
    expect(gm("#tokens [data-cell=D4] .short-name")).to_be_visible()
    expect(gm("#dialog")).to_be_hidden()


def test_a_name_that_was_shortened_outlasts_a_change_to_its_token(visit, server):
    table = server.table(b"......\n" * 6, "yard.txt")
    guard = table.do("add_token", name="Skeleton guardsman", cell="C3")["token"]
    gm = visit(table.link)
    token = gm(f"#token-{guard}")
    expect(token.locator(".name")).to_be_visible()
    for cell in ("B3", "D3"):
        table.do("add_token", name="Neighbour", cell=cell)
    expect(token.locator(".short-name")).to_be_visible()

    table.do("set_status", tokens=[guard], status="shaken")
    expect(token.locator(".badge")).to_have_count(1)
    expect(token.locator(".name")).to_have_text("Skeleton guardsman")
    expect(token.locator(".short-name")).to_be_visible()


def test_a_player_starts_with_their_living_hero_in_hand(visit, server):
    table = server.table()
    table.do("choose_rules", rules="adventure")
    anna = table.player("Anna", "B2")
    table.do("edit_sheet", character=anna.token, health="dead")
    table.do("add_token", name="Zoya", cell="D2", seat=anna.seat)
    screen = visit(anna.link)
    expect(screen("#bar")).to_contain_text("Zoya")
    screen.press("Escape")
    screen.tab("sheet")
    expect(screen("#sheet h3")).to_have_text("Zoya")
