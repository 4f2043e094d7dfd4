"""Each edition's skills."""

import pytest

from app.rules import derived
from app.rules.editions.skills import in_edition, skills_of, suited_to
from app.rules.house import Edition, House
from app.rules.rulesets import ADVENTURE, DELUXE
from app.rules.sheet import Sheet, Trait

rule = pytest.mark.rule


def knowing(**skills):
    return Sheet(traits=(Trait("Smarts", 10), *map(Trait, skills, skills.values())))


def dice(sheet):
    return {trait.name: trait.sides for trait in sheet.traits[1:]}


@rule("E6")
def test_only_adventure_edition_gives_core_skills():
    core = {"Athletics": 4, "Common Knowledge": 4, "Persuasion": 4, "Stealth": 4}
    assert dice(suited_to(knowing(Notice=8), ADVENTURE)) == {"Notice": 8, **core}
    assert dice(suited_to(knowing(Notice=8), DELUXE)) == {"Notice": 8}


@rule("E7")
def test_skills_that_merge_keep_the_best_die_and_each_renaming_is_told():
    sheet, renamings = in_edition(knowing(Climbing=6, Throwing=8, Lockpicking=4, Streetwise=6), Edition.ADVENTURE)
    assert dice(sheet) == {"Athletics": 8, "Thievery": 4, "Streetwise": 6}
    assert [one.was for one in renamings] == ["Climbing", "Throwing", "Lockpicking"]
    assert sheet.linked_attribute("Athletics") == "Agility"


@rule("E7")
def test_athletics_is_three_skills_in_deluxe():
    sheet, _ = in_edition(knowing(Athletics=8, Survival=6), Edition.DELUXE)
    assert dice(sheet) == {"Throwing": 8, "Climbing": 8, "Swimming": 8, "Survival": 6}


@rule("E6", "E7")
@pytest.mark.parametrize(
    ("house", "known", "asked", "rolled"),
    [
        (ADVENTURE, {"Athletics": 8}, "Throwing", ("Athletics", 8)),
        (ADVENTURE, {"Throwing": 8}, "Athletics", ("Throwing", 8)),
        (ADVENTURE, {}, "Throwing", ("Athletics", 4)),
        (DELUXE, {"Athletics": 8}, "Throwing", ("Athletics", 8)),
        (DELUXE, {"Survival": 8}, "Tracking", ("Tracking", 4)),
        (DELUXE, {}, "Common Knowledge", ("Smarts", 10)),
        (House(), {"Athletics": 8}, "Throwing", ("Throwing", 4)),
    ],
)
def test_a_sheet_rolls_the_skill_under_the_name_that_it_has(house, known, asked, rolled):
    attempt = derived.attempt(knowing(**known), asked, house)
    assert (attempt.trait, attempt.sides) == rolled


def test_each_edition_offers_its_own_skills():
    assert {"Throwing", "Streetwise"} <= set(skills_of(DELUXE)) - set(skills_of(ADVENTURE))
    assert {"Athletics", "Performance", "Focus"} <= set(skills_of(ADVENTURE)) - set(skills_of(DELUXE))
