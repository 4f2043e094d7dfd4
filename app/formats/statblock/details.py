"""What is printed after the name of a weapon, a piece of armour or an ability."""

import re
from dataclasses import dataclass, field, replace
from itertools import starmap

from app.formats.statblock.phrases import LETTER, SIGNED, D, number, parts_of, pattern
from app.grid.areas import Shape
from app.rules import traits
from app.rules.catalogue.lookup import find_feature
from app.rules.figures.attacks import HEAVY_WEAPON, trapping
from app.rules.house import Edition
from app.rules.monsters.materials import MATERIALS
from app.rules.sheet import Bonus, Feature, FeatureKind, Weapon

_STRENGTH = r"(?:str(?:ength)?|st(?= ?\+)|сил[аы]?)\b\.?"
_DICE = rf"([1-9]?){D}(4|6|8|10|12|20)(?!\d)"
DAMAGE = pattern(
    rf"(?<![\w+])(?:(?P<strength>{_STRENGTH})(?= ?(?:[+,;.)-]|$|damage|урон))|{_DICE})"
    rf"(?: ?\+ ?{_DICE}){{0,4}}(?: ?(?P<plus>{SIGNED})(?!{LETTER}))?"
)
_NUMBERS = {
    "range": r"(?<![\d/])(\d{1,3}) ?/ ?\d{1,4} ?/ ?\d{1,4}",
    "reach": r"\b(?:reach|дальность|досягаемость):? ?\+?(\d)\b(?! ?/)",
    "piercing": r"\b(?:ap|бб|бронебойность):? ?(\d{1,2})\b",
    "magazine": r"\b(?:shots|обойма|боезапас|выстрелов):? ?(\d{1,3})\b",
    "rate_of_fire": r"\b(?:rof|rate of fire|скорострельность|скс):? ?([1-6])\b",
    "least_strength": rf"\b(?:min(?:imum|\.)? ?str(?:ength|\.)?|мин\.? ?сила):? ?{D}(4|6|8|10|12)\b",
    "hands": r"\b(?:(2)[ -]hand(?:s|ed)|two[ -]hand(?:s|ed)|(?:2|две) руки|двуручн\w+)",
    "count": r"^[x×х]? ?([1-9]\d{0,2})(?: шт)?$",
}
_AREAS = {
    Shape.SMALL: r"\b(?:sbt|small burst(?: template)?|мал\w+ шаблон\w*)",
    Shape.MEDIUM: r"\b(?:mbt|medium burst(?: template)?|средн\w+ шаблон\w*)",
    Shape.LARGE: r"\b(?:lbt|large burst(?: template)?|больш\w+ шаблон\w*)",
    Shape.CONE: r"\b(?:cone(?: template)?|конус\w*(?: шаблон\w*)?)",
}
_SUBJECTS = {
    traits.PARRY: "parry|защит[аеы]",
    traits.TOUGHNESS: "toughness|стойкост[ьи]",
    traits.ARMOUR: "armou?r|брон[яеи]|",
    traits.RECOVERY: "recover(?:ing)? from (?:being )?shaken|выходу из шока",
}
_SKILLS = {
    traits.THROWING: pattern(r"\b(?:throw(?:ing|n)|athletics|метание|атлетика)\b"),
    traits.SHOOTING: pattern(r"\b(?:shooting|стрельба)\b"),
    traits.FIGHTING: pattern(r"\b(?:fighting|melee|драка)\b"),
}
_SEMI_AUTOMATIC = pattern(r"semi-? ?auto(?:matic)?|double tap|полуавтомат\w*")
_BURST = pattern(r"3rb|three-? ?round burst|очередь из тр[её]х")
_HEAVY = pattern(r"heavy weapon|hw|тяж[её]лое оружие")
_RIDERS = ("poison", "grab", "constrict", "infection", "energy_drain", "paralysis", "stun", "go_for_the_throat")
_RUNNING_DIE = pattern(
    rf"\b{D}(4|8|10|12) (?:when running|running die|instead of (?:an? )?d6 when running|при беге)"
    rf"|(?:running die|кубик бега|при беге)[^\d.;]{{1,20}}?{D}(4|8|10|12)\b"
)
_FILLER = pattern(r"\b(?:damage|dmg|range|rng|урона?|дистанция|дальность)\b|\W")


