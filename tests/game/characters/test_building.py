"""Building a character step by step."""

import random

import pytest

from app.game.characters.builds import CharacterBuild
from app.game.characters.entities import Character, Roster, house_of
from app.render.environment import macro
from app.rules.catalogue.gear import gear_of
from app.rules.catalogue.money import money_of
from app.rules.editions.building import BuildStep
from app.rules.editions.creation import creation_of
from app.rules.editions.prices import price_of
from app.rules.rulesets import ADVENTURE
from app.views.characters.builder import builder_view
from tests.game.combat.by_the_book import both_editions
from tests.playing import Game, refused

MAP = "\n".join(["....."] * 3)


def builder(edition="adventure", *features, **traits):
    game = Game(MAP)
    game.gm.do("choose_rules", rules=edition)
    anna = game.player("Anna")
    anna.do("edit_build", name="Red")
    for name in features:
        anna.do("set_build_feature", name=name)
    for name, sides in traits.items():
        anna.do("set_build_trait", name=name, sides=sides)
    return anna


def page(person, step="review"):
    return builder_view(person.game.state, person.seat, BuildStep(step))


def reasons(person, step, name):
    row = next(row for row in page(person, step).rows if row.name == name)
    return [(one.reason.code, one.term, one.sides or one.number) for one in row.obstacles]


def made(person, **fields):
    character = person.do("finish_build", **fields)["character"]
    return person.game.state.get(Character, character)


@pytest.mark.rule("E8")
@pytest.mark.parametrize(("edition", "skills", "money"), [("deluxe", 9, 575), ("adventure", 6, 1075)])
def test_a_player_builds_a_caster_who_joins_the_party(edition, skills, money):
    anna = builder(edition, "невезение", "Mean", Smarts=8, Agility=6, Spellcasting=8, драка=6)
    anna.do("set_build_trait", name="Boating", sides=4)
    anna.do("set_build_feature", name="arcane background", detail="Magic")
    anna.do("set_build_power", name="стрела", trapping="fire")
    anna.do("edit_build", funds=1)
    for name, price in (("Long sword", ""), ("щит", 1), ("Rope", 75)):
        anna.do("set_build_item", name=name, price=price)
    shown = page(anna)
    assert (shown.points.attributes.left, shown.points.skills.left, shown.power_count.left) == (2, skills, 2)
    assert shown.points.hindrances == (1, 3)
    red = made(anna)
    assert (red.name, red.owner, red.roster, red.sheet.wild_card) == ("Red", anna.id, Roster.PARTY, True)
    assert (red.sheet.hands, money_of(red.sheet), red.sheet.bennies) == (("Long sword", "Shield"), money, 2)
    assert [(power.name, power.trapping) for power in red.sheet.powers] == [("Bolt", "fire")]
    assert anna.view.header.invitation is None
    with refused("has_a_hero"):
        anna.do("finish_build")


def test_each_reason_against_a_purchase_is_given():
    anna = builder("adventure", "Alertness", Vigor=12, Spirit=6)
    assert reasons(anna, "attributes", "Agility") == [("needs_points", "", 2)]
    assert reasons(anna, "gear", "Katana") == [("too_dear", "", 500)]
    assert reasons(anna, "edges", "Marksman") == [
        ("not_for_novices", "Seasoned", 0),
        ("needs_trait", "Athletics or Shooting", 8),
        ("needs_points", "", 2),
    ]


@pytest.mark.parametrize(
    ("command", "fields", "fault"),
    [
        ("edit_build", {"name": " "}, "no_name"),
        ("edit_build", {"funds": 1}, "overspent"),
        ("set_build_feature", {"name": "Quick"}, "needs_trait"),
        ("set_build_feature", {"name": "Block"}, "not_for_novices"),
        ("set_build_power", {"name": "Bolt"}, "too_many_powers"),
        ("set_build_item", {"name": "Katana"}, "in_debt"),
    ],
)
def test_a_player_cannot_finish_against_the_rules(command, fields, fault):
    anna = builder()
    anna.do(command, **fields)
    assert page(anna).faults[0].obstacle.reason.code == fault
    with refused(fault):
        anna.do("finish_build", confirmed=True)


