"""Heroes and the cast: characters who need no token."""

import json
from dataclasses import replace

import pytest

from app.engine.steps import PendingSteps
from app.engine.upgrades import upgraded
from app.game.board.blueprint import Blueprint
from app.game.board.entities import SheetMarks, Token
from app.game.board.tokens import SetTokenArt
from app.game.characters.entities import Character, sheet_of
from app.game.upgrades.roster import CHARACTERS_BELONG_TO_THE_TABLE
from app.rules.words import Objection
from app.views.characters.sheets import sheet_view
from tests.game.combat.pit import MISS, Pit
from tests.playing import Game, refused


@pytest.fixture
def game():
    game = Game(Blueprint(20, 10))
    game.gm.do("choose_rules", rules="adventure")
    return game


def add(game, name, player=None, **fields):
    return game.gm.do("add_character", name=name, seat=player and player.id, **fields)["character"]


def strip(person):
    return [hero.face.name for hero in person.view.party]


def cast(game):
    return [one.face.name for one in game.gm.view.gm.cast]


@pytest.mark.parametrize("fighter", ["Archer", ""])
def test_a_hero_outlives_their_token_and_comes_back_as_they_were(game, fighter):
    anna = game.player("Anna", "B1", fighter=fighter)
    game.gm.do("edit_tokens", tokens=[anna.token], colour="pink", light=4)
    game.gm.do("set_status", tokens=[anna.token], status="wounded")
    before = game.state.get(Token, anna.token)
    game.gm.do("remove_tokens", tokens=[anna.token])

    assert (strip(anna), sheet_view(game.state, anna.seat, anna.token).sheet.wounds) == (["Anna"], 1)
    game.gm.do("place_character", character=anna.token, cell="B1")
    # One who had no sheet has been given one, to hold the wound.
    marks = before.sheet_marks or SheetMarks(open=True, wild_card=True, wounds=1)
    assert game.state.get(Token, anna.token) == replace(before, sheet_marks=marks)


def test_a_hero_outlives_a_scene_and_the_party_is_brought_to_the_next(game):
    anna, boris = game.player("Anna"), game.player("Boris")
    red, _, dead = add(game, "Red", anna), add(game, "Tuck", boris), add(game, "Late", boris)
    game.gm.do("edit_sheet", character=dead, health="dead")
    lair = game.gm.do("add_scene", name="Lair")["scene"]
    game.gm.do("place_character", character=red)
    assert anna.view.header.scene == "Lair"

    game.gm.do("remove_scene", scene=lair)
    game.gm.do("add_scene", name="Inn")
    game.gm.do("bring_players", cell="C2")
    assert (boris.view.header.scene, sorted(one.face.name for one in boris.view.tokens)) == ("Inn", ["Red", "Tuck"])


@pytest.mark.parametrize("fighter", ["Archer", ""])
def test_removing_a_hero_asks_and_can_be_undone(game, fighter):
    anna = game.player("Anna", "B1", fighter=fighter)
    with pytest.raises(Objection):
        game.gm.do("remove_character", character=anna.token, confirmed=False)
    game.gm.do("remove_character", character=anna.token)
    assert (strip(game.gm), game.gm.view.tokens) == ([], ())
    game.gm.do("undo")
    assert strip(anna) == ["Anna"]


def test_a_side_sees_its_heroes_anywhere_and_rivals_see_nothing(game):
    anna, boris, rival = game.player("Anna"), game.player("Boris"), game.player("Rex", side="team2")
    unknowing = rival.view, game.spectator.view
    red = add(game, "Red", anna)
    game.gm.run(SetTokenArt(tokens=[red], picture="face"))
    game.gm.do("award_benny", character=red)
    game.gm.do("add_scene", name="Lair")
    game.gm.do("place_character", character=red)
    game.gm.do("award_benny", character=red)

    assert (boris.view.party[0].bennies, boris.view.pictures) == (5, {"face"})
    assert (rival.view, game.spectator.view) == unknowing
    assert sheet_view(game.state, rival.seat, red) is None
    game.gm.do("edit_tokens", tokens=[red], hidden=True)
    assert (strip(boris), boris.view.pictures) == ([], set())


def test_under_house_rules_a_teammates_token_must_be_in_sight():
    game = Game(Blueprint(20, 10))
    game.gm.do("edit_table", shared_sight=False)
    game.wall([5, 0], [5, 10])
    anna, boris = game.player("Anna", "B1", fighter="Archer"), game.player("Boris", "K1", fighter="Archer")
    assert strip(boris) == ["Boris"]
    game.gm.do("remove_tokens", tokens=[anna.token])
    assert strip(boris) == ["Boris", "Anna"]


def test_the_cast_and_its_portraits_are_the_gms_secret(game):
    anna = game.player("Anna", "B1")
    before = anna.view, game.spectator.view
    lich = add(game, "Lich", fighter="Archer")
    game.gm.run(SetTokenArt(tokens=[lich], picture="skull"))
    game.gm.do("edit_sheet", character=lich, wounds=1)
    game.gm.do("place_character", character=lich, cell="C1", hidden=True)

    assert (anna.view, game.spectator.view) == before
    assert game.gm.view.pictures == {"skull"}
    with refused("not_found"):
        anna.do("clear_token_art", tokens=[lich])


