"""Casters who press anything: no command may crash, and the table must stay fit to be stored."""

from contextlib import nullcontext
from dataclasses import replace
from random import Random

import pytest

from app.engine.codec import dump_entity, kind_of, load_entity
from app.game.board.entities import Darkness, Light, Wall
from app.game.combat.powers.entities import active_powers
from app.game.validation import check_state
from app.render.environment import macro
from app.rules.catalogue.powers import POWERS
from app.rules.powers.points import most_points
from app.rules.words import Refusal
from tests.game.combat.by_the_book import both_editions, pit_under
from tests.game.combat.powers.casters import card, make_caster, points


def cast_anything(pit, chance, caster, fighters):
    power = chance.choice(caster.sheet.powers)
    use = chance.choice(power.uses)
    bought = ",".join(modifier.name for modifier in use.modifiers if chance.random() < 0.3)
    place = {"at": f"{chance.uniform(0, 9):.1f},{chance.uniform(0, 9):.1f}"}
    aim = chance.choice([place, {"target": chance.choice(fighters)}])
    shown = card(caster, use.name or power.name, buy=bought, **aim)
    assert macro("ru", "combat/casting.card")(shown, "player")
    with pytest.raises(Refusal) if shown.obstacle else nullcontext():
        caster.person.run(shown.command)


@both_editions
@pytest.mark.parametrize("seed", range(2))
def test_random_casting_leaves_a_sound_table_and_nothing_behind(edition, seed):
    pit, chance = pit_under(edition), Random(seed)
    pit.gm.do("edit_scene", fog="sight")
    fighters = [pit.hero("Anna", "B5", bennies=2), pit.rival("Boris", "E5"), pit.extra("Witch", "D3")]
    for fighter in fighters:
        make_caster(fighter, *(entry.deluxe.name for entry in POWERS.values())).edit("set_power_points", most=99)
    pit.dependencies = replace(pit.dependencies, chance=chance)
    pit.gm.do("start_fight")
    for _ in range(70):
        view = pit.gm.view
        if view.prompts:
            pit.gm.do("answer", prompt=view.prompts[0].id, choice=chance.choice(view.prompts[0].choices)[0])
        elif view.turn:
            caster = next(one for one in fighters if one.id == view.turn.face.id)
            if view.turn.slots or chance.random() < 0.2:
                pit.gm.do("end_turn", token=caster.id, confirmed=True)
            else:
                cast_anything(pit, chance, caster, fighters)
        check_state(pit.state, ())
        assert all(0 <= points(one) <= most_points(one.sheet) for one in fighters)
    assert len(pit.reports("casts")) > 3
    assert all(load_entity(kind_of(one), dump_entity(one)) == one for one in pit.state.entities())
    pit.gm.do("end_fight", confirmed=True)
    pit.gm.do("pass_time", count=9)
    left = [*active_powers(pit.state), *(one for kind in (Wall, Light, Darkness) for one in pit.state.every(kind))]
    assert (left, [effect for one in fighters for effect in one.sheet.effects if effect.casting]) == ([], [])
