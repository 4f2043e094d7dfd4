"""Open questions outlive the process, and an archive can't bring in a fight that won't work."""

import json
from copy import copy
from dataclasses import replace
from random import Random

import pytest

from app.engine import steps
from app.engine.codec import dump_change, dump_entity, kind_of, load_change, load_entity
from app.engine.entities import ENTITY_TAGS
from app.engine.state import Edit, State
from app.engine.steps import PendingSteps
from app.formats.archive import check_archive, write_archive
from app.game.characters.entities import Character
from app.game.combat.line.areas import ChooseCaught
from app.game.validation import check_entity, check_state
from app.render.screen import Reader, contents
from app.views.characters.sheets import sheet_view
from tests.game.combat import secrets
from tests.game.combat.by_the_book import pit_under
from tests.game.combat.height.balcony import at_a_drop
from tests.game.combat.pit import HIT, MISS, NOOK, SNAKE_EYES, duel, two_d6, walled_pit
from tests.game.combat.powers.casters import FAILS, WORKS, cast, wizard
from tests.game.combat.strikes.test_reactions import OPEN_QUESTIONS
from tests.playing import refused


def armed():
    return duel("Short sword", "Fire bomb", bennies=3, foe_bennies=3, Throwing=6, Taunt=6)


def attack_roll(faces=MISS):
    pit, anna, boris = armed()
    anna.attack(boris, faces)
    return pit


def wounds(*soak):
    pit, anna, boris = armed()
    anna.attack(boris, HIT)
    anna.answer("accept", two_d6(9))
    if soak:
        boris.answer("soak", soak)
    return pit


def after_falling(*answers):
    pit, anna, boris = armed()
    boris.edit(wounds=3)
    anna.attack(boris, HIT, end_turn=True)
    anna.answer("accept", two_d6(9))
    for choice, faces in answers:
        boris.answer(choice, faces)
    return pit


def recovery(faces):
    pit, anna, boris = armed()
    boris.edit(shaken=True)
    anna.do("end_turn", faces)
    return pit


def delayed_recovery():
    pit, anna, boris = armed()
    boris.edit(shaken=True)
    boris.roll("Notice", MISS)
    anna.do("end_turn")
    return pit


def withdrawal():
    pit, anna, _ = armed()
    pit.extra("Thug", "B1")
    anna.move("A5", MISS, confirmed=True)
    return pit


def action(kind, *answers, **fields):
    pit, anna, boris = armed()
    anna.do(kind, HIT, **({"target": boris.id} | fields))
    for faces in answers:
        anna.answer("accept", faces)
    return pit


def interruption():
    pit, anna, _ = armed()
    anna.do("hold")
    anna.do("step_in", HIT)
    return pit


def blast(*dive):
    pit, anna, boris = armed()
    boris.put("F5")
    pit.extra("Thug", "G5")
    anna.edit("set_hands", item="Fire bomb")
    anna.do("attack", HIT, at=[5, 5])
    if dive:
        anna.answer("accept", dive)
    return pit


def hiding(*, search=False):
    pit = walled_pit(heavy_cover=5)
    anna, boris = pit.hero("Anna", NOOK, "Bow", "Brawny", Stealth=6, bennies=1), pit.rival("Boris", "A9", bennies=1)
    anna.edit("set_effect", name="Blessing", to="Pace", value=1, turns=2)
    anna.edit("grant_advance")
    pit.start()
    anna.do("hide", HIT)
    if search:
        anna.answer("accept")
        anna.do("end_turn")
        boris.do("search", MISS)
    return pit


def damage_roll():
    pit, anna, boris = armed()
    pit.rules(damage_rerolls=True)
    anna.attack(boris, HIT)
    anna.answer("accept", two_d6(4))
    return pit


def upkeep():
    pit, anna, _ = wizard("deluxe", "Smite")
    cast(anna, "Smite", None, WORKS)
    for _ in range(3):
        pit.next_turn_of(anna)
    return pit


