"""A table for fights, whose dice and cards fall as the test says."""

from collections import deque
from dataclasses import replace
from random import Random

from app.game.board.blueprint import Blueprint
from app.game.characters.entities import sheet_of
from app.rules import names
from app.rules.armoury import BY_NAME
from app.rules.cards import FULL_DECK, card_name
from app.rules.catalogue.lookup import find_feature
from app.rules.dice import total_of
from app.rules.house import Edition
from app.views.characters.advances import offers_view
from app.views.characters.sheets import sheet_view
from app.views.combat.targets import target_card
from tests.playing import Game

MISS, HIT, RAISE, SNAKE_EYES = (2, 1), (5, 1), (6, 5, 1), (1, 1)
"""A d6 and its Wild Die. The ace makes 11."""
SCRATCH = (1, 1)
"""Two dice of damage that do nothing."""


class Script(Random):
    """Faces come as listed, an ace's second face right after its first. Unlisted cards are the highest plain ones."""

    def __init__(self):
        super().__init__(0)
        self.faces, self.cards, self.sides = deque(), deque(), []

    def randint(self, low, high):
        assert self.faces, f"a d{high} was rolled that the test didn't expect"
        assert self.faces[0] <= high, f"a d{high} can't show {self.faces[0]}"
        self.sides.append(high)
        return self.faces.popleft()

    def choice(self, deck):
        if not self.cards:
            return max(deck, key=lambda card: (card_name(card) != "★", card))
        wanted = self.cards.popleft()
        return next(card for card in FULL_DECK if card in deck and card_name(card) == wanted)


def flat(faces):
    return [face for each in faces for face in (each if isinstance(each, tuple) else (each,))]


class Pit(Game):
    def __init__(self, drawing=None, **rules):
        super().__init__(drawing or Blueprint(30, 12))
        self.script = Script()
        self.dependencies = replace(self.dependencies, chance=self.script)
        self.gm.do("edit_scene", fog="manual")
        self.rules(**rules)

    def rules(self, **rules):
        for rule, value in rules.items():
            self.gm.do("set_rule", rule=rule, value=value)

    def hero(self, name, cell, *kit, side="party", bennies=0, **traits):
        """A player's Wild Card: d6 attributes, Fighting and Notice. The first thing in `kit` is in hand."""
        player = self.player(name, cell, side=side, fighter="Blank Wild Card")
        return Fighter(self, player, player.token, name).equipped(kit, traits, bennies)

    def rival(self, name, cell, *kit, **more):
        return self.hero(name, cell, *kit, side="team2", **more)

    def extra(self, name, cell, *kit, side="hostile", hidden=False, **traits):
        token = self.token(name, cell, side=side, hidden=hidden, fighter="Blank Extra")
        return Fighter(self, self.gm, token, name).equipped(kit, traits, 0)

    def start(self, *cards, **fields):
        """Players go first, in the order of their names, unless `cards` say otherwise."""
        self.rules(bennies_each_fight=False)
        self.script.cards.extend(cards)
        self.gm.do("start_fight", **fields)

    def rolling(self, faces, action):
        """The action must roll exactly those faces."""
        self.script.faces, self.script.sides = deque(flat(faces)), []
        result = action()
        assert not self.script.faces, f"{list(self.script.faces)} were never rolled"
        return result

    @property
    def current(self):
        return next((row.face.name for row in self.gm.view.fight.rows if row.is_current), None)

    @property
    def order(self):
        return [(row.face.name, row.card) for row in self.gm.view.fight.rows]

    def next_turn_of(self, fighter, *faces):
        def pass_turns():
            self.gm.do("end_turn", token=self.gm.view.turn.face.id)
            while self.current != fighter.name:
                self.gm.do("end_turn", token=self.gm.view.turn.face.id)

        self.rolling(faces, pass_turns)

    def reports(self, words="", to=None):
        log = (to or self.gm).view.log
        return [line.report for line in log if line.report and words in line.report.deed]

    def last(self, words):
        return self.reports(words)[-1]


