"""Seeing in the dark, sensing the unseen, and the Fear of what is seen."""

import pytest

from app.rules.dice import total_of
from tests.game.combat.by_the_book import both_editions, pit_under
from tests.game.combat.conditions.ring import FAIL, PASS, modifiers
from tests.game.combat.monsters.lair import give, lair, play
from tests.game.combat.secrets import shown
from tests.rules.covering import covers


def in_the_dark(lighting, *senses, cell):
    pit = pit_under("adventure")
    pit.gm.do("edit_scene", fog="sight", lighting=lighting)
    anna = give(pit.hero("Anna", "A5", "Bow", "Arrow", Shooting=6), *senses)
    return pit, anna, pit.extra("Orc", cell)


def sees(hero, foe):
    return foe.id in {token.id for token in hero.person.view.tokens}


SIGHT = [
    ("darkvision", "Darkvision", "pitch", "K5", True, 0),
    ("darkvision", "Darkvision", "pitch", "M5", False, -6),
    ("darkvision", 'Darkvision (range 12")', "pitch", "M5", True, 0),
    ("night_vision", "Night Vision", "pitch", "M5", True, 0),
    ("low_light_vision", "Low Light Vision", "dark", "M5", True, 0),
    ("low_light_vision", "Low Light Vision", "pitch", "D5", False, -6),
    ("infravision", "Infravision", "pitch", "K5", True, -3),
    ("blindsight", "Blindsight", "pitch", "M5", True, 0),
    ("blindsense", "Blindsense", "pitch", "M5", True, -2),
    ("tremorsense", "Tremorsense 4", "pitch", "E5", True, 0),
    ("scent", "Scent", "pitch", "B5", True, 0),
    ("scent", "Scent", "pitch", "D5", False, -6),
]


@covers(*(row[0] for row in SIGHT))
@pytest.mark.parametrize(("sense", "lighting", "cell", "is_seen", "penalty"), [row[1:] for row in SIGHT])
def test_a_sense_changes_sight_and_the_penalty_for_darkness(sense, lighting, cell, is_seen, penalty):
    pit, anna, orc = in_the_dark(lighting, sense, cell=cell)
    lines = anna.modifiers(orc, by=pit.gm)
    assert (sees(anna, orc), lines["Poor light"] + lines.get(anna.sheet.features[0].name, 0)) == (is_seen, penalty)


def test_sight_goes_with_the_ability_and_stops_at_walls():
    pit, anna, orc = in_the_dark("pitch", "Night Vision", cell="M5")
    anna.edit("remove_from_sheet", part="features", name="Night Vision")
    assert not sees(anna, orc)
    pit.wall([6, 0], [6, 12])
    assert not sees(give(anna, "Night Vision"), orc)


@pytest.mark.parametrize(("sense", "body"), [("Infravision", "Undead"), ("Tremorsense", "Flight")])
def test_some_bodies_escape_a_sense(sense, body):
    pit, anna, orc = in_the_dark("pitch", sense, cell="E5")
    assert anna.modifiers(give(orc, body), by=pit.gm) == {"Poor light": -6}


def test_a_waived_penalty_leaves_no_bonus():
    pit, anna, orc = in_the_dark("pitch", "Darkvision", cell="E5")
    assert anna.modifiers(orc, by=pit.gm, waived="Poor light") == {}


@covers("invisible")
@pytest.mark.parametrize(
    ("senses", "penalty"), [((), -4), (("Scent",), 0), (("Blindsense",), -2), (("Darkvision",), -4)]
)
def test_the_invisible_are_hard_to_hit(senses, penalty):
    pit, anna, monster = lair("deluxe", "Invisible")
    assert total_of(give(anna, *senses).card(monster, by=pit.gm).attempt.modifiers) == penalty


def test_a_hider_is_found_by_what_needs_no_sight():
    _, anna, hound = lair("deluxe", "Scent", cell="H5")
    anna.edit("set_trait", name="Stealth", sides=6)
    play(give(anna, "Invisible"), "hide", (6, 5, 1), (2, 1))
    assert anna.is_hiding
    hound.put("F5")
    assert not anna.is_hiding


