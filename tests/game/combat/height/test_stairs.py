"""Stairs between scenes, and a fight on several levels."""

from dataclasses import replace
from random import Random

import pytest

from app.engine.log import LogLine
from app.engine.seats import Seat
from app.game.board.entities import Stairs, Token
from app.game.combat.entities import Fight
from app.game.validation import check_state
from app.render.json_view import json_view
from app.rules.words import Refusal
from tests.caching import check_caches
from tests.game.combat.pit import Pit
from tests.game.combat.powers.casters import WORKS, make_caster
from tests.playing import refused


class Tower(Pit):
    """Stairs on C2 of the hall lead down to H5 of the cellar."""

    def __init__(self, far="H5", kind="stairs", **rules):
        super().__init__(**rules)
        self.hall = self.gm.view.frame.scene
        self.down = self.gm.do("add_stairs", cell="C2", kind=kind)["stairs"]
        self.cellar = self.gm.do("add_scene", name="Cellar", columns=12, rows=10)["scene"]
        self.up = self.gm.do("link_stairs", stairs=self.down, cell=far)["stairs"]
        self.look(self.hall)

    def look(self, scene):
        self.gm.do("open_scene", scene=scene)

    def below(self, name, cell, *kit, **more):
        self.look(self.cellar)
        extra = self.extra(name, cell, *kit, **more)
        self.look(self.hall)
        return extra

    def place_of(self, fighter):
        return self.state.get(Token, fighter.id).scene, fighter.cell


def test_a_player_takes_the_stairs_and_their_page_follows():
    tower = Tower()
    anna, boris = tower.hero("Anna", "B2"), tower.hero("Boris", "C2")
    anna.do("take_stairs", stairs=tower.down)
    assert tower.place_of(anna) == (tower.cellar, "H5")
    assert anna.person.view.frame.scene == tower.cellar
    assert boris.person.view.frame.scene == tower.spectator.view.frame.scene == tower.hall
    assert tower.reports("goes down", to=boris.person)

    boris.do("take_stairs", stairs=tower.down)
    assert tower.place_of(boris) == (tower.cellar, "I5")
    assert tower.state.settings.scene == tower.spectator.view.frame.scene == tower.cellar
    anna.do("take_stairs", stairs=tower.up)
    assert tower.place_of(anna) == (tower.hall, "C2")
    tower.look(tower.hall)
    assert tower.gm.view.header.in_play


def test_a_foe_out_of_sight_stays_in_the_order_as_it_was_last_seen():
    tower = Tower()
    anna = tower.hero("Anna", "C2")
    slain, spared = tower.extra("Goblin", "F2"), tower.extra("Wolf", "F4")
    tower.start("A♠", "3♣", "2♣")

    def set_health(foe, health):
        tower.gm.do("edit_sheet", character=foe.id, health=health)

    def down():
        return {row.face.name for row in anna.person.view.fight.rows if row.down}

    set_health(slain, "dead")
    anna.do("take_stairs", stairs=tower.down)
    assert down() == {"Goblin"}
    set_health(slain, "fit")
    set_health(spared, "dead")
    assert down() == {"Goblin"}
    tower.gm.do("send_by_stairs", stairs=tower.up, tokens=[anna.id])
    assert down() == {"Wolf"}
    anna.do("take_stairs", stairs=tower.down, confirmed=True)
    assert down() == {"Wolf"}


def test_a_second_press_does_not_lead_back():
    tower = Tower(far="C2")
    anna = tower.hero("Anna", "C2")
    anna.do("take_stairs", stairs=tower.down)
    with refused("no_stairs_here"):
        anna.do("take_stairs", stairs=tower.down)


def test_stairs_out_of_reach_behind_a_wall_or_hidden_cannot_be_taken():
    tower = Tower()
    tower.wall([3, 0], [3, 6])
    far, walled, near = tower.hero("Anna", "A2"), tower.hero("Boris", "D2"), tower.hero("Clara", "B2")
    for hero in (far, walled):
        with refused("no_stairs_here"):
            hero.do("take_stairs", stairs=tower.down)
    tower.gm.do("edit_stairs", stairs=tower.down, hidden=True)
    with refused("no_stairs_here"):
        near.do("take_stairs", stairs=tower.down)


