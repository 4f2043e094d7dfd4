"""The GM's own changes: what follows from them, and what the log says of them."""

import pytest

from app.render.environment import explain, macro
from app.render.prose import line_text
from app.rules.notation import split_label
from app.rules.sheet import Health
from app.rules.words import Objection
from app.views.characters.table_rules import rules_in_force
from tests.game.combat.pit import HIT, MISS, SCRATCH, SNAKE_EYES, Fighter, Pit, duel, two_d6
from tests.playing import refused


def heard(person, action, language="en"):
    """The lines that the action adds to that person's log."""
    before = len(person.view.log)
    action()
    return [line_text(language, line) for line in person.view.log[before:]]


def test_changes_to_a_sheet_are_logged_with_who_made_them():
    _, anna, boris = duel()
    assert heard(boris.person, lambda: anna.edit(wounds=2, bennies=1, notes="Shy")) == [
        "GM edits Anna · Wounds: 0 → 2",
        "GM edits Anna · Bennies: 0 → 1",
    ]
    anna.edit("share_sheet", unlocked=True)
    assert heard(boris.person, lambda: anna.do("edit_sheet", health="dead"), "ru") == [
        "Anna правит лист: Anna · Состояние: В строю → Мёртв"
    ]


@pytest.mark.parametrize(("hidden", "is_open"), [(True, True), (False, False)])
def test_a_hidden_tokens_or_closed_sheets_changes_are_for_the_gm_alone(hidden, is_open):
    pit, anna, _ = duel()
    orc = pit.extra("Orc", "K5", hidden=hidden)
    orc.edit("share_sheet", open=is_open)
    before = anna.person.view, pit.spectator.view
    assert heard(pit.gm, lambda: orc.edit(bennies=2)) == ["GM edits Orc · Bennies: 0 → 2"]
    assert (anna.person.view, pit.spectator.view) == before


def test_a_mark_that_changes_the_sheet_is_logged_too():
    pit, anna, _ = duel()
    marked = heard(anna.person, lambda: pit.gm.do("set_status", tokens=[anna.id], status="wounded"))
    assert marked == ["GM edits Anna · Wounds: 0 → 1"]


def test_bennies_and_health_that_return_with_a_fight_are_logged():
    pit = Pit()
    anna = pit.hero("Anna", "A0")
    assert "Anna · Bennies: 0 → 3" in heard(anna.person, lambda: pit.gm.do("start_fight"))
    anna.edit(wounds=1)
    assert "Anna · Wounds: 1 → 0" in heard(anna.person, lambda: pit.gm.do("end_fight", restore=True))


def test_everyone_is_told_of_a_changed_rule_and_can_read_the_rules():
    pit, anna, _ = duel()
    assert heard(anna.person, lambda: pit.rules(light_cover=3, medium_cover=2, soaking="once")) == [
        "GM changes a house rule · Light cover: 1 → 3",
        "GM changes a house rule · Soaking: Further Soaks add up → Once, and it clears Shaken",
    ]
    assert "Light cover</td><td><b>3<" in macro("en", "characters/house_rules.reading")(*rules_in_force(pit.state))
    assert heard(pit.spectator, lambda: pit.gm.do("reset_rules"))[1].endswith("Bennies return at each fight: no → yes")
    assert heard(anna.person, lambda: pit.gm.do("start_expedition")) == [
        "GM chooses the rules: The expedition's house rules."
    ]
    assert heard(anna.person, lambda: pit.gm.do("set_ruling", rule="no_pick", value=5)) == [
        "GM changes a house rule · Penalty with no lockpick: 4 → 5"
    ]
    page = macro("ru", "characters/house_rules.reading")(*rules_in_force(pit.state))
    assert ("<b>2,5<" in page, "<b>да<" in page, "plain" in page) == (True, True, False)


def test_a_wild_card_turned_extra_loses_its_bennies_and_its_question():
    pit, anna, boris = duel("Short sword", bennies=3)
    anna.attack(boris, MISS)
    assert anna.choices == ["accept", "reroll"]
    anna.edit(wild_card=False)
    assert (anna.sheet.bennies, pit.gm.view.prompts) == (0, ())
    anna.edit(wild_card=True)
    assert anna.sheet.bennies == 3


def felled(*vigor, bennies=0):
    pit, anna, boris = duel("Short sword")
    boris.edit(wounds=3, bennies=bennies)
    anna.attack(boris, HIT, two_d6(9), *([] if bennies else vigor))
    if bennies:
        boris.answer("take", *vigor)
    assert pit.gm.view.prompts
    return pit, boris


@pytest.mark.parametrize("health", [Health.FIT, Health.DEAD])
@pytest.mark.parametrize("bennies", [0, 1])
def test_a_question_of_life_and_death_lapses_once_the_gm_has_settled_it(health, bennies):
    pit, boris = felled(MISS, bennies=bennies)
    boris.edit(health=health)
    assert (pit.gm.view.prompts, boris.sheet.health) == ((), health)


def test_a_shaken_fighter_whom_the_gm_steadies_is_not_asked_to_pay():
    pit, _, boris = duel(foe_bennies=1)
    boris.edit(shaken=True)
    pit.next_turn_of(boris, MISS)
    assert boris.choices
    boris.edit(shaken=False)
    assert not boris.choices


