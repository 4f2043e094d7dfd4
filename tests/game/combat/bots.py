"""Seeded fights, played by bots that choose from their own views alone."""

from collections import Counter
from dataclasses import replace
from random import Random

from app.game.board.blueprint import Blueprint, WallPlan
from app.grid.cells import Cell, Point, Square, distance
from app.grid.walls import Segment, WallKind
from app.rules.fighters import FIGHTERS
from app.rules.house import Soaking
from app.rules.words import Objection, Refusal
from tests.playing import Game

COLUMNS, ROWS = 9, 7
CELLS = [Cell(column, row) for column in range(COLUMNS) for row in range(ROWS)]
HEROES = [name for name, sheet in FIGHTERS.items() if sheet.wild_card]
EXTRAS = [name for name, sheet in FIGHTERS.items() if not sheet.wild_card and sheet.size < 4]
SWITCHES = (
    "posture_stacks",
    "search_is_free",
    "hiding_adds_damage",
    "hiding_lasts_the_turn",
    "standing_is_an_action",
    "snake_eyes_stand",
    "ties_are_rerolled",
    "action_cards",
)
MOST_COMMANDS = 1500


def random_arena(chance):
    def wall():
        x, y, length = chance.randint(2, COLUMNS - 2), chance.randint(1, ROWS - 3), chance.choice([1, 1.5, 2])
        end = (x, y + length) if chance.random() < 0.7 else (x + 1, y + chance.choice([0, length]))
        kind = chance.choice([WallKind.WALL] * 3 + [WallKind.LOW, WallKind.CURTAIN, WallKind.WINDOW])
        return WallPlan(Segment(*Point.from_cells(x, y), *Point.from_cells(*end)), kind)

    return Blueprint(
        COLUMNS,
        ROWS,
        walls=[wall() for _ in range(chance.randint(1, 3))],
        difficult=frozenset(chance.sample(CELLS, 4)),
        lights=[(chance.choice(CELLS).centre, 2.0)],
    )


