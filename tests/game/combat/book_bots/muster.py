"""Heroes, casters and monsters, made of random parts of the catalogue."""

from app.rules.catalogue import CATALOGUE, abilities, combat_edges, power_edges
from app.rules.catalogue.gear import GEAR
from app.rules.catalogue.powers import POWERS
from app.rules.sheet import FeatureKind

ARCANE_SKILLS = {"Magic": "Spellcasting", "Miracles": "Faith", "Psionics": "Psionics", "Weird Science": "Weird Science"}
DETAILS = {
    "armor": ["+2"],
    "size": ["-2", "+2", "+4"],
    "immunity": ["fire", "magic"],
    "resistance": ["fire", "cold"],
    "weakness": ["fire", "silver"],
    "fear": ["", "-2"],
    "poison": ["", "-2", "lethal", "paralysis", "knockout"],
    "breath_weapon": ["Cone Template, 2d10 damage", "2d6, cold"],
    "burrow": ["6"],
    "aquatic": ["Pace 8"],
    "flight": ["Pace 10"],
    "trademark_weapon": ["Long sword"],
    "adept": ["smite"],
}
EDGES = [key for key, entry in CATALOGUE.items() if entry.kind is not FeatureKind.ABILITY]
COMBAT_EDGES, POWER_EDGES, ABILITIES = (
    [entry.id for entry in module.ENTRIES] for module in (combat_edges, power_edges, abilities)
)
WEAPONS = [key for key, entry in GEAR.items() if entry.deluxe.weapons]
ARMOUR = [key for key, entry in GEAR.items() if entry.deluxe.bonuses and not entry.deluxe.weapons]
STYLES = (
    ("long_sword", "sweep", "first_strike"),
    ("halberd", "improved_sweep", "counterattack"),
    ("battle_axe", "frenzy", "extraction"),
    ("assault_rifle", "rock_and_roll", "double_tap"),
    ("submachine_gun", "rapid_fire", "no_mercy"),
    ("pistol", "double_tap", "two_gun_kid"),
)
"""A weapon with Edges that suit it, which would seldom meet by chance."""


def detail_for(chance, entry):
    return chance.choice(DETAILS.get(entry, [""]))


class Muster:
    def __init__(self, game, chance, edition):
        self.gm, self.chance, self.edition = game.gm, chance, edition

    def features(self, token, entries, count):
        """Mostly this edition's, but a monster may come from the other's book."""
        for entry in self.chance.sample(entries, count):
            if getattr(CATALOGUE[entry], self.edition) or self.chance.random() < 0.3:
                self.gm.do("set_feature", character=token, name=entry, detail=detail_for(self.chance, entry))

    def weapon(self, token, key, hand="main"):
        item = getattr(GEAR[key], self.edition)
        self.gm.do("set_item", character=token, name=key, count=1 if item.weapons[0].is_melee else 2)
        self.gm.do("set_hands", character=token, item=item.name, hand=hand)
        if ammunition := item.weapons[0].ammunition:
            self.gm.do("set_item", character=token, name=ammunition, count=30)

    def fighter(self, token):
        chance = self.chance
        weapon, *edges = chance.choice(STYLES) if chance.random() < 0.6 else [chance.choice(WEAPONS)]
        self.weapon(token, weapon)
        self.features(token, edges, len(edges))
        self.features(token, COMBAT_EDGES, 2)
        self.gm.do("set_trait", character=token, name="Shooting", sides=8)
        if chance.random() < 0.2:
            self.weapon(token, chance.choice(WEAPONS), "off")
        if chance.random() < 0.3:
            self.gm.do("set_item", character=token, name=chance.choice(ARMOUR))

    def caster(self, token):
        chance = self.chance
        background = chance.choice(list(ARCANE_SKILLS))
        self.gm.do("set_feature", character=token, name="arcane_background", detail=background)
        self.gm.do("set_trait", character=token, name=ARCANE_SKILLS[background], sides=10)
        self.features(token, POWER_EDGES[1:], 2)
        for power in chance.sample(list(POWERS), 4):
            self.gm.do("set_power", character=token, name=POWERS[power].power(self.edition).name)
        self.gm.do("set_power_points", character=token, most=20, left=chance.choice([5, 15, 20]))

    def hero(self, token, *, casts):
        (self.caster if casts else self.fighter)(token)
        self.features(token, EDGES, 3)
        if self.chance.random() < 0.15:
            self.features(token, ABILITIES, 1)
        self.gm.do("edit_sheet", character=token, wounds=self.chance.choice([0, 1, 2, 3, 3]), bennies=2)
        if self.chance.random() < 0.3:
            self.gm.do("share_sheet", character=token, open=False)

    def monster(self, token, *, wild_card):
        chance = self.chance
        self.gm.do("edit_sheet", character=token, wild_card=wild_card, wounds=2 * wild_card, bennies=int(wild_card))
        self.gm.do("set_feature", character=token, name="Fury", to="Damage", value=chance.choice([2, 4]))
        self.features(token, ABILITIES, 3)
        self.features(token, ["breath_weapon", "fear", "poison", "grab", "burrow", "stun"], int(chance.random() < 0.5))
        if chance.random() < 0.5:
            self.gm.do(
                "set_item", character=token, name="Claws", skill="Fighting", dice=[6], with_strength=True, hands=0
            )
        else:
            self.fighter(token)
        if chance.random() < (0.5 if wild_card else 0.1):
            self.caster(token)
            self.features(token, EDGES, 2)
        self.gm.do("share_sheet", character=token, open=chance.random() < 0.2)
