"""Where one ability ends and the next begins, when several share a line."""

import re
from functools import lru_cache

from app.engine.limits import NAME_LENGTH
from app.formats.statblock.details import DAMAGE, is_rider
from app.formats.statblock.phrases import LETTER, SIGNED, is_nothing, masked, pattern, tidied
from app.formats.statblock.vocabulary import DEFENCES, NATURAL_WEAPON, WILD_CARD
from app.rules.catalogue.lookup import find_feature
from app.rules.house import Edition
from app.rules.sheet import FeatureKind

_BREAK = pattern(r"(?:[;,]|(?<!vs)(?<!imp)\.(?=\s)) ?")
_TITLED = re.compile(rf"[A-ZА-ЯЁ][\w'’/-]*(?: [\w'’/-]+){{0,3}}(?: ?{SIGNED})?(?: ?\0+)? ?:")
_A_DETAIL = pattern(r"(?:range|damage|dmg|ap|reach|rof|shots|pace|climb|notes?|урон|дистанция|дальность|бб|шаг) ?:")
_RUN_ON = re.compile(rf"(?<=[\w\0\"]) (?=([A-ZА-ЯЁ]{LETTER}+(?:[ -]{LETTER}+){{0,2}}(?: ?{SIGNED})?(?: ?\0+)?) ?:)")
_LONGEST = 400


@lru_cache(maxsize=2000)
def _is_known(name: str) -> bool:
    return bool(WILD_CARD.fullmatch(name) or find_feature(name, Edition.DELUXE, FeatureKind.ABILITY))


def is_ability_name(text: str) -> bool:
    """Just the name, perhaps with a figure or brackets: `Fear -2`, `Claws (Str+d4)`."""
    if len(text) > NAME_LENGTH or ":" in masked(text):
        return False
    name = tidied(text)
    is_a_defence = name[:1].isupper() and len(name.split()) <= 3 and any(form.fullmatch(name) for form in DEFENCES)
    return is_a_defence or _is_known(name) or bool(NATURAL_WEAPON.match(name) and DAMAGE.search(name[3:24]))


def abilities_in(text: str) -> list[str]:
    """
    >>> abilities_in("Size +2, Fearless. Bite: Str+d6; Poison. Wader: Slow, but sure Claws: Str+d4")
    ['Size +2', 'Fearless', 'Bite: Str+d6; Poison', 'Wader: Slow, but sure', 'Claws: Str+d4']
    """
    text = tidied(text)
    blanked = masked(text)
    breaks = [found.span() for found in _BREAK.finditer(blanked)]
    run_on = (found for found in _RUN_ON.finditer(blanked) if _is_run_on(found))
    breaks = sorted([*breaks, *(found.span() for found in run_on)])
    found, start = [], 0
    for (end, following), (last, _) in zip(breaks, [*breaks[1:], (len(text), 0)], strict=False):
        if _begins_another(text[start : min(end, start + _LONGEST)], text[end], text[following:last]):
            found.append(text[start:end])
            start = following
    return [part for part in map(tidied, (*found, text[start:])) if not is_nothing(part)]


def _is_run_on(found: re.Match[str]) -> bool:
    name = found[1].rstrip("\0 ")
    word_before = found.string[max(0, found.start() - 30) : found.start()].rsplit(" ", 1)[-1]
    return not re.fullmatch(r"[A-ZА-ЯЁ][^\d:+]*", word_before) and (
        _is_known(name) or bool(NATURAL_WEAPON.fullmatch(name))
    )


def _begins_another(current: str, separator: str, part: str) -> bool:
    is_described = bool(re.search(r":| [-—] ", masked(current)))
    is_weapon = bool(DAMAGE.search(masked(current)))
    if separator == " ":
        return is_described or is_ability_name(current)
    if _TITLED.match(masked(part)) and not _A_DETAIL.match(part):
        return True
    if is_weapon and separator != "." and is_rider(part):
        return False
    if is_ability_name(part):
        is_a_sentence = part[0].isupper() and (separator != "," or is_weapon)
        # `Immunity: fire; Poison` names one more thing that it is immune to.
        return (is_a_sentence and (separator == "." or not is_rider(part))) or not (is_described or ". " in current)
    is_short = part[:1].isupper() and len(masked(part).split()) <= 3 and not re.search(r"\d", masked(part))
    return is_short and separator != "." and not (is_described or is_weapon) and len(masked(current).split()) <= 3
