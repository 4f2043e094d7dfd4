"""The largest legal commands that don't draw on the map, and the undo of each: CPU seconds for which the table waits.

Each is decided, encoded, and drawn for a GM and six players, with no server in the way.
"""

from dataclasses import replace
from random import Random
from time import thread_time

from app.engine import codec, limits
from app.engine.state import Edit
from app.game.board.blueprint import Blueprint
from app.game.board.entities import Token
from app.game.board.token_sheets import ImportSheets
from app.game.characters.entities import Character
from app.game.commands import parse_command
from app.game.requests.entities import MOST_PARTICIPANTS
from app.grid.cells import Cell
from app.live.audience import audience_for
from app.render.screen import Reader
from app.rules.bounds import MOST_DICE
from app.rules.words import Refusal
from tests.bench import rig
from tests.bench.attacks import armed, at_the_turn_of
from tests.game.expedition.crawling import Crawl
from tests.playing import Game

SIDE, LONGEST_SECONDS = 60, 3


def crowd(count, *, piled=False, name="Orc {}"):
    """Six heroes on open ground, who see that many orcs. Each orc has a sheet."""
    game = Game(Blueprint(SIDE, SIDE + 2))
    game.dependencies = replace(game.dependencies, chance=Random(7))
    game.gm.do("choose_rules", rules="adventure")
    game.players = [game.player(f"Hero {n}", Cell(n * 9, 0).name, fighter="Bomb thrower") for n in range(6)]
    armed(game, first := game.token(name.format(1), "A2", fighter="Blank Extra"))
    token, character = game.state.get(Token, first), game.state.get(Character, first)
    game.orcs, copies = [first], []
    for number in range(1, count):
        named = {"id": f"orc{number}", "name": name.format(number + 1)}
        cell = Cell(number % 3, 2 + number // 3 % 3) if piled else Cell(number % SIDE, 2 + number // SIDE)
        copies += [replace(token, cell=cell, **named), replace(character, **named)]
        game.orcs.append(named["id"])
    game.state = game.state.edited(Edit(None, one) for one in copies)
    game.gm.do("add_pin", at=[1, 1], title="So that the orcs are seen")
    return game


class Stopwatch:
    def __init__(self):
        self.slowest = 0

    def watch(self, game, people=None):
        self.game, people = game, people or (game.gm, *game.players)
        self.audiences = [audience_for(Reader("en", one.id), game.state, one.seat) for one in people]
        for audience in self.audiences:
            audience.whole()
        return game

    def run(self, sender, command):
        started = thread_time()
        try:
            sender.run(command)
        except Refusal as refusal:
            return thread_time() - started, refusal.reason.code
        codec.dump_change(change := self.game.history[-1])
        for audience in self.audiences:
            audience.advance(self.game.state, change)
        return thread_time() - started, None

    def time(self, name, sender, command, *, undo=True):
        command = parse_command(command) if isinstance(command, dict) else command
        seconds, refusal = self.run(sender, command)
        undone = self.run(self.game.gm, parse_command({"type": "undo"}))[0] if undo and not refusal else 0
        self.slowest = max(self.slowest, seconds, undone)
        outcome = f", refused as {refusal}" if refusal else f"; its undo {undone:.2f} s" if undo else ""
        print(f"{name}: {seconds:.2f} s{outcome}", flush=True)


def _on_every_token(watch):
    game = watch.watch(crowd(limits.TOKENS - limits.TOKENS_AT_ONCE - 6))
    gm, orcs, most = game.gm, game.orcs, game.orcs[: limits.TOKENS_AT_ONCE]
    for name, fields in (
        ("A fight of every token", {"type": "start_fight"}),
        ("The most sheets", {"type": "give_sheet", "tokens": most, "fighter": "Thug", "confirmed": True}),
        ("The most marks", {"type": "set_status", "tokens": most, "status": "shaken"}),
        ("The most copies", {"type": "duplicate_tokens", "tokens": most}),
        ("Sending the most tokens", {"type": "send_tokens", "tokens": most}),
        ("Giving the most tokens away", {"type": "edit_tokens", "tokens": most, "owner": game.players[0].id}),
        ("The largest group's roll", {"type": "roll_for_group", "tokens": most, "trait": "Notice"}),
        ("Hiding every token", {"type": "edit_tokens", "tokens": orcs, "hidden": True}),
        ("Removing every token", {"type": "remove_tokens", "tokens": orcs, "confirmed": True}),
        ("A roll asked of every token", {"type": "ask_roll", "characters": orcs, "trait": "Notice"}),
        ("999 days for every token", {"type": "pass_time", "count": 999, "unit": "days", "rest": True}),
    ):
        watch.time(name, gm, fields)


def _blast(watch):
    game = watch.watch(crowd(limits.TOKENS - 6, piled=True))
    hero = game.players[0]
    blast = {"type": "attack", "token": hero.token, "at": [1.5, 3.5], "confirmed": True}
    game.gm.do("edit_sheet", character=hero.token, bennies=0)
    game.gm.do("enter_dice", totals=[7, 5])
    watch.time("A blast on every token", hero, blast)


def _in_the_largest_fight(watch):
    game = watch.watch(crowd(limits.FIGHTERS - 6))
    watch.time("Starting the largest fight", game.gm, {"type": "start_fight"})
    game.gm.do("start_fight")
    watch.watch(at_the_turn_of(game, game.orcs[0]))
    watch.time("All attack for the most Extras", game.gm, {"type": "all_attack"})
    watch.time("The largest new group", game.gm, {"type": "form_group", "tokens": game.orcs[: limits.TOKENS_AT_ONCE]})
    steps = [
        {"type": "move_token", "token": game.orcs[1], "to": cell, "confirmed": True}
        for cell in ("B1", "C1") * (limits.TURN_STEPS // 2)
    ]
    watch.time("The longest turn", game.gm, {"type": "play_turn", "token": game.orcs[1], "steps": steps})
    watch.time("Ending that fight", game.gm, {"type": "end_fight", "restore": True, "advance": "all"})


def _the_rest(watch):
    game = watch.watch(crowd(1))
    watch.time("The most dice", game.gm, {"type": "roll", "roll": f"{MOST_DICE}d2!"}, undo=False)
    sheets = [
        (f"Monster {n}", game.state.get(Character, game.players[0].token).sheet) for n in range(limits.PASTED_BLOCKS)
    ]
    watch.time("The largest paste", game.gm, ImportSheets(sheets=sheets))
    game = watch.watch(crowd(MOST_PARTICIPANTS))
    request = game.gm.do("ask_roll", characters=game.orcs, trait="Notice")["request"]
    watch.time("All the rolls of the largest request", game.gm, {"type": "roll_the_rest", "request": request})
    crawl = Crawl()
    first, *others = heroes = [crawl.hero(f"Hero {number}") for number in range(limits.SEATS - 2)]
    for hero in others:
        hero.act("join_party", party=first.context.party.id)
    watch.watch(crawl, [crawl.gm, *heroes[:6]])
    watch.time(
        "The longest rest of the largest party", first, {"type": "rest", "explorer": first.who, "hours": limits.HOURS}
    )


def largest():
    watch = Stopwatch()
    for part in (_on_every_token, _blast, _in_the_largest_fight, _the_rest):
        part(watch)
    rig.judge("The slowest command", watch.slowest, LONGEST_SECONDS, " s")
