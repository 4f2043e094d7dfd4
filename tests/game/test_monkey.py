"""Whatever is sent in whatever order is refused or done, and leaves a table that draws, saves and opens.

`CORNERWISE_TEST_MONKEYS=500` makes it the long run.
"""

import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from pydantic import ValidationError

from app.engine import codec
from app.engine.seats import Role, Seat
from app.game.commands import parse_command
from app.game.deciding import decide
from app.game.validation import check_entity, check_state
from app.render.screen import Reader, whole
from app.rules.words import Refusal
from app.views.whole import view_of
from tests.amounts import amount
from tests.game.monkey import Monkey
from tests.playing import Game

HALL = "############\n#.....#....#\n#.....+..~.#\n#.....#....#\n############"


@pytest.mark.parametrize("seed", range(int(os.environ.get("CORNERWISE_TEST_MONKEYS", amount(quick=3, full=6)))))
def test_no_sequence_of_commands_breaks_a_table(seed):
    chance, game = Random(seed), Game(HALL)
    game.dependencies = replace(game.dependencies, chance=Random(seed))
    game.player("Anna", "B1", fighter="Archer")
    game.player("Boris", "D3", side="team2", fighter="Bomb thrower")
    game.token("Orc", "C2", fighter="Thug")
    game.gm.do("start_fight")
    monkey, done, set_up = Monkey(game, chance), 0, len(game.history)
    while done < 120:
        seat = chance.choice(sorted(game.state.seats(Role.GM) * 3 + game.state.seats(Role.PLAYER), key=lambda s: s.id))
        fields = monkey.command()
        print(seat.role, fields)
        with suppress(Refusal, ValidationError):
            change, game.state = decide(game.state, seat, parse_command(fields), game.dependencies)
            game.history.append(change)
        if len(game.history) - set_up > done:
            done += 1
            assert codec.load_change(codec.dump_change(change)) == change
            for edit in change.edits:
                if edit.after:
                    check_entity(edit.after)
            check_state(game.state, ())
            viewer = chance.choice(sorted(game.state.every(Seat), key=lambda s: s.id))
            assert whole(Reader(chance.choice(["en", "ru"]), "place"), view_of(game.state, viewer))


def test_a_fighter_can_be_removed_in_its_turn_while_someone_else_is_being_asked():
    game = Game(HALL)
    game.gm.do("set_rule", rule="action_cards", value=False)
    anna, boris = game.player("Anna", "B1"), game.player("Boris", "C1", side="team2")
    game.gm.do("start_fight")
    game.gm.do("enter_dice", totals=[2, 2])
    game.gm.do("attack", token=boris.token, target=anna.token, confirmed=True)
    game.token("Orc", "C2")
    game.gm.do("set_fighting", token=anna.token, fighting=False)
    check_state(game.state, ())
    boris.do("answer", prompt=boris.view.prompts[0].id, choice="accept")
    assert boris.view.turn
