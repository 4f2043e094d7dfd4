"""What a monster's hits carry, and the attacks that only monsters have."""

import pytest

from app.rules.conditions import may_act, may_move
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.conditions.ring import FAIL, PASS, modifiers, two_d6
from tests.game.combat.monsters.lair import give, lair, natural, play, strike, told
from tests.game.combat.pit import HIT, RAISE
from tests.playing import refused
from tests.rules.covering import covers

SHAKES, SCRATCH = two_d6(5), (1, 1)


def attacker(edition, *abilities, **more):
    return lair(edition, *abilities, monster_first=True, **more)


def state_of(fighter):
    sheet = fighter.sheet
    marks = [*fighter.effects, *(injury.name for injury in sheet.injuries), *["down"] * (not sheet.is_fit)]
    return {*marks, *["tired"] * sheet.fatigue, *["wounded"] * sheet.wounds}


AFFLICTIONS = [
    ("poison", "Poison", (), {"tired"}, {"tired", "Distracted"}),
    ("poison", "Poison (venomous)", (), {"wounded"}, {"wounded", "Distracted"}),
    ("poison", "Яд (сонный)", (), {"down"}, {"down"}),
    ("poison", "Poison (lethal)", (2, 3), {"Dying of poison"}, {"Dying of poison", "Distracted"}),
    ("poison", "Poison (paralysing)", (2, 3), {"Paralysed"}, {"Paralysed", "Stunned", "Distracted"}),
    ("paralysis", "Paralysis", (2, 3), {"Paralysed"}, {"Paralysed", "Stunned"}),
    ("infection", "Infection", (), {"Infected"}, {"Infected"}),
    ("energy_drain", "Nausea", (), {"tired"}, {"tired"}),
]


@covers(*(row[0] for row in AFFLICTIONS))
@both_editions
@pytest.mark.parametrize(("ability", "rounds", "deluxe", "adventure"), [row[1:] for row in AFFLICTIONS])
def test_a_hit_that_hurts_asks_for_vigor(edition, ability, rounds, deluxe, adventure):
    _, anna, monster = attacker(edition, ability)
    strike(monster, anna, HIT, SHAKES, FAIL, rounds)
    assert state_of(anna) == (deluxe if edition == "deluxe" else adventure)


@pytest.mark.parametrize("faces", [(SCRATCH,), (SHAKES, (6, 1, 2))])
def test_nothing_comes_of_poison_after_a_scratch_or_a_passed_roll(faces):
    _, anna, monster = attacker("deluxe", "Poison −2")
    strike(monster, anna, HIT, *faces)
    assert state_of(anna) == set()


def test_the_listed_modifier_counts_by_name():
    pit, anna, monster = attacker("deluxe", "Poison −2")
    strike(monster, anna, HIT, SHAKES, (5, 1))
    assert (modifiers(pit.last("rolls Vigor").roll), state_of(anna)) == ({"Poison": -2}, {"tired"})


def test_a_blow_that_is_soaked_whole_carries_no_poison():
    pit, anna, monster = attacker("adventure", "Poison", wild_card=False)
    anna.edit(bennies=1)
    monster.attack(anna, 5, two_d6(9))
    anna.answer("soak", PASS)
    assert (state_of(anna), told(pit, "rolls Vigor")) == (set(), [])


@pytest.mark.parametrize(
    ("body", "ability"), [("Construct", "Poison"), ("Elemental", "Infection"), ("Immunity (paralysis)", "Paralysis")]
)
def test_the_immune_do_not_roll(body, ability):
    pit, anna, monster = attacker("deluxe", ability)
    strike(monster, give(anna, body), HIT, SHAKES)
    assert (state_of(anna), len(told(pit, "is unaffected", anna.person))) == (set(), 1)


@pytest.mark.parametrize(("ability", "trappings"), [("Poison", ["Poison"]), ("Poison: its stings are poisoned", [])])
@pytest.mark.parametrize("weapon", ["Bite", "Sting"])
def test_only_the_named_weapon_is_poisoned(ability, trappings, weapon):
    _, anna, monster = attacker("deluxe", ability)
    natural(monster, "Sting", trappings=trappings)
    strike(monster, anna, HIT, SHAKES, *[FAIL] * (weapon == "Sting"), arm=f"{weapon}:Fighting")
    assert anna.sheet.fatigue == (weapon == "Sting")