def test_the_gm_overrules_and_builds_for_a_player_or_the_cast():
    anna = builder()
    for seat, roster in ((anna.id, Roster.PARTY), ("", Roster.CAST)):
        (gm := anna.game.gm).do("edit_build", name="Baron", funds=4)
        with refused("overspent"):
            gm.do("finish_build", seat=seat)
        assert made(gm, seat=seat, confirmed=True).roster is roster


def test_the_hero_takes_the_token_that_was_waiting_and_an_undo_gives_the_build_back():
    anna = builder()
    token = anna.game.token("Anna", "A0", seat=anna.id)
    assert (made(anna).id, anna.sees) == (token, {"Red"})
    anna.game.gm.do("undo")
    assert (page(anna).name, anna.view.header.invitation, anna.sees) == ("Red", "go_on", {"Anna"})


def test_a_player_whose_hero_died_builds_another():
    anna = builder()
    anna.game.gm.do("edit_sheet", character=made(anna).id, health="dead")
    assert anna.view.header.invitation == "start"


def test_a_build_follows_a_change_of_edition_and_leaves_with_its_seat():
    anna = builder("deluxe", "Lame", Throwing=6)
    (gm := anna.game.gm).do("choose_rules", rules="adventure")
    assert {trait.name: trait.sides for trait in page(anna).traits}["Athletics"] == 6
    gm.do("choose_rules", rules="arena")
    with refused("no_edition"):
        anna.do("finish_build")
    gm.do("remove_seat", seat=anna.id)
    assert not list(gm.game.state.every(CharacterBuild))


def test_nobody_else_learns_of_a_build_and_its_builder_learns_of_no_secret_entry():
    anna = builder()
    game = anna.game
    others = game.gm, game.spectator, game.player("Boris")
    before = [(one.view, page(one)) for one in others]
    anna.do("set_build_trait", name="Vigor", sides=8)
    assert [(one.view, page(one)) for one in others] == before
    before = page(anna, "edges")
    game.gm.do("set_own_feature", name="Chosen One", secret=True)
    assert page(anna, "edges") == before
    with refused("not_offered"):
        anna.do("set_build_feature", name="Chosen One")
    game.gm.do("set_own_feature", name="Chosen One", secret=False)
    anna.do("set_build_feature", name="chosen one")
    assert made(anna).sheet.has("Chosen One")


def test_a_hindrance_in_the_player_s_own_words_is_a_note_that_gives_its_points():
    anna = builder()
    for name, level in (("Afraid of geese", 1), ("afraid of GEESE", 2)):
        anna.do("set_build_feature", name=name, level=level)
    assert [row.name for row in page(anna, "hindrances").rows if row.is_chosen] == ["Afraid of geese"]
    assert page(anna).points.hindrances.left == 2
    assert [(one.kind, one.level, one.bonuses) for one in made(anna).sheet.features] == [("hindrance", 2, ())]


def test_gear_that_is_on_no_list_needs_a_price_and_is_never_money():
    anna = builder()
    with refused("needs_a_price"):
        anna.do("set_build_item", name="Rope")
    for name in ("$120", "gold"):
        with refused("money_is_not_gear"):
            anna.do("set_build_item", name=name, price=0)


def test_all_gear_but_the_improvised_has_a_price():
    assert [item.name for item in gear_of(ADVENTURE) if price_of(item) is None] == ["Improvised weapon"]


@both_editions
@pytest.mark.parametrize("seed", range(2))
def test_pressing_only_what_is_enabled_always_makes_a_legal_character(edition, seed):
    anna, chance = builder(edition), random.Random(seed)
    commands = {"edges": "set_build_feature", "hindrances": "set_build_feature", "powers": "set_build_power"}
    for step in ("hindrances", "attributes", "skills", "edges", "powers", "gear"):
        for _ in range(3 if step == "hindrances" else 6):
            shown = page(anna, step)
            rows = [row for row in shown.rows if not row.obstacles and getattr(row, "sides", 0) < 12]
            if shown.step != step or not rows:
                break
            row = chance.choice(rows)
            if step in commands:
                anna.do(commands[step], name=row.key)
            elif step == "gear":
                anna.do("set_build_item", name=row.name, count=row.piles + 1)
            else:
                anna.do("set_build_trait", name=row.name, sides=max(4, row.sides + 2))
        assert "Далее" in macro("ru", "characters/builder.builder")(page(anna, step))
    assert not creation_of(made(anna).sheet, house_of(anna.game.state)).hindrances.over