class Fighter:
    def __init__(self, pit, person, token, name):
        self.pit, self.person, self.id, self.name = pit, person, token, name

    def equipped(self, kit, traits, bennies):
        gear = [
            name for name in kit if names.GEAR.of(name) or name in BY_NAME or not find_feature(name, Edition.DELUXE)
        ]
        for name in dict.fromkeys(kit):
            if name in gear:
                self.edit("set_item", name=name, count=kit.count(name) if kit.count(name) > 1 else None)
            else:
                self.edit("set_feature", name=name)
        for name, sides in traits.items():
            self.edit("set_trait", name=name, sides=sides)
        if gear:
            self.edit("set_hands", item=gear[0])
        self.edit(bennies=bennies)
        return self

    def edit(self, kind="edit_sheet", /, **fields):
        """By the GM."""
        return self.pit.gm.do(kind, character=self.id, **fields)

    def do(self, kind, /, *faces, by=None, **fields):
        sender = by or self.person
        return self.pit.rolling(faces, lambda: sender.do(kind, token=self.id, character=self.id, **fields))

    def move(self, to, *faces, **fields):
        return self.do("move_token", *faces, to=to, **fields)

    def put(self, to):
        self.move(to, by=self.pit.gm, place=True)

    def declare(self, *actions):
        self.do("declare", actions=list(actions))

    def attack(self, target, *faces, **fields):
        self.do("attack", *faces, target=target.id, **fields)
        return self.pit.last("attack")

    def roll(self, trait, *faces):
        self.do("roll_trait", *faces, trait=trait)
        return self.pit.last("rolls").roll

    def answer(self, choice, *faces, by=None):
        sender = by or self.person
        self.pit.rolling(faces, lambda: sender.do("answer", prompt=sender.view.prompts[0].id, choice=choice))

    def card(self, target=None, by=None, **fields):
        fields = {"token": self.id, **({"target": target.id} if target else {}), **fields}
        return target_card(self.pit.state, (by or self.person).seat, fields)

    def modifiers(self, target, **fields):
        return {line.label: line.value for line in self.card(target, **fields).attempt.modifiers}

    def figure(self, name):
        return total_of(getattr(self.page, name))

    @property
    def choices(self):
        return [code for prompt in self.person.view.prompts for code, _ in prompt.choices]

    @property
    def sheet(self):
        return sheet_of(self.pit.state, self.id)

    @property
    def offers(self):
        listed = offers_view(self.pit.state, self.person.seat, self.page)
        return [*listed.traits, *listed.edges, *listed.hindrances]

    @property
    def page(self):
        return sheet_view(self.pit.state, self.person.seat, self.id)

    @property
    def cell(self):
        return self.pit.cell_of(self.id)

    @property
    def cells_left(self):
        return self.person.view.turn.cells_left

    @property
    def hurt(self):
        return self.sheet.wounds, self.sheet.shaken

    @property
    def effects(self):
        return [effect.name for effect in self.sheet.effects]

    @property
    def is_hiding(self):
        return any(hider.id == self.id for hider in self.pit.gm.view.gm.hiders)


def duel(*kit, cell="B0", bennies=0, foe_bennies=0, **traits):
    """Anna, at A0 and with that kit, has the turn. Boris has Parry 5 and Toughness 5."""
    pit = Pit()
    anna = pit.hero("Anna", "A0", *kit, bennies=bennies, **traits)
    boris = pit.rival("Boris", cell, "Short sword", bennies=foe_bennies)
    pit.start()
    return pit, anna, boris


def two_d6(total):
    """Faces for that much damage. Neither die can stop at 6."""
    first = next(one for one in range(1, 13) if 6 not in (one, total - one) and 1 <= total - one <= 12)
    return tuple(face for die in (first, total - first) for face in ((6, die - 6) if die > 6 else (die,)))


NOOK = "L4"
VIEWPOINTS = {0: "G9", 1: "E9", 2: "C9", 3: "A9", 4: "A4"}
"""By the corners of the nook that are hidden from there."""


def walled_pit(**rules):
    """A wall runs down the left of column K, and ends halfway along row 5."""
    pit = Pit(**rules)
    pit.wall([10, 0], [10, 5.5])
    return pit