def test_paralysis_lasts_its_rounds():
    pit, anna, monster = attacker("deluxe", "Paralysis")
    strike(monster, anna, HIT, SHAKES, FAIL, (1, 1))
    anna.edit(shaken=False)
    able = []
    for _ in range(3):
        pit.next_turn_of(anna)
        able.append(may_move(anna.sheet) or may_act(anna.sheet))
    assert able == [False, False, True]


def test_lethal_poison_kills_when_its_rounds_run_out():
    pit, anna, monster = attacker("deluxe", "Poison (lethal)")
    strike(monster, anna, HIT, SHAKES, FAIL, (1, 1))
    anna.edit(shaken=False)
    pit.next_turn_of(anna)
    assert not pit.gm.view.prompts
    pit.next_turn_of(anna)
    assert [code for code, _ in pit.gm.view.prompts[0].choices] == ["spare", "confirm_death"]


@covers("stun")
@pytest.mark.parametrize(("edition", "rounds", "state"), [("deluxe", (3,), {"Dazed"}), ("adventure", (), {"Stunned"})])
def test_stun_needs_only_a_hit(edition, rounds, state):
    _, anna, monster = attacker(edition, "Stun")
    strike(monster, anna, HIT, SCRATCH, FAIL, rounds)
    assert (state_of(anna), anna.sheet.shaken) == (state, edition == "deluxe")


@covers("grab")
@pytest.mark.parametrize(("edition", "hold"), [("deluxe", "Grappled"), ("adventure", "Entangled")])
def test_a_raise_grabs(edition, hold):
    _, anna, monster = attacker(edition, "Grab")
    strike(monster, anna, HIT, SCRATCH)
    assert state_of(anna) == set()
    monster.pit.next_turn_of(monster)
    strike(monster, anna, RAISE, SCRATCH, 1)
    assert (state_of(anna), anna.sheet.effects[0].holder) == ({hold}, monster.id)


@covers("constrict")
def test_a_constrictor_crushes_as_its_turn_begins():
    pit, anna, snake = attacker("deluxe", "Constrict (Str+d8)")
    strike(snake, anna, RAISE, SCRATCH, 1)
    pit.next_turn_of(snake, 2, 7)
    assert (pit.script.sides, anna.hurt) == ([6, 8], (1, True))


@covers("go_for_the_throat")
@pytest.mark.parametrize(("abilities", "is_shaken"), [(["Go for the Throat"], True), ([], False)])
def test_a_raise_at_the_throat_misses_the_armour(abilities, is_shaken):
    _, anna, wolf = attacker("adventure", *abilities)
    anna.edit("set_item", name="Plate armour")
    strike(wolf, anna, RAISE, SHAKES, 1)
    assert anna.sheet.shaken == is_shaken


@covers("rollover")
@pytest.mark.parametrize(("edition", "dice"), [("deluxe", [6, 6, 6, 4, 4]), ("adventure", [6, 6, 10])])
def test_a_rollover_adds_to_a_raise(edition, dice):
    pit, anna, crocodile = attacker(edition, "Rollover")
    strike(crocodile, anna, RAISE, *[1] * len(dice))
    assert pit.script.sides[3:] == dice


@covers("gore")
@pytest.mark.parametrize(
    ("edition", "ability", "start", "bonus"),
    [
        ("deluxe", "Gore", "L5", 4),
        ("deluxe", "Gore", "K5", 0),
        ("adventure", "Gore", "K5", 4),
        ("deluxe", "Gore: on moving adjacent", "G5", 4),
    ],
)
def test_goring_needs_a_charge(edition, ability, start, bonus):
    pit, anna, bull = attacker(edition, ability, cell=start)
    bull.move("F5")
    strike(bull, anna, HIT, SCRATCH)
    assert pit.last("takes damage").roll.total == 2 + bonus


@covers("pounce")
@pytest.mark.parametrize(
    ("edition", "lines", "damage", "parry"), [("deluxe", {"Pounce": 4}, 6, 3), ("adventure", {"Wild Attack": 2}, 6, 5)]
)
def test_a_pounce_follows_a_move(edition, lines, damage, parry):
    pit, anna, lion = attacker(edition, "Pounce", cell="H5")
    lion.move("F5")
    strike(lion, anna, (3, 1), SCRATCH, wild=edition == "adventure")
    assert (modifiers(pit.last("attacks").roll), pit.last("takes damage").roll.total) == (lines, damage)
    assert lion.figure("parry") == parry


