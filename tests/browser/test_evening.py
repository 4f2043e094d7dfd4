"""One evening of a campaign, with the GM at a desktop and two players on phones."""

import pytest
from playwright.sync_api import expect

from app.grid.cells import parse_cell
from tests.browser.screens import PHONE
from tests.browser.test_editor import picture
from tests.formats.characters.files import encoded, savaged
from tests.serving import Server

BANDIT = """Bandit
Attributes: Agility d6, Smarts d4, Spirit d6, Strength d6, Vigor d6
Skills: Fighting d6, Notice d4
Pace: 6; Parry: 5; Toughness: 5
Gear: Dagger (Str+d4), $120"""


@pytest.fixture
def server(tmp_path):
    """The test's own, as it is restarted."""
    with Server(tmp_path) as running:
        yield running
    assert running.log.read_text() == ""


class Evening:
    """Everything is done on the pages, except that the dice are entered through the API."""

    def __init__(self, visit, server):
        self.server, self.table = server, server.table()
        self.table.do("choose_rules", rules="adventure")
        self.gm = visit(self.table.link)
        self.anna, self.boris = (visit(self.table.player(name).link, PHONE) for name in ("Anna", "Boris"))

    def dice(self, *totals):
        self.table.do("enter_dice", totals=totals)

    def import_a_hero(self):
        gm, anna = self.gm, self.anna
        with anna.page.expect_file_chooser() as chooser:
            anna.button("Import a character file", "#dock").tap()
        chooser.value.set_files({"name": "mara.json", "mimeType": "application/json", "buffer": encoded(savaged())})
        anna("#dialog-body .primary").tap()
        gm.button("Accept").click()
        expect(anna("#party .mine")).to_contain_text("Mara Quill")

    def build_a_hero(self):
        boris = self.boris
        boris.button("Build a character").tap()
        boris("#build-name input").fill("Red")
        boris("#build nav button", "Attributes").tap()
        boris.button("More: Smarts").tap()
        expect(boris(".points-left")).to_contain_text("Attribute points left 4")
        boris("#build nav button", "Review").tap()
        boris("#build-make").tap()
        expect(boris("#sheet h3")).to_have_text("Red")
        expect(self.gm("#party .hero")).to_contain_text(["Mara Quill", "Red"])

    def talk_at_the_inn(self):
        gm, anna, boris = self.gm, self.anna, self.boris
        gm.tab("map")
        gm("#new-picture-scene summary").click()
        gm("#new-picture-scene [name=name]").fill("The Drowned Rat")
        gm("#new-picture-scene [type=file]").set_input_files(picture())
        gm.button("Make the scene").click()
        for count, (name, how) in enumerate((("Innkeeper", "Show now"), ("Spy", "Not yet shown")), 1):
            gm("#talk summary", "Bring someone in").click()
            gm("#add-present [name=name]").fill(name)
            gm.button(how).click()
            expect(gm(".present > li")).to_have_count(count)
        gm.button("Bring the players here").click()
        expect(anna(".present b")).to_have_text(["Innkeeper", "Mara Quill", "Red"])
        expect(anna("#backdrop img")).not_to_have_js_property("naturalWidth", 0)

        gm.button("Speak as Innkeeper").click()
        gm("#speak [name=text]").fill("What will it be?")
        gm.press("Enter")
        expect(boris(".present [aria-current] b")).to_have_text("Innkeeper")
        anna("#speak [name=text]").fill("Two ales.")
        anna.button("Say it").tap()
        expect(boris(".speech p")).to_have_text(["Innkeeper What will it be?", "Mara Quill Two ales."])

        gm.tab("handouts")
        gm.page.get_by_placeholder("A new handout’s title").fill("Wanted")
        gm.press("Enter")
        gm.button("Anna", ".handout").click()
        expect(anna("#large-handout h2")).to_have_text("Wanted")
        anna.button("Close", "#large-handout").tap()
        expect(boris(".handout")).to_have_count(0)

        gm.tab("chat")
        gm("#counters-and-cards summary").click()
        gm("#add-counter [name=name]").fill("Suspicion")
        gm.button("Open counter").click()
        gm.button("Suspicion: one more").click()
        gm.button("Draw a card").click()
        expect(anna("#log .drawn")).to_have_count(1)
        expect(anna("#counters b")).to_have_text("1")

    def roll_notice(self):
        gm, anna, boris = self.gm, self.anna, self.boris
        gm.button("Ask for a roll", "#dock").click()
        gm.button("Ask them").click()
        # His sheet was still open, and gives way.
        expect(boris(".request")).to_be_visible()
        self.dice(7, 2, 2, 5)
        for phone, outcome in ((anna, "Raise"), (boris, "Success")):
            phone.button("Roll Notice").tap()
            expect(gm(".request .outcome", outcome)).to_be_visible()
        gm.button("Close", ".request").click()
        gm.button("Show Spy").click()
        expect(boris(".present")).to_contain_text("Spy")

    def fight(self):
        gm, anna = self.gm, self.anna
        gm("#talk summary", "Picture and words").click()
        gm.button("Show the map instead").click()
        gm.tab("tokens")
        gm("#cast-stat-blocks summary").click()
        gm("#cast-stat-blocks textarea").fill(BANDIT)
        gm.button("Add them to the cast").click()
        gm("dialog[open] .primary").click()
        mara = gm.token("Mara Quill")
        column, row = parse_cell(mara.get_attribute("data-cell"))
        gm("#cast .entry", "Bandit").click()
        gm.click((column + 1.5, row + 1.5))
        expect(anna.token("Bandit")).to_be_visible()
        gm.tab("fight")
        gm.button("Start a fight").click()
        mara = gm("#strip li", "Mara Quill")
        if not mara.get_attribute("aria-current"):
            mara.click()
            gm.button("Give the turn", "#bar").click()
        expect(gm("#board")).to_have_attribute("data-tool", "select")
        expect(anna("#strip .current")).to_contain_text("Mara Quill")
        self.dice(11, 2, 5, 5, 5)
        anna.token("Bandit").tap()
        anna.button("Roll the dice", "#target").tap()
        expect(gm("#tokens .down")).to_contain_text("Bandit")
        expect(gm("#strip")).not_to_contain_text("Bandit")
        gm("#end-fight [name=advance]").select_option("all")
        gm.button("End the fight", "#end-fight").click()
        expect(anna("#strip li")).to_have_count(0)

    def loot(self):
        anna = self.anna
        anna.token("Mara Quill").tap()
        anna("#bar summary", "Loot").tap()
        anna.button("Search the body").tap()
        anna.button("Take everything").tap()
        expect(anna("#bar")).to_contain_text("Nothing to take.")

    def pick_the_strongbox(self):
        gm, boris = self.gm, self.boris
        gm.button("Ask for a roll").click()
        gm.button("Dramatic task").click()
        gm("#ask-task .pick", "Red").click()
        gm("#ask-task [name=trait]").select_option("Notice")
        gm("#ask-task [name=needed]").fill("2")
        gm("#ask-task [name=title]").fill("The strongbox")
        gm.button("Begin").click()
        # Enough for a raise on any card.
        self.dice(11, 2)
        boris(".request .mine .primary").tap()
        expect(self.anna("#bar details[open]")).to_have_count(0)
        expect(self.anna(".request .ending")).to_have_text("The dramatic task succeeds.")
        gm.button("Close", ".request").click()

    def advance(self):
        for phone, edge in ((self.anna, "Brawny"), (self.boris, "Alertness")):
            phone("#party .mine .who").tap()
            phone("[data-unfold=advancement]").tap()
            phone("#offer-search").fill(edge)
            phone("#offers li:visible").get_by_role("button").first.tap()
            expect(phone("#advancement > summary")).to_contain_text("0 points to spend")

    def meet_again_next_week(self):
        gm, anna, boris = self.gm, self.anna, self.boris
        self.server.stop()
        self.server.start()
        for screen in (gm, anna, boris):
            screen.page.reload()
            screen.wait_until_live()
        gm.tab("map")
        gm.button("New scene").click()
        gm("#new-scene [name=name]").fill("The road")
        gm.button("Create scene").click()
        gm.button("Bring the players here").click()
        gm.click("E5")
        anna.sees("Mara Quill", "E5")
        anna.does_not_see("Bandit")
        expect(boris.token("Red")).to_be_visible()
        for phone, kept in ((anna, ("Brawny", "$120", "Dagger")), (boris, ("Alertness",))):
            phone("#party .mine .who").tap()
            for text in kept:
                expect(phone("#sheet")).to_contain_text(text)


