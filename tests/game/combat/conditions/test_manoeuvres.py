import icepool
import pytest

from app.rules.conditions.contests import opposed_odds
from app.rules.dice import Attempt, Modifier, dice_rules
from app.rules.rulesets import ADVENTURE
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.conditions.ring import CRITICAL, FAIL, PASS, RAISE, mark, marks, modifiers, pair
from tests.game.combat.pit import duel
from tests.playing import refused

FIVE, NINE = (5, 2), (6, 3, 2)


@pytest.mark.rule("E34", "X9")
@pytest.mark.parametrize(("faces", "after"), [(FIVE, set()), (RAISE, {"vulnerable"}), (NINE, {"vulnerable", "shaken"})])
def test_a_won_test_gives_the_chosen_condition_and_a_raise_shakes(faces, after):
    pit, anna, boris = pair("adventure", cell="Z5")
    anna.do("test", faces, FIVE, target=boris.id, trait="провокация", condition="vulnerable")
    assert (pit.last("resists").term, marks(boris)) == ("Smarts", after)


@pytest.mark.rule("E34")
def test_a_test_is_resisted_with_the_skills_attribute_and_fighting_needs_contact():
    _, anna, boris = pair("adventure", cell="H5")
    cards = [anna.card(boris, how="test", trait=skill) for skill in ("Athletics", "Intimidation", "Fighting", "Vigor")]
    assert [card.manoeuvre.resisted_with for card in cards[:3]] == ["Agility", "Spirit", "Agility"]
    assert [card.obstacle and card.obstacle.reason.code for card in cards] == [None, None, "not_beside", "not_a_skill"]


@pytest.mark.rule("E34")
@pytest.mark.parametrize(
    ("edition", "effects"), [("deluxe", (["The upper hand"], [])), ("adventure", ([], ["Distracted"]))]
)
def test_by_the_book_a_taunt_is_at_one_foe(edition, effects):
    pit, anna, boris = pair(edition)
    pit.extra("Bystander", "F4")
    anna.do("test_will", PASS, FAIL, target=boris.id, skill="Taunt")
    assert (anna.effects, boris.effects) == effects


def test_each_table_has_its_own_editions_actions():
    for anna, boris, kind in ((*duel()[1:], "grapple"), (*pair("deluxe")[1:], "test")):
        assert kind not in (*anna.card(boris).manoeuvres, *anna.person.view.turn.declarable)
        with refused("not_in_these_rules"):
            anna.do(kind, target=boris.id)


def test_the_odds_of_an_opposed_roll_agree_with_icepool():
    def rolled(sides, plus):
        return icepool.map(
            lambda a, b: -99 if a == b == 1 else max(a, b) + plus,
            icepool.d(sides).explode(depth=9),
            icepool.d6.explode(depth=9),
        )

    mine, theirs = rolled(8, -2), rolled(6, 1).filter(lambda total: total > -99, depth="inf")
    critical = 1 / 36
    odds = opposed_odds(
        Attempt("", 8, 6, (Modifier("", -2),)), Attempt("", 6, 6, (Modifier("", 1),)), dice_rules(ADVENTURE)
    )
    assert odds.success == pytest.approx(float((mine > theirs).probability(True)) * (1 - critical) + critical * 47 / 48)
    raised = float((mine >= theirs + 4).probability(True)) * (1 - critical)
    assert odds.with_raise == pytest.approx(raised + critical * float((mine >= 6).probability(True)))


def helped(edition, *rolls, trait="Fighting"):
    pit, anna, _ = pair(edition, started=False)
    for place, faces in enumerate(rolls):
        pit.hero(f"Helper {place}", f"A{place}").do("support", faces, target=anna.id, helps=trait)
    return pit, anna


@pytest.mark.rule("E35")
@pytest.mark.parametrize(
    ("edition", "rolls", "trait", "bonus"),
    [
        ("deluxe", [(6, 6, 1, 2)], "Fighting", 3),
        ("deluxe", [RAISE] * 3, "Fighting", 4),
        ("deluxe", [RAISE] * 3, "Strength", 6),
        ("deluxe", [PASS, CRITICAL, FAIL], "Fighting", 1),
        ("adventure", [(6, 6, 1, 2)], "Fighting", 2),
        ("adventure", [RAISE] * 3, "Fighting", 4),
        ("adventure", [PASS, CRITICAL], "Fighting", -1),
    ],
)
def test_support_adds_to_one_roll_of_one_trait(edition, rolls, trait, bonus):
    _, anna = helped(edition, *rolls, trait=trait)
    assert [modifiers(anna.roll(name, PASS)) for name in ("Notice", trait, trait)] == [{}, {"Support": bonus}, {}]


@pytest.mark.rule("E35")
def test_unused_support_expires_as_the_allys_turn_ends():
    pit, anna, boris = pair("adventure", started=False)
    clara = pit.hero("Clara", "G5")
    pit.start()
    anna.do("support", PASS, target=clara.id, helps="Fighting", trait="Taunt")
    pit.next_turn_of(clara)
    assert clara.modifiers(boris)["Support"] == 1
    clara.do("end_turn")
    assert clara.effects == []


