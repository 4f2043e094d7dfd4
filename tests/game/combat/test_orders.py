import pytest

from app.render.prose import line_text
from app.views.characters.sheets import sheet_view
from tests.playing import refused
from tests.turn_text.skirmish import Skirmish


def with_orders(**orders):
    game = Skirmish([("Orc", "C3")])
    game.anna.do("set_orders", character=game.anna.token, **orders)
    return game


def wound_anna(game, *then):
    """One wound, from a hit for 11 against her Toughness of 6."""
    game.anna.do("end_turn", token=game.anna.token)
    game.dice(5, 11, *then)
    game.gm.do("attack", token=game.foes[0], target=game.anna.token)


@pytest.mark.parametrize(
    ("orders", "wounds", "bennies"),
    [({"soak": "spend"}, 0, 2), ({"soak": "save"}, 1, 3), ({"soak": "spend", "reserve": 3}, 1, 3)],
)
def test_an_order_about_soaking_answers_at_once(orders, wounds, bennies):
    game = with_orders(**orders)
    wound_anna(game, 5, 2)
    assert (game.anna.view.prompts, game.sheet.wounds, game.sheet.bennies) == ((), wounds, bennies)


def test_an_ordered_soak_does_not_wait_on_its_own_roll():
    game = with_orders(soak="spend", reserve=2)
    game.gm.do("set_rule", rule="soaking", value="again_with_rerolls")
    wound_anna(game, 2, 2)
    assert (game.anna.view.prompts, game.sheet.wounds, game.sheet.bennies) == ((), 1, 2)


def test_with_no_order_the_player_is_asked_and_a_new_order_answers_the_waiting_question():
    game = with_orders()
    wound_anna(game, 5, 2)
    assert len(game.anna.view.prompts) == 1
    game.anna.do("set_orders", character=game.anna.token, soak="spend")
    assert (game.anna.view.prompts, game.sheet.wounds) == ((), 0)


@pytest.mark.parametrize(
    ("orders", "dice", "bennies"),
    [
        ({"reroll": "save"}, (2, 2), 3),
        ({"reroll": "spend"}, (2, 2, 3, 2, 5, 2), 1),
        ({"reroll": "spend"}, (5, 2), 3),
        ({"reroll": "spend", "reserve": 2}, (2, 2, 2, 2), 2),
        ({"snake_eyes": "spend"}, (1, 1), 2),
        ({"snake_eyes": "save"}, (1, 1), 3),
    ],
)
def test_orders_about_rolls(orders, dice, bennies):
    game = with_orders(**orders)
    game.dice(*dice)
    game.anna.do("roll_trait", character=game.anna.token, trait="Smarts")
    assert (game.anna.view.prompts, game.sheet.bennies) == ((), bennies)


@pytest.mark.parametrize(("order", "shaken", "bennies"), [("spend", False, 2), ("save", True, 3)])
def test_an_order_about_being_shaken(order, shaken, bennies):
    game = with_orders(recover=order)
    game.anna.do("end_turn", token=game.anna.token)
    game.gm.do("edit_sheet", character=game.anna.token, shaken=True)
    game.dice(2, 2)
    game.gm.do("end_turn", token=game.foes[0])
    assert (game.anna.view.prompts, game.sheet.shaken, game.sheet.bennies) == ((), shaken, bennies)


def test_orders_are_secret_even_on_an_open_sheet():
    game = Skirmish()
    boris = game.player("Boris", "B4")

    def shown():
        return [(one.view, sheet_view(game.state, one.seat, game.anna.token)) for one in (boris, game.spectator)]

    before, own = shown(), game.anna.view.sheets
    game.anna.do("set_orders", character=game.anna.token, soak="spend")
    assert shown() == before
    assert before[0][1].orders is None
    assert game.anna.view.sheets != own
    assert sheet_view(game.state, game.gm.seat, game.anna.token).orders.soak == "spend"
    with refused("not_yours"):
        boris.do("set_orders", character=game.anna.token, soak="save")


@pytest.mark.parametrize(("order", "choice"), [("spend", "spend a Benny"), ("save", "keep the Benny")])
@pytest.mark.parametrize("is_set_late", [False, True])
def test_only_the_player_and_the_gm_are_told_that_an_order_answered(order, choice, is_set_late):
    game = with_orders(soak="ask" if is_set_late else order)
    wound_anna(game, 5, 2)
    game.anna.do("set_orders", character=game.anna.token, soak=order)

    def told(person, language="en"):
        lines = (line for line in person.view.log if line.report and line.report.deed_code.startswith("order_"))
        return [line_text(language, line) for line in lines]

    assert told(game.anna) == told(game.gm) == [f"Standing orders answer for Anna: {choice}."]
    assert choice not in told(game.anna, "ru")[0]
    assert told(game.spectator) == []