class Brawl(Game):
    def __init__(self, seed):
        self.chance = chance = Random(seed)
        super().__init__(random_arena(chance))
        self.dependencies = replace(self.dependencies, chance=Random(f"dice {seed}"))
        self.done = Counter()
        self.is_long = seed % 10 == 0
        self.places = (cell.name for cell in chance.sample(CELLS, 12))
        self.gm.do("set_rule", rule="bennies", value=chance.choice([0, 1, 1, 2]))
        if chance.random() < 0.5:
            self.gm.do("set_rule", rule=chance.choice(SWITCHES), value=chance.random() < 0.5)
            self.gm.do("set_rule", rule="soaking", value=chance.choice(list(Soaking)))
        sides = chance.choice(
            [["party"], ["party"], ["team1", "team2"], ["party", "party"], ["team1", "team2", "team1"]]
        )
        is_between_players = len(sides) > 1 and (len(set(sides)) > 1 or chance.random() < 0.5)
        self.players = [self._player(f"Player {place}", side) for place, side in enumerate(sides)]
        for place in range(chance.randint(0, 1) if is_between_players else chance.randint(1, 3)):
            self._monster(f"Monster {place}")
        self.gm.do("edit_scene", lighting=chance.choice(["bright"] * 4 + ["dim", "dim", "dark", "pitch"]))
        if seed % 2:
            # A torch shines for others only while its bearer isn't hiding.
            self.gm.do("edit_tokens", tokens=[player.token for player in self.players], light=2)
        self.gm.do(
            "start_fight",
            free_for_all=is_between_players and sides[0] == "party",
            manual_fog=chance.random() < (0.8 if is_between_players else 0.3),
        )
        # A monster that turned invisible before the fight is seen by nobody, so it joins only when it is called.
        for hider in self.gm.view.gm.hiders:
            self.gm.do("set_fighting", token=hider.id, fighting=True)
        self.opening = len(self.history)

    def _player(self, name, side):
        player = self.player(name, next(self.places), side=side, fighter=self.chance.choice(HEROES))
        self._season(player.token, wounds=self.chance.randint(1, 3))
        return player

    def _monster(self, name):
        fighter = self.chance.choice(HEROES if self.chance.random() < 0.15 else EXTRAS)
        self._season(self.token(name, next(self.places), fighter=fighter), wounds=2 * (fighter in HEROES))

    def _season(self, token, wounds):
        """In most fights they start hurt and hit hard, which gets to Incapacitation sooner."""
        chance = self.chance
        self.gm.do("set_feature", character=token, name="Fury", to="Attacks", value=2 + wounds)
        if not self.is_long:
            self.gm.do("edit_sheet", character=token, wounds=wounds)
            self.gm.do("set_feature", character=token, name="Fury", to="Damage", value=4)
        if chance.random() < 0.4:
            self.gm.do("share_sheet", character=token, open=False)
        if chance.random() < 0.25:
            self.gm.do("set_effect", character=token, name="Veil", invisible=True, turns=3, to="Stealth", value=2)

    def attempt(self, person, kind, /, **fields):
        """Whether it went through. Players brave every warning, and the GM keeps to the rules."""
        try:
            try:
                person.do(kind, **fields)
            except Objection as warning:
                if warning.reason.code not in ("provokes", "loses_hiding"):
                    raise
                person.do(kind, **fields, confirmed=True)
        except Refusal:
            return False
        self.done[kind] += 1
        return True

    def play(self, after_each=lambda: None):
        """Until one side is left or nobody is. Whenever the fight waits, someone must be able to move it on."""
        while True:
            assert len(self.history) < MOST_COMMANDS, "the fight never ends"
            view = self.gm.view
            standing = {token.face.side for token in view.tokens if "down" not in token.statuses}
            if view.prompts:
                self._answer(view.prompts[0])
            elif len(standing) < 2:
                break
            elif self.chance.random() < 0.06:
                self._meddle(view)
            else:
                self._take_part(view)
            after_each()
        self.done["area attack"] = sum("area attack" in line.report.deed for line in view.log if line.report)
        self.gm.do("end_fight", advance="winners", restore=True)

    def _player_of(self, token):
        return next((player for player in self.players if player.token == token), self.gm)

    def _answer(self, asked):
        person = next((player for player in self.players if player.seat.name == asked.for_player), self.gm)
        if self.chance.random() < 0.1:
            self.attempt(self.gm, "undo" if self._may_undo() else "redo")
            return
        prompt = next(prompt for prompt in person.view.prompts if prompt.id == asked.id)
        if asked.may_amend and self.chance.random() < 0.1:
            self.gm.do("amend_prompt", prompt=prompt.id, by=self.chance.choice([-1, 1]))
            return
        choice = self.chance.choice(prompt.choices)[0]
        person.do("answer", prompt=prompt.id, choice=choice)
        self.done[choice] += 1

    def _may_undo(self):
        return (self.state.cursor.undo or 0) > self.opening

    def _meddle(self, view):
        chance, token = self.chance, self.chance.choice(view.tokens).id
        kind, fields = chance.choice(
            [
                ("undo" if self._may_undo() else "redo", {}),
                ("give_turn", {"token": token}),
                ("move_token", {"token": token, "to": chance.choice(CELLS).name, "place": True}),
                ("edit_sheet", {"character": token, "shaken": True}),
                ("enter_dice", {"totals": [1, 1]}),
            ]
        )
        self.attempt(self.gm, kind, **fields)

    def _take_part(self, overview):
        holders = [row.face.id for row in overview.fight.rows if row.holding]
        if holders and (overview.turn is None or self.chance.random() < 0.4):
            assert self.attempt(self._player_of(holders[0]), "step_in", token=holders[0])
            return
        assert overview.turn, "nobody has the turn, and nobody is asked anything"
        person = self._player_of(overview.turn.face.id)
        view = overview if person is self.gm else person.view
        token = view.turn.face.id
        if not any(self.attempt(person, kind, token=token, **fields) for kind, fields in self._wishes(view)):
            person.do("end_turn", token=token)

    def _wishes(self, view):
        """Best first. Most turns close in and strike."""
        chance, turn = self.chance, view.turn
        tokens = {token.id: token for token in view.tokens}
        me, foes = tokens[turn.face.id], [tokens[foe.id] for foe in turn.foes if not tokens[foe.id].hiding]
        has_acted = turn.locked and all(is_done for _, is_done in turn.slots)
        if not turn.slots and chance.random() < 0.5:
            yield from self._whims(view, foes)
        if turn.posture != "standing" and not turn.locked and chance.random() < 0.3:
            yield "set_posture", {"posture": "standing"}
        if not foes and turn.may_search and (view.last_seen or view.gm):
            yield "search", {}
        if has_acted:
            return
        if foes and not turn.shaken:
            yield "attack", {"target": foes[0].id, "wild": chance.random() < 0.3, "end_turn": len(turn.slots) < 2}
            if turn.may_reload:
                yield "reload", {"character": me.id}
        if reach := sorted(view.reach - {me.cell}):
            goal = Square(foes[0].cell if foes else chance.choice(CELLS))
            best = min(chance.sample(reach, len(reach)), key=lambda cell: distance(Square(cell), goal))
            if distance(Square(best), goal) < distance(Square(me.cell), goal) or chance.random() < 0.3:
                yield "move_token", {"to": best.name}

    def _whims(self, view, foes):
        chance, turn = self.chance, view.turn
        at = [chance.randint(1, COLUMNS - 1), chance.randint(1, ROWS - 1)]
        target = {"target": foes[0].id} if foes else {}
        yield "hide", {}
        yield chance.choice(
            [
                ("hold", {}),
                ("hold", {}),
                ("run", {}),
                ("declare", {"actions": ["attack", "attack"]}),
                ("act", {"action": chance.choice(["aim", "defend", "full_defense"])}),
                ("set_posture", {"posture": chance.choice(["prone", "crouched"])}),
                ("ready", {"character": turn.face.id, "item": chance.choice(turn.packed or [""])}),
                ("move_token", {"to": chance.choice(sorted(view.reach) or CELLS).name}),
                ("move_token", {"to": chance.choice(sorted(view.reach) or CELLS).name}),
                ("attack", {"at": at}),
                ("test_will", {"skill": chance.choice(["Taunt", "Intimidation"]), **(target or {"at": at})}),
                ("trick", {"attribute": "Agility", **target}),
                ("unshake", {"character": turn.face.id}),
            ]
        )
