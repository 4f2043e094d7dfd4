"""What a monster's body does to the damage that it takes."""

from dataclasses import replace
from random import Random

import pytest

from app.rules import derived
from app.rules.catalogue.lookup import find_feature
from app.rules.damage import Damage
from app.rules.dice import HOUSE_DICE, Handful, Sum, total_of
from app.rules.figures.monsters import FIRE
from app.rules.house import Edition
from app.rules.sheet import FeatureKind, Sheet
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.conditions.ring import FAIL, PASS, by_gm, modifiers, two_d6
from tests.game.combat.monsters.lair import give, lair, natural, play, strike, told
from tests.game.combat.pit import HIT
from tests.game.combat.secrets import shown
from tests.rules.covering import covers

UNHURT, SHAKEN, WOUNDED, TWICE = (0, False), (0, True), (1, True), (2, True)
BLOWS = [
    ("armor", "Armour +2", "", 6, UNHURT),
    ("armor", "Armour +2", "", 7, SHAKEN),
    ("very_tough", "Very Tough", "", 5, UNHURT),
    ("undead", "Undead", "", 10, SHAKEN),
    ("size", "Size +3", "", 8, SHAKEN),
    ("immunity", "Immunity (cold, fire)", "fire", 13, UNHURT),
    ("immunity", "Иммунитет (огонь)", "Fiery", 13, UNHURT),
    ("immunity", "Immunity (cold)", "cold iron", 9, WOUNDED),
    ("immunity", "Immunity (fire)", "fire, blade", 9, WOUNDED),
    ("immunity", "Immunity (poison)", "poison", 9, WOUNDED),
    ("immunity", "Immunity (non-magical weapons)", "", 9, UNHURT),
    ("resistance", "Resistance (fire)", "fire", 9, SHAKEN),
    ("resistance", "Resistance (−2 from acid and cold)", "холод", 7, SHAKEN),
    ("resistance", "Resistance (half from fire)", "fire", 9, UNHURT),
    ("weakness", "Weakness (silver)", "серебро", 5, WOUNDED),
    ("weakness", "Weakness (silver)", "", 5, SHAKEN),
    ("weakness", "Weakness (fire, double)", "fire", 7, TWICE),
    ("weakness", "Weakness (garlic)", "Garlic", 5, WOUNDED),
    ("invulnerability", "Invulnerability", "silver", 13, SHAKEN),
    ("invulnerability", "Invulnerability (only silver)", "silver", 9, WOUNDED),
    ("ethereal", "Ethereal", "", 13, UNHURT),
    ("ethereal", "Ethereal", "magical", 9, WOUNDED),
    ("demon", "Demon", "", 10, SHAKEN),
    ("demon", "Demon", "cold iron", 10, WOUNDED),
]


def armed_with(anna, trappings):
    natural(anna, "Rod", trappings=[trappings])
    return {"arm": "Rod:Fighting"}


@covers(*(row[0] for row in BLOWS))
@both_editions
@pytest.mark.parametrize(("ability", "trappings", "damage", "hurt"), [row[1:] for row in BLOWS])
def test_a_blow_does_what_the_body_and_the_weapon_make_of_it(edition, ability, trappings, damage, hurt):
    _, anna, monster = lair(edition, ability)
    strike(anna, monster, HIT, two_d6(damage), **armed_with(anna, trappings))
    assert monster.hurt == hurt


@covers("hardy")
@both_editions
@pytest.mark.parametrize(("abilities", "damage", "wounds"), [(["Hardy"], 8, 0), (["Hardy"], 11, 1), ([], 8, 1)])
def test_a_shaken_hardy_lich_takes_no_wound_from_a_second_shaken(edition, abilities, damage, wounds):
    pit, anna, lich = lair(edition, "Undead", *abilities)
    lich.edit(shaken=True)
    assert (anna.card(lich, by=pit.gm).odds.wound < anna.card(lich, by=pit.gm).odds.shaken) == bool(abilities)
    strike(anna, lich, HIT, two_d6(damage))
    assert (lich.hurt, told(pit, "takes no Wound")) == ((wounds, True), [("Hardy", 0)] * (not wounds))


def test_a_weakness_with_no_figure_only_passes_invulnerability_and_the_gm_can_tick_it():
    pit, anna, werewolf = lair("adventure", "Invulnerability", "Weakness (silver)")
    assert "with silver" in anna.card(werewolf, by=pit.gm).options.ticks
    assert (
        anna.card(werewolf, by=pit.gm).odds.wound == 0 < anna.card(werewolf, by=pit.gm, ticked="with silver").odds.wound
    )
    strike(anna, werewolf, HIT, two_d6(9), ticked=["with silver"])
    assert werewolf.hurt == WOUNDED