@pytest.mark.parametrize("undoing", ["unlink_stairs", "remove_stairs", "remove_scene", "link_stairs", "edit_scene"])
def test_stairs_that_lose_their_other_end_lead_nowhere_until_that_is_undone(undoing):
    tower = Tower()
    anna = tower.hero("Anna", "B2")
    tower.look(tower.cellar)
    scene = tower.hall if undoing == "link_stairs" else tower.cellar
    tower.gm.do(undoing, stairs=tower.up, scene=scene, cell="K9", columns=4)
    check_state(tower.state, ())
    with refused("leads_nowhere"):
        anna.do("take_stairs", stairs=tower.down)
    tower.gm.do("undo")
    anna.do("take_stairs", stairs=tower.down)
    assert tower.place_of(anna) == (tower.cellar, "H5")


def test_linking_uses_the_stairs_that_are_there_and_needs_another_scene():
    tower = Tower()
    tower.gm.do("unlink_stairs", stairs=tower.down)
    assert tower.gm.do("link_stairs", stairs=tower.up, cell="c2")["stairs"] == tower.down
    assert len(list(tower.state.every(Stairs))) == 2
    with refused("same_scene"):
        tower.gm.do("link_stairs", stairs=tower.down, cell="E5")
    with refused("stairs_in_the_way"):
        tower.gm.do("add_stairs", cell="C2")


def test_only_the_gm_is_told_where_stairs_lead():
    tower = Tower()
    anna = tower.hero("Anna", "B2")
    [shown], [known] = (json_view("en", one.view).scene.stairs for one in (anna.person, tower.gm))
    assert (shown.cell, shown.to_scene, shown.to_cell) == ("C2", None, None)
    assert (known.to_scene, known.to_cell) == (tower.cellar, "H5")
    assert "Cellar" not in repr(anna.person.view)


@pytest.mark.parametrize(("kind", "left"), [("stairs", 4), ("ladder", 2)])
def test_in_a_fight_they_cost_pace_and_the_turn_goes_on_below(kind, left):
    tower = Tower(kind=kind)
    anna, boris, _ = tower.hero("Anna", "B2"), tower.hero("Boris", "C3"), tower.extra("Orc", "M9")
    tower.start()
    with refused("not_your_turn"):
        boris.do("take_stairs", stairs=tower.down)
    order = tower.order
    anna.do("take_stairs", stairs=tower.down)
    assert (anna.cells_left, tower.order, tower.current) == (left, order, "Anna")
    for cell in ("H6", "H5", "H6")[: left - 1]:
        anna.move(cell)
    with refused("too_far"):
        anna.do("take_stairs", stairs=tower.up)


def test_leaving_an_enemy_by_the_stairs_is_withdrawing():
    tower = Tower(far="C2")
    anna, _ = tower.hero("Anna", "C2"), tower.extra("Orc", "D2", "Short sword")
    tower.start()
    with refused("provokes"):
        anna.do("take_stairs", stairs=tower.down)
    anna.do("take_stairs", 2, stairs=tower.down, confirmed=True)
    assert tower.reports("free attack")
    assert tower.place_of(anna) == (tower.cellar, "C2")
    anna.move("A2")


def test_whoever_a_free_attack_brings_down_stays_upstairs():
    tower = Tower()
    tower.extra("Orc", "C2", "Short sword")
    anna = tower.hero("Anna", "D2", "Short sword")
    tower.start()
    anna.do("end_turn")
    orc = tower.gm.view.turn.face.id
    tower.rolling((5, 1, 5, 5), lambda: tower.gm.do("take_stairs", token=orc, stairs=tower.down, confirmed=True))
    assert tower.state.get(Token, orc).scene == tower.hall


