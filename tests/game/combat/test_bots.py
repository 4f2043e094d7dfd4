from collections import Counter
from random import Random

from app.engine.codec import dump_change, load_change
from app.engine.seats import Seat
from app.game.board.entities import Fog, Scene
from app.game.combat.entities import Hiding
from app.game.validation import check_entity, check_state
from tests.amounts import seeds_until
from tests.caching import check_caches
from tests.game.combat import secrets
from tests.game.combat.bots import CELLS, Brawl

FIGHTS = 200
QUICK_SEEDS = (0, 2, 10, 11, 23, 30, 35, 68, 74, 89, 92, 96, 102, 103, 113)
"""Between them they do everything often enough. If a change of rules spoils that, more are played: see with `-s`."""


def check_secrecy(brawl, chance, tally):
    scene = next(brawl.state.every(Scene))
    # In sight fog a spectator's map is made from every side's eyes, a hider's too.
    person = chance.choice([*brawl.players * 3, *[brawl.spectator] * (scene.fog is Fog.MANUAL)])
    tokens, cell = [token.id for token in brawl.gm.view.tokens], chance.choice(CELLS)
    own, rendered = getattr(person, "token", "none"), chance.random() < 0.1
    plain = secrets.fork(brawl)
    plain.gm.do("set_rule", rule="ties_are_rerolled", value=False)
    haunted = secrets.fork(plain, "lurker")
    secrets.plant_lurker(haunted, cell.name)
    twin = secrets.fork(haunted, "secret")
    secrets.move_hiders(twin, person, [other.name for other in chance.sample(CELLS, 3)])
    secrets.rewrite_closed_sheets(twin, person)

    def seen(game):
        asked = secrets.asked_for(game, person, [*tokens, "lurker00000"], cell, rendered=rendered)
        return secrets.shown(game, person, rendered=rendered), asked

    assert seen(plain) == seen(twin)
    # Twins share their caches, and a stale value would make them look alike.
    check_caches(twin.state, [person.seat])
    at = [cell.column, cell.row]
    blast = chance.choice([{"type": "attack", "at": at}, {"type": "test_will", "skill": "Taunt", "at": at}])
    other = chance.choice(
        [
            {"type": "attack", "target": chance.choice([*tokens, "lurker00000"])},
            {"type": "move_token", "to": cell.name},
            {"type": chance.choice(["hide", "search", "step_in", "end_turn"])},
        ]
    )
    command = {**other, "token": own}
    assert secrets.tried(plain, person, command)[0] == secrets.tried(twin, person, command)[0]
    command, seed = {**blast, "token": own, "confirmed": True}, chance.randrange(1000)
    (refusal, one), (twins_refusal, two) = (secrets.tried(game, person, command, seed) for game in (plain, haunted))
    assert refusal == twins_refusal
    if refusal is None and not brawl.gm.view.gm.referee.hand_dice:
        assert secrets.shown(one, person, rendered=False) == secrets.shown(two, person, rendered=False)
        tally["templates at a lurker"] += 1
    tally["twins"] += 1
    tally["twins with an unseen hider"] += bool(
        {one.id for one in brawl.state.every(Hiding)} - {one.id for one in person.view.tokens}
    )


def check_round_trip(brawl):
    for change in brawl.history[brawl.opening :]:
        assert load_change(dump_change(change)) == change
        for entity in filter(None, (edit.after for edit in change.edits)):
            check_entity(entity)


def play(seed, tally):
    brawl, chance = Brawl(seed), Random(-seed)

    def now_and_then():
        check_state(brawl.state, ())
        if len(brawl.history) % 40 == 0:
            check_caches(brawl.state, brawl.state.every(Seat))
        elif any(isinstance(edit.subject, Hiding) for edit in brawl.history[-1].edits):
            check_caches(brawl.state, [player.seat for player in brawl.players])
        if chance.random() < (0.1 if any(brawl.state.every(Hiding)) else 0.02):
            check_secrecy(brawl, chance, tally)

    brawl.play(now_and_then)
    if seed % 10 == 0:
        check_round_trip(brawl)
    tally += brawl.done


def test_bots_play_whole_fights_with_no_crash_stuck_question_or_leak():
    tally = Counter()
    actions = ("attack", "hide", "search", "hold", "step_in", "undo", "test_will", "trick", "run", "soak", "reroll")
    rarer = ("buy_off", "confirm_death", "area attack", "twins with an unseen hider", "templates at a lurker")

    def too_rare():
        return [action for action in (*actions, *rarer) if tally[action] < 5]

    for seed in seeds_until(lambda: not too_rare(), quick=QUICK_SEEDS, full=FIGHTS):
        print("seed", seed, "looks for", too_rare())
        try:
            play(seed, tally)
        except Exception as fault:
            fault.add_note(f"in the fight with seed {seed}")
            raise
    assert too_rare() == []
