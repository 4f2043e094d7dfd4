"""What is printed after the name of a weapon, a piece of armour or an ability."""

import re
from dataclasses import dataclass, field, replace

from app.formats.statblock.phrases import LETTER, SIGNED, D, number, parts_of, pattern
from app.grid.areas import Shape
from app.rules import traits
from app.rules.sheet import Bonus, Weapon

_STRENGTH = r"(?:str(?:ength)?|сил[аы]?)\b\.?"
_DICE = rf"([1-9]?){D}(4|6|8|10|12|20)(?!\d)"
DAMAGE = pattern(
    rf"(?<![\w+])(?:(?P<strength>{_STRENGTH})(?= ?(?:[+,;.-]|$|damage|урон))|{_DICE})"
    rf"(?: ?\+ ?{_DICE}){{0,4}}(?: ?(?P<plus>{SIGNED})(?!{LETTER}))?"
)
_NUMBERS = {
    "range": r"(?<![\d/])(\d{1,3}) ?/ ?\d{1,4} ?/ ?\d{1,4}",
    "reach": r"\b(?:reach|дальность|досягаемость):? ?\+?(\d)\b(?! ?/)",
    "piercing": r"\b(?:ap|бб|бронебойность):? ?(\d{1,2})\b",
    "magazine": r"\b(?:shots|обойма|боезапас|выстрелов):? ?(\d{1,3})\b",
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
_FILLER = pattern(r"\b(?:damage|dmg|range|rof:? ?1|урона?|дистанция|дальность|скорострельность:? ?1)\b|\W")


@dataclass
class ItemDetails:
    damage: Weapon | None = None
    numbers: dict[str, int] = field(default_factory=dict)
    area: Shape | None = None
    bonuses: dict[str, int] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)

    def bonuses_over(self, usual: tuple[Bonus, ...] = ()) -> tuple[Bonus, ...]:
        merged = {bonus.to: bonus.value for bonus in usual} | self.bonuses
        return tuple(Bonus(subject, value) for subject, value in merged.items() if value)

    def applied_to(self, weapon: Weapon) -> Weapon:
        if damage := self.damage:
            weapon = replace(weapon, with_strength=damage.with_strength, dice=damage.dice, plus=damage.plus)
        return replace(
            weapon,
            reach=self.numbers.get("reach" if weapon.is_melee else "range", weapon.reach),
            piercing=self.numbers.get("piercing", weapon.piercing),
            magazine=0 if weapon.is_melee else self.numbers.get("magazine", weapon.magazine),
            area=self.area or weapon.area,
        )


def details_of(text: str) -> ItemDetails:
    details = ItemDetails()
    for clause in parts_of(text):
        if bonus := bonus_in(clause):
            details.bonuses[bonus.to] = bonus.value
        elif _FILLER.sub("", _take(clause, details)):
            details.unread.append(clause)
    return details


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
    if details.damage is None and (found := DAMAGE.search(clause)):
        dice = [int(sides) for count, sides in re.findall(_DICE, found[0], re.I) for _ in range(int(count or 1))]
        details.damage = Weapon(with_strength=bool(found["strength"]), dice=tuple(dice), plus=number(found["plus"]))
        clause = clause.replace(found[0], " ", 1)
    return clause
