"""An ability's bonuses, from its level and the words that follow its name. Words that say nothing known give none."""

import re

from app.rules.figures import monsters as figures
from app.rules.figures.attacks import AREA, EDGED, MAGICAL, MELEE, MISSILE, trapping
from app.rules.figures.conditions import IMMUNE_TO_FEAR, NEVER_BLEEDS
from app.rules.monsters.materials import BODY_PARTS, MATERIALS, Words
from app.rules.sheet import Bonus

Bonuses = tuple[Bonus, ...]

_SIGNED = re.compile(r"(?<![\w\"″])([+\-−–]) ?(\d{1,2})\b")
_UNSIGNED = re.compile(r"(?<![\w+\-−–])(\d{1,3})(?![\dd]|к\d)")
_DICE = re.compile(r"(?<![a-zа-я])(\d{0,2}) ?[dкд](4|6|8|10|12)\b", re.I)
_DOUBLE, _HALF = re.compile(r"double|[x×] ?2|двойн|вдвое|удво", re.I), re.compile(r"\bhal[fv]|половин", re.I)
_NOT_AN_ATTACK = re.compile(
    r"depend|sensitiv|blind|invit|ag(?:e?ing)\b|petrif|gaze|death|shape|drown|зависим|чувствит|старен|окамен|взгляд",
    re.I,
)
_EXCEPTION = re.compile(r"\b(?:only|except|but|save|только|кроме|лишь)\b(.*)", re.I)
_MUNDANE = re.compile(r"non-? ?magical|mundane|немагическ|обычн\w+ оружи", re.I)
_AFFLICTIONS = Words(
    {
        figures.IMMUNE_TO_DISEASE: r"diseases?|болезн\w+",
        figures.IMMUNE_TO_PARALYSIS: r"paraly\w+|парали\w+",
        figures.IMMUNE_TO_STUN: r"stun\w*|оглуш\w+",
        figures.IMMUNE_TO_SLEEP: r"sleep|сон|сн[уа]|усыпл\w+",
        figures.IMMUNE_TO_MIND_POWERS: r"mind|charms?|mental|разум\w*|ментальн\w+",
        IMMUNE_TO_FEAR: r"fear|страх\w*",
        NEVER_BLEEDS: r"bleed\w*|кровотеч\w+",
    }
)
_POISONS = Words(
    {
        figures.LETHAL_POISON: r"lethal|deadly|death|dies?|смерт\w+",
        figures.PARALYSING_POISON: r"paraly\w+|парали\w+",
        figures.SLEEPING_POISON: r"knock\w*|sleep|unconscious|сон|сонн\w+|усыпл\w+|снотворн\w+",
        figures.WOUNDING_POISON: r"venomous|(?:a|one|1) wound|ранени\w+",
    }
)
_ENERGIES = (figures.FIRE, figures.COLD, figures.ACID, figures.ELECTRICITY, figures.SOUND, figures.WATER)


def knacks(*names: str) -> Bonuses:
    return tuple(Bonus(name, 1) for name in names)


def _value(signed: re.Match[str]) -> int:
    return int(signed[2]) * (1 if signed[1] == "+" else -1)


def modifier_in(level: int | None, detail: str, usual: int = 0) -> int:
    """
    >>> modifier_in(None, "a check at –2"), modifier_in(-1, ""), modifier_in(None, "Str+d6")
    (-2, -1, 0)
    """
    if level is not None:
        return level
    return _value(found) if (found := _SIGNED.search(detail)) else usual


def cells_in(level: int | None, detail: str, usual: int = 0) -> int:
    """
    >>> cells_in(None, 'Climb -1, at a Pace of 9"')
    9
    """
    if level is not None and level > 0:
        return level
    return int(found[1]) if (found := _UNSIGNED.search(detail)) else usual


def dice_in(detail: str, count: int, sides: int) -> tuple[int, int]:
    return (max(1, min(10, int(found[1] or 1))), int(found[2])) if (found := _DICE.search(detail)) else (count, sides)


def _sources_in(detail: str) -> list[tuple[int, str]]:
    """A word or two that the referee doesn't know is taken as a trapping, which a weapon or the GM can give."""
    if found := MATERIALS.placed_in(detail):
        return [(place, one) for place, one in found if not _NOT_AN_ATTACK.search(_clause_at(detail, place))]
    words = trapping(re.split(r"[,.;(]", _SIGNED.sub("", detail))[0])
    is_known = _NOT_AN_ATTACK.search(words) or _AFFLICTIONS.found_in(words) or _MUNDANE.search(words)
    return [(0, words)] if 0 < len(words.split()) <= 2 and not is_known else []


