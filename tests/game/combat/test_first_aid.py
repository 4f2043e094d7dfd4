import pytest

from app.game.characters.entities import sheet_of
from app.views.board.selection import token_card
from tests.game.combat.pit import HIT, MISS, Pit
from tests.playing import refused
from tests.turn_text.skirmish import Skirmish

STILL_BLEEDING = (6, 1, 1)
"""Vigor at three wounds: a success with no raise."""


def casualty(cell="B0", bennies=0):
    """Anna, at A0, can treat Boris, who is Bleeding Out."""
    pit = Pit()
    anna, boris = pit.hero("Anna", "A0", "Short sword", Healing=6, bennies=bennies), pit.hero("Boris", cell)
    thug = pit.extra("Thug", "A1")
    boris.edit(wounds=3, health="bleeding_out")
    return pit, anna, boris, thug


def offered_in_turn(healer):
    return [face.name for face in healer.person.view.turn.patients]


def offered_on_selection(healer):
    return [face.name for face in token_card(healer.pit.state, healer.person.seat, [healer.id]).patients]


@pytest.mark.parametrize(("face", "health"), [(3, "bleeding_out"), (4, "incapacitated")])
def test_a_healing_success_stops_the_bleeding_and_heals_nothing(face, health):
    pit, anna, boris, _ = casualty()
    pit.start()
    assert (offered_in_turn(anna), offered_on_selection(anna)) == (["Boris"], [])
    anna.do("stabilise", face, 1, target=boris.id)
    assert (boris.sheet.health, boris.sheet.wounds) == (health, 3)
    anna.do("end_turn", STILL_BLEEDING * (health == "bleeding_out"))


def test_it_is_an_action_once_in_a_turn():
    pit, anna, boris, thug = casualty()
    pit.start()
    anna.declare("stabilise", "attack")
    anna.do("stabilise", HIT, target=boris.id)
    assert (pit.last("from bleeding out").roll.total, boris.sheet.health) == (3, "bleeding_out")
    with refused("locked"):
        anna.do("stabilise", target=boris.id)
    assert anna.attack(thug, MISS).roll.total == 2 - 2 + 2


def test_the_healer_stands_beside_a_patient_who_is_bleeding():
    pit, anna, boris, thug = casualty("C0")
    pit.start()
    assert offered_in_turn(anna) == []
    with refused("not_beside"):
        anna.do("stabilise", target=boris.id)
    for target in (anna, thug):
        with refused("not_bleeding"):
            anna.do("stabilise", target=target.id)
    anna.move("B0")
    anna.do("stabilise", HIT, target=boris.id)
    assert boris.sheet.health == "incapacitated"


def test_a_benny_rerolls_it():
    pit, anna, boris, _ = casualty(bennies=1)
    pit.start()
    anna.do("stabilise", MISS, target=boris.id)
    anna.answer("reroll", HIT)
    assert boris.sheet.health == "incapacitated"


def test_after_the_fight_each_failure_costs_the_patient_a_vigor_roll():
    pit, anna, boris, _ = casualty()
    pit.start()
    pit.gm.do("end_fight")
    assert offered_on_selection(anna) == ["Boris"]
    anna.do("stabilise", MISS, STILL_BLEEDING, target=boris.id)
    assert boris.sheet.health == "bleeding_out"
    anna.do("stabilise", HIT, target=boris.id)
    assert (boris.sheet.health, offered_on_selection(anna)) == ("incapacitated", [])


@pytest.mark.parametrize(("side", "offered"), [("party", ["Stranger"]), ("hostile", [])])
@pytest.mark.parametrize("health", ["bleeding_out", "incapacitated", "dead"])
def test_a_closed_sheet_does_not_show_who_is_bleeding_until_someone_helps(side, offered, health):
    pit = Pit()
    anna, other = pit.hero("Anna", "A0", Healing=6), pit.extra("Stranger", "B0", side=side)
    other.edit(health=health)
    assert offered_on_selection(anna) == offered
    anna.do("stabilise", HIT, target=other.id)
    assert other.sheet.health == health.replace("bleeding_out", "incapacitated")
    assert len(pit.reports("not to be bleeding")) == (health != "bleeding_out")


def test_a_typed_turn_walks_up_and_stabilises():
    pit, anna, boris, _ = casualty("C0")
    pit.start()
    steps = [{"type": "move_token", "to": "B0"}, {"type": "stabilise", "target": boris.id}]
    anna.do("play_turn", HIT, steps=[step | {"token": anna.id} for step in steps])
    assert boris.sheet.health == "incapacitated"


@pytest.mark.parametrize("line", ["go to Orc, stabilise Orc", "подхожу к орку, останавливаю кровь у орка"])
def test_it_can_be_typed(line):
    game = Skirmish((("Orc", "E3"), ("Goblin", "P3")))
    game.gm.do("edit_sheet", character=game.foes[0], health="bleeding_out")
    game.gm.do("edit_sheet", character=game.anna.token, bennies=0)
    game.dice(3, 6, 1)
    game.type(line)
    assert sheet_of(game.state, game.foes[0]).health == "incapacitated"
