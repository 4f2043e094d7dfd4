"""Pace, Parry and Toughness. The sheet derives them, so any difference from the print becomes a bonus."""

from dataclasses import replace

from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.gear import grips
from app.formats.statblock.phrases import is_nothing, pattern, tidied
from app.rules import derived
from app.rules.dice import total_of
from app.rules.house import House
from app.rules.sheet import Bonus, Feature, FeatureKind, Sheet
from app.rules.traits import ARMOUR, PACE, PARRY, TOUGHNESS
from app.rules.words import T_

AS_PRINTED = T_("From the stat block")
_FIGURE = pattern(
    r"(?:[-—] )?(?P<value>\d{1,2})(?![.,]?\d)['\"]*(?: ?\( ?\+?(?P<included>\d{1,2}) ?\))?"
    r"(?: ?(?:or|или|/) ?(?P<other>\d{1,2})(?: ?\([^()]*\))?)?"
)


def read_figure(draft: SheetDraft, figure: str, label: str, text: str) -> None:
    text = tidied(text)
    found = _FIGURE.match(text)
    if found:
        draft.figures[figure] = [int(value) for value in found.group("value", "other") if value]
        if figure == TOUGHNESS and found["included"]:
            draft.figures[ARMOUR] = [int(found["included"])]
    if figure == PACE and is_nothing(text):
        draft.figures[PACE] = [0]
    elif not found or not is_nothing(text[found.end() :]) or (found["other"] and figure != PARRY):
        draft.note_unread(label, text)


def as_printed(sheet: Sheet, figures: dict[str, list[int]], house: House) -> Sheet:
    def difference(figure: str, value: int) -> int:
        printed = figures.get(figure, [value])
        return 0 if value in printed else printed[0] - value

    def parry_difference(holder: Sheet) -> int:
        return difference(PARRY, total_of(derived.parry(holder)))

    sheet = min(grips(sheet), key=lambda holder: abs(parry_difference(holder)))
    armour = difference(ARMOUR, derived.armour(sheet))
    differences = {
        PARRY: parry_difference(sheet),
        ARMOUR: armour,
        TOUGHNESS: difference(TOUGHNESS, total_of(derived.toughness(sheet)) + armour),
    }
    if PACE in figures:
        pace, from_edges = figures[PACE][0], total_of(sheet.bonuses_to(PACE))
        sheet = replace(sheet, pace=max(0, pace - from_edges) if pace else 0)
        overload = derived.load_of(sheet, house).penalty * house.load_slows
        differences[PACE] = pace - (sheet.pace + from_edges - overload)
    bonuses = tuple(Bonus(figure, value) for figure, value in differences.items() if value)
    if not bonuses:
        return sheet
    return replace(sheet, features=(*sheet.features, Feature(AS_PRINTED, FeatureKind.ABILITY, bonuses=bonuses)))
