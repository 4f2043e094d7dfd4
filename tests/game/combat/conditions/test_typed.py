import pytest

from tests.turn_text.skirmish import Skirmish


def skirmish(edition):
    game = Skirmish((("Orc", "C3"),), fighter="Pit brawler", fighting=False)
    game.gm.do("choose_rules", rules=edition)
    game.player("Boris", "A3", fighter="Archer")
    game.gm.do("set_rule", rule="action_cards", value=False)
    game.gm.do("set_rule", rule="bennies", value=0)
    game.gm.do("start_fight")
    return game


@pytest.mark.parametrize(
    ("edition", "text", "fields", "action"),
    [
        ("deluxe", "grapple Orc", {"type": "grapple"}, "grapple"),
        ("deluxe", "толкаю орка", {"type": "push"}, "push"),
        ("deluxe", "taunt Orc", {"type": "test_will"}, "taunt"),
        ("adventure", "помогаю Борису", {"type": "support", "helps": "Shooting"}, "support"),
        ("adventure", "intimidate Orc", {"trait": "Intimidation", "condition": "distracted"}, "test"),
        ("adventure", "trick Orc with Agility", {"type": "test", "trait": "Athletics"}, "test"),
        ("adventure", "провоцирую орка, чтобы сделать уязвимым", {"trait": "Taunt", "condition": "vulnerable"}, "test"),
    ],
)
def test_a_typed_manoeuvre_is_declared_and_made(edition, text, fields, action):
    game = skirmish(edition)
    (step,) = game.read(text).steps
    assert fields.items() <= step.command.model_dump().items()
    game.type(text)
    assert game.anna.view.turn.slots == ((action, True),)


def test_breaking_free_can_be_typed():
    game = skirmish("adventure")
    game.gm.do("set_status", tokens=[game.anna.token], status="entangled")
    game.type("вырываюсь")
    assert game.anna.view.turn.slots == (("escape", True),)
