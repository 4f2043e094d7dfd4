"""Powers, Power Points and the arcane skill."""

import re
from dataclasses import replace

from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.phrases import as_name, is_nothing, name_and_details, parts_of, pattern, tidied
from app.formats.statblock.summary import Adjusted, Listing
from app.rules.catalogue.powers import power_named
from app.rules.figures.powers import POWER_POINTS
from app.rules.powers.parts import Power
from app.rules.powers.points import ARCANE_SKILLS, arcane_skill, most_points, with_most_points

_USUAL_POINTS = 10
_UNIT = r"(?:pp|power points|пс|пунктов силы)"
_POINTS = pattern(rf"\(?\b(\d{{1,3}}) ?{_UNIT}\b\)?|\(?\b{_UNIT}:? (\d{{1,3}})\b\)?")
_OWN_SKILL = pattern(r"arcan|magic|spell|sorcer|innate|power|wizard|witch|маги|чародей|волшеб")


def read_power_points(draft: SheetDraft, label: str, text: str) -> None:
    found = re.match(r"(\d{1,3})(?!\d)", text := tidied(text))
    if found:
        draft.figures[POWER_POINTS] = [int(found[1])]
    if not is_nothing(text[found.end() if found else 0 :]):
        draft.note_unread(label, text)


def read_powers(draft: SheetDraft, text: str) -> None:
    # Points beside each of several powers are their costs.
    if len(points := list(_POINTS.finditer(text))) == 1:
        draft.figures.setdefault(POWER_POINTS, [int(points[0][1] or points[0][2])])
        text = _POINTS.sub("", text)
    for part in parts_of(text, r"[,;](?: (?:and|и) )?|\.(?=\s)| (?:and|и) "):
        if draft.has_room(draft.sheet.powers, part):
            read_power(draft, part)


def read_power(draft: SheetDraft, printed: str) -> None:
    name, details = name_and_details(printed)
    trapping = details[:1] + as_name(details)[1:]
    known = power_named(name, draft.house.edition, trapping)
    power = known or Power(as_name(name or printed), trapping=trapping)
    is_repeated = any(other.name == power.name for other in draft.sheet.powers)
    if not is_repeated:
        draft.sheet = replace(draft.sheet, powers=(*draft.sheet.powers, power))
        draft.listed.append(Listing(power, power.is_played, is_gear_or_power=True, is_unread=not known))
    # A sheet has each power once, with one trapping.
    if not known or (is_repeated and details) or trapping != details:
        draft.note_unread(printed)


def settle_powers(draft: SheetDraft) -> None:
    """After the Edges, whose Power Points the printed figure includes."""
    sheet = draft.sheet
    if POWER_POINTS in draft.figures:
        sheet = with_most_points(sheet, draft.figures[POWER_POINTS][0])
    elif sheet.powers:
        sheet = with_most_points(sheet, most_points(sheet) or _USUAL_POINTS)
        draft.adjust(Adjusted.POWER_POINTS, "", str(most_points(sheet)))
    if sheet.powers and not sheet.trait(needed := arcane_skill(sheet)):
        stand_ins = (one for one in sheet.traits if one.name in ARCANE_SKILLS or _OWN_SKILL.match(one.name))
        if own := next(stand_ins, None):
            sheet = replace(
                sheet, traits=tuple(replace(one, name=needed) if one is own else one for one in sheet.traits)
            )
            draft.adjust(Adjusted.SKILL, own.name, needed)
    draft.sheet = sheet