def split_fight(**rules):
    tower = Tower(**rules)
    anna, boris, orc = tower.hero("Anna", "B2", "Short sword"), tower.hero("Boris", "F6"), tower.extra("Orc", "M9")
    rat = tower.below("Rat", "H7")
    tower.start()
    anna.do("take_stairs", stairs=tower.down)
    return tower, anna, boris, orc, rat


def test_one_fight_spans_both_levels():
    tower, anna, boris, orc, rat = split_fight()
    [fight] = tower.state.every(Fight)
    assert {one.id for one in fight.combatants} == {anna.id, boris.id, orc.id, rat.id}
    assert len({one.card for one in fight.combatants}) == 4
    assert "Rat" not in repr(boris.person.view)
    assert [level.acting for level in tower.gm.view.levels.others] == ["Anna"]
    anna.do("hold", confirmed=True, by=tower.gm)
    for fighter in (boris, orc, rat):
        fighter.do("end_turn")
    assert anna.person.view.fight.round == boris.person.view.fight.round == 2
    assert [len(tower.reports("Round", to=one.person)) for one in (anna, boris)] == [2, 2]
    anna.do("step_in")
    assert anna.person.view.turn.face.id == anna.id
    assert anna.person.view.call
    check_state(tower.state, ())
    check_caches(tower.state, tower.state.every(Seat))

    tower.look(tower.cellar)
    with refused("fight_is_on"):
        tower.gm.do("start_fight")
    tower.gm.do("end_fight")
    assert not list(tower.state.every(Fight))
    assert all(tower.reports("fight is over", to=one.person) for one in (anna, boris))


def test_a_power_lasts_as_long_on_the_other_level():
    def effects_by_round(takes_stairs):
        tower = Tower()
        anna, _ = make_caster(tower.hero("Anna", "B2"), "Armor"), tower.rival("Boris", "M9")
        tower.start()
        anna.do("cast", WORKS, power="Armor", target=anna.id)
        if takes_stairs:
            anna.do("take_stairs", stairs=tower.down)
        tower.dependencies, found = replace(tower.dependencies, chance=Random(1)), []
        for _ in range(12):
            found.append(anna.effects)
            if prompts := tower.gm.view.prompts:
                tower.gm.do("answer", prompt=prompts[0].id, choice=prompts[0].choices[0][0])
            else:
                tower.gm.do("end_turn", token=next(tower.state.every(Fight)).turns[0].actor)
        return found

    below = effects_by_round(True)
    assert below == effects_by_round(False)
    assert "Armor" in below[0]
    assert "Armor" not in below[-1]


def test_undo_brings_the_token_the_page_and_the_fight_back():
    tower, anna, *_ = split_fight()
    tower.gm.do("undo")
    assert (tower.place_of(anna), anna.cells_left) == ((tower.hall, "B2"), 6)
    assert [fight.levels for fight in tower.state.every(Fight)] == [()]


@pytest.mark.parametrize("removed", ["hall", "cellar"])
def test_the_fight_goes_on_when_one_of_its_scenes_is_removed(removed):
    tower, anna, boris, orc, rat = split_fight()
    if removed == "hall":
        tower.gm.do("send_by_stairs", tokens=[boris.id], stairs=tower.down)
    tower.gm.do("remove_scene", scene=getattr(tower, removed))
    [fight] = tower.state.every(Fight)
    left = {anna.id, boris.id, rat.id} if removed == "hall" else {boris.id, orc.id}
    assert {one.id for one in fight.combatants} == left
    check_state(tower.state, ())


def test_the_gm_adds_a_level_and_those_on_it_to_the_fight():
    tower = Tower()
    anna, _, rat = tower.hero("Anna", "B2"), tower.extra("Orc", "M9"), tower.below("Rat", "H7")
    tower.start()
    before = anna.person.view
    tower.look(tower.cellar)
    assert tower.gm.view.levels.may_extend_fight
    tower.gm.do("extend_fight")
    tower.gm.do("set_fighting", token=rat.id, fighting=True)
    assert [name for name, _ in tower.order] == ["Anna", "Orc", "Rat"]
    assert anna.person.view == before


