"""Bots that play the demo expedition, pressing only what their pages offer."""

from dataclasses import replace
from random import Random

from app.engine.seats import Role
from app.game.expedition.context import parties_in
from app.live.demo_expedition import BATTLE_MAP, FillDemoExpedition
from app.views.expedition.whole import expedition_view
from tests.playing import Game, Person


def demo_game(seed):
    game = Game(BATTLE_MAP)
    game.dependencies = replace(game.dependencies, chance=Random(seed))
    game.gm.run(FillDemoExpedition(language="en"))
    game.players = [Person(game, seat.id) for seat in game.state.seats(Role.PLAYER)]
    return game


def players_of(game, context):
    """With those of any other party in its fight."""
    parties = parties_in(game.state, context.fight) if context.fight else [context]
    return [player for player in game.players if any(player.id in party.seats for party in parties)]


def page_of(person):
    return expedition_view(person.game.state, person.seat)


def answers(prompts):
    for prompt in prompts:
        for place, (code, _) in enumerate(prompt.choices):
            yield 1 if place else 3, "answer", {"prompt": prompt.id, "choice": code}


def manoeuvres(turn):
    own, is_near = {"fighter": turn.fighter.id}, not turn.targets[0].gap
    yield 1, "strip_end_turn", own | {"by_itself": True}
    for target in turn.targets:
        for option in target.attacks:
            yield 12, "strip_attack", own | {"target": target.id, "arm": option.arm}
    if turn.metres_left:
        yield 0.2, "strip_move", own | {"metres": turn.metres_left, "away": True}
        yield 3 * (not is_near), "strip_move", own | {"metres": turn.metres_left}
        yield 0.5 * bool(turn.targets[-1].gap), "strip_move", own | {"metres": 1, "target": turn.targets[-1].id}
    yield 0.3 * (not turn.is_locked and turn.used <= 2), "strip_plan", own | {"actions": 2}
    yield (
        0.3 * (turn.may_run and not turn.is_locked and not turn.used),
        "strip_plan",
        own | {"actions": 2, "running": True},
    )
    yield 0.5 * turn.may_run, "strip_run", own
    yield 0.5 * turn.may_reload, "strip_ready", own
    for posture in turn.postures:
        yield 5 if posture == "standing" else 0.1, "strip_posture", own | {"posture": posture}
    yield 0.1 * turn.may_improvise, "act", {"token": turn.fighter.id, "action": "other"}
    yield turn.may_unshake, "unshake", {"character": turn.fighter.id}
    for name in turn.in_pack:
        yield 3 * (name == "Fire bomb"), "strip_ready", own | {"item": name}
    yield 0.3 * turn.may_defend, "strip_act", own | {"action": "defend"}
    for action in ("aim", "full_defense"):
        yield 0.3 * turn.may_stand_still, "strip_act", own | {"action": action}
    for option in turn.opposed:
        yield 0.3, "strip_outwit", own | {"target": turn.targets[0].id, "trait": option.attempt.trait}
    for way in turn.escapes:
        yield 1.5, "flee", own | {"passage": way.id}


def _getting_about(explorer_view):
    around, may_go = (
        explorer_view.around,
        not any(one.collapsed for one in explorer_view.companions if one.health != "dead"),
    )
    locks = [way.id for way in around.exits if way.locked] + [one.id for one in around.things if one.name is None]
    for way in around.exits:
        yield (
            (1.5 if way.leads_to else 8) * (may_go and not way.locked and not way.barred),
            "travel",
            {"passage": way.id},
        )
    for lock in locks:
        yield 2, "pick_lock", {"lock": lock, "until_open": bool(around.lock.success) and not around.threatened}
    for thing in around.things:
        yield 5 * (thing.name is not None), "take_thing", {"thing": thing.id}
    for anomaly in (one for one in around.anomalies if not one.across):
        yield 5 * anomaly.may_study, "study_anomaly", {"anomaly": anomaly.id}
        yield from ((3, "cross_anomaly", {"anomaly": anomaly.id, "by": way}) for way, _ in anomaly.ways)
    for enemy in around.enemies:
        yield 2 * enemy.may_identify, "identify_mutant", {"foe": enemy.id}
        yield enemy.is_threat, "open_fight", {"creep_up_on": enemy.id}
        yield 0.3 * enemy.is_threat, "open_fight", {"creep_up_on": enemy.id, "metres": 10}
        yield 8 * (enemy.may_butcher and not around.threatened), "butcher", {"foe": enemy.id}
    yield around.threatened, "distract", {}
    yield around.threatened + 3 * around.may_join_fight, "open_fight", {}
    yield 0.2 * bool(explorer_view.companions), "leave_party", {}


