"""Dice as Savage Worlds players type them for chat bots.

>>> parse_roll("2к6! − 1").formula
Sum(handfuls=(Handful(count=2, sides=6, aces=True, keep=None, sign=1),), modifiers=(Modifier(label='', value=-1),))
"""

import re
from typing import NamedTuple

from app.rules.bounds import MOST_DICE, MOST_SIDES
from app.rules.dice import WILD_DIE, Attempt, Handful, Modifier, Modifiers, Sum, listed
from app.rules.words import N_, Refusal, Wording

LARGEST_NUMBER, LONGEST_ROLL = 1000, 100

_LOOK_ALIKES = str.maketrans("−–—кдсетв", "---kdsetw", "\ufeff\u200b")
_NUMBERS = r"(?:[+-]\d+)*"
_TRAIT = re.compile(rf"(\d*)(s|e(?!\d+w))(\d+)(?:w(\d+))?({_NUMBERS})(?:t(\d+))?({_NUMBERS})")
_HANDFUL = r"(\d*)[dk](\d+)(!?)(?:k(\d+))?(!?)"
_TERM = re.compile(rf"([+-]?)(?:{_HANDFUL}|(\d+))")
_SUM = re.compile(rf"{_TERM.pattern}(?:(?=[+-]){_TERM.pattern})*(?:t\d+{_NUMBERS})?")


class BadRoll(Wording):
    NOT_A_ROLL = N_("“{typed}” is not a roll. Try s8+2, e6 or 2d6!")
    ABSURD_ROLL = N_("A roll has 1 to {dice} dice of 2 to {sides} sides, and numbers up to {number}.")


class Notation(NamedTuple):
    formula: Attempt | Sum
    target: int | None


def _tidied(typed: str) -> str:
    # Two numbers with a space between them are not one number.
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(typed.lower().translate(_LOOK_ALIKES).split()))


def looks_like_roll(typed: str) -> bool:
    text = _tidied(typed[: LONGEST_ROLL + 1])
    return bool(_TRAIT.fullmatch(text) or (_SUM.fullmatch(text) and re.search("[dk]", text)))


def split_label(typed: str) -> tuple[str, str]:
    """A roll, and the words after it that say what it is for. A mistyped roll is left whole, to be refused.

    >>> split_label("s8 + 1 attack the orc")
    ('s8 + 1', 'attack the orc')
    """
    gaps = list(re.finditer(r"\s*[#:]\s*|,?\s+", typed[: LONGEST_ROLL + 1]))
    for gap in () if looks_like_roll(typed) else reversed(gaps):
        roll, label = typed[: gap.start()], typed[gap.end() :].strip()
        if looks_like_roll(roll):
            is_more_dice = re.match(r"[-+−–—*/!\d]", label) or looks_like_roll(label.partition(" ")[0])
            return (typed, "") if is_more_dice and not gap[0].strip(" ,") else (roll, label)
    return typed, ""


def parse_roll(typed: str) -> Notation:
    if not looks_like_roll(typed):
        raise Refusal(BadRoll.NOT_A_ROLL, typed=typed[:20])
    _require(len(typed) <= LONGEST_ROLL)
    text = _tidied(typed)
    _require(all(int(part) <= LARGEST_NUMBER for part in re.findall(r"\d+", text)))
    if match := _TRAIT.fullmatch(text):
        count, kind, sides, wild, before, target, after = match.groups()
        wild_die = int(wild or WILD_DIE) if kind == "s" else None
        _check_dice([Handful(int(count or 1), int(sides))])
        _require(wild_die is None or 2 <= wild_die <= MOST_SIDES)
        attempt = Attempt("", int(sides), wild_die, _flat(re.findall(r"[+-]\d+", before + after)), int(count or 1))
        return Notation(attempt, int(target) if target else None)
    terms, target = re.sub(r"t\d+", "", text), "".join(re.findall(r"t(\d+)", text))
    handfuls, numbers = [], []
    for sign, count, sides, aces, keep, aces_after, number in _TERM.findall(terms):
        if number:
            numbers.append(sign + number)
        else:
            kept = int(keep) if keep else None
            handfuls.append(Handful(int(count or 1), int(sides), bool(aces or aces_after), kept, int(sign + "1")))
    _check_dice(handfuls)
    return Notation(Sum(tuple(handfuls), _flat(numbers)), int(target) if target else None)


def _flat(numbers: list[str]) -> Modifiers:
    return listed(Modifier("", sum(map(int, numbers))))


def _check_dice(handfuls: list[Handful]) -> None:
    _require(sum(handful.count for handful in handfuls) <= MOST_DICE)
    for handful in handfuls:
        _require(handful.count > 0 and 2 <= handful.sides <= MOST_SIDES)
        _require(handful.keep is None or 0 < handful.keep <= handful.count)


def _require(condition: bool) -> None:
    if not condition:
        raise Refusal(BadRoll.ABSURD_ROLL, dice=MOST_DICE, sides=MOST_SIDES, number=LARGEST_NUMBER)