def test_a_villain_comes_in_person_and_extras_as_copies(game):
    baron, orc = add(game, "Baron"), add(game, "Orc", extra=True)
    assert game.gm.do("place_character", character=baron, cell="A0")["tokens"] == [baron]
    orcs = game.gm.do("place_character", character=orc, cell="E4", count=3)["tokens"]
    game.gm.do("edit_sheet", character=baron, wounds=2)
    tokens = [game.state.get(Token, key) for key in orcs]
    assert (sorted(one.name for one in tokens), len({one.cell for one in tokens})) == (["Orc", "Orc 2", "Orc 3"], 3)

    game.gm.do("add_scene", name="Lair")
    doubles = game.gm.do("place_character", character=baron, count=2)["tokens"]
    assert {one.id for one in game.gm.view.tokens} == set(doubles)
    game.gm.do("remove_tokens", tokens=[baron, *orcs, *doubles])
    assert (cast(game), len(game.state.by_id(Character)), sheet_of(game.state, baron).wounds) == (
        ["Baron", "Orc"],
        2,
        2,
    )


@pytest.mark.parametrize(
    ("count", "fields", "is_hero"),
    [(1, {}, True), (1, {"extra": True}, False), (2, {}, False), (2, {"extra": False}, True)],
)
@pytest.mark.parametrize("fighter", ["Blank Extra", ""])
@pytest.mark.parametrize("command", ["edit_tokens", "give_characters"])
def test_giving_makes_a_hero_unless_it_is_a_group_or_the_gm_says_otherwise(
    game, command, fighter, count, fields, is_hero
):
    anna = game.player("Anna")
    ids = [game.token("Guard", f"C{row}", hidden=True, fighter=fighter) for row in range(count)]
    whom = {"tokens": ids, "owner": anna.id} if command == "edit_tokens" else {"characters": ids, "seat": anna.id}
    game.gm.do(command, **whom, **fields)

    view, token = sheet_view(game.state, anna.seat, ids[0]), game.state.get(Token, ids[0])
    assert (view.sheet.wild_card, view.sheet.bennies, view.open) == (is_hero, 3 * is_hero, True)
    assert (token.hidden, token.colour, token.side) == (False, "blue", "party")
    assert len(strip(anna)) == count * is_hero


def test_what_edit_tokens_says_outright_wins_over_the_giving(game):
    anna, spy = game.player("Anna"), game.token("Spy", "C1")
    game.gm.do("edit_tokens", tokens=[spy], owner=anna.id, hidden=True, colour="pink", side="neutral")
    token = game.state.get(Token, spy)
    assert (token.owner, token.hidden, token.colour, token.side) == (anna.id, True, "pink", "neutral")


def test_a_hero_keeps_their_bennies_with_a_new_player_and_joins_the_cast_with_none(game):
    anna, boris = game.player("Anna"), game.player("Boris")
    red = add(game, "Red", anna)
    game.gm.do("edit_sheet", character=red, bennies=1)
    game.gm.do("give_characters", characters=[red], seat=boris.id)
    assert [(hero.face.mine, hero.bennies) for hero in boris.view.party] == [(True, 1)]
    game.gm.do("remove_seat", seat=boris.id)
    assert (cast(game), strip(anna)) == (["Red"], [])


def test_a_hero_with_no_token_can_be_given_a_ready_sheet(game):
    red = add(game, "Red", game.player("Anna"))
    game.gm.do("give_sheet", tokens=[red], fighter="Archer")
    assert sheet_of(game.state, red).die("Shooting").sides == 10


def test_a_question_about_an_attack_goes_with_the_attackers_token():
    pit = Pit()
    anna, orc = pit.hero("Anna", "B1", bennies=1), pit.extra("Orc", "C1")
    pit.script.faces.extend(MISS)
    anna.person.do("attack", token=anna.id, target=orc.id)
    assert list(pit.state.every(PendingSteps))
    pit.gm.do("remove_tokens", tokens=[anna.id])
    assert not list(pit.state.every(PendingSteps))


def test_old_heroes_and_kept_tokens_are_upgraded_under_their_ids():
    hero = {"id": "h", "name": "Anna", "owner": "seat", "sheet": {"wild_card": True}}
    kept = {"id": "k", "token": {"id": "t", "name": "Orc 4", "wanted_name": "Orc", "colour": "green", "cell": [0, 0]}}
    history = [[["Character", None, hero], ["KeptToken", None, kept]], [["KeptToken", kept, None]]]
    lines = (json.dumps({"version": 2, "edits": edits}).encode() for edits in history)
    added, removed = (json.loads(line)["edits"] for line in upgraded(lines, CHARACTERS_BELONG_TO_THE_TABLE))

    now = {after["id"]: after for _, _, after in added}
    assert [(one["name"], one["roster"], one["lasting"]) for one in (now["h"], now["k"])] == [
        ("Anna", "party", True),
        ("Orc", "cast", True),
    ]
    assert now["k"]["look"] == {"colour": "green"}
    assert removed == [["Character", now["k"], None]]