@covers("camouflage")
def test_camouflage_helps_stealth():
    _, _, monster = lair("deluxe", "Camouflage +4", monster_first=True)
    assert monster.roll("Stealth", FAIL).total == 7


def crypt(edition="deluxe", *horrors, lighting="bright"):
    """A wall hides all that is east of it from Anna, but for the last rows."""
    pit = pit_under(edition)
    pit.gm.do("edit_scene", fog="sight", lighting=lighting)
    pit.wall([10, 0], [10, 9])
    anna = pit.hero("Anna", "E2")
    ghouls = [give(pit.extra(f"Ghoul {row}", f"M{row}"), horror) for row, horror in enumerate(horrors)]
    return pit, anna, ghouls


def show(ghoul, cell, *faces):
    play(ghoul, "move_token", *faces, to=cell, place=True)


@covers("fear")
@both_editions
def test_fear_asks_once_on_first_sight_of_a_kind(edition):
    pit, _, (first, second, worse) = crypt(edition, "Fear −1", "Fear −1", "Fear −2")
    give(worse, "Undead")
    assert not pit.reports("Fear check")
    show(first, "H2", (5, 1))
    show(first, "M0")
    show(first, "H2")
    show(second, "H3")
    show(worse, "H4", (6, 1, 1))
    assert [modifiers(told.roll) for told in pit.reports("Fear check")] == [{"Fear": -1}, {"Fear": -2}]


def test_a_change_to_the_sheet_of_one_already_seen_asks_nothing():
    pit, _, (first, second) = crypt("deluxe", "Fear", "Fear")
    show(first, "H2", (5, 1))
    show(second, "H3")
    second.edit("set_trait", name="Fighting", sides=12)
    assert len(pit.reports("Fear check")) == 1


def test_those_seen_together_ask_once_at_the_worst_modifier():
    pit, anna, (_, worse) = crypt("deluxe", "Fear", "Fear −2")
    give(worse, "Undead")
    show(anna, "P5", (6, 1, 1))
    assert [modifiers(told.roll) for told in pit.reports("Fear check")] == [{"Fear": -2}]


def test_a_failed_check_rolls_on_the_table():
    _, anna, (ghoul,) = crypt("deluxe", "Fear")
    show(ghoul, "H2", FAIL, 6)
    assert anna.sheet.shaken


@covers("fearless")
def test_the_fearless_and_its_own_side_make_no_check():
    pit, anna, (ghoul,) = crypt("deluxe", "Fear")
    give(anna, "Fearless")
    pit.extra("Orc", "H3")
    show(ghoul, "H2")
    assert not pit.reports("Fear check")


def test_what_only_an_ally_sees_frightens_only_the_ally():
    pit, anna, _ = crypt("deluxe", "Fear")
    show(pit.hero("Boris", "E3"), "P5", PASS)
    assert [told.actor for told in pit.reports("Fear check", anna.person)] == ["Boris"]


@pytest.mark.parametrize("secret", ["wall", "hidden", "dark", "region", "hiding"])
def test_an_unseen_horror_leaves_no_trace(secret):
    def seen(ability):
        pit, anna, _ = crypt(lighting="pitch" if secret == "dark" else "bright")
        if secret == "region":
            pit.region("G0", "I4")
        ghoul = pit.extra("Ghoul", "M2" if secret == "wall" else "H2", hidden=secret == "hidden", Stealth=6)
        if secret == "hiding":
            play(give(ghoul, "Invisible"), "hide", (6, 5), (2, 1))
        give(ghoul, ability)
        return shown(pit, anna.person, rendered=True), shown(pit, pit.spectator, rendered=False)

    assert seen("Fear") == seen("Hardy")


def test_a_revealed_horror_frightens_and_nobody_else_waits():
    pit, anna, _ = crypt()
    boris = give(pit.hero("Boris", "E3"), "Fearless")
    anna.edit(bennies=1)
    ghoul = give(pit.extra("Ghoul", "H2", hidden=True), "Fear")
    pit.rolling([FAIL], lambda: pit.gm.do("edit_tokens", tokens=[ghoul.id], hidden=False))
    boris.move("D3")
    assert (anna.choices, boris.cell) == (["accept", "reroll"], "D3")
