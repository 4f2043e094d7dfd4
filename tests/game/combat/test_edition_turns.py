"""Actions, running, movement, Hold and load under the two editions."""

import pytest

from app.rules.figures.powers import FREE_RUNNING
from app.rules.words import Refusal
from tests.game.combat.by_the_book import both_editions, pit_under
from tests.game.combat.pit import HIT, MISS, SCRATCH

rule = pytest.mark.rule


def duel(edition, *kit, cell="B0", **traits):
    pit = pit_under(edition)
    anna, boris = pit.hero("Anna", "A0", "Short sword", *kit, **traits), pit.rival("Boris", cell, "Short sword")
    pit.start()
    return pit, anna, boris


@rule("E11", "E12", "X4")
def test_x4_running_and_attacking_twice_with_one_sword_is_minus_4_on_each():
    _, anna, boris = duel("adventure", Fighting=10)
    anna.do("run", 3)
    anna.declare("run", "attack", "attack")
    first, second = anna.attack(boris, 9, 1, SCRATCH), anna.attack(boris, 7, 1)
    assert [(told.roll.total, told.outcome_code) for told in (first, second)] == [(5, "success"), (3, "failure")]


@rule("E11")
def test_adventure_edition_allows_three_actions_besides_running():
    _, anna, _ = duel("adventure")
    anna.declare("run", "taunt", "taunt", "attack")
    with pytest.raises(Refusal, match="TOO_MANY_ACTIONS"):
        anna.declare("taunt", "taunt", "attack", "attack")


@rule("E11")
def test_deluxe_has_no_cap_and_no_repeats():
    _, anna, boris = duel("deluxe")
    with pytest.raises(Refusal, match="REPEATED"):
        anna.declare("taunt", "taunt")
    anna.declare("run", "taunt", "attack", "attack")
    assert anna.attack(boris, MISS).roll.total == 2 - 6
    with pytest.raises(Refusal):
        anna.attack(boris, arm="main:Fighting")


@rule("E12")
def test_the_shaken_may_run_only_in_adventure_edition():
    (_, free, _), (_, bound, _) = duel("adventure"), duel("deluxe")
    for anna in (free, bound):
        anna.edit(shaken=True)
    free.do("run", 6)
    assert free.cells_left == 12
    with pytest.raises(Refusal, match="SHAKEN"):
        bound.do("run")


@rule("E13")
@both_editions
def test_a_move_goes_on_after_an_action(edition):
    _, anna, _ = duel(edition, cell="M0")
    anna.move("C0")
    anna.do("act", action="other")
    anna.move("G0")
    assert anna.cells_left == 0


@rule("E13")
@pytest.mark.parametrize(
    ("edition", "posture", "furthest", "too_far"),
    [
        ("deluxe", "standing", "D0", "E0"),
        ("adventure", "standing", "D0", "E0"),
        ("deluxe", "prone", "B0", "C0"),
        ("adventure", "prone", "D0", "E0"),
    ],
)
def test_difficult_ground_costs_double_and_slows_a_crawl_only_in_deluxe(edition, posture, furthest, too_far):
    pit, anna, _ = duel(edition, cell="M0")
    pit.gm.do("paint_ground", ground="difficult", cells=[f"{column}{row}" for column in "BCDE" for row in range(6)])
    anna.edit(posture=posture)
    with pytest.raises(Refusal, match="TOO_FAR"):
        anna.move(too_far)
    anna.move(furthest)
    assert (anna.cell, anna.cells_left) == (furthest, 0)


@rule("E61")
@pytest.mark.parametrize(("edition", "penalty"), [("deluxe", {"Multi-action": -2}), ("adventure", {})])
def test_drawing_is_free_only_in_adventure_edition(edition, penalty):
    _, anna, boris = duel(edition, "Long sword")
    anna.edit("ready", item="Long sword")
    assert (anna.sheet.hands[0], anna.modifiers(boris)) == ("Long sword", penalty)


@rule("E61")
def test_the_shaken_may_draw_in_adventure_edition_and_the_bound_may_not():
    pit, anna, _ = duel("adventure", "Long sword")
    anna.edit(shaken=True)
    anna.person.do("ready", character=anna.id, item="Long sword")
    pit.gm.do("set_status", tokens=[anna.id], status="bound")
    with pytest.raises(Refusal, match="BOUND"):
        anna.person.do("ready", character=anna.id, item="Short sword")


@pytest.mark.parametrize(
    ("edition", "cell", "offered"),
    [("adventure", "E0", ("Bow",)), ("adventure", "M0", ("Bow",)), ("adventure", "B0", ()), ("deluxe", "M0", ())],
)
def test_the_card_offers_a_free_draw_when_the_weapon_in_hand_does_not_reach(edition, cell, offered):
    _, anna, boris = duel(edition, "Bow", "Arrow", cell=cell)
    assert anna.card(boris).drawable == offered


@rule("E15")
@pytest.mark.parametrize(("edition", "trait"), [("deluxe", "Agility"), ("adventure", "Athletics")])
def test_interrupting_is_opposed_agility_or_athletics(edition, trait):
    pit, anna, _ = duel(edition, Agility=10, Athletics=12)
    anna.do("hold")
    anna.do("step_in", HIT, MISS)
    assert (pit.current, pit.last("interrupt").term) == ("Anna", trait)


@rule("E15")
@pytest.mark.parametrize("status", ["shaken", "stunned"])
def test_being_shaken_or_stunned_loses_a_held_turn(status):
    pit, anna, _ = duel("adventure")
    anna.do("hold")
    pit.gm.do("set_status", tokens=[anna.id], status=status, on=True)
    with pytest.raises(Refusal, match="NOT_HOLDING"):
        anna.do("step_in")


@rule("E49")
@pytest.mark.parametrize(
    ("edition", "pounds", "penalties", "pace"),
    [
        ("deluxe", 30, (0, 0), 6),
        ("deluxe", 31, (-1, -1), 6),
        ("deluxe", 150, (-3, -3), 6),
        ("adventure", 40, (0, 0), 6),
        ("adventure", 41, (-2, 0), 4),
        ("adventure", 110, (-2, 0), 4),
    ],
)
def test_what_a_load_costs_someone_with_a_d6_of_strength(edition, pounds, penalties, pace):
    anna = pit_under(edition).hero("Anna", "A0")
    anna.edit("set_item", name="Sack", kilograms=round(pounds * 0.4536, 2))
    assert tuple(anna.roll(trait, 5, 1).total - 5 for trait in ("Fighting", "Strength")) == penalties
    assert anna.figure("pace") == pace


@rule("E12")
@pytest.mark.parametrize(("figure", "penalty"), [("Pace", -2), (FREE_RUNNING, 0)])
def test_an_effect_can_take_the_penalty_off_running(figure, penalty):
    _, anna, boris = duel("adventure")
    anna.edit("set_effect", name="Speed", to=figure, value=1)
    anna.do("run", 3)
    assert sum(anna.modifiers(boris).values()) == penalty


def test_the_elderly_run_slower_and_the_one_legged_not_at_all():
    (_, old, _), (_, maimed, _) = duel("adventure", "Elderly"), duel("deluxe", "One Leg")
    assert old.do("run", 3) == {"gained": 2}
    with pytest.raises(Refusal, match="CANNOT_RUN"):
        maimed.do("run")