def test_a_player_can_not_tick_what_the_weapon_is_made_of():
    _, anna, werewolf = lair("deluxe", "Weakness (silver)")
    anna.attack(werewolf, HIT, two_d6(5), ticked=["with silver"])
    assert werewolf.hurt == SHAKEN


def test_a_weapon_is_made_of_what_its_name_says():
    _, anna, werewolf = lair("deluxe", "Weakness (silver)")
    natural(anna, "Серебряный кастет")
    strike(anna, werewolf, HIT, two_d6(5), arm="Серебряный кастет:Fighting")
    assert werewolf.hurt == WOUNDED


def test_a_closed_sheets_defences_show_in_nothing_but_the_outcome():
    def seen(ability):
        pit, anna, monster = lair("adventure", ability)
        card = anna.card(monster)
        strike(anna, monster, HIT, two_d6(9))
        return card, shown(pit, anna.person, rendered=True)

    assert seen("Invulnerability") == seen("Resistance (blades)")


def test_the_odds_are_those_of_the_blows():
    chance, dice = Random(15), Sum((Handful(2, 6),))
    abilities = ("Hardy", "Invulnerability", "Demon", "Resistance (fire −3)", "Weakness (fire, double)", "Ethereal")
    for _ in range(150):
        features = (find_feature(one, Edition.DELUXE, FeatureKind.ABILITY) for one in chance.sample(abilities, 3))
        target = Sheet(features=tuple(features), shaken=chance.random() < 0.5, size=chance.randint(-2, 3))
        damage = Damage(dice, circumstances=chance.choice([(), (FIRE,), (FIRE, "magical")]))
        blows = [damage.blow_against(target, one + other) for one in range(1, 7) for other in range(1, 7)]
        counted = sum(map(bool, blows)) / 36, sum(bool(blow and blow.wounds) for blow in blows) / 36
        assert damage.chances_against(target, HOUSE_DICE) == pytest.approx(counted)


BODIES = {
    "undead": ((0, 2, False), (-1, 2, False)),
    "construct": ((0, 2, False), (-1, 2, True)),
    "elemental": ((0, 0, False), (-1, 0, False)),
    "plant": ((0, 2, False), (0, 2, False)),
}


@covers(*BODIES)
@both_editions
@pytest.mark.parametrize("body", BODIES)
def test_a_body_without_vitals_ignores_pain_and_called_shots(edition, body):
    pain, recovery, has_vitals = BODIES[body][edition == "adventure"]
    pit, anna, monster = lair(edition, body)
    strike(anna, monster, (6, 4, 1), (1, 1), spot="head")
    assert pit.last("takes damage").roll.total == 2 + 4 * has_vitals
    monster.edit(wounds=2, shaken=True)
    play(anna, "end_turn", FAIL)
    assert pit.last("recover from Shaken").roll.total == 3 + pain + recovery


@covers("resilient", "very_resilient")
@pytest.mark.parametrize(
    ("ability", "damage", "is_fit"),
    [("Resilient", 9, True), ("Resilient", 13, False), ("Very Resilient", 13, True), ("Very Resilient", 17, False)],
)
def test_a_resilient_extra_outlasts_a_wound_or_two(ability, damage, is_fit):
    _, anna, monster = lair("adventure", ability, wild_card=False)
    strike(anna, monster, HIT, two_d6(damage))
    assert monster.sheet.is_fit == is_fit


@covers("regeneration")
@both_editions
def test_regeneration_heals_as_each_round_begins(edition):
    pit, anna, troll = lair(edition, "Regeneration (fast)")
    troll.edit(wounds=2)
    play(anna, "end_turn")
    play(troll, "end_turn", (6, 1, 2))
    assert (troll.sheet.wounds, pit.current) == (1, "Anna")


@pytest.mark.parametrize(("edition", "faces"), [("deluxe", ()), ("adventure", (5,))])
def test_only_adventure_edition_regenerates_the_incapacitated(edition, faces):
    _, anna, troll = lair(edition, "Regeneration", wild_card=False)
    strike(anna, troll, HIT, two_d6(9))
    play(anna, "end_turn", *faces)
    assert troll.sheet.is_fit == bool(faces)