def _keeping_alive(explorer_view):
    for thing in explorer_view.pack.things:
        yield 0.7 * (thing.kind.is_consumed and thing.amount >= 100), "consume", {"thing": thing.id}
        part = {"thing": thing.id, "amount": (thing.amount + 1) // 2}
        yield 0.06, "pass_thing", part
        for one in explorer_view.companions:
            yield 0.25 * (one.health != "dead"), "pass_thing", part | {"to": one.id}
    for one in explorer_view.pack.helpings:
        yield 2, "consume", {"thing": one.thing.id, "patient": one.patient, "portions": one.portions}
    if not (explorer_view.around.threatened or explorer_view.around.may_join_fight):
        yield 1, "search_area", {}
        yield 0.3, "rest", {"hours": 9}
        yield 0.7, "rest", {"hours": 6, "asleep": True}
        yield 0.7 * (not explorer_view.place.fire), "light_fire", {}
        yield 8 * (explorer_view.place.fire and (explorer_view.camp.cooks or explorer_view.camp.boils)), "cook", {}
        yield from ((5, "treat_wounds", {"patient": one.id}) for one in explorer_view.camp.patients)
        yield from (
            (6 * (one.may_join and not one.is_busy), "join_party", {"party": one.party})
            for one in explorer_view.around.neighbours
        )


def _handling_in_a_fight(explorer_view):
    own = {"explorer": explorer_view.me.id}
    for turn in (turn for turn in explorer_view.strip.options if turn.fighter.id == explorer_view.me.id):
        for thing in explorer_view.pack.things:
            yield 0.05, "pass_thing", own | {"thing": thing.id, "amount": 1}
        for thing in explorer_view.around.things:
            yield 0.5 * (turn.may_improvise and thing.name is not None), "take_thing", own | {"thing": thing.id}


def offers(page):
    """Each as its weight, its command and its fields."""
    explorer_view, found = page.explorer_view, list(answers(page.prompts))
    if page.gm:
        turns = (turn for party in page.gm.parties if party.strip for turn in party.strip.options)
        found = list(answers(prompt for prompt in page.prompts if not prompt.for_player))
        found += (offer for turn in turns if turn.fighter.hostile for offer in manoeuvres(turn))
    elif explorer_view.strip:
        found += _handling_in_a_fight(explorer_view)
        found += (offer for turn in explorer_view.strip.options for offer in manoeuvres(turn))
        for enemy in explorer_view.around.enemies if explorer_view.strip.options and not page.awaited else ():
            own = {"explorer": explorer_view.me.id, "foe": enemy.id}
            found.append((enemy.may_identify and explorer_view.is_able and not page.prompts, "identify_mutant", own))
    elif explorer_view.is_idle and (
        explorer_view.is_able or (explorer_view.me.collapsed and explorer_view.me.health != "dead")
    ):
        actions = (
            [*_getting_about(explorer_view), *_keeping_alive(explorer_view)]
            if explorer_view.is_able
            else [(explorer_view.may_sleep_on, "rest", {"asleep": True})]
        )
        found += ((weight, kind, fields | {"explorer": explorer_view.me.id}) for weight, kind, fields in actions)
    return [offer for offer in found if offer[0]]


def meddling(page, chance):
    """What a GM might do at any moment, sensible or not. It may be refused."""
    party = chance.choice(page.gm.parties)
    explorer, own = {"explorer": chance.choice(party.rows).condition.id}, {"party": party.id}
    area = chance.choice(chance.choice(page.gm.floors).areas).id
    foes = [fighter.id for fighter in (party.strip.fighters if party.strip else ()) if fighter.hostile]
    meter = chance.choice(["hunger", "thirst", "sleepiness", "radiation"])
    return chance.choice(
        [
            ("undo", {}),
            ("add_thing", {"holder": explorer["explorer"], "kind": "gear", "name": "Pistol", "glow": 1}),
            ("edit_party", own | {"area": area}),
            ("edit_party", own | {"joined_to": chance.choice(page.gm.parties).id}),
            ("edit_explorer", explorer | {meter: chance.choice([11, 23, 47, 95])}),
            ("edit_explorer", explorer | {"sleepiness": 95}),
            ("set_ailment", explorer | {"illness": chance.choice(["poison", "disease"]), "due_in": 1}),
            *((kind, own) for kind in ("spring_ambush", "flip_turn", "end_skirmish", "fight_on_grid")),
            *(("remove_foe", {"foe": foe}) for foe in foes[:1]),
            *(("edit_foe", {"foe": foe, "area": area}) for foe in foes[:1]),
        ]
    )