def test_adding_to_snake_eyes_makes_an_ordinary_roll_and_taking_it_back_restores_them():
    pit, anna, boris = duel("Short sword", bennies=1)
    anna.attack(boris, SNAKE_EYES)
    for by, choices in ((1, ["accept", "reroll"]), (-1, ["take_mishap", "buy_off"]), (4, ["accept", "reroll"])):
        pit.gm.do("amend_prompt", prompt=pit.gm.view.prompts[0].id, by=by)
        assert anna.choices == choices
    anna.answer("accept", SCRATCH)
    assert (pit.last("changes the roll").outcome_code, pit.last("takes damage").actor) == ("success", "Boris")


def test_hand_dice_that_do_not_fit_hold_no_player_up_and_the_gm_alone_is_told():
    pit, anna, boris = duel("Short sword")
    pit.gm.do("enter_dice", totals=[13, 2])
    assert [die.by_hand for die in anna.attack(boris, MISS).roll.dice] == [False, False]
    assert pit.gm.view.gm.referee.hand_dice == ()
    assert "a d6 can't show 13" in line_text("en", pit.gm.view.log[-1])
    assert pit.reports("dropped", to=anna.person) == []


def test_adding_gear_that_is_carried_adds_to_it_and_changing_it_does_not():
    _, anna, _ = duel("Dagger", "Arrow", Shooting=10)
    for name in ("Dagger", "Arrow"):
        anna.edit("set_item", name=name)
    anna.edit("set_item", name="Dagger", to="Parry", value=1)
    for _ in range(2):
        anna.edit("set_item", name="Sling", kilograms=1, skill="Shooting", dice=[4])
    assert [item.count for item in anna.sheet.gear] == [2, 40, 2]
    anna.edit("set_trait", name="Shooting", linked="Agility")
    assert anna.sheet.trait("Shooting").sides == 10


@pytest.mark.parametrize(
    ("skill", "chosen", "dice"), [("Shooting", "", [4, 4]), ("Fighting", "", [6, 4, 4]), ("Shooting", True, [6, 4, 4])]
)
def test_a_custom_weapon_adds_strength_unless_it_shoots(skill, chosen, dice):
    _, anna, boris = duel()
    anna.edit("set_item", name="Gun", skill=skill, dice=[4, 4], with_strength=chosen)
    anna.edit("set_hands", item="Gun")
    assert [each.sides for each in anna.card(boris, how=f"main:{skill}").damage.dice.handfuls] == dice


def test_an_allied_extra_gains_no_advance_unless_the_gm_insists():
    pit, anna, _ = duel()
    dog = Fighter(pit, anna.person, pit.token("Dog", "A5", seat=anna.person.id, fighter="Thug"), "Dog")
    pit.gm.do("end_fight", advance="all")
    assert (anna.sheet.ledger.advances, dog.sheet.ledger.advances) == (1, 0)
    with refused("is_an_extra"):
        dog.edit("grant_advance", confirmed=False)


def test_replacing_a_players_sheet_asks_first_and_names_the_loss():
    pit, anna, _ = duel("Dagger", "Bow", "Quick")
    anna.edit("grant_advance")
    pit.gm.do("give_sheet", tokens=[pit.extra("Orc", "K5").id], fighter="Thug", confirmed=False)
    with pytest.raises(Objection) as asked:
        pit.gm.do("give_sheet", tokens=[anna.id], fighter="Archer", confirmed=False)
    assert "of Anna" in (message := explain("en", asked.value))
    assert "1 Advance. 1 Edge or Hindrance. 2 pieces of gear." in message
    assert heard(anna.person, lambda: pit.gm.do("give_sheet", tokens=[anna.id], fighter="Archer")) == [
        "GM gives Anna a new sheet."
    ]


def test_a_whispered_roll_reaches_its_hearer_and_nobody_else():
    pit, anna, boris = duel()
    others = pit.player("Cleo"), pit.spectator
    before = [one.view for one in others]

    def whisper(text):
        return lambda: pit.rolling([3], lambda: anna.person.do("say", text=text, to=boris.person.id))

    assert heard(boris.person, whisper("d6")) == ["Anna whispers to Boris, and rolls d6: d6(3) = 3"]
    assert heard(boris.person, whisper("/gr d6")) == []
    assert [one.view for one in others] == before


@pytest.mark.parametrize("cell", ["E6", "D4", "S8", "К10"])
def test_a_whispered_cell_is_not_a_roll(cell):
    _, anna, boris = duel()
    said = heard(boris.person, lambda: anna.person.do("say", text=cell, to=boris.person.id))
    assert said == [f"Anna whispers to Boris: {cell}"]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("/r s8+1 attack", "s8+1 · attack"),
        ("/r s8 + 1 t6 the orc = trouble", "s8 + 1 t6 · the orc = trouble"),
        ("!s8 #2 try", "s8 · 2 try"),
        ("/б с8: атака", "с8 · атака"),
    ],
)
def test_a_roll_may_carry_a_label(text, term):
    pit, anna, _ = duel()
    pit.rolling(HIT, lambda: anna.person.do("say", text=text))
    assert pit.last("rolls").term == term


@pytest.mark.parametrize("typed", ["s8 +", "2d6 3", "d6 d8", "s8 + x", "attack s8"])
def test_a_mistyped_roll_is_not_taken_for_a_label(typed):
    assert split_label(typed) == (typed, "")


def test_all_ones_on_several_trait_dice_are_snake_eyes():
    pit, _, _ = duel()
    pit.gm.do("say", text="/r 2s8+4 volley = 1 1 1")
    assert (pit.last("rolls").term, pit.last("rolls").outcome_code) == ("2s8+4 · volley", "snake_eyes")
