"""Edges and Hindrances. One that the catalogue lacks keeps its name, and does nothing."""

import re
from dataclasses import replace

from app.formats.statblock.draft import SheetDraft
from app.formats.statblock.phrases import as_name, parts_of, pattern
from app.rules.catalogue.lookup import find_feature
from app.rules.sheet import Feature, FeatureKind

_SEPARATOR = r"[,;]|(?<!\bimp)(?<!\bimpr)(?<!\bулучш)\.(?=\s)"
_QUALIFIER = pattern(r"imp(?:r|roved)?\.?|major|minor")
_GRADE_FIRST = pattern(r"^(major|minor) (.+)")
_GRADE_LAST = pattern(r"(?: [-—])? (major|minor)$")
_TIMES = pattern(r" ?\(?[x×х] ?(\d)\)?$")


def read_features(draft: SheetDraft, text: str, kind: FeatureKind) -> None:
    for part in _names_in(draft, text, kind):
        if not draft.has_room(draft.sheet.features, part):
            continue
        known = known_feature(draft, part, kind)
        draft.add(known or Feature(as_name(part), kind), is_unread=not known)
        if not known:
            draft.note_unread(part)
        elif len(part) > len(known.name) + len(known.detail) + len(" (Improved, Major)"):
            draft.wordings.append(part)


def _names_in(draft: SheetDraft, text: str, kind: FeatureKind) -> list[str]:
    names: list[str] = []
    for part in parts_of(text, _SEPARATOR):
        pair = parts_of(part, r"^(?:and|и) | (?:and|и|&) |/")
        if names and _QUALIFIER.fullmatch(part):
            names[-1] += f" ({part})"
        elif not known_feature(draft, part, kind) and any(known_feature(draft, one, kind) for one in pair):
            names += pair
        else:
            names.append(part)
    return names


def known_feature(draft: SheetDraft, printed: str, kind: FeatureKind) -> Feature | None:
    typed = _TIMES.sub(r" (\1)", _GRADE_LAST.sub(r" (\1)", _GRADE_FIRST.sub(r"\2 (\1)", printed)))
    found = find_feature(re.sub(r" [-—] (?=\D)", ": ", typed, count=1), draft.house.edition, kind)
    return found and replace(found, detail=found.detail[:1] + as_name(found.detail)[1:])
