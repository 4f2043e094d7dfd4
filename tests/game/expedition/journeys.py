"""Bots that make for the demo's exit, on the strip and on the battle map, under a GM who keeps them alive."""

from collections import Counter, deque
from contextlib import suppress
from random import Random

from app.game.expedition.context import all_parties
from app.grid.cells import Square, distance
from app.rules.words import Refusal
from tests.game.expedition.bots import answers, demo_game, offers, page_of, players_of
from tests.playing import Person

EXIT = "Goods lift"


def heading(explorer_view):
    """The exits that lead soonest to ground that the party's own map lacks, or to the exit once that is on it."""
    plan, exits = explorer_view.plan, explorer_view.around.exits
    goals = [node.name for node in plan.nodes if node.name == EXIT]
    if not goals and (unwalked := [way.id for way in exits if way.leads_to is None]):
        return unwalked
    moves = dict.fromkeys(goals or (node.name for node in plan.nodes if node.unexplored), 0)
    queue = deque(moves)
    while queue:
        name = queue.popleft()
        for link in plan.links:
            if name in (ends := {link.start.name, link.end.name}):
                for other in ends - moves.keys():
                    moves[other] = moves[name] + 1
                    queue.append(other)
    on_this_floor = {node.name for node in plan.nodes}
    stairs = [way.id for way in exits if way.leads_to not in on_this_floor and explorer_view.place.floor == 1]
    nearest = min((moves[way.leads_to] for way in exits if way.leads_to in moves), default=None)
    return stairs or [way.id for way in exits if moves.get(way.leads_to) == nearest]


def on_the_map(view, chance):
    """What to try on one's turn there, best first."""
    tokens, own = {token.id: token for token in view.tokens}, {"token": view.turn.face.id}
    if chance.random() < 0.15:
        at = [chance.randint(2, 30), chance.randint(2, 8)]
        yield chance.choice([("ping", {"at": at}), ("draw", {"points": [at, [5, 5]]}), ("hide", own)])
    for foe in view.turn.foes[:1]:
        yield "attack", own | {"target": foe.id}
        here, goal = Square(tokens[own["token"]].cell), Square(tokens[foe.id].cell)
        best = min(sorted(view.reach), key=lambda cell: distance(Square(cell), goal), default=here.cell)
        if distance(Square(best), goal) < distance(here, goal):
            yield "move_token", own | {"to": best.name}
    yield "end_turn", own


class Journey:
    """Three players. The seed also picks the settings that could let one of them watch another's fight."""

    def __init__(self, seed):
        self.game, self.chance, self.done = demo_game(seed), Random(seed), Counter()
        gm = self.game.gm
        gm.do("edit_table", shared_sight=seed % 4 < 3)
        gm.do("edit_scene", fog="manual" if seed % 2 else "sight")
        third = Person(self.game, gm.do("add_seat", name="Archer")["seat"])
        gm.do("add_explorer", area=page_of(gm).gm.parties[0].area, name="Archer", sheet="Archer", seat=third.id)
        self.game.players.append(third)

    def on_their_way(self):
        return [context for context in all_parties(self.game.state) if context.is_busy or context.area.name != EXIT]

    def move_on(self, context):
        if not (self._as_gm(context) or self._fight_on_the_map(context) or self._choose(context)):
            raise AssertionError(f"stuck: {context.pending_steps} {context.fight}")

    def _try(self, person, kind, fields):
        with suppress(Refusal):
            person.do(kind, **fields)
            self.done[kind] += 1
            return True
        return False

    def _as_gm(self, context):
        gm, fight, luck = self.game.gm, context.fight, self.chance.random()
        if context.pending_steps:
            return False
        if fight and fight.scene:
            if luck < 0.01 or not context.fit or all(not enemy.sheet.is_fit for enemy in context.seen):
                return self._try(gm, "end_fight", {})
            return luck < 0.08 and self._try(gm, "fight_on_strip", {"party": context.party.id})
        if fight:
            return luck < 0.12 and self._try(gm, "fight_on_grid", {"party": context.party.id})
        for member in context.members:
            if not member.sheet.is_fit or member.sheet.wounds > 1:
                return gm.do("edit_sheet", character=member.id, health="fit", wounds=0) is not None
            for illness in (illness for illness in ("poison", "disease") if getattr(member.explorer.body, illness)):
                return gm.do("set_ailment", explorer=member.id, illness=illness, ill=False) is not None
            if member.sheet.fatigue > 1:
                meters = dict.fromkeys(("hunger", "thirst", "sleepiness", "radiation", "collapsed"), 0)
                return gm.do("edit_explorer", explorer=member.id, **meters) is not None
        return False

    def _players_of(self, context):
        players = players_of(self.game, context)
        return self.chance.sample(players, len(players))

    def _fight_on_the_map(self, context):
        if not (context.fight and context.fight.scene) or context.pending_steps:
            return False
        for person in (*self._players_of(context), self.game.gm):
            if (view := person.view).turn and any(self._try(person, *wish) for wish in on_the_map(view, self.chance)):
                self.done["on the map"] += 1
                return True
        return False

    def _choose(self, context):
        for person in self._players_of(context):
            page = page_of(person)
            if moves := [self._weighed(page.explorer_view, *offer) for offer in offers(page)]:
                ((_, kind, fields),) = self.chance.choices(moves, [weight for weight, _, _ in moves])
                person.do(kind, **fields, confirmed=True)
                self.done[f"{kind} in a fight" if kind == "identify_mutant" and context.fight else kind] += 1
                return True
        asked = {pending.id for pending in context.pending_steps}
        for _, kind, fields in answers(prompt for prompt in page_of(self.game.gm).prompts if prompt.id in asked):
            return self._try(self.game.gm, kind, fields)
        return False

    def _weighed(self, explorer_view, weight, kind, fields):
        if kind == "travel":
            weight = 25 if fields["passage"] in heading(explorer_view) else 0.2
        elif kind == "leave_party":
            weight = 8 if explorer_view.around.threatened else 0.5
        elif kind in ("join_party", "open_fight", "pick_lock"):
            weight *= 5
        return weight, kind, fields
