"""Firefox, Safari 16 as far as it can be imitated, and browsers that are older still."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.firefox import running_firefox
from tests.browser.screens import PHONE
from tests.formats import drawn
from tests.views.test_posts import fight

ROOT = Path(__file__).parents[2]
# What is tempting to use, and came to Safari after 16.0.
TOO_NEW = {
    "static/js/**/*.js": r"\.(groupBy|withResolvers|fromAsync|toSorted|toReversed|toSpliced|checkVisibility|canParse"
    r"|union|intersection|difference|isSubsetOf|\w+Popover|startViewTransition)\(|AbortSignal\.any|URL\.parse"
    r"|requestIdleCallback|\(\?<[=!]|new FormData\([^()]*,|\.(keys|values|entries)\(\)\.\w|\bstatic \{|scrollend",
    "static/css/**/*.css": r"&|@(scope|starting-style|property)|light-dark\(|\(from |:user-(in)?valid|:popover-open"
    r"|field-sizing|anchor-name|\d(r?lh)\b|@media[^{]*[<>]|(?<!-webkit-user-select: none;\n) {2}user-select",
    "templates/**/*.html": r"\spopover\b|popovertarget|commandfor|<search\b|importmap",
}
AS_SAFARI_16 = """
    for (const name of ["togglePopover", "showPopover", "hidePopover", "popover"]) delete HTMLElement.prototype[name];
    for (const name of ["moveBefore", "checkVisibility", "setHTMLUnsafe"]) delete Element.prototype[name];
    for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
    delete Map.groupBy, delete Object.groupBy, delete Promise.withResolvers, delete AbortSignal.any;
    delete Document.parseHTMLUnsafe, delete Document.prototype.startViewTransition;
    delete Document.prototype.adoptedStyleSheets, delete URLSearchParams.prototype.size;
    delete window.Notification, delete window.navigation, delete window.requestIdleCallback;
    window.FormData = class extends FormData { constructor(form) { super(form); } };
"""


@pytest.mark.parametrize("files", TOO_NEW)
def test_nothing_uses_what_safari_16_lacks(files):
    sources = {path.name: path.read_text() for path in ROOT.glob(files)}
    assert sources
    assert [(name, use[0]) for name, text in sources.items() for use in re.finditer(TOO_NEW[files], text)] == []


def test_a_table_plays_without_what_safari_16_lacks(visit, server):
    _, player = fight(server)
    anna = visit("about:blank", PHONE, live=False)
    anna.page.add_init_script(AS_SAFARI_16)
    anna.open(player.link)
    expect(anna("#old-browser")).to_be_hidden()
    anna("#move-to").fill("C1")
    anna.press("Enter")
    anna.sees("Anna", "C1")
    anna.tab("fight")
    with anna.page.expect_request("**/api/posts") as asked:
        anna.button("Round", "#posting").tap()
    assert asked.value.post_data_json["scope"] == "round"
    expect(anna("#toasts .toast")).to_be_visible()


def test_a_toast_shows_above_a_dialog(visit, server):
    gm = visit(server.table(drawn.TWO_ROOMS).link)
    gm.tab("table")
    gm.button("Link for Spectators").click()
    gm("#dialog [data-copy]").click()
    expect(gm("#dialog .toast")).to_be_in_viewport(ratio=1)
    gm.press("Escape")
    expect(gm("body > #toasts")).to_be_attached()


@pytest.mark.parametrize(("locale", "words"), [("en", "This browser is too old"), ("ru", "браузер устарел")])
def test_an_older_browser_is_told_so(visit, server, locale, words):
    screen = visit("about:blank", PHONE | {"locale": locale}, live=False)
    screen.page.add_init_script("delete HTMLFormElement.prototype.requestSubmit")
    screen.page.goto(server.table(drawn.TWO_ROOMS).link)
    expect(screen("#old-browser", words)).to_be_in_viewport()


@pytest.mark.slow
def test_firefox_moves_a_token_chats_and_keeps_a_draft(server, tmp_path):
    program = shutil.which("firefox-esr")
    if not program:
        pytest.skip("firefox-esr is not on PATH")
    table = server.table(drawn.TWO_ROOMS)
    ann = table.player("Ann", "B1")
    token = f"#token-{ann.token}"
    with running_firefox(program, tmp_path) as firefox:
        firefox.open(ann.link)
        firefox.wait_for("#move-to")
        x, y = firefox.centre_of(f"{token} .disc")
        cell = firefox.evaluate("camera.getScreenCTM().a * 256")
        firefox.drag((x, y), (x + cell, y), (x + 2 * cell, y + cell))
        firefox.wait_for(f"{token}[data-cell=D2]")
        table.do("add_token", name="Rat", cell="F4")
        firefox.wait_for("#tokens [data-cell=F4]")

        firefox.type("cHello")
        firefox.open(ann.link)
        firefox.click("#say button")
        firefox.wait_for("#log .said")
        assert "Hello" in table.page

        expedition = f"{server.url}/t/{ann.place}/expedition"
        table.do("start_expedition")
        firefox.open(expedition)
        assert firefox.evaluate("document.getElementById('old-browser').hidden")
    assert firefox.errors == []
