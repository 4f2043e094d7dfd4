"""Finding an entry by its name as people write it."""

import re
from collections import defaultdict
from functools import cache

from app.rules import names
from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.entry import MAJOR, MINOR, CatalogueEntry
from app.rules.edges import FEATURES
from app.rules.house import Edition
from app.rules.sheet import Feature, FeatureKind, named

_IMPROVED = r"(?:imp(?:r|roved)?\b\.?|улучш(?:енн\w+)?\b\.?)"
_IMPROVED_AT_AN_END = re.compile(rf"^{_IMPROVED}\s*|(?:\s*\+|[\s,]+{_IMPROVED})$", re.I)
_LEVEL = r"[+\-−–]? ?\d{1,2}"
_LEVEL_AT_THE_END = re.compile(rf"(.*?[^\W\d])(?:[ :]+|(?=[+\-−–]))({_LEVEL})")
_GRADES = {MINOR: re.compile(r"m|(?i:minor|мелк\w+|мал\w{2})"), MAJOR: re.compile(r"M|(?i:major|крупн\w+)")}
_LONGEST = 200


def _key(name: str) -> str:
    """A plus at the end is how Russian marks an improved Edge."""
    return names.key(name) + "+" * name.rstrip().endswith("+")


@cache
def _by_name() -> dict[str, list[CatalogueEntry]]:
    found = defaultdict(list)
    for entry in CATALOGUE.values():
        renamed = (version.name for version in (entry.deluxe, entry.adventure) if version and version.name)
        for key in {_key(name) for name in (entry.name, *renamed, *entry.aliases)}:
            found[key].append(entry)
    return dict(found)


def _called(name: str, edition: Edition, kind: FeatureKind | None) -> CatalogueEntry | None:
    """Of namesakes, such as the Hindrance Small and the ability, the one of that kind and edition."""
    namesakes = _by_name().get(_key(name)) or _by_name().get(_key(names.FEATURES.of(name) or "")) or []
    by_id = [CATALOGUE[name]] if name in CATALOGUE else []
    return min(
        by_id + namesakes, key=lambda one: (kind not in (None, one.kind), not one.version(edition)), default=None
    )


def _improved(plain: CatalogueEntry, edition: Edition) -> CatalogueEntry | None:
    better = (entry for entry in CATALOGUE.values() if entry.improves == plain.id)
    return min(better, key=lambda entry: not entry.version(edition), default=None)


def _level_in(part: str, kind: FeatureKind) -> int | None:
    if kind is FeatureKind.HINDRANCE:
        return next((grade for grade, words in _GRADES.items() if words.fullmatch(part)), None)
    return int(re.sub("[−–]", "-", part).replace(" ", "")) if re.fullmatch(_LEVEL, part) else None


def _name_and_parts(typed: str) -> tuple[str, list[str]]:
    name, *rest = re.split(r"[(\[]|:(?! ?[+\-−–]?\d+$)", typed, maxsplit=1)
    parts = [part.strip() for part in re.split(r"[()\[\],;:]| - |[—–](?!\d)", "".join(rest))]
    if numbered := _LEVEL_AT_THE_END.fullmatch(name.strip()):
        name, parts = numbered[1], [numbered[2], *parts]
    return name.strip(), [part for part in parts if part]


def find_feature(typed: str, edition: Edition, kind: FeatureKind | None = None) -> Feature | None:
    """With the level and the detail that follow the name. `kind` only chooses between namesakes.

    >>> find_feature("бдительность", Edition.DELUXE).name
    'Alertness'
    """
    typed = " ".join(typed[:_LONGEST].split()).rstrip(".")
    name, parts = _name_and_parts(typed)
    if not typed.endswith("+") and not re.search(r"\d", typed) and (whole := _called(typed, edition, kind)):
        return whole.feature(edition)
    marks = [part for part in parts if re.fullmatch(rf"\+|{_IMPROVED}", part, re.I)]
    plain_name = _IMPROVED_AT_AN_END.sub("", name)
    entry = _called(plain_name, edition, kind)
    if marks or plain_name != name:
        listed = [one for one in _by_name().get(_key(name), []) if one is not entry]
        entry = (entry and _improved(entry, edition)) or next(iter(listed), None)
    if entry is None:
        return None if plain_name != name else named(FEATURES, names.FEATURES.of(name))
    levels = {part: _level_in(part, entry.kind) for part in parts if part not in marks}
    rated = next((part for part, level in levels.items() if level is not None), "")
    return entry.feature(edition, levels.get(rated), ", ".join(part for part in levels if part != rated))