@dataclass
class ItemDetails:
    damage: Weapon | None = None
    numbers: dict[str, int] = field(default_factory=dict)
    area: Shape | None = None
    bonuses: dict[str, int] = field(default_factory=dict)
    skill: str = ""
    trappings: list[str] = field(default_factory=list)
    riders: list[str] = field(default_factory=list)
    is_semi_automatic: bool = False
    has_burst: bool = False
    unread: list[str] = field(default_factory=list)

    def bonuses_over(self, usual: tuple[Bonus, ...] = ()) -> tuple[Bonus, ...]:
        """The printed value replaces the usual one. Armour still leaves the same parts bare."""
        always = {bonus.to: bonus.value for bonus in usual if not bonus.when}
        merged = always | self.bonuses
        others = (
            replace(bonus, value=-merged[bonus.to]) if -bonus.value == always.get(bonus.to) else bonus
            for bonus in usual
            if bonus.when
        )
        return tuple(bonus for bonus in (*starmap(Bonus, merged.items()), *others) if bonus.value)

    def applied_to(self, weapon: Weapon) -> Weapon:
        if damage := self.damage:
            printed = replace(weapon, with_strength=damage.with_strength, dice=damage.dice, plus=damage.plus)
            # With other damage it is the block's own weapon, which pierces only if the block says so.
            weapon = weapon if printed == weapon else replace(printed, piercing=0)
        if self.skill in (traits.SHOOTING, traits.THROWING) and not weapon.is_melee:
            weapon = replace(weapon, skill=self.skill)
        return replace(
            weapon,
            reach=self.numbers.get("reach" if weapon.is_melee else "range", weapon.reach),
            piercing=self.numbers.get("piercing", weapon.piercing),
            magazine=0 if weapon.is_melee else self.numbers.get("magazine", weapon.magazine),
            area=self.area or weapon.area,
            trappings=tuple(dict.fromkeys((*weapon.trappings, *self.trappings, *map(trapping, self.riders)))),
            rate_of_fire=1 if weapon.is_melee else self.numbers.get("rate_of_fire", weapon.rate_of_fire),
            is_semi_automatic=self.is_semi_automatic or weapon.is_semi_automatic,
            has_burst=self.has_burst or weapon.has_burst,
        )


def details_of(text: str) -> ItemDetails:
    details = ItemDetails()
    for clause in parts_of(text):
        if bonus := bonus_in(clause):
            details.bonuses[bonus.to] = bonus.value
        elif _SEMI_AUTOMATIC.fullmatch(clause):
            details.is_semi_automatic = True
        elif _BURST.fullmatch(clause):
            details.has_burst = True
        elif _HEAVY.fullmatch(clause):
            details.trappings.append(HEAVY_WEAPON)
        elif is_rider(clause):
            details.riders.append(clause)
        elif rest := " ".join(_FILLER.sub(" ", _take(clause, details)).split()):
            if details.damage and _is_a_material(rest):
                details.trappings.append(trapping(rest))
            else:
                details.unread.append(clause)
    return details


def _is_a_material(words: str) -> bool:
    return all(map(MATERIALS.found_in, words.split())) and len(words.split()) <= 2


def rider_called(name: str, edition: Edition) -> Feature | None:
    """An ability that comes with a hit."""
    found = find_feature(name, edition, FeatureKind.ABILITY)
    return found if found and found.id in _RIDERS else None


def is_rider(clause: str) -> bool:
    return len(clause) < 20 and not re.search(r"[\d(:]", clause) and bool(rider_called(clause, Edition.DELUXE))


def running_die_in(text: str) -> int | None:
    """As a bonus to the usual d6."""
    found = _RUNNING_DIE.search(text)
    return int(found[1] or found[2]) - 6 if found else None


def bonus_in(clause: str) -> Bonus | None:
    """Only one that always applies: `+2 Armour against arrows` is not."""
    for subject, words in _SUBJECTS.items():
        if found := re.fullmatch(rf"(?:{words}):? ?({SIGNED})|({SIGNED}) (?:to |к )?(?:{words})", clause, re.I):
            return Bonus(subject, number(found[1] or found[2]))
    return None


def _take(clause: str, details: ItemDetails) -> str:
    """Returns what is left of the clause."""
    for name, source in _NUMBERS.items():
        if name not in details.numbers and (found := re.search(source, clause, re.I)):
            details.numbers[name] = int(found[1] or 2)
            clause = clause.replace(found[0], " ", 1)
    for shape, source in _AREAS.items():
        if details.area is None and (found := re.search(source, clause, re.I)):
            details.area, clause = shape, clause.replace(found[0], " ", 1)
    for skill, words in _SKILLS.items():
        if not details.skill and (found := words.match(clause.strip())):
            details.skill, clause = skill, clause.replace(found[0], " ", 1)
    if details.damage is None and (found := DAMAGE.search(clause)):
        dice = [int(sides) for count, sides in re.findall(_DICE, found[0], re.I) for _ in range(int(count or 1))]
        details.damage = Weapon(with_strength=bool(found["strength"]), dice=tuple(dice), plus=number(found["plus"]))
        clause = clause.replace(found[0], " ", 1)
    return clause
