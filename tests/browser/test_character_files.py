import re

from playwright.sync_api import expect

from tests.browser.screens import DESKTOP, PHONE
from tests.formats.characters.files import actor, encoded, savaged

PAGE = re.compile(rb"/Type\s*/Page\b")


def test_characters_are_dropped_chosen_accepted_and_printed(visit, server):
    table = server.table()
    seat = table.player("Ann")
    gm, ann = visit(table.link, DESKTOP), visit(seat.link, PHONE)
    gm.drop_file("knight.json", encoded(actor()))
    gm.button("Open the sheet").click()
    expect(gm("#sheet h3")).to_have_text("Bog Knight")

    ann.drop_file("crypt.json", encoded({"rects": []}))
    expect(ann("#toasts")).to_contain_text("This is a map")
    ann.tab("sheet")
    hoard = [{"name": f"Trinket with a long name, number {number}"} for number in range(90)]
    with ann.page.expect_file_chooser() as chooser:
        ann("#character-file button").tap()
    chooser.value.set_files({"name": "mara.json", "mimeType": "text/plain", "buffer": encoded(savaged(gear=hoard))})
    ann("#dialog-body .primary").tap()
    gm.button("Accept").click()
    expect(ann("#sheet h3")).to_have_text("Mara Quill")
    expect(ann("#character-offers")).to_have_text("")

    hero = ann("#party .mine").get_attribute("data-hero")
    table.do("edit_sheet", character=hero, notes="She owes the ferryman a favour. " * 300)
    ann.page.goto(ann("#sheet a[target]", "Print").evaluate("link => link.href"))
    assert [len(PAGE.findall(ann.page.pdf(format=paper))) for paper in ("A4", "Letter")] == [1, 1]
    assert ann(".paper").evaluate("paper => paper.scrollHeight <= paper.clientHeight")
    expect(ann(".paper")).to_contain_text("number 89")
