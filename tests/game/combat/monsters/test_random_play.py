from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from app.engine.codec import dump_change, load_change
from app.game.validation import check_entity, check_state
from app.rules.arms import arms_of
from app.rules.catalogue.abilities import ENTRIES
from app.rules.words import Refusal
from tests.game.combat.by_the_book import both_editions, pit_under
from tests.game.combat.monsters.lair import give

DETAILS = ("", "", " (−2)", " (3)", " (fire)", " (lethal)", " (99d12)")


def menagerie(edition, chance):
    pit = pit_under(edition)
    pit.dependencies = replace(pit.dependencies, chance=chance)
    pit.gm.do("edit_scene", fog="sight", lighting="dark")
    pit.wall([3, 0], [3, 3])
    fighters = [pit.hero("Anna", "B1", bennies=9), pit.rival("Boris", "C1", bennies=9), pit.extra("Orc", "B2")]
    for fighter in fighters:
        give(fighter, *(entry.name + chance.choice(DETAILS) for entry in chance.sample(ENTRIES, 12)))
    pit.gm.do("start_fight")
    return pit, {fighter.id: fighter for fighter in fighters}


def any_command(view, fighters, chance):
    if view.prompts:
        return {"type": "answer", "prompt": view.prompts[0].id, "choice": chance.choice(view.prompts[0].choices)[0]}
    who = view.turn.face.id if view.turn else chance.choice(list(fighters))
    return {
        "type": chance.choice(["attack", "attack", "move_token", "swim", "burrow", "hide", "end_turn", "end_turn"]),
        "token": who,
        "target": chance.choice([other for other in fighters if other != who]),
        "arm": chance.choice(arms_of(fighters[who].sheet)).key,
        "to": chance.choice("ABCDE") + chance.choice("0123"),
        "confirmed": True,
    }


@both_editions
@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_abilities_plays_and_can_be_stored(edition, seed):
    pit, fighters = menagerie(edition, chance := Random(seed))
    opening = len(pit.history)
    for _ in range(40):
        fields = any_command(pit.gm.view, fighters, chance)
        with suppress(Refusal):
            pit.gm.do(fields.pop("type"), **fields)
        check_state(pit.state, ())
    assert len(pit.history) > opening + 5
    for change in pit.history:
        assert load_change(dump_change(change)) == change
        for entity in filter(None, (edit.after for edit in change.edits)):
            check_entity(entity)
