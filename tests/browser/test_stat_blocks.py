import pytest
from playwright.sync_api import expect

from tests.browser.screens import DESKTOP, PHONE
from tests.web.test_stat_blocks import SHAMAN


@pytest.mark.parametrize(
    ("device", "played", "notice"),
    [(DESKTOP, "Improved Dodge", "Throwing became Athletics."), (PHONE | {"locale": "ru"}, "Нежить", "Атлетика")],
    ids=["desktop", "phone in Russian"],
)
def test_the_summary_says_what_came_of_a_pasted_block(visit, server, device, played, notice):
    table = server.table()
    table.do("choose_rules", rules="adventure")
    gm = visit(table.link, device)
    gm.tab("sheet")
    gm("#sheet textarea").fill(SHAMAN)
    gm("#sheet form[hx-post='/ui/stat-blocks'] button").click()
    expect(gm(".pasted .played + dd")).to_contain_text(played)
    expect(gm(".pasted .unread + dd")).to_have_text("Marsh <b>Walker</b>")
    expect(gm(".pasted dd", notice)).to_be_visible()
