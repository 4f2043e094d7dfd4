"""Each case is a pair of tables that differ only in what Anna may not know."""

import pytest

from app.grid.cells import parse_cell
from tests.game.combat import secrets
from tests.game.combat.pit import HIT, MISS, NOOK, Pit, walled_pit


def everything(game, fighter, tokens, cell="F5"):
    asked = secrets.asked_for(game, fighter.person, tokens, parse_cell(cell), rendered=True)
    return secrets.shown(game, fighter.person, rendered=True), asked


def stalked(bennies=0):
    """Boris hides in the nook, in his turn."""
    pit = walled_pit()
    anna = pit.hero("Anna", "A9", "Fire bomb", "Fire bomb", Throwing=12, Taunt=8)
    boris = pit.rival("Boris", NOOK, "Bow", "Arrow", Stealth=6, bennies=bennies)
    pit.start("2♣", "A♠")
    return pit, anna, boris


def test_where_a_hider_went_and_what_he_rolled_show_nowhere():
    def after(faces, cell):
        pit, anna, boris = stalked()
        boris.do("hide", faces)
        pit.gm.do("edit_tokens", tokens=[boris.id], light=4)
        boris.move(cell)
        boris.do("end_turn")
        return everything(pit, anna, [boris.id], "L1"), secrets.shown(pit, pit.spectator, rendered=True)

    assert after(MISS, "L1") == after(HIT, "N3")


def test_a_refusal_does_not_tell_whether_a_hider_has_a_question_open():
    def refusal(is_asked):
        pit, anna, boris = stalked()
        boris.do("hide", HIT)
        boris.edit(bennies=int(is_asked))
        boris.do("search", MISS)
        commands = ({"type": kind, "token": anna.id, "to": "A8"} for kind in ("move_token", "search", "hide"))
        return [secrets.tried(pit, anna.person, command)[0] for command in commands], anna.person.view.awaited

    assert refusal(True) == refusal(False)


def test_a_closed_sheet_shows_nowhere():
    pit = Pit()
    anna, thug = pit.hero("Anna", "E5", "Short sword"), pit.extra("Thug", "F5")
    pit.start()
    twin = secrets.fork(pit)
    secrets.rewrite_closed_sheets(twin, anna.person)
    assert everything(pit, anna, [thug.id]) == everything(twin, anna, [thug.id])
    report = anna.attack(thug, MISS)
    assert (report.target, pit.reports("attacks", to=anna.person)[0].target) == (5, None)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("command", [{"type": "attack"}, {"type": "test_will", "skill": "Taunt"}], ids=str)
def test_a_hidden_token_under_a_template_or_in_the_way_of_a_dive_shows_nowhere(command, seed):
    pit = Pit(ties_are_rerolled=False)
    anna = pit.hero("Anna", "A5", "Fire bomb", Throwing=12, Taunt=8)
    thug = pit.extra("Thug", "G5", Agility=12)
    thug.edit("set_feature", name="Nimble", to="Agility", value=9)
    pit.start()
    twin = secrets.fork(pit, "lurker")
    for cell in ("E5", "F4", "H4", "H5", "H6"):
        secrets.plant_lurker(twin, cell)
    (refusal, plain), (_, haunted) = (
        secrets.tried(game, anna.person, {**command, "token": anna.id, "at": [5, 5]}, seed) for game in (pit, twin)
    )
    assert refusal is None
    assert everything(plain, anna, [thug.id, "lurker00000"]) == everything(haunted, anna, [thug.id, "lurker00000"])


def test_a_taunt_at_an_empty_place_leaves_a_token_with_no_sheet_as_one_at_a_hidden_token_does():
    pit = Pit(ties_are_rerolled=False)
    anna = pit.player("Anna", "A5")
    twin = secrets.fork(pit, "lurker")
    secrets.plant_lurker(twin, "E5")
    command = {"type": "test_will", "token": anna.token, "skill": "Taunt", "at": [5, 5]}

    def after(game):
        _, game = secrets.tried(game, anna, command, seed=1)
        while game.gm.view.prompts:
            asked = game.gm.view.prompts[0]
            game.gm.do("answer", prompt=asked.id, choice=asked.choices[0][0])
        return secrets.shown(game, anna, rendered=True)

    assert after(pit) == after(twin)


def test_a_tie_with_a_hidden_token_is_rerolled_without_its_taunter_knowing():
    def after(lurker_s_cell, *faces):
        pit = Pit()
        anna = pit.hero("Anna", "A5", Taunt=6, bennies=2)
        pit.extra("Lurker", lurker_s_cell, hidden=True)
        anna.do("test_will", HIT, skill="Taunt", at=[5, 5])
        anna.answer("accept", *faces)
        return everything(pit, anna, [anna.id])

    assert after("E5", 5, (4, 1), 2) == after("Z0")


def test_aiming_into_the_fog_does_not_find_its_lights():
    def card(is_lit):
        pit = Pit()
        anna = pit.hero("Anna", "A5", "Fire bomb")
        pit.gm.do("edit_scene", fog="sight", lighting="pitch")
        pit.region("F0", "Z11")
        if is_lit:
            pit.gm.do("add_light", at=[9, 5], radius=2)
        return anna.modifiers(None, at="9,5")

    assert card(True) == card(False)


def test_an_unseen_attacker_s_open_sheet_does_not_show_in_its_dice():
    pit = Pit()
    anna, sniper = pit.hero("Anna", "A5"), pit.extra("Sniper", "K5", "Bow", "Arrow", hidden=True, Shooting=6)
    sniper.edit("share_sheet", open=True)
    earlier = len(pit.reports(to=anna.person))
    sniper.attack(anna, 5, 1, 1)
    reports = pit.reports(to=anna.person)[earlier:]
    assert [(report.actor, report.roll) for report in reports] == [(None, None), ("Anna", None)]
