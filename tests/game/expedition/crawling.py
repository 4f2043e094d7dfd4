"""An expedition played through the command layer, with dice that a test can script."""

from collections import deque
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from random import Random

from app.engine.log import LogLine
from app.engine.state import Edit
from app.game.characters.entities import Character, house_of
from app.game.expedition.context import party_of
from app.game.expedition.parties import Explorer
from app.render.language import translate
from app.rules import derived
from app.rules.dice import total_of
from app.rules.edges import FEATURES
from app.rules.sheet import Item, Sheet, Trait, Weapon, named, with_named
from app.rules.traits import ATTRIBUTES, SKILLS
from app.views.expedition.whole import expedition_view
from tests.playing import Game, Person

AVERAGE = Sheet(traits=tuple(Trait(name, 6) for name in (*ATTRIBUTES, *SKILLS)))
CLAWS = Item("Claws", hands=0, weapons=(Weapon(dice=(4,)),))
KILLER = (named(FEATURES, "Killer Instinct"),)


class Scripted(Random):
    """Outside a script every die shows 2. Inside one, a die that it didn't expect fails the test."""

    def __init__(self):
        super().__init__(0)
        self.faces, self.sides = None, []

    def randint(self, low, high):
        if self.faces is None:
            return min(2, high)
        assert self.faces, f"a d{high} was not expected, after {self.sides}"
        assert self.faces[0] <= high, f"a d{high} can't show {self.faces[0]}"
        self.sides.append(high)
        return self.faces.popleft()


class Crawl(Game):
    """Areas A, B, C… in a row on the second floor. Everyone has d6 in everything, and no Bennies."""

    def __init__(self, areas="ABCD"):
        super().__init__("\n".join(["." * 40] * 5))
        self.chance = Scripted()
        self.dependencies = replace(self.dependencies, chance=self.chance)
        self.first_floor = self.gm.do("start_expedition")["floor"]
        self.floor = self.gm.do("add_floor")["floor"]
        self.areas, self.ways = {}, {}
        for name in areas:
            self.area(name)
        for start, end in pairwise(areas):
            self.join(start, end)

    def area(self, name, floor=None):
        self.areas[name] = self.gm.do("add_area", floor=floor or self.floor, name=name)["area"]

    def join(self, start, end, **fields):
        way = self.gm.do("add_passage", area=self.areas[start], to=self.areas[end], **fields)["passage"]
        self.ways[start + end] = self.ways[end + start] = way
        return way

    @contextmanager
    def dice(self, *faces):
        """Gives the sizes of the dice that are rolled. All the faces must be used."""
        self.chance.faces, self.chance.sides = deque(faces), []
        try:
            yield self.chance.sides
            assert not self.chance.faces, f"left over after {self.chance.sides}"
        finally:
            self.chance.faces = None

    def sheet(self, character):
        return self.state.get(Character, character).sheet

    def alter(self, character, base=None, traits=None, **fields):
        before = self.state.get(Character, character)
        sheet = replace(base or before.sheet, **fields)
        for name, sides in (traits or {}).items():
            kept = tuple(trait for trait in sheet.traits if trait.name != name)
            sheet = replace(sheet, traits=with_named(kept, Trait(name, sides)) if sides else kept)
        self.state = self.state.edited([Edit(before, replace(before, sheet=sheet))])

    def hero(self, name="Ann", at="A", **sheet):
        hero = Hero(self, self.gm.do("add_seat", name=name)["seat"])
        hero.who = self.gm.do("add_explorer", area=self.areas[at], name=name, seat=hero.id)["explorer"]
        hero.answer("accept")
        self.alter(hero.who, replace(AVERAGE, wild_card=True), **sheet)
        return hero

    def pair(self, at="A"):
        ann, bob = self.hero("Ann", at), self.hero("Bob", at)
        bob.act("join_party", party=ann.context.party.id)
        return ann, bob

    def foe(self, at, name="Beast", lurking="openly", species="", **sheet):
        fields = {"name": name, "species": species, "sheet": "Blank Extra", "lurking": lurking}
        (foe,) = self.gm.do("add_foe", area=self.areas[at], **fields)["foes"]
        self.alter(foe, replace(AVERAGE, gear=(CLAWS,)), **sheet)
        return foe

    def thing(self, holder, kind="other", name=None, **fields):
        holder = self.areas[holder] if isinstance(holder, str) else holder.who
        return self.gm.do("add_thing", holder=holder, name=name or kind, kind=kind, **fields)["thing"]

    def anomaly(self, at):
        return self.gm.do("add_anomaly", area=self.areas[at], name="Shimmer")["anomaly"]

    def rule(self, **rulings):
        for name, value in rulings.items():
            self.gm.do("set_ruling", rule=name, value=value)

    @property
    def selection(self):
        return expedition_view(self.state, self.gm.seat)

    def decide(self, choice):
        (prompt,) = self.selection.prompts
        self.gm.do("answer", prompt=prompt.id, choice=choice)

    @property
    def reports(self):
        return [line.report for line in sorted(self.state.every(LogLine), key=lambda line: line.order) if line.report]

    def last_roll(self, deed):
        """The modifiers of the latest roll told with this key."""
        report = next(report for report in reversed(self.reports) if report.deed.endswith("." + deed))
        return {modifier.label: modifier.value for modifier in report.roll.modifiers}


class Hero(Person):
    def act(self, kind, /, **fields):
        return self.do(kind, explorer=self.who, **fields)

    def fight(self, kind, /, **fields):
        return self.do(kind, fighter=self.who, **fields)

    def go(self, areas):
        for area in areas:
            self.act("travel", passage=self.game.ways[self.place + area])

    def set(self, **values):
        self.game.gm.do("edit_explorer", explorer=self.who, **values)

    def catch(self, illness, **fields):
        self.game.gm.do("set_ailment", explorer=self.who, illness=illness, **fields)

    def answer(self, choice):
        (prompt,) = self.page.prompts
        self.do("answer", prompt=prompt.id, choice=choice)

    @property
    def page(self):
        return expedition_view(self.game.state, self.seat)

    @property
    def explorer_view(self):
        return self.page.explorer_view

    @property
    def context(self):
        return party_of(self.game.state, self.who)

    @property
    def body(self):
        return self.game.state.get(Explorer, self.who).body

    @property
    def meters(self):
        return self.body.hunger, self.body.thirst, self.body.sleepiness

    @property
    def sheet(self):
        return self.game.sheet(self.who)

    @property
    def place(self):
        return self.context.area.name

    @property
    def clock(self):
        return self.context.party.clock

    @property
    def penalties(self):
        """On each trait, as a set."""
        house = house_of(self.game.state)
        return {total_of(derived.attempt(self.sheet, name, house).modifiers) for name in (*ATTRIBUTES, *SKILLS)}

    @property
    def pack(self):
        return {thing.name: thing.amount for thing in self.explorer_view.pack.things}

    @property
    def in_sight(self):
        return [thing.name for thing in self.explorer_view.around.things]

    @property
    def journal(self):
        reports = (line.report for line in self.page.log if line.report)
        return [translate("en", report.deed, report._asdict()) for report in reports]

    def gap(self, other):
        fight = self.context.fight
        return abs(fight.combatant(self.who).metres - fight.combatant(other).metres)
