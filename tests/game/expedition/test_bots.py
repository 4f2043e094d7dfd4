from collections import Counter
from contextlib import suppress
from random import Random

from app.engine.codec import dump_entity, kind_of, load_entity
from app.engine.log import LogLine
from app.game.expedition.context import all_parties
from app.game.validation import check_entity, check_state
from app.render.expedition_screen import EXPEDITION
from app.render.screen import Reader
from app.rules.words import Refusal
from app.views.expedition.whole import expedition_view
from app.views.whole import view_of
from tests.amounts import seeds_until
from tests.caching import check_caches
from tests.game.expedition.bots import demo_game, meddling, offers, page_of, players_of
from tests.game.expedition.inventory import belongings_in, check_nothing_is_doubled_or_lost
from tests.game.expedition.twins import Twin, json_of

EXPEDITIONS, MOVES = 100, 90
QUICK_SEEDS = (0, 7, 13, 18, 20, 25, 30, 58, 64)
"""Between them they meet everything below. If a change of rules spoils that, more are played: `-s` shows which help."""
_MET_SOMEWHERE = """
    FATIGUED SPENT COLLAPSES FALLS_ILL CURED FINDS SEES_ANOMALY SEES_AMBUSH AMBUSHED BLUNDERS CROSSES CAUGHT_ASLEEP
    WAKES_EARLY MEET PARTS FLOOR_DONE COOKED BUTCHERS HEALED PICKS_ON DISTRACTED IS_SEEN IDENTIFIES ESCAPES GAINING
    TURNS WON LOST DEAD TO_GRID TO_STRIP AIMS DEFENDS_FULLY RATTLED OFF_BALANCE TAKES GIVES DROPS gives_drink
    defends_by
"""


def check_secrets(game, person, *, on_the_board):
    twin = Twin(game.state, person.seat).made()
    assert expedition_view(twin, person.seat) == page_of(person)
    for state in (game.state, twin):
        check_caches(state, [person.seat], expedition_view)
    if on_the_board:
        check_caches(game.state, [person.seat])
        assert view_of(twin, person.seat) == person.view
        assert json_of(twin, person.seat) == json_of(game.state, person.seat)


def check_pages(game, chance):
    for page in map(page_of, (game.gm, game.spectator, chance.choice(game.players))):
        assert page.table in EXPEDITION.whole(
            Reader(chance.choice(["en", "ru"]), "place"), page._replace(log=page.log[-9:])
        )


def check_storing(change):
    for _, entity in change.edits:
        # Reading it back also checks the ranges in its types.
        assert not entity or load_entity(kind_of(entity), dump_entity(entity)) == entity
        if entity and kind_of(entity) in ("Agenda", "Fight", "vision.party_scene"):
            check_entity(entity)


def meddle(game, chance):
    kind, fields = meddling(page_of(game.gm), chance)
    with suppress(Refusal):
        game.gm.do(kind, **fields, confirmed=True)


def move_on(game, context, chance):
    """Somebody always has a way to move a party on: one of its players, or else the GM."""
    if context.fight and context.fight.scene and not context.pending_steps:
        with suppress(Refusal):
            return game.gm.do("fight_on_strip", party=context.party.id)
    players = players_of(game, context)
    for person in (*chance.sample(players, len(players)), game.gm):
        if moves := offers(page_of(person)):
            ((_, kind, fields),) = chance.choices(moves, [weight for weight, _, _ in moves])
            return person.do(kind, **fields, confirmed=True)
    raise AssertionError(f"stuck: {context.pending_steps} {context.fight}")


def play(seed):
    """Odd seeds start on the second floor, and on every fourth the GM plays the enemies."""
    game, chance = demo_game(seed), Random(seed)
    game.gm.do("set_ruling", rule="enemies_act_alone", value=seed % 4 > 0)
    for party in (selection := page_of(game.gm).gm).parties if seed % 2 else ():
        game.gm.do("edit_party", party=party.id, area=chance.choice(selection.floors[1].areas).id, confirmed=True)
    for move in range(MOVES):
        if move % 5 == seed % 5:
            check_secrets(
                game, chance.choice([*game.players, game.spectator]), on_the_board=move < 10 or move > MOVES - 10
            )
        if move == seed % MOVES:
            check_pages(game, chance)
        in_play = [
            context for context in all_parties(game.state) if context.fit or context.pending_steps or context.fight
        ]
        if not in_play:
            break
        if chance.random() < 0.08:
            meddle(game, chance)
        else:
            before = belongings_in(game.state)
            move_on(game, chance.choice(in_play), chance)
            check_nothing_is_doubled_or_lost(before, game)
        check_storing(game.history[-1])
    check_state(game.state, ())
    return game


def test_bots_play_expeditions_with_no_crash_stuck_prompt_or_leak():
    met = Counter()

    def never_met():
        return [deed for deed in _MET_SOMEWHERE.split() if not met[deed]]

    for seed in seeds_until(lambda: not never_met(), quick=QUICK_SEEDS, full=EXPEDITIONS):
        print("seed", seed, "looks for", *never_met())
        met.update(line.report.deed.partition(".")[2] for line in play(seed).state.every(LogLine) if line.report)
    assert never_met() == []