def extra_effort():
    pit, anna, _ = wizard("adventure", "Smite", background="Gifted", edges=["Extra Effort"])
    cast(anna, "Smite", None, FAILS)
    return pit


def victim_of_a_group():
    pit = pit_under("adventure")
    pit.hero("Anna", "C3", "Short sword", bennies=1)
    for cell in ("E2", "E3"):
        pit.extra("Orc", cell, "Short sword")
    pit.start("2♣", "K♠")
    pit.rolling((5, 5, 4), lambda: pit.gm.do("all_attack"))
    return pit


QUESTIONS = {
    "upkeep": upkeep,
    "extra effort": extra_effort,
    "a group's victim": victim_of_a_group,
    "damage": damage_roll,
    "attack": attack_roll,
    "snake eyes": lambda: attack_roll(SNAKE_EYES),
    "wounds": wounds,
    "soak": lambda: wounds(*SNAKE_EYES),
    "incapacitation": lambda: after_falling(("take", HIT)),
    "bleeding out": lambda: after_falling(("take", HIT), ("accept", HIT)),
    "death": lambda: after_falling(("take", MISS), ("accept", ())),
    "recovery": lambda: recovery(SNAKE_EYES),
    "still shaken": lambda: recovery(MISS),
    "delayed recovery": delayed_recovery,
    "free attack": withdrawal,
    "taunt": lambda: action("test_will", skill="Taunt"),
    "resisting": lambda: action("trick", MISS, attribute="Smarts"),
    "full defense": lambda: action("act", action="full_defense"),
    "interruption": interruption,
    "throw": blast,
    "dive": lambda: blast(*MISS),
    "hide": hiding,
    "search": lambda: hiding(search=True),
    "drop": at_a_drop,
    **OPEN_QUESTIONS,
}


def reloaded(pit):
    other = copy(pit)
    other.state = State()
    for change in pit.history:
        other.state = other.state.after(load_change(dump_change(change)))
    return other


def answered(pit, choice):
    game = secrets.fork(pit, seed=3)
    game.gm.do("answer", prompt=game.gm.view.prompts[0].id, choice=choice)
    return game.state


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_open_question_survives_an_archive_and_each_answer_then_does_the_same(question, tmp_path):
    pit = QUESTIONS[question]()
    write_archive(tmp_path / "archive", map(dump_change, pit.history), [])
    archived = State().edited(Edit(None, entity) for entity in check_archive(tmp_path / "archive").entities)
    assert archived.groups == pit.state.groups
    other = reloaded(pit)
    for choice, _ in pit.gm.view.prompts[0].choices:
        assert answered(other, choice) == answered(pit, choice)


def test_those_questions_are_of_every_kind_that_the_referee_asks():
    """The one question of a fight on a line is answered in the recorded expeditions."""
    kinds = {type(pending.prompt) for ask in QUESTIONS.values() for pending in ask().state.every(PendingSteps)}
    assert kinds | {ChooseCaught} == {kind for kind in steps.Prompt.__subclasses__() if ".combat." in kind.__module__}


NONSENSE = (None, -1, 0, 7, 10**6, 10**30, "", "nobody", [], {"step": "Death", "who": "nobody"})
KEPT = ("Fight", "Hiding", "Agenda", "HouseRules", "HandDice", "Character")


def places_in(data, place=()):
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, child in children:
        yield (*place, key)
        yield from places_in(child, (*place, key))


def spoiled_json(entity, place, value):
    data = holder = json.loads(dump_entity(entity))
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    return data


def spoiled(entity, place, value):
    return load_entity(kind_of(entity), json.dumps(spoiled_json(entity, place, value)).encode())


def spoilings(pit):
    last_report = max(pit.state.every(ENTITY_TAGS.by_tag["Line"]), key=lambda line: line.order)
    for entity in (last_report, *(entity for kind in KEPT for entity in pit.state.every(ENTITY_TAGS.by_tag[kind]))):
        for place in places_in(json.loads(dump_entity(entity))):
            yield from ((entity, place, value) for value in NONSENSE)


