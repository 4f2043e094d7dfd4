"""Choosing a table's rules, and laying house rules over them."""

import pytest

from app.game.characters.entities import house_of, sheet_of
from app.render.environment import macro
from app.rules.house import setting_fields
from app.rules.rulesets import ADVENTURE, DELUXE
from app.rules.words import Objection, Refusal
from app.views.characters.table_rules import rules_in_force
from tests.game.combat.by_the_book import pit_under
from tests.game.combat.pit import Pit


def changed(person):
    return {setting.name: setting.value for setting in person.view.rules.changed}


def test_everyone_sees_the_edition_and_only_the_rules_that_differ_from_it():
    pit = pit_under("adventure", aces_once=True, light_cover=1)
    for person in (pit.gm, pit.hero("Anna", "A0").person, pit.spectator):
        assert (person.view.rules.ruleset, changed(person)) == ("adventure", {"aces_once": True, "light_cover": 1})
    page = macro("en", "characters/house_rules.reading")(*rules_in_force(pit.state))
    assert "Rules: Adventure Edition" in page
    assert "instead of: 2" in page


def test_every_setting_is_shown_once_under_a_topic():
    shown = [setting.name for _, settings in Pit().gm.view.rules.by_topic for setting in settings]
    assert sorted(shown) == sorted(each.name for each in setting_fields(DELUXE))


def test_a_house_rule_laid_over_an_edition_is_played():
    pit = pit_under("deluxe", aces_once=True)
    assert pit.hero("Anna", "A0").roll("Notice", 6, 6, 1).total == 12


def test_reset_goes_back_to_the_table_s_own_ruleset():
    pit = pit_under("deluxe", bennies=5)
    pit.gm.do("reset_rules")
    assert house_of(pit.state) == DELUXE


def test_only_a_running_table_asks_before_it_changes_its_rules():
    pit = Pit()
    pit.gm.do("choose_rules", rules=" Deluxe", confirmed=False)
    pit.hero("Anna", "A0")
    with pytest.raises(Objection):
        pit.gm.do("choose_rules", rules="adventure", confirmed=False)
    pit.gm.do("choose_rules", rules="adventure", confirmed=True)
    assert house_of(pit.state) == ADVENTURE
    assert pit.reports("chooses the rules", pit.spectator)[-1].term == "Adventure Edition"


def test_an_expedition_keeps_its_own_rules():
    pit = pit_under("adventure")
    pit.gm.do("start_expedition")
    with pytest.raises(Refusal, match="EXPEDITION_HAS_ITS_OWN"):
        pit.gm.do("choose_rules", rules="deluxe")
    pit.rules(bennies=5)
    pit.gm.do("reset_rules")
    assert (pit.gm.view.rules.ruleset, changed(pit.gm)) == ("survival", {})


@pytest.mark.rule("E1")
def test_chat_dice_and_dice_entered_by_hand_ace_without_end():
    pit = pit_under("deluxe")
    assert pit.rolling([6, 6, 6, 2], lambda: pit.gm.do("roll", roll="d6!"))["totals"] == [20]
    assert pit.gm.do("roll", roll="e8", by_hand="19")["dice"] == [[8, 8, 3]]
    anna = pit.hero("Anna", "A0")
    pit.gm.do("enter_dice", totals="20 1")
    assert anna.roll("Notice").total == 20


@pytest.mark.rule("E6")
def test_ready_fighters_and_tokens_without_a_sheet_suit_the_edition():
    pit = pit_under("adventure")
    for fighter, athletics in (("Archer", 6), ("", 4)):
        token = pit.token("Someone", f"A{athletics}", **({"fighter": fighter} if fighter else {}))
        dice = {trait.name: trait.sides for trait in sheet_of(pit.state, token).traits}
        assert (dice["Athletics"], dice["Common Knowledge"], "Throwing" in dice) == (athletics, 4, False)
