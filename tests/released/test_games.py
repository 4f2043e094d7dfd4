"""Games recorded by commit ec059ec still open, read in each language, and play on.

Between them the archives in `2/games` hold every kind of entity, step and log key that that commit could store. They
were played with its code alone: `*-bots-N` by the arena's and the expedition's bots with seed N, the rest by scripts
with loaded dice. `manifest.json` lists the tags, and for each game the changes after which play is taken up here:

- `waiting`, `queued`, `inside`: the steps that ask, that stand behind a question, and that are held in another step;
- `asks`, `choices`: the first question's log key and its answers;
- `next`: where nothing is asked, a command that the GM could send;
- `shows`: what else the moment is kept for.

The files are never recorded again. These tests use only HTTP and the stored JSON, and import nothing from `app`.
"""

import html
import io
import json
import re
import zipfile
from functools import cache
from itertools import chain
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "2/games"
MANIFEST = json.loads((FOLDER / "manifest.json").read_text(encoding="utf-8"))
MOMENTS = {
    (game, int(number)): moment for game, moments in MANIFEST["games"].items() for number, moment in moments.items()
}
MOST_QUESTIONS, MOST_DICE = 40, 50
RAW_WORDING = re.compile("|".join([r"\{\w+\}", *map(re.escape, MANIFEST["log_keys"])]))
CYRILLIC = re.compile("[а-яё]")


@cache
def lines_of(game):
    with zipfile.ZipFile(FOLDER / f"{game}.zip") as archive:
        return archive.read("changes.jsonl").decode().splitlines()


@cache
def edits_of(game):
    """For each change, a list of [kind, before, after]."""
    return [json.loads(line)["edits"] for line in lines_of(game)]


def stored(game, kind, number=None):
    """The entities of a kind after that change, as they were recorded."""
    edits = chain.from_iterable(edits_of(game)[:number])
    latest = {(after or before)["id"]: after for tag, before, after in edits if tag == kind}
    return [entity for entity in latest.values() if entity]


def recorded_values(field):
    return {
        value for game in MANIFEST["games"] for value in re.findall(f'"{field}":"([^"]+)"', "".join(lines_of(game)))
    }


def open_game(server, game, number=None):
    """The GM of a new table, made from the game's archive cut off after that change."""
    cut = io.BytesIO()
    with zipfile.ZipFile(FOLDER / f"{game}.zip") as whole, zipfile.ZipFile(cut, "w") as archive:
        archive.writestr("manifest.json", whole.read("manifest.json"))
        archive.writestr("changes.jsonl", "\n".join(lines_of(game)[:number]))
    return server.table(cut.getvalue(), name="")


def seats_of(game, role, number=None):
    return [seat["id"] for seat in stored(game, "Seat", number) if seat["role"] == role]


def page_of(gm, seat, page="", language="en"):
    """As that seat gets it, through the GM's "View as"."""
    headers = gm.headers | {"Accept-Language": language}
    return html.unescape(gm.server.http.get(f"/t/{gm.table_id}-{seat}{page}", headers=headers).raise_for_status().text)


def main_page(game):
    return "/expedition" if stored(game, "Expedition") else ""


def log_of(gm, seat, language):
    """Each line's text, by its id."""
    lines = re.findall(
        r'<li id="line-([\w-]+)"[^>]*>(.*?)(?=<li id="line-|</main>)', page_of(gm, seat, "/log", language), re.S
    )
    return {line: re.sub("<[^>]*>", "", markup).strip() for line, markup in lines}


def load_dice(gm):
    """The server's dice take no seed, so they are entered."""
    gm.do("enter_dice", totals=[2] * MOST_DICE)


def answer_everything(gm):
    """Gives the GM's view once nothing is asked."""
    for _ in range(MOST_QUESTIONS):
        view = gm.view
        if not view["prompts"]:
            return view
        gm.do("answer", prompt=view["prompts"][0]["id"], choice=view["prompts"][0]["choices"][0]["code"])
    raise AssertionError("the questions never end")


def ways_on(view, game, number):
    """Commands of which one moves the game on, whether the answers have left it in a fight or not."""
    if turn := view["turn"]:
        yield {"type": "end_turn", "token": turn["token"]}
    explorers = [explorer["id"] for explorer in stored(game, "Explorer", number)]
    for fighter in (*explorers, *(foe["id"] for foe in stored(game, "Foe", number))):
        yield {"type": "strip_end_turn", "fighter": fighter}
    for explorer in explorers:
        yield {"type": "rest", "explorer": explorer, "confirmed": True}
    if not explorers and not stored(game, "Fight", number):
        yield {"type": "start_fight"}


