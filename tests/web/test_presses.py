"""One press has one effect, as the server sees to it."""

import io
import re
import time

from PIL import Image

from tests.views.test_posts import fight
from tests.web.test_api import HALL

BLOCK = "Orc\nAttributes: Agility d6, Smarts d4, Spirit d6, Strength d8, Vigor d8\nSkills: Fighting d6"


def press(client, address, press_id="", occasion="", **options):
    headers = client.headers | {"hx-request": "true", "x-command-id": press_id, "x-occasion": occasion}
    return client.server.http.post(address, headers=headers, **options)


def names(client):
    return sorted(token["name"] for token in client.view["tokens"])


def occasion_on(page):
    return re.search(r'id="occasion" hidden>(.*?)<', page)[1]


def picture():
    Image.new("RGB", (200, 200), "red").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def accept_rolls(gm):
    while prompts := gm.view["prompts"]:
        gm.do("answer", prompt=prompts[0]["id"], choice="accept")


def expedition(gm):
    """With a question open, about a failed Notice roll."""
    floor = gm.do("start_expedition")["floor"]
    hall = gm.do("add_area", floor=floor, name="Hall")["area"]
    gm.do("add_area", floor=floor, name="Store", joined_to=hall)
    gm.do("enter_dice", totals=[2] * 12)
    gm.do("add_explorer", name="Medic", area=hall)


def test_an_id_is_good_for_one_command_only(server):
    gm = server.table(HALL)
    first = gm.do("add_token", id="one", name="Orc", cell="B1")
    assert gm.do("add_token", id="one", cell="b1", name="Orc") == first
    for kind, fields in (("add_token", {"name": "Rat", "cell": "B1"}), ("say", {"text": "Hello"})):
        response = gm.attempt(kind, id="one", **fields)
        assert (response.status_code, response.json()["code"]) == (422, "id_reused")
    assert names(gm) == ["Orc"]


def test_a_page_learns_what_became_of_a_command_and_one_that_is_late_does_nothing(server):
    gm = server.table(HALL)
    orc = {"type": "add_token", "name": "Orc", "cell": "B1"}
    done = press(gm, "/ui/gesture", "arrived", json=orc)
    assert press(gm, "/ui/outcome", "arrived").headers["x-result"] == done.headers["x-result"] != "null"
    for _ in range(2):
        assert "nothing was changed" in press(gm, "/ui/outcome", "late").text
    assert press(gm, "/ui/gesture", "late", json=orc | {"cell": "C1"}).headers["x-result"] == "null"
    assert names(gm) == ["Orc"]
    assert gm.do("undo") == {"undone": "add_token"}


def test_pasted_stat_blocks_and_uploads_have_ids_too(server):
    gm = server.table(HALL)
    for _ in range(2):
        assert "Orc" in press(gm, "/ui/stat-blocks", "paste", data={"text": BLOCK}).text
        press(gm, "/ui/scenes", "blank", data={"name": "Cellar"})
    assert gm.do("undo") == {"undone": "add_scene"}
    assert names(gm) == ["Orc"]
    art = {"data": {"tokens": gm.view["tokens"][0]["id"]}, "files": {"picture": ("a.png", picture())}}
    for _ in range(2):
        press(gm, "/ui/token-art", "art", **art)
    assert [gm.do("undo")["undone"] for _ in range(2)] == ["set_token_art", "import_sheets"]


def test_a_map_that_is_imported_in_the_background_has_its_uploads_id(server):
    gm = server.table(HALL)
    for name, content in (("a.txt", HALL), ("b.png", picture())):
        html = press(gm, "/ui/scenes", name, files={"map": (name, content)}).text
        while job := re.search(r"/ui/imports/[\w-]+", html):
            time.sleep(0.05)
            html = gm.get(job[0]).text
        assert "That went through" in press(gm, "/ui/outcome", name).text


def test_a_press_for_one_turn_does_not_end_the_same_fighters_next(server):
    gm, anna = fight(server)
    shown, end = occasion_on(anna.page), {"type": "end_turn", "token": anna.token}
    assert press(anna, "/ui/command", "1", shown, data=end).headers["x-result"] != "null"
    while not occasion_on(anna.page):
        gm.do("end_turn", token=gm.orc)
    assert "moved on" in press(anna, "/ui/command", "2", shown, data=end).text
    assert press(anna, "/ui/command", "3", shown, data={"type": "say", "text": "Hi"}).headers["x-result"] != "null"
    assert press(anna, "/ui/command", "4", occasion_on(anna.page), data=end).headers["x-result"] != "null"


def test_naming_someone_elses_turn_tells_nothing_about_it(server):
    gm, anna = fight(server)
    anna.do("end_turn", token=anna.token)
    guesses = (occasion_on(gm.page), f"{gm.orc}:99")
    end = {"type": "end_turn", "token": gm.orc}
    assert len({press(anna, "/ui/command", occasion=guess, data=end).text for guess in guesses}) == 1


def test_a_press_for_one_hour_does_not_spend_the_next(server):
    gm = server.table(HALL)
    expedition(gm)
    accept_rolls(gm)
    page = gm.page
    rest = {"type": "rest", "explorer": occasion_on(page).partition(":")[0], "hours": 1, "confirmed": True}
    assert press(gm, "/ui/gesture", "1", occasion_on(page), json=rest).headers["x-result"] != "null"
    assert "moved on" in press(gm, "/ui/gesture", "2", occasion_on(page), json=rest).text
