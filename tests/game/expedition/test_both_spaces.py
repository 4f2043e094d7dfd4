"""The rules of a turn, played with the same commands on the strip and on the battle map."""

import pytest

from app.game.board.entities import Token
from app.game.combat.entities import Fight, turn_of
from app.rules import derived
from app.rules.dice import total_of
from app.rules.sheet import Health, Posture
from tests.game.expedition.test_fights import PISTOL
from tests.playing import refused

rule = pytest.mark.rule


class Battle:
    """Ann and Bob against one beast, in B. Enemies wait for the GM."""

    def __init__(self, crawl, on_grid):
        self.crawl, self.on_grid, self.gm = crawl, on_grid, crawl.gm
        self.ann, self.bob = crawl.pair()
        crawl.rule(enemies_act_alone=False)
        crawl.gm.do("edit_area", area=crawl.areas["B"], scene=crawl.state.settings.scene)
        self.beast = crawl.foe("B")
        self.ann.go("B")

    def open(self, gap, bob_beside_it=False):
        self.ann.act("open_fight")
        self.gm.do("place_fighter", fighter=self.beast, metres=gap)
        self.gm.do("place_fighter", fighter=self.bob.who, metres=gap if bob_beside_it and not self.on_grid else -8)
        if self.on_grid:
            self.switch()
            if bob_beside_it:
                cell = self.crawl.state.get(Token, self.beast).cell.shifted(1, 0)
                self.gm.do("move_token", token=self.bob.who, to=cell.name, place=True)
        return self

    def switch(self):
        self.gm.do("fight_on_strip" if self.fight.scene else "fight_on_grid", party=self.ann.context.party.id)

    @property
    def fight(self):
        (fight,) = self.crawl.state.every(Fight)
        return fight

    @property
    def acting(self):
        return {turn.actor for turn in self.fight.turns}

    def do(self, kind, **fields):
        return self.ann.do(kind, token=self.ann.who, **fields)

    def attack(self, **fields):
        self.do("attack", target=self.beast, **fields)
        return self.crawl.last_roll("ATTACKS")

    def move(self, metres, **fields):
        """Ann's, toward the beast if positive."""
        if self.fight.scene:
            cell = self.crawl.state.get(Token, self.ann.who).cell.shifted(metres, 0)
            return self.do("move_token", to=cell.name, **fields)
        return self.ann.fight("strip_move", metres=abs(metres), away=metres < 0, **fields)

    def next_round(self):
        for fighter in (self.ann.who, self.bob.who, self.beast):
            if turn_of(self.crawl.state, fighter):
                self.gm.do("end_turn", token=fighter)


@pytest.fixture(params=["line", "grid"])
def battle(crawl, request):
    return Battle(crawl, request.param == "grid")


@rule("S1")
def test_a_side_acts_in_any_order_and_the_other_follows_once_all_have_ended(battle):
    battle.open(10)
    for number in (1, 2):
        assert (battle.fight.round, battle.acting) == (number, {battle.ann.who, battle.bob.who})
        battle.bob.do("end_turn", token=battle.bob.who)
        assert battle.acting == {battle.ann.who}
        battle.do("end_turn")
        assert battle.acting == {battle.beast}
        with refused("not_your_turn"):
            battle.move(1)
        battle.gm.do("end_turn", token=battle.beast)
    with refused("no_hold"):
        battle.do("hold")


@rule("A59")
def test_a_move_cannot_be_split_around_an_action(battle):
    battle.crawl.alter(battle.ann.who, **PISTOL)
    battle.open(10).move(2)
    battle.attack()
    with refused("move_is_over"):
        battle.move(1)
    battle.next_round()
    battle.attack()
    battle.move(2)
    battle.move(4)
    with refused("too_far"):
        battle.move(1)


def test_an_ally_beside_the_target_gives_gang_up(battle):
    assert battle.open(0, bob_beside_it=True).attack() == {"Gang-up": 1}


def test_nobody_gangs_up_from_afar(battle):
    assert battle.open(0).attack() == {}


def test_declared_actions_share_a_penalty_and_lock_at_the_first_die(battle):
    battle.crawl.alter(battle.ann.who, **PISTOL)
    battle.open(10).do("declare", actions=["attack", "trick"])
    assert battle.attack() == {"Multi-action": -2}
    with refused("locked"):
        battle.do("run")
    battle.do("trick", target=battle.beast, attribute="Smarts")
    assert battle.crawl.last_roll("TRICKS") == {"Multi-action": -2}


def test_a_weapon_attacks_once_in_a_turn(battle):
    battle.crawl.alter(battle.ann.who, **PISTOL)
    battle.open(10).do("declare", actions=["any", "any"])
    battle.attack(arm="main:Shooting")
    with refused("weapon_used"):
        battle.attack(arm="main:Shooting")