def is_let_in(game, entity, place, value):
    try:
        other = spoiled(entity, place, value)
        check_entity(other)
        game.state = game.state.edited([Edit(entity, None), Edit(None, other)])
        check_state(game.state, ())
    except (LookupError, ValueError, TypeError):
        return False
    return True


def look_and_play_on(game):
    view = game.gm.view
    contents(Reader("en", "place"), view)
    for character in game.state.every(Character):
        sheet_view(game.state, game.gm.seat, character.id)
    for asked in view.prompts:
        secrets.tried(game, game.gm, {"type": "answer", "prompt": asked.id, "choice": asked.choices[-1][0]})
        secrets.tried(game, game.gm, {"type": "answer", "prompt": asked.id, "choice": asked.choices[0][0]})


@pytest.mark.parametrize("question", ["search", "throw", "resisting", "free attack", "wounds"])
def test_a_spoiled_field_is_refused_or_harmless(question):
    pit = QUESTIONS[question]()
    pit.gm.do("enter_dice", totals=[2])
    verdicts = set()
    for entity, place, value in Random(question).sample(list(spoilings(pit)), 150):
        game = secrets.fork(pit)
        verdicts.add(verdict := is_let_in(game, entity, place, value))
        try:
            if verdict:
                look_and_play_on(game)
        except Exception as fault:
            fault.add_note(f"with {kind_of(entity)} {place} as {value!r}")
            raise
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("kind", "place", "value", "code"),
    [
        ("Fight", ("combatants", 0, "id"), "nobody", "broken_table"),
        ("Fight", ("turns", 0, "actor"), "nobody", "broken_table"),
        ("Fight", ("turns", 0, "going", "run"), 10**8, "broken_history"),
        ("Hiding", ("id",), "nobody", "broken_table"),
        ("Agenda", ("steps",), [], "broken_history"),
        ("Agenda", ("steps", 0, "check", "deed"), "Rolling.DANCES", "broken_history"),
        ("Agenda", ("steps", 0, "roll", "dice"), [], "broken_history"),
        ("Agenda", ("steps", 0, "check", "other"), "nobody", "broken_table"),
        ("HouseRules", ("house", "load_factor"), 0, "broken_history"),
        ("Character", ("sheet", "ledger", "advances"), -9, "broken_history"),
        ("HouseRules", ("house", "most_actions"), 10, "broken_history"),
        ("Character", ("sheet", "bennies"), -1, "broken_history"),
        ("Character", ("sheet", "gear", 0, "hands"), 3, "broken_history"),
        ("Character", ("sheet", "gear", 0, "kilograms"), -0.5, "broken_history"),
        ("Character", ("sheet", "gear", 0, "weapons", 0, "dice"), [6] * 101, "broken_history"),
        ("Agenda", ("steps", 0, "check", "attempt", "count"), 0, "broken_history"),
        ("Agenda", ("steps", 0, "check", "attempt", "wild_die"), 101, "broken_history"),
        ("Token", ("size",), 5, "broken_history"),
        ("Token", ("light",), 61, "broken_history"),
        ("Line", ("report", "deed"), "Dancing.WALTZES", "broken_history"),
    ],
)
def test_an_archive_that_would_crash_the_views_is_refused(kind, place, value, code, tmp_path):
    pit = hiding(search=True)
    entity = next(pit.state.every(ENTITY_TAGS.by_tag[kind]))
    change = json.loads(dump_change(replace(pit.history[-1], number=pit.state.number + 1, edits=(Edit(entity, None),))))
    change["edits"].append([kind, None, spoiled_json(entity, place, value)])
    write_archive(tmp_path / "archive", [*map(dump_change, pit.history), json.dumps(change).encode()], [])
    with refused(code):
        check_archive(tmp_path / "archive")
