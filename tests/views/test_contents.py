"""No view holds the state, an entity or a whole sheet, so a template can't show what its view doesn't list."""

import gc
import importlib
import pkgutil
from collections import Counter
from contextlib import suppress
from dataclasses import is_dataclass, replace
from enum import Enum
from itertools import accumulate
from random import Random
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, get_args, get_type_hints

import pytest

import app.views
from app.engine.entities import Entity
from app.engine.seats import Seat
from app.engine.state import State
from app.game.board.entities import Token, Wall
from app.game.characters.entities import Character
from app.game.commands import parse_command
from app.game.expedition.context import all_parties
from app.rules.sheet import Sheet
from app.rules.words import Refusal
from app.views.board import previews, selection
from app.views.characters.sheets import sheet_view
from app.views.characters.table_rules import rules_in_force
from app.views.combat.targets import target_card
from app.views.expedition.whole import expedition_view
from app.views.table import posts
from app.views.table.forum import CommonKnowledge
from app.views.whole import cue_of, view_of
from tests.game.combat.bots import CELLS, Brawl
from tests.game.expedition.bots import demo_game
from tests.game.expedition.test_bots import move_on

FORBIDDEN = (State, Entity, Sheet)
INPUTS = {posts.Moment}
"""What views are made from. It is never given to `render`."""


def declared_in(hint, seen):
    """The forbidden types that a type can hold, and those that could hold anything."""
    if hint in (Any, object) or (isinstance(hint, type) and issubclass(hint, FORBIDDEN)):
        yield hint
    elif isinstance(hint, type) and hint not in seen and not issubclass(hint, Enum):
        seen.add(hint)
        for field in get_type_hints(hint).values():
            yield from declared_in(field, seen)
    for part in get_args(hint):
        yield from declared_in(part, seen)


def view_types():
    for found in pkgutil.walk_packages(app.views.__path__, "app.views."):
        for name, kind in vars(importlib.import_module(found.name)).items():
            is_own = isinstance(kind, type) and kind.__module__ == found.name and not name.startswith("_")
            if is_own and (issubclass(kind, tuple) or is_dataclass(kind)) and kind not in INPUTS:
                yield kind


def held_by(view):
    """Counts the type of everything that can be reached from it, whatever its declared type says."""
    seen, waiting = {}, [view]
    while waiting:
        part = waiting.pop()
        if id(part) not in seen and not isinstance(part, type | ModuleType | Enum):
            seen[id(part)] = part
            waiting += (part.__closure__ or ()) if isinstance(part, FunctionType) else gc.get_referents(part)
    return Counter(map(type, seen.values()))


def forbidden_among(kinds):
    return [kind for kind in kinds if issubclass(kind, FORBIDDEN)]


def every_kind_of_seat(game):
    spectator = game.spectator.seat
    delayed, replay = replace(spectator, sees_all=True), replace(spectator, sees_all=True, replay_until=1)
    forum = CommonKnowledge(game.state).seat
    return [game.gm.seat, *(player.seat for player in game.players), spectator, delayed, replay, forum]


def views_for(game, seat, chance):
    state, tokens = game.state, sorted(token.id for token in game.state.every(Token))
    start, end = chance.sample(CELLS, 2)
    yield view_of(state, seat), cue_of(state, game.history[-1], seat), expedition_view(state, seat)
    yield rules_in_force(state), [sheet_view(state, seat, one.id) for one in state.every(Character)]
    yield selection.token_card(state, seat, tokens[:1])
    for wall in list(state.every(Wall))[:2]:
        with suppress(Refusal):
            yield selection.wall_card(state, seat, wall.id)
    with suppress(Refusal):
        yield previews.measure(state, seat, start, end)
    for token in tokens:
        at = [end.column, end.row]
        for gesture in (
            {"type": "move_token", "token": token, "to": end.name},
            {"type": "place_template", "shape": "cone", "token": token, "at": at},
            {"type": "add_region", "shape": "rectangle", "cells": [start.name, end.name]},
            {"type": "add_walls", "points": [[0, 0], at]},
        ):
            with suppress(Refusal):
                yield previews.preview_of(state, seat, parse_command(gesture))
        for fields in ({"target": chance.choice(tokens)}, {"at": f"{end.column},{end.row}", "how": "Taunt"}):
            with suppress(Refusal):
                yield target_card(state, seat, {"token": token, **fields})


def posts_of(game):
    states = list(accumulate(game.history, State.after, initial=State()))
    for seat in game.state.every(Seat):
        steps = list(zip(states, game.history, states[1:], strict=False))[game.opening :]
        post, _ = posts.post_of([posts.Moment(*step, seat) for step in reversed(steps)], "round")
        yield post


def check(views, met):
    for view in views:
        kinds = held_by(view)
        assert forbidden_among(kinds) == [], type(view)
        met.update(kind.__name__ for kind in kinds)


def check_every_seat(game, chance, met):
    for seat in every_kind_of_seat(game):
        check(views_for(game, seat, chance), met)


def test_no_view_is_declared_to_hold_the_state_an_entity_or_a_sheet():
    kinds = list(view_types())
    assert {"View", "SheetView", "ExpeditionView", "Post", "TargetCard"} <= {kind.__name__ for kind in kinds}
    assert {kind: found for kind in kinds if (found := list(declared_in(kind, set())))} == {}


def test_no_seats_view_of_a_fight_holds_one():
    met, chance = set(), Random(0)
    for seed in range(3):
        brawl = Brawl(seed)
        brawl.play(lambda brawl=brawl: len(brawl.history) % 12 or check_every_seat(brawl, chance, met))
        check(posts_of(brawl), met)
    assert {"GmView", "FightView", "TurnView", "SheetView", "TargetCard", "Route", "Aim", "Measurement", "Post"} <= met


def test_no_seats_view_of_an_expedition_holds_one():
    met, game, chance = set(), demo_game(1), Random(1)
    for move in range(60):
        if in_play := [one for one in all_parties(game.state) if one.fit or one.pending_steps]:
            move_on(game, chance.choice(in_play), chance)
        if move % 10 == 0:
            check_every_seat(game, chance, met)
    assert {"ExplorerView", "PartySummary", "EditorView", "SheetView"} <= met


class _Careless(NamedTuple):
    rows: tuple[dict[str, Sheet | None], ...]


def test_a_sheet_is_found_however_deep_it_is_declared():
    assert list(declared_in(list[_Careless], set())) == [Sheet]


@pytest.mark.parametrize("secret", [State(), Sheet(), Entity(id="one")], ids=lambda secret: type(secret).__name__)
def test_one_is_found_in_a_collection_a_closure_or_a_generator(secret):
    for view in (_Careless(({"key": secret},)), [lambda: secret], (secret for _ in "a")):
        assert forbidden_among(held_by(view)) == [type(secret)]
