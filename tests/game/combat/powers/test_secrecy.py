"""Each case is a pair of tables that differ only in what Anna may not know."""

from random import Random

import pytest

from app.engine.state import Edit
from app.game.board.entities import Wall
from app.game.combat.powers.entities import active_powers
from app.grid.cells import UNIT
from app.grid.walls import Segment
from app.render.environment import macro
from app.rules.catalogue.powers import POWERS
from app.rules.words import Refusal
from app.views.combat.casting_card import casting_card
from tests.game.combat import secrets
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.powers.casters import WORKS, cast, wizard


def armed(edition):
    """She has every power. The right of the map is beyond a wall, and she has never seen it."""
    pit, anna, _ = wizard(edition, *(entry.deluxe.name for entry in POWERS.values()), foe="B9", fighting=False)
    pit.gm.do("edit_scene", fog="sight")
    pit.wall([7, 0], [7, 12])
    pit.gm.do("reset_fog")
    anna.edit("set_trait", name="Smarts", sides=12)
    return pit, anna, pit.extra("Thug", "E5")


def uses_of(caster):
    return [use.name or power.name for power in caster.sheet.powers for use in power.uses]


def cards(game, anna, aims):
    def drawn(fields):
        try:
            return macro("en", "combat/casting.card")(casting_card(game.state, anna.person.seat, fields), "player")
        except Refusal as refusal:
            return refusal.reason

    return [drawn({"token": anna.id, "how": f"power:{use}", **aim}) for use in uses_of(anna) for aim in aims]


@both_editions
def test_no_card_tells_of_an_unseen_token_or_wall_or_of_a_closed_sheet(edition):
    pit, anna, thug = armed(edition)
    twin = secrets.fork(pit, "lurker")
    for cell in ("D5", "F6", "J5"):
        secrets.plant_lurker(twin, cell)
    twin.wall([9, 3], [9, 8])
    twin.gm.do("set_feature", character=thug.id, name="Improved Arcane Resistance")
    secrets.rewrite_closed_sheets(twin, anna.person)
    aims = [{}, {"target": thug.id}, {"target": "lurker00000"}, {"at": "3.5,5.5"}, {"at": "9.5,5.5"}, {"at": "7,5"}]
    assert cards(pit, anna, aims) == cards(twin, anna, aims)


@both_editions
@pytest.mark.parametrize("power", ["Blast", "Burst", "Slumber", "Stun", "Havoc", "Barrier", "Light", "Darkness"])
def test_hidden_tokens_under_a_power_show_nowhere(edition, power):
    pit, anna, thug = armed(edition)
    pit.gm.do("remove_tokens", tokens=[thug.id])
    anna.edit("set_trait", name="Spellcasting", sides=12, plus=6)
    twin = secrets.fork(pit, "lurker")
    for cell in ("E4", "F4"):
        secrets.plant_lurker(twin, cell)
    bought = ["Medium template"] * (edition == "adventure" and power in ("Slumber", "Stun"))
    command = {"type": "cast", "token": anna.id, "power": power, "at": [5, 4], "modifiers": bought}

    def after(game):
        refusal, game = secrets.tried(game, anna.person, command, seed=2)
        assert refusal is None
        held = [(one.spell.name, one.rounds) for one in active_powers(game.state)]
        return secrets.shown(game, anna.person, rendered=True), held

    assert after(pit) == after(twin)


def test_a_teleport_is_refused_alike_for_any_unseen_ground_and_stopped_by_a_hidden_token():
    pit, anna, _ = armed("adventure")
    pit.gm.do("paint_ground", ground="rock", shape="rectangle", cells=["K5", "K5"])
    refusals = {
        secrets.tried(pit, anna.person, {"type": "cast", "token": anna.id, "power": "Teleport", "at": at})[0]
        for at in ([9.5, 5.5], [10.5, 5.5])
    }
    assert len(refusals) == 1
    assert None not in refusals
    secrets.plant_lurker(pit, "D2")
    cast(anna, "Teleport", None, WORKS, at=[3.5, 2.5])
    assert (anna.cell, pit.reports("in the way", to=anna.person) != []) == ("B5", True)


@pytest.mark.parametrize("seed", range(3))
def test_what_stands_inside_pitch_darkness_shows_nowhere(seed):
    pit, anna, thug = armed("deluxe")
    pit.gm.do("remove_tokens", tokens=[thug.id])
    cast(anna, "Darkness", None, WORKS, at=[4, 1])
    twin, chance = secrets.fork(pit, "lurker"), Random(seed)
    twin.token("Orc", chance.choice(["D0", "E0", "D1", "E1", "F1"]))
    wall = Wall(id="pillar", scene=pit.state.settings.scene, segment=Segment(4 * UNIT, 0, 4 * UNIT, UNIT))
    twin.state = twin.state.edited([Edit(None, wall)])
    assert secrets.shown(pit, anna.person, rendered=True) == secrets.shown(twin, anna.person, rendered=True)


def test_darkness_behind_a_wall_is_not_shown():
    pit, anna, _ = armed("deluxe")
    witch = pit.extra("Witch", "M5", Spellcasting=8)
    witch.edit("set_power", name="Darkness")
    witch.edit("set_power_points", most=10)
    before = secrets.shown(pit, anna.person, rendered=True)
    cast(witch, "Darkness", None, 5, at=[9, 5])
    assert (len(pit.gm.view.darkness), secrets.shown(pit, anna.person, rendered=True)) == (1, before)
