from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from app.engine.codec import dump_change, load_change
from app.game.validation import check_entity, check_state
from app.rules.words import Refusal
from tests.game.combat.by_the_book import both_editions, pit_under

AT_A_TARGET = ("test", "support", "grapple", "grapple", "push", "crush", "let_go", "attack", "heal", "stabilise")
CARDS = ("test", "support", "grapple", "push", "Taunt", "Agility")


def scuffle(edition, seed):
    pit = pit_under(edition)
    pit.dependencies = replace(pit.dependencies, chance=Random(seed))
    pit.wall([3, 0], [3, 3])
    fighters = [pit.hero("Anna", "B1", bennies=9), pit.rival("Boris", "C1", bennies=9), pit.extra("Orc", "B2")]
    fighters.append(pit.extra("Guide", "C2", side="party"))
    for edge in ("Berserk", "Harder to Kill", "Liquid Courage"):
        fighters[1].edit("set_feature", name=edge)
    pit.gm.do("start_fight")
    return pit, fighters


def any_command(pit, fighters, chance):
    view, other = pit.gm.view, chance.choice(fighters)
    if view.prompts:
        return {"type": "answer", "prompt": view.prompts[0].id, "choice": chance.choice(view.prompts[0].choices)[0]}
    if view.turn is None or chance.random() < 0.2:
        kind = chance.choice(["fear_check", "fear_check", "fall", "heal_naturally"])
        return {"type": kind, "tokens": [other.id], "cells": chance.randint(1, 9), "gore": chance.random() < 0.3}
    kind = chance.choice([*AT_A_TARGET, "escape", "drink", "end_turn", "end_turn", "end_turn"])
    return {"type": kind, "token": view.turn.face.id, "target": other.id, "confirmed": True}


@both_editions
@pytest.mark.parametrize("seed", range(2))
def test_whatever_happens_can_be_stored_and_loaded(edition, seed):
    (pit, fighters), chance, done = scuffle(edition, seed), Random(seed), Counter()
    opening = len(pit.history)
    for _ in range(90):
        fields = any_command(pit, fighters, chance)
        with suppress(Refusal):
            pit.gm.do(kind := fields.pop("type"), **fields)
            done[kind] += 1
        check_state(pit.state, ())
    assert len(done) >= 8
    for change in pit.history[opening:]:
        assert load_change(dump_change(change)) == change
        for entity in filter(None, (edit.after for edit in change.edits)):
            check_entity(entity)


@both_editions
def test_the_card_is_the_same_whatever_a_closed_sheet_holds(edition):
    _, (anna, _, *strangers) = scuffle(edition, 0)

    def cards():
        return [repr(anna.card(stranger, how=how)) for stranger in strangers for how in CARDS]

    before = cards()
    for stranger in strangers:
        stranger.edit(size=-3)
        stranger.edit("set_trait", name="Athletics", sides=12)
        stranger.edit("set_feature", name="Strong Willed")
        stranger.edit("set_effect", name="Curse", to="Is Vulnerable", value=1)
    assert cards() == before
