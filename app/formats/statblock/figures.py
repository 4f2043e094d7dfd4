"""Pace, Parry, Toughness and Charisma. The sheet derives them, so any difference from the print becomes a bonus."""

import re
from dataclasses import replace

from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.gear import grips, read_gear
from app.formats.statblock.phrases import LETTER, D, is_nothing, number, pattern, tidied
from app.formats.statblock.summary import Adjusted
from app.rules import derived
from app.rules.dice import total_of
from app.rules.figures.edges import CHARISMA
from app.rules.house import House
from app.rules.sheet import Bonus, Feature, FeatureKind, Sheet
from app.rules.traits import ARMOUR, PACE, PARRY, RUNNING_DIE, TOUGHNESS
from app.rules.words import T_

AS_PRINTED = T_("From the stat block")
_FIGURE = pattern(
    r"(?:[-—] |= ?)?(?P<value>\d{1,2})(?![.,]?\d)['\"]*(?: ?[(\[] ?\+?(?P<included>\d{1,2})(?: armou?r)? ?[)\]])?"
    r"(?: ?(?:or|или|/) ?(?P<other>\d{1,2})(?: ?\([^()]*\))?)?"
)
_RUNNING = pattern(rf"[ ,;(+/]*(?:run(?:ning)?(?: die)?:? |бег:? )?1?{D}(4|6|8|10|12)(?: run(?:ning)?(?: die)?)?\)?")
_GEAR = pattern(rf"[ ,;.]+(?!run|бег){LETTER}.*?(?:\+ ?|\d){D}\d")
_AMPLE_PACE = 100
"""Enough that no penalty brings it down to the least Pace of 1."""


def read_figure(draft: SheetDraft, figure: str, label: str, text: str) -> None:
    text = tidied(text)
    found = _FIGURE.match(text)
    rest = text[found.end() :] if found else text
    if found:
        draft.figures[figure] = [int(value) for value in found.group("value", "other") if value]
        if figure == TOUGHNESS and found["included"]:
            draft.figures[ARMOUR] = [int(found["included"])]
        if figure == PACE and (running := _RUNNING.fullmatch(rest)):
            draft.figures[RUNNING_DIE], rest = [int(running[1])], ""
    # A short block lists its gear straight after the figures, with no label.
    if found and _GEAR.match(rest):
        read_gear(draft, rest)
        rest = ""
    has_more = found and ((found["other"] and figure != PARRY) or (found["included"] and figure != TOUGHNESS))
    if figure == PACE and is_nothing(text):
        draft.figures[PACE] = [0]
    elif not found or not is_nothing(rest) or has_more:
        draft.note_unread(label, text)


def read_charisma(draft: SheetDraft, label: str, text: str) -> None:
    """Adventure Edition has none."""
    text = tidied(text)
    if re.fullmatch(r"[+-]? ?\d{1,2}", text) and not draft.house.is_adventure:
        draft.figures[CHARISMA] = [number(text)]
    elif not is_nothing(text):
        draft.note_unread(label, text)


def settle_figures(draft: SheetDraft, holders: list[Sheet] | None = None) -> None:
    """`holders` are the sheet with each grip that it may have, if not just any."""
    draft.sheet, differences = _compared(holders or grips(draft.sheet), draft.figures, draft.house)
    bonuses = tuple(Bonus(figure, value) for figure, value in differences.items() if value)
    if bonuses:
        printed = Feature(AS_PRINTED, FeatureKind.ABILITY, bonuses=bonuses)
        draft.sheet = replace(draft.sheet, features=(*draft.sheet.features, printed))
    for bonus in bonuses:
        if bonus.to not in (CHARISMA, RUNNING_DIE):
            draft.adjust(Adjusted.FIGURE, bonus.to, f"{bonus.value:+}")


def _compared(holders: list[Sheet], figures: dict[str, list[int]], house: House) -> tuple[Sheet, dict[str, int]]:
    """The sheet with its base Pace and the grip that fits its Parry best, and what it still lacks."""

    def difference(figure: str, value: int) -> int:
        printed = figures.get(figure, [value])
        return 0 if value in printed else printed[0] - value

    def parry_difference(holder: Sheet) -> int:
        return difference(PARRY, total_of(derived.parry(holder, house=house)))

    sheet = min(holders, key=lambda holder: abs(parry_difference(holder)))
    armour = difference(ARMOUR, derived.armour(sheet))
    differences = {
        PARRY: parry_difference(sheet),
        ARMOUR: armour,
        TOUGHNESS: difference(TOUGHNESS, total_of(derived.toughness(sheet)) + armour),
        CHARISMA: difference(CHARISMA, sheet.figure(CHARISMA)),
        RUNNING_DIE: difference(RUNNING_DIE, 6 + sheet.figure(RUNNING_DIE)),
    }
    if PACE in figures:
        pace = figures[PACE][0]
        modifiers = total_of(derived.pace(replace(sheet, pace=_AMPLE_PACE), house)) - _AMPLE_PACE
        sheet = replace(sheet, pace=max(0, pace - sheet.figure(PACE)) if pace else 0)
        differences[PACE] = pace - (sheet.pace + modifiers)
    return sheet, differences