def test_the_card_does_not_betray_a_closed_sheets_hindrance():
    pit, anna, _ = pair("adventure", started=False)
    guide = pit.extra("Guide", "A5", side="party")
    before = anna.card(guide, how="support")
    guide.edit("set_feature", name="Prickly", to="Allies' rolls to Support this character", value=-2)
    assert anna.card(guide, how="support") == before
    anna.do("support", PASS, target=guide.id)
    assert guide.effects == []


@pytest.mark.rule("E37")
@pytest.mark.parametrize(("faces", "after"), [(PASS, {"grappled"}), (RAISE, {"grappled", "shaken"}), (FAIL, set())])
def test_in_deluxe_opposed_fighting_holds(faces, after):
    pit, anna, boris = pair("deluxe")
    anna.do("grapple", faces, FAIL, target=boris.id)
    assert (pit.last("resists").term, marks(boris)) == ("Fighting", after)


@pytest.mark.rule("E37")
def test_in_deluxe_the_held_act_at_minus_four_and_crushing_and_escaping_are_opposed():
    pit, anna, boris = pair("deluxe")
    anna.do("grapple", PASS, FAIL, target=boris.id)
    pit.next_turn_of(boris)
    assert boris.modifiers(anna) == {"Grappled": -4}
    boris.do("escape", FAIL, PASS)
    pit.next_turn_of(anna)
    anna.do("crush", PASS, FAIL, 5, target=boris.id)
    assert marks(boris) == {"grappled", "shaken"}
    pit.next_turn_of(boris, PASS)
    boris.do("escape", PASS, FAIL)
    assert marks(boris) == set()


@pytest.mark.rule("E37")
def test_a_second_win_binds_and_leaves_the_holder_vulnerable_while_it_lasts():
    pit, anna, boris = pair("adventure")
    anna.do("grapple", PASS, FAIL, target=boris.id)
    assert (pit.last("resists").term, marks(anna), marks(boris)) == ("Athletics", set(), {"entangled"})
    pit.next_turn_of(anna)
    anna.do("grapple", FAIL, PASS, target=boris.id)
    assert (marks(anna), marks(boris)) == ({"vulnerable"}, {"bound"})
    pit.next_turn_of(boris)
    boris.do("escape", RAISE, FAIL)
    assert (marks(anna), marks(boris)) == (set(), {"entangled"})
    pit.next_turn_of(anna)
    anna.do("crush", 5, target=boris.id)
    assert boris.hurt == (0, True)


@pytest.mark.rule("E37")
def test_a_grapple_gains_by_gang_up_and_loses_by_any_difference_in_scale():
    pit, anna, boris = pair("adventure", started=False)
    pit.hero("Clara", "G5")
    boris.edit(size=-3)
    assert anna.modifiers(boris, how="grapple") == {"Gang-up": 1, "Difference in Scale": -4}


@both_editions
@pytest.mark.parametrize(
    "event",
    [
        lambda anna, boris: anna.do("let_go", target=boris.id),
        lambda anna, _: anna.put("A0"),
        lambda anna, _: mark(anna, "stunned"),
        lambda anna, _: mark(anna, "down"),
        lambda anna, _: anna.pit.gm.do("remove_tokens", tokens=[anna.id]),
    ],
)
def test_a_hold_needs_its_holder(edition, event):
    _, anna, boris = pair(edition)
    anna.do("grapple", PASS, FAIL, target=boris.id)
    event(anna, boris)
    assert marks(boris) == set()


def test_only_a_foe_in_ones_hold_can_be_crushed():
    _, anna, boris = pair("adventure")
    mark(boris, "entangled")
    for kind in ("crush", "let_go"):
        with refused("not_holding"):
            anna.do(kind, target=boris.id)


@pytest.mark.rule("E38")
@pytest.mark.parametrize(
    ("edition", "faces", "prone", "cell", "after"),
    [
        ("deluxe", (FAIL, FAIL), False, "F5", set()),
        ("deluxe", ((6, 5, 2), FAIL), False, "I5", set()),
        ("deluxe", (PASS, FAIL), True, "F5", {"prone"}),
        ("adventure", (PASS, FAIL, PASS), False, "G5", set()),
        ("adventure", ((6, 5, 2), FAIL, FIVE), False, "H5", {"prone"}),
    ],
)
def test_a_push_moves_the_foe_straight_back(edition, faces, prone, cell, after):
    _, anna, boris = pair(edition)
    anna.do("push", *faces, target=boris.id, prone=prone)
    assert (boris.cell, marks(boris)) == (cell, after)


@pytest.mark.rule("E38")
@pytest.mark.parametrize(("edition", "lines"), [("deluxe", {}), ("adventure", {"Run-up": 2, "Shield": 1})])
def test_a_run_up_and_a_shield_help(edition, lines):
    _, anna, boris = pair(edition, cell="H5")
    anna.edit("set_item", name="Shield")
    anna.edit("set_hands", item="Shield", hand="off")
    anna.move("G5")
    assert anna.modifiers(boris, how="push") == lines


@pytest.mark.rule("E38")
@pytest.mark.parametrize(
    "block", [lambda pit: pit.wall([7, 0], [7, 12]), lambda pit: pit.extra("Rock", "H5", side="team2")]
)
def test_a_wall_or_a_body_stops_a_push(block):
    pit, anna, boris = pair("deluxe")
    block(pit)
    anna.do("push", (6, 5, 2), FAIL, target=boris.id)
    assert (boris.cell, pit.last("pushed back").number) == ("G5", 1)