@covers("slow_regeneration")
@pytest.mark.parametrize("ability", ["Slow Regeneration", "Regeneration (slow)"])
def test_slow_regeneration_rolls_daily(ability):
    pit, _, troll = lair("deluxe", ability)
    pit.gm.do("end_fight", confirmed=True)
    troll.edit(wounds=1)
    by_gm(troll, "heal_naturally", (5, 1), days=1)
    assert troll.sheet.wounds == 0


SIZES = {
    "tiny": (-4, -2, -6),
    "very_small": (-3, -2, -4),
    "small": (-2, -2, -2),
    "large": (4, 2, 2),
    "huge": (8, 4, 4),
    "gargantuan": (12, 4, 6),
}


@covers(*SIZES)
@both_editions
@pytest.mark.parametrize("bulk", SIZES)
def test_a_bulk_gives_a_size_and_changes_attacks(edition, bulk):
    size, deluxe, scale = SIZES[bulk]
    pit, anna, monster = lair(edition, bulk)
    assert monster.sheet.size == size
    assert total_of(anna.card(monster, by=pit.gm).attempt.modifiers) == (deluxe if edition == "deluxe" else scale)
    assert total_of(monster.card(anna).attempt.modifiers) == (0 if edition == "deluxe" else -scale)


@both_editions
def test_a_printed_penalty_for_bulk_counts_once_and_a_stated_size_stands(edition):
    pit, anna, monster = lair(edition, "Size +3", "Large: −2 to attack")
    assert (monster.sheet.size, total_of(monster.card(anna).attempt.modifiers)) == (3, -2)
    assert total_of(anna.card(monster, by=pit.gm).attempt.modifiers) == 2


def test_the_size_ability_and_the_sheets_size_follow_each_other():
    _, _, monster = lair("deluxe", "Size +3")
    monster.edit(size=5)
    assert (monster.sheet.features[0].level, monster.figure("toughness")) == (5, 10)
    monster.edit("remove_from_sheet", part="features", name="Size")
    assert monster.sheet.size == 0


@pytest.mark.parametrize(("trappings", "hurt"), [("", UNHURT), ("with a Heavy Weapon", SHAKEN)])
def test_only_heavy_weapons_harm_the_gargantuan(trappings, hurt):
    _, anna, monster = lair("deluxe", "Gargantuan")
    strike(anna, monster, (2, 1), two_d6(17), **armed_with(anna, trappings))
    assert monster.hurt == hurt


def test_the_gargantuan_harm_each_other():
    _, anna, monster = lair("adventure", "Gargantuan")
    strike(give(anna, "Gargantuan"), monster, HIT, two_d6(17))
    assert monster.hurt == SHAKEN


@covers("evil")
def test_a_champion_hurts_the_evil_more():
    pit, anna, monster = lair("deluxe", "Evil")
    anna.edit("set_feature", name="Champion")
    strike(anna, monster, HIT, two_d6(3))
    assert modifiers(pit.last("takes damage").roll) == {"Champion": 2}


@covers("mindless")
@pytest.mark.parametrize(
    ("ability", "power", "is_immune"),
    [
        ("Mindless", "Confusion", True),
        ("Mindless", "Stun", False),
        ("Immunity (sleep)", "Slumber", True),
        ("Immunity (magic)", "Stun", True),
    ],
)
def test_a_power_fails_against_the_immune(ability, power, is_immune):
    pit, anna, monster = lair("adventure", ability, cell="H5")
    anna.edit("set_feature", name="Arcane Background (Magic)")
    anna.edit("set_trait", name="Spellcasting", sides=6)
    anna.edit("set_power", name=power)
    play(anna, "cast", PASS, *[PASS] * (not is_immune), power=power, target=monster.id)
    assert (len(told(pit, "is unaffected")), told(pit, "is unaffected", anna.person)) == (is_immune, [])


@pytest.mark.parametrize(
    "typed", ["Weakness: Light sensitive", "Weakness (water dependency)", "Immunity (aging)", "Size"]
)
def test_what_the_referee_can_not_play_stays_a_note(typed):
    assert not find_feature(typed, Edition.DELUXE).is_played


def test_the_undead_of_adventure_edition_never_bleed_out():
    _, anna, lich = lair("adventure", "Undead")
    lich.edit(wounds=3)
    strike(anna, lich, HIT, two_d6(11), (5, 1), (1, 1))
    assert (lich.sheet.health, derived.wound_penalty(replace(lich.sheet, wounds=1))[-1].label) == (
        "incapacitated",
        "Undead",
    )