@covers("breath_weapon")
def test_a_deluxe_breath_is_a_cone_with_no_roll_and_no_other_attack():
    pit, anna, dragon = attacker("deluxe", "Breath Weapon", cell="I5")
    boris, behind = pit.hero("Boris", "G5"), pit.hero("Vera", "K5")
    play(dragon, "attack", (5, 1), (4, 5), (6, 1, 1), arm="Breath Weapon:Athletics", target=anna.id)
    assert (pit.script.sides[2:4], anna.hurt, boris.hurt, behind.hurt) == ([10, 10], (1, True), (0, False), (0, False))
    assert boris.cell != "G5"


@pytest.mark.parametrize(
    "arms", [("Bite:Fighting", "Breath Weapon:Athletics"), ("Breath Weapon:Athletics", "Bite:Fighting")]
)
def test_a_deluxe_breath_fills_the_turn(arms):
    _, anna, dragon = attacker("deluxe", "Breath Weapon")
    dragon.declare("attack", "attack")
    play(dragon, "attack", *([FAIL] if "Bite" in arms[0] else [FAIL, SCRATCH]), arm=arms[0], target=anna.id)
    with refused("only_attack"):
        play(dragon, "attack", arm=arms[1], target=anna.id)


@covers("fiery_breath")
@pytest.mark.parametrize(("body", "hurt"), [("Fearless", (1, True)), ("Immunity (fire)", (0, False))])
def test_an_adventure_breath_is_aimed_with_athletics_and_made_of_something(body, hurt):
    _, anna, dragon = attacker("adventure", "Fiery Breath")
    play(dragon, "attack", PASS, FAIL, (3, 3, 3), arm="Fiery Breath:Athletics", target=give(anna, body).id)
    assert anna.hurt == hurt


def test_a_deluxe_stomp_adds_size():
    pit, anna, giant = attacker("deluxe", "Size +9", "Gargantuan")
    anna.edit(size=6)
    strike(giant, anna, (3, 1), 1, arm="Stomp:Fighting")
    assert modifiers(pit.last("takes damage").roll) == {"Stomp": 9}


def test_an_adventure_stomp_is_a_burst_that_spares_the_giant():
    pit, anna, giant = attacker("adventure", "Gargantuan")
    play(giant, "attack", PASS, FAIL, 5, arm="Stomp:Athletics", target=anna.id)
    assert (anna.hurt, len(pit.reports("takes damage"))) == ((0, True), 1)


@covers("swarm")
@both_editions
def test_a_swarm_bites_all_under_it_as_its_turn_ends(edition):
    pit, _, swarm = attacker(edition, "Swarm")
    far = pit.hero("Boris", "J5")
    play(swarm, "end_turn", (1, 2))
    assert (pit.script.sides, pit.last("takes damage").roll.total, far.hurt, swarm.figure("parry")) == (
        [4, 4],
        3,
        (0, False),
        7,
    )


def test_a_swarm_on_hold_or_shaken_bites_nobody():
    pit, _, swarm = attacker("deluxe", "Swarm")
    play(swarm, "hold")
    play(swarm, "step_in", (5, 1), (2, 1))
    swarm.edit(shaken=True)
    play(swarm, "end_turn")
    assert not pit.reports("swarms over")


@pytest.mark.parametrize(
    ("weapon", "faces", "is_shaken"), [("Short sword", (3, 2), False), ("Bow", (3, 2), False), ("Club", (3, 2), True)]
)
def test_blades_and_shots_do_nothing_to_a_swarm(weapon, faces, is_shaken):
    _, anna, swarm = lair("deluxe", "Swarm", weapon=weapon, cell="H5" if weapon == "Bow" else "F5")
    anna.equipped(["Arrow"], {"Shooting": 6}, 0).edit("set_hands", item=weapon)
    strike(anna, swarm, (5, 1) if weapon == "Bow" else (6, 2, 1), faces)
    assert swarm.sheet.shaken == is_shaken