def _clause_at(text: str, place: int) -> str:
    breaks = r"[,.;]| and | и "
    return re.split(breaks, text[:place])[-1] + re.split(breaks, text[place:])[0]


def _amounts(level: int | None, detail: str) -> dict[str, int | None]:
    """For each source, the last figure before it, or else the first of all."""
    figures_at = [(found.start(), abs(_value(found))) for found in _SIGNED.finditer(detail)]
    first = abs(level) if level else figures_at[0][1] if figures_at else None
    if figures_at and (sources := _sources_in(detail)) and sources[0][0] < figures_at[0][0]:
        return {one: next((value for at, value in figures_at if at > place), first) for place, one in sources}
    return {
        one: next((value for at, value in reversed(figures_at) if at < place), first)
        for place, one in _sources_in(detail)
    }


def unless(figure: str, *exceptions: str) -> Bonuses:
    return (Bonus(figure, 1), *(Bonus(figure, -1, (one,)) for one in exceptions))


def _immunity_to(source: str) -> Bonuses:
    """A flaming or enchanted blade still cuts, and so does a poisoned one."""
    if source == figures.POISONED:
        return (Bonus(figures.IMMUNE_TO_POISON, 1), Bonus(figures.NO_HARM, 1, (source, AREA)))
    despite = (MELEE, MISSILE) if source == MAGICAL else (EDGED,) if source in _ENERGIES else ()
    return (
        *knacks(*[figures.IMMUNE_TO_POWERS] * (source == MAGICAL)),
        Bonus(figures.NO_HARM, 1, (source,)),
        *(Bonus(figures.NO_HARM, -1, (source, one)) for one in despite),
    )


def immunity(level: int | None, detail: str) -> Bonuses:
    afflictions = knacks(*_AFFLICTIONS.found_in(detail))
    if _MUNDANE.search(detail):
        return (*afflictions, *unless(figures.NO_HARM, MAGICAL))
    return (*afflictions, *(bonus for source in _amounts(level, detail) for bonus in _immunity_to(source)))


def resistance(level: int | None, detail: str) -> Bonuses:
    if _MUNDANE.search(detail):
        amount = -abs(modifier_in(level, detail, 4))
        less = (Bonus(figures.DAMAGE_TAKEN, amount), Bonus(figures.DAMAGE_TAKEN, -amount, (MAGICAL,)))
        return unless(figures.HALF_TAKEN, MAGICAL) if _HALF.search(detail) else less
    if _HALF.search(detail):
        return tuple(Bonus(figures.HALF_TAKEN, 1, (source,)) for source in _amounts(level, detail))
    return tuple(Bonus(figures.DAMAGE_TAKEN, -(less or 4), (one,)) for one, less in _amounts(level, detail).items())


def weakness(level: int | None, detail: str) -> Bonuses:
    """With no figure it is +4, or else the way past Invulnerability."""
    found = []
    for source, more in _amounts(level, detail).items():
        found.append(Bonus(figures.WEAK_SPOT, 1, (source,)))
        if _DOUBLE.search(detail):
            found.append(Bonus(figures.DOUBLE_TAKEN, 1, (source,)))
        else:
            found.append(Bonus(figures.DAMAGE_TAKEN, more or 4, (source, *[figures.NOT_INVULNERABLE] * (not more))))
    return tuple(found)


def invulnerability(level: int | None, detail: str) -> Bonuses:
    exception = _EXCEPTION.search(detail)
    ways = MATERIALS.found_in(exception[1]) if exception else ()
    return (Bonus(figures.NO_WOUNDS, 1), *(Bonus(figures.WEAK_SPOT, 1, (way,)) for way in ways))


def on_a_hit(figure: str, level: int | None, detail: str) -> Bonuses:
    """By the parts of the body that the words name, if they name any."""
    ways: list[tuple[str, ...]] = [(part,) for part in BODY_PARTS.found_in(detail)] or [()]
    penalty = modifier_in(level, detail)
    return (*(Bonus(figure, 1, way) for way in ways), *[Bonus(figures.VICTIMS_ROLL, penalty)] * bool(penalty))


def poison(level: int | None, detail: str) -> Bonuses:
    return on_a_hit(next(iter(_POISONS.found_in(detail)), figures.TIRING_POISON), level, detail)


def breath(detail: str, count: int, sides: int) -> Bonuses:
    count, sides = dice_in(detail, count, sides)
    made_of = tuple(one for one in MATERIALS.found_in(detail) if one in (*_ENERGIES, figures.POISONED))
    return (Bonus(figures.BREATH_DICE, count, made_of), Bonus(figures.BREATH_SIDES, sides))