def test_a_player_with_tokens_on_both_levels_is_offered_the_one_that_acts():
    tower = Tower()
    anna = tower.hero("Anna", "B2")
    dog = tower.token("Dog", "F6", seat=anna.person.id)
    tower.extra("Orc", "M9")
    tower.start()
    anna.do("take_stairs", stairs=tower.down)
    anna.do("end_turn")
    [level] = anna.person.view.levels.others
    assert (level.scene, level.acting) == (tower.hall, "Dog")
    anna.person.do("open_scene", scene=level.scene)
    assert anna.person.view.turn.face.id == dog


def test_someone_who_walks_into_another_fight_joins_that_one():
    tower = Tower()
    anna, *_ = tower.hero("Anna", "B2"), tower.extra("Orc", "M9"), tower.below("Rat", "H7")
    tower.start()
    tower.look(tower.cellar)
    tower.gm.do("start_fight")
    anna.do("take_stairs", stairs=tower.down)
    assert [fight.scene for fight in tower.state.every(Fight) if fight.combatant(anna.id)] == [tower.cellar]
    check_state(tower.state, ())


def told(tower):
    return [line.report for line in tower.state.every(LogLine) if line.report]


AIMED = "attack test_will trick test support grapple crush push stabilise heal cast share_benny inspire"


@pytest.mark.parametrize("seed", range(3))
def test_nothing_reaches_across_levels_even_at_equal_coordinates(seed):
    """Two fights differ only in whether those upstairs stand right over the hero in the cellar, or far away."""

    def played(cells):
        tower = Tower(far="C2")
        tower.gm.do("choose_rules", rules=("deluxe", "adventure")[seed % 2], confirmed=True)
        anna = tower.hero("Anna", "C2", "Short sword", "Arcane Background (Magic)", Spellcasting=8)
        for power in ("Bolt", "Burst"):
            anna.edit("set_power", name=power)
        above = [tower.hero("Boris", "K9", "Short sword", "Command"), tower.extra("Orc", "M9", "Short sword")]
        above += [tower.extra("Ogre", "N9", "Short sword"), tower.extra("Squire", "L9", side="party")]
        rat, ally = tower.below("Rat", "D2"), tower.below("Page", "D3", side="party")
        tower.start()
        tower.gm.do("give_turn", token=anna.id)
        anna.do("take_stairs", stairs=tower.down)
        for one, cell in zip(above, cells, strict=True):
            one.put(cell)
        for scene in (tower.hall, tower.cellar):
            tower.look(scene)
            for kind in AIMED.split():
                for actor, target in [(anna, above[1]), (anna, above[0]), (above[1], anna), (above[0], rat)]:
                    fields = {"target": target.id, "to": target.id, "power": "Bolt", "item": "Short sword"}
                    with pytest.raises(Refusal):
                        actor.do(
                            kind,
                            by=tower.gm,
                            confirmed=True,
                            skill="Taunt",
                            trait="Notice",
                            attribute="Smarts",
                            **fields,
                        )
        with refused("out_of_reach"):
            anna.do("give_item", to=above[0].id, item="Short sword")
        seen = [anna.modifiers(rat), ally.effects, rat.modifiers(anna), anna.effects]
        tower.dependencies = replace(tower.dependencies, chance=Random(seed))
        tower.gm.do("enter_dice", totals=[7, 5])
        anna.person.do("cast", token=anna.id, power="Burst", at=[8, 2.5], confirmed=True)
        while prompts := tower.gm.view.prompts:
            tower.gm.do("answer", prompt=prompts[0].id, choice=prompts[0].choices[0][0])
        assert "Rat" in {one.actor.name for one in told(tower) if one.actor}
        assert all(one.hurt == (0, False) and one.sheet.is_fit for one in above)
        return [*seen, [(one.deed, one.roll) for one in tower.reports(to=anna.person)]]

    near = Random(seed).sample(["C1", "C2", "D1", "D2", "E1", "E2", "C3"], 4)
    assert played(near) == played(["K9", "M9", "N9", "L9"])