def test_the_games_hold_every_tag_that_could_be_stored():
    absent = {*MANIFEST["never_stored"], *MANIFEST["steps_without_a_tag"]}
    kinds = {kind for game in MANIFEST["games"] for edits in edits_of(game) for kind, _, _ in edits}
    places = ("waiting", "queued", "inside")
    played_on = {step for moment in MOMENTS.values() for place in places for step in moment.get(place, ())}

    assert {path.stem for path in FOLDER.glob("*.zip")} == set(MANIFEST["games"])
    assert kinds == set(MANIFEST["kinds"])
    assert recorded_values("event") == set(MANIFEST["events"])
    assert recorded_values("(?:deed|outcome)") == set(MANIFEST["log_keys"]) - absent
    assert recorded_values("step") == played_on == set(MANIFEST["steps"]) - absent


@pytest.mark.parametrize("game", MANIFEST["games"])
@pytest.mark.slow
def test_a_game_opens_and_each_seat_reads_its_own_lines_in_both_languages(server, game):
    gm, lines = open_game(server, game), stored(game, "Line")
    (gm_seat,), players = seats_of(game, "gm"), seats_of(game, "player")
    reports = {line["id"] for line in lines if line["report"]}
    for seat in (gm_seat, *players):
        english, russian = log_of(gm, seat, "en"), log_of(gm, seat, "ru")
        heard = {
            line["id"] for line in lines if seat == gm_seat or line["witnesses"] is None or seat in line["witnesses"]
        }
        assert set(english) == set(russian) == heard
        assert [text for text in (*english.values(), *russian.values()) if not text or RAW_WORDING.search(text)] == []
        assert [russian[line] for line in reports & heard if not CYRILLIC.search(russian[line])] == []
    assert stored(game, "Settings")[0]["name"] in page_of(gm, players[0], main_page(game), "ru")


@pytest.mark.parametrize(("game", "number"), [place for place, moment in MOMENTS.items() if "asks" in moment])
@pytest.mark.slow
def test_a_recorded_question_takes_each_of_its_answers_and_play_goes_on(server, game, number):
    gm = open_game(server, game, number)
    asked = gm.view["prompts"][0]
    asked_of = next(
        seat
        for seat in stored(game, "Seat", number)
        if seat["name"] == asked["for_player"] or (seat["role"] == "gm" and not asked["for_player"])
    )
    assert not RAW_WORDING.search(asked["text"])
    assert asked["id"] in page_of(gm, asked_of["id"], main_page(game))

    load_dice(gm)
    free, *others = MOMENTS[game, number]["choices"]
    for choice in others:
        gm.do("answer", prompt=asked["id"], choice=choice)
        gm.do("undo")
    gm.do("answer", prompt=asked["id"], choice=free)
    commands = ways_on(answer_everything(gm), game, number)
    assert any(gm.post("/api/commands", json=command).is_success for command in commands)


@pytest.mark.parametrize(("game", "number"), [place for place, moment in MOMENTS.items() if "next" in moment])
@pytest.mark.slow
def test_an_expedition_that_stopped_with_no_question_goes_on(server, game, number):
    gm, (gm_seat,) = open_game(server, game, number), seats_of(game, "gm")
    load_dice(gm)
    before = gm.view, page_of(gm, gm_seat, "/expedition")
    gm.post("/api/commands", json=MOMENTS[game, number]["next"]).raise_for_status()
    assert (answer_everything(gm), page_of(gm, gm_seat, "/expedition")) != before


def test_a_typed_turn_that_waited_takes_its_remaining_steps(server):
    number = next(number for number, line in enumerate(lines_of("typed-turns"), 1) if '"step":"Script"' in line)
    gm = open_game(server, "typed-turns", number)
    load_dice(gm)
    view = answer_everything(gm)
    anna = next(token for token in view["tokens"] if token["name"] == "Anna")
    assert (anna["cell"], anna["statuses"]) == ("A5", ["crouched"])
    assert view["fight"]["current"] != anna["id"]


def test_players_still_have_their_packs_and_see_what_lies_in_the_open(server):
    game, number = next(place for place, moment in MOMENTS.items() if "full packs" in str(moment.get("shows")))
    gm = open_game(server, game, number)
    owners = {character["id"]: character["owner"] for character in stored(game, "Character", number)}
    areas = {party["id"]: party["area"] for party in stored(game, "Party", number)}
    for explorer in stored(game, "Explorer", number):
        holders = explorer["id"], areas[explorer["party"]]
        near = (thing for thing in stored(game, "Thing", number) if thing["holder"] in holders)
        names = {thing["name"] for thing in near if not thing["hidden"] and not thing["locked"]}
        page = page_of(gm, owners[explorer["id"]], "/expedition")
        assert names
        assert [name for name in names if name not in page] == []
