import pytest

from app.rules.sheet import Health
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.conditions.ring import CRITICAL, FAIL, PASS, by_gm, mark, marks, modifiers, pair, strike
from tests.playing import refused
from tests.rules.covering import covers


@covers("combat_reflexes")
@pytest.mark.parametrize(
    ("edition", "status", "faces"),
    [("deluxe", "shaken", (2, 2)), ("adventure", "shaken", (2, 2)), ("adventure", "stunned", PASS)],
)
def test_combat_reflexes_help_to_recover(edition, status, faces):
    pit, _, boris = pair(edition, "Combat Reflexes")
    mark(boris, status)
    pit.next_turn_of(boris, faces)
    assert status not in marks(boris)


@covers("nerves_of_steel", "improved_nerves_of_steel")
@both_editions
@pytest.mark.parametrize(
    ("edge", "wounds", "penalty"), [("Nerves of Steel", 3, 2), ("Стальные нервы+", 3, 1), ("Стальные нервы+", 1, 0)]
)
def test_nerves_of_steel_ignore_wounds(edition, edge, wounds, penalty):
    _, _, boris = pair(edition, edge)
    boris.edit(wounds=wounds)
    assert (boris.roll("Notice", PASS).total, boris.figure("pace")) == (4 - penalty, 6 - penalty)


@covers("hard_to_kill")
@both_editions
def test_hard_to_kill_ignores_wounds_only_at_deaths_door(edition):
    _, anna, boris = pair(edition, "Hard to Kill")
    boris.edit(wounds=3)
    assert boris.roll("Vigor", PASS).total == 1
    strike(anna, boris, 9, PASS, (1, 1))
    assert boris.sheet.health is Health.INCAPACITATED


@covers("harder_to_kill")
@both_editions
@pytest.mark.parametrize("face", [3, 4])
def test_harder_to_kill_survives_on_an_even_die(edition, face):
    pit, anna, boris = pair(edition, "Harder to Kill")
    boris.edit(wounds=3)
    strike(anna, boris, 9, CRITICAL, face)
    assert len(pit.gm.view.prompts) == face % 2


@covers("iron_jaw")
def test_iron_jaw_helps_to_soak_and_against_a_knockout():
    _, anna, boris = pair("adventure", "Iron Jaw")
    boris.edit(bennies=1)
    strike(anna, boris, 9)
    boris.answer("soak", 2, 2)
    anna.pit.next_turn_of(anna)
    strike(anna, boris, 2, (2, 2), drop=True, target_number=9)
    assert marks(boris) == {"shaken"}


@covers("brave")
@pytest.mark.parametrize(("edition", "total"), [("deluxe", 3), ("adventure", 1)])
def test_the_brave_resist_fear(edition, total):
    pit, _, boris = pair(edition, "Brave")
    by_gm(boris, "fear_check", (2, 2))
    by_gm(boris, "fear_check", (2, 2), 2, penalty=-1)
    assert pit.last("Fear table").roll.total == total


@covers("fast_healer")
@pytest.mark.parametrize(("edition", "rolls"), [("deluxe", 1), ("adventure", 2)])
def test_a_fast_healer_mends_sooner(edition, rolls):
    _, _, boris = pair(edition, "Fast Healer", started=False)
    boris.edit(wounds=2)
    by_gm(boris, "heal_naturally", *[PASS] * rolls, days=6)
    assert boris.sheet.wounds == 2 - rolls


@covers("healer")
@both_editions
def test_a_healer_adds_two(edition):
    pit, anna, boris = pair(edition, "Healer", started=False)
    anna.edit(wounds=1)
    boris.edit("set_trait", name="Healing", sides=6)
    boris.do("heal", (5, 2), target=anna.id, kit=True)
    assert (modifiers(pit.last("tends to").roll)["Healer"], anna.sheet.wounds) == (2, 0)


@covers("strong_willed")
@pytest.mark.parametrize(("edition", "own"), [("deluxe", 2), ("adventure", None)])
def test_the_strong_willed_resist_taunts(edition, own):
    _, anna, boris = pair(edition, "Strong Willed")
    anna.do("test_will", PASS, FAIL, target=boris.id, skill="Taunt")
    assert anna.effects + boris.effects == []
    assert modifiers(boris.roll("Taunt", FAIL)).get("Strong Willed") == own


@covers("killer_instinct")
def test_in_deluxe_killer_instinct_wins_ties_and_rerolls_ones():
    _, anna, boris = pair("deluxe")
    anna.edit("set_feature", name="Killer Instinct")
    anna.do("grapple", (1, 2, 4), PASS, target=boris.id)
    assert marks(boris) == {"grappled"}


@covers("killer_instinct")
def test_in_adventure_edition_killer_instinct_rerolls_a_test_for_nothing():
    _, anna, boris = pair("adventure")
    anna.edit("set_feature", name="Killer Instinct")
    anna.do("test", FAIL, target=boris.id)
    anna.answer("free_reroll", (5, 2), PASS)
    assert marks(boris) == {"distracted"}


@covers("feint")
def test_a_feint_is_resisted_with_smarts():
    pit, anna, boris = pair("adventure")
    with refused("no_feint"):
        anna.do("test", target=boris.id, trait="Fighting", feint=True)
    anna.edit("set_feature", name="Feint")
    anna.do("test", PASS, FAIL, target=boris.id, trait="Fighting", feint=True)
    assert pit.last("resists").term == "Smarts"


@covers("berserk")
@pytest.mark.parametrize(("faces", "figures"), [((5, 2), (5, 5, 3)), (PASS, (3, 7, 6))])
def test_in_deluxe_a_hurt_berserk_who_fails_smarts_rages(faces, figures):
    _, anna, boris = pair("deluxe", "Berserk")
    strike(anna, boris, 9, faces)
    assert (boris.figure("parry"), boris.figure("toughness"), boris.roll("Fighting", PASS).total) == figures


@covers("berserk")
def test_in_adventure_edition_a_rage_is_wild_and_tires_in_ten_turns():
    pit, anna, boris = pair("adventure", "Berserk")
    strike(anna, boris, 9, FAIL)
    boris.edit(shaken=False)
    assert (boris.figure("toughness"), boris.page.rolls["Strength"].attempt.sides) == (7, 8)
    assert boris.modifiers(anna) == {"Wounds": -1, "Berserk rage": 1, "Wild Attack": 2}
    fatigue = []
    for _ in range(11):
        pit.next_turn_of(boris)
        fatigue.append(boris.sheet.fatigue)
    assert (fatigue, boris.effects) == ([0] * 4 + [1] * 5 + [2] * 2, [])


@covers("liquid_courage")
@pytest.mark.parametrize(("edition", "notice"), [("deluxe", 4), ("adventure", 3)])
def test_liquid_courage_hardens_for_an_hour(edition, notice):
    _, anna, boris = pair(edition, "Liquid Courage", started=False)
    with refused("no_drinker"):
        anna.do("drink")
    boris.edit(wounds=1)
    boris.do("drink")
    assert (boris.figure("toughness"), boris.roll("Notice", PASS).total) == (6, notice)
    by_gm(boris, "heal_naturally", days=1)
    assert boris.figure("toughness") == 5