def test_an_evening_from_new_heroes_to_next_weeks_scene(visit, server):
    evening = Evening(visit, server)
    evening.import_a_hero()
    evening.build_a_hero()
    evening.talk_at_the_inn()
    evening.roll_notice()
    evening.fight()
    evening.loot()
    evening.pick_the_strongbox()
    evening.advance()
    evening.meet_again_next_week()


def test_back_on_the_map_after_a_talk_the_hero_is_in_view_and_placing_ends_with_the_scene(visit, server):
    table = server.table(("." * 48 + "\n").encode() * 27)
    first = table.view["scene"]["id"]
    anna, gm = visit(table.player("Anna", "V11").link, PHONE), visit(table.link)
    inn = table.do("add_picture_scene", name="Inn")["scene"]
    table.do("bring_players")
    for line in ("What will it be?", "Nobody comes back from the tomb.", "Suit yourselves."):
        gm("#speak [name=text]").fill(line)
        gm.press("Enter")
        expect(anna(".speech")).to_contain_text(line)
    gm.tab("map")
    expect(gm("#prop-list")).to_be_hidden()
    table.do("open_scene", scene=first)
    table.do("bring_players", cell="W12")
    anna.sees("Anna", "W12")
    assert 300 < anna.at("W12")[1] < 550

    gm.tab("tokens")
    gm("#cast-stat-blocks summary").click()
    gm("#cast-stat-blocks textarea").fill(BANDIT)
    gm.button("Add them to the cast").click()
    gm("dialog[open] .primary").click()
    for stop in (gm.button("Done").click, lambda: table.do("open_scene", scene=inn)):
        gm("#cast .entry", "Bandit").click()
        expect(gm("#board")).to_have_attribute("data-tool", "character")
        stop()
        expect(gm("#board")).to_have_attribute("data-tool", "select")
