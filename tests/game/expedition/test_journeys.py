from collections import Counter

import pytest

from app.engine.log import LogLine
from app.game.expedition.context import all_parties, party_of
from app.game.expedition.world import Foe, Passage
from app.game.validation import check_state
from app.views.expedition.whole import expedition_view
from app.views.whole import cue_of, view_of
from tests.game.expedition.journeys import EXIT, Journey
from tests.game.expedition.twins import Twin, json_of

JOURNEYS, MOST_MOVES = 4, 2000


def all_known(state, seat):
    page = {f"page.{name}": part for name, part in expedition_view(state, seat)._asdict().items()}
    return page | view_of(state, seat)._asdict() | {"json": json_of(state, seat)}


def areas_reached(game, context):
    """Where the last change may rightly be noticed: where the party was and is, a lock, and a night attacker's lair."""
    areas = {context.party.area, *(party_of(game.state, member.id).party.area for member in context.members)}
    for old, new in game.history[-1].edits:
        if isinstance(old, Passage):
            areas.update(old.ends)
        elif isinstance(old, Foe) and new and new.area != old.area:
            areas.add(old.area)
    return areas


def check_unnoticed(before, journey, context):
    """A move changes nothing for a player who is elsewhere, and a twin with no such fight looks the same to them."""
    game = journey.game
    near = areas_reached(game, context)
    seats = {seat for other in all_parties(game.state) if other.party.area in near for seat in other.seats}
    if not (elsewhere := [player for player in game.players if player.id not in seats]):
        return
    seat = journey.chance.choice(elsewhere).seat
    known = all_known(game.state, seat)
    assert known == all_known(before, seat)
    assert cue_of(game.state, game.history[-1], seat) is None
    if context.fight and context.fight.scene:
        journey.done["unnoticed on the map"] += 1
        if journey.chance.random() < 0.2:
            assert all_known(Twin(game.state, seat).made(), seat) == known


def play(seed):
    journey = Journey(seed)
    game = journey.game
    for _ in range(MOST_MOVES):
        if not (parties := journey.on_their_way()):
            break
        before, context = game.state, journey.chance.choice(parties)
        journey.move_on(context)
        was, now = (fight and fight.scene for fight in (context.fight, party_of(game.state, context.leader).fight))
        if was != now or journey.chance.random() < (0.25 if now else 0.04):
            check_unnoticed(before, journey, context)
    for context in all_parties(game.state):
        assert context.area.name == EXIT
        game.gm.do("complete_floor", party=context.party.id)
    check_state(game.state, ())
    told = (line.report.deed.partition(".")[2].upper() for line in game.state.every(LogLine) if line.report)
    return journey.done + Counter(told)


@pytest.mark.slow
def test_bots_reach_the_exit_and_learn_nothing_of_each_others_fights():
    done = Counter()
    for seed in range(4 * JOURNEYS):
        # How long a fight lasts depends on the rules, so more are played until enough moves have been checked.
        if seed >= JOURNEYS and done["unnoticed on the map"] > 100:
            break
        print("seed", seed)
        done += play(seed)
    wanted = ("MEET", "PARTS", "JOINS", "GIVES", "TO_GRID", "TO_STRIP", "end_fight", "identify_mutant in a fight")
    assert [name for name in wanted if not done[name]] == []
    assert done["unnoticed on the map"] > 100