@rule("S89")
@pytest.mark.parametrize(("hampers", "modifiers"), [(True, {"Multi-action": -2}), (False, {})])
@pytest.mark.parametrize("order", [("run", "attack"), ("attack", "run")])
def test_the_order_of_running_and_attacking_never_changes_a_penalty(battle, hampers, modifiers, order):
    battle.crawl.rule(running_hampers=hampers)
    battle.crawl.alter(battle.ann.who, **PISTOL)
    battle.open(10).do("declare", actions=["run", "any"])
    for action in order:
        battle.do("run") if action == "run" else battle.attack()
    assert (battle.crawl.last_roll("ATTACKS"), battle.crawl.last_roll("RUNS")) == (modifiers, {"Multi-action": -2})


@rule("S89")
def test_running_cannot_take_the_place_of_an_action_that_was_paid_for(battle):
    battle.crawl.rule(running_hampers=False)
    battle.crawl.alter(battle.ann.who, **PISTOL)
    battle.open(10).do("declare", actions=["any", "any"])
    assert battle.attack() == {"Multi-action": -2}
    with refused("run_undeclared"):
        battle.do("run")


def test_leaving_melee_gives_one_free_attack_unless_the_enemy_is_shaken(battle):
    battle.open(0)
    with refused("provokes"):
        battle.move(-2)
    with battle.crawl.dice(1):
        battle.move(-2, confirmed=True)
    battle.move(2)
    with battle.crawl.dice():
        battle.move(-1)
    battle.move(1)
    battle.next_round()
    battle.crawl.alter(battle.beast, shaken=True)
    with battle.crawl.dice():
        battle.move(-2)


def test_a_step_spoils_an_aim(battle):
    battle.crawl.alter(battle.ann.who, **PISTOL)
    battle.open(10)
    for steps, modifiers in ((0, {"Aim": 2}), (1, {})):
        battle.do("act", action="aim")
        battle.next_round()
        if steps:
            battle.move(steps)
        assert battle.attack() == modifiers
        battle.next_round()


def test_defending_takes_the_turn_and_lasts_until_the_next(battle):
    battle.open(10).do("act", action="defend")
    with refused("locked"):
        battle.do("run")
    battle.move(3)
    assert total_of(derived.parry(battle.ann.sheet)) == 7
    battle.next_round()
    assert total_of(derived.parry(battle.ann.sheet)) == 5


def test_standing_up_costs_pace(battle):
    battle.crawl.alter(battle.ann.who, posture=Posture.PRONE)
    battle.open(10).do("set_posture", posture="standing")
    with refused("too_far"):
        battle.move(5)
    battle.move(4)


def test_the_shaken_and_the_bleeding_roll_as_their_side_begins(battle):
    battle.open(10).do("end_turn")
    battle.bob.do("end_turn", token=battle.bob.who)
    battle.crawl.alter(battle.ann.who, shaken=True)
    battle.crawl.alter(battle.bob.who, health=Health.BLEEDING_OUT)
    with battle.crawl.dice(2, 3, 6, 3, 1):
        battle.gm.do("end_turn", token=battle.beast)
    assert (battle.ann.sheet.shaken, battle.bob.sheet.health) == (True, Health.INCAPACITATED)
    assert battle.acting == {battle.ann.who}
    with refused("shaken"):
        battle.do("run")


def test_moving_to_the_other_space_in_mid_turn_changes_only_positions(battle):
    battle.crawl.alter(battle.ann.who, **PISTOL)
    battle.open(10).do("declare", actions=["attack", "any"])
    battle.move(2)
    battle.bob.do("end_turn", token=battle.bob.who)
    before = battle.fight
    battle.switch()
    assert (battle.fight.turns, battle.fight.round) == (before.turns, before.round)
    battle.do("end_turn")
    battle.switch()
    assert (battle.acting, battle.ann.gap(battle.beast) if battle.fight.scene is None else 8) == ({battle.beast}, 8)


@pytest.mark.parametrize("command", ["end_skirmish", "end_fight"])
def test_ending_the_fight_frees_the_party_and_leaves_no_tokens(battle, command):
    battle.open(10)
    if command == "end_fight" and not battle.on_grid:
        battle.switch()
    battle.crawl.alter(battle.beast, health=Health.DEAD)
    battle.gm.do(command, **({"party": battle.ann.context.party.id} if command == "end_skirmish" else {}))
    assert [*battle.crawl.state.every(Fight), *battle.crawl.state.every(Token)] == []
    battle.ann.act("rest")
    battle.gm.do("undo")
    battle.gm.do("undo")
    assert battle.acting == {battle.ann.who, battle.bob.who}
