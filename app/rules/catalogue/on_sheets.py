"""Putting entries on a sheet, and keeping them in step with the table's edition."""

from dataclasses import replace
from functools import cache

from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.powers import power_in_edition
from app.rules.edges import FEATURES
from app.rules.house import Edition
from app.rules.sheet import Feature, Sheet


@cache
def features_of(edition: Edition) -> tuple[Feature, ...]:
    """All that the edition has."""
    entries = (entry.feature(edition) for entry in CATALOGUE.values() if entry.version(edition))
    return (*entries, *(feature for feature in FEATURES if not feature.id))


def is_same_entry(one: Feature, other: Feature) -> bool:
    return one.id == other.id if one.id and other.id else one.name == other.name


def has_feature(sheet: Sheet, feature: Feature) -> bool:
    return any(is_same_entry(feature, other) for other in sheet.features)


def with_feature(sheet: Sheet, feature: Feature) -> Sheet:
    """An improved Edge brings the plain one. Weakness (fire) and Weakness (iron) stand side by side."""
    if (entry := CATALOGUE.get(feature.id)) and entry.improves:
        plain = CATALOGUE[entry.improves].feature(feature.edition, detail=feature.detail)
        if not any(other.id == plain.id for other in sheet.features):
            sheet = with_feature(sheet, plain)
    features = list(sheet.features)
    for place, other in enumerate(features):
        if is_same_entry(feature, other) and other.detail.casefold() in ("", feature.detail.casefold()):
            features[place] = feature
            return replace(sheet, features=tuple(features))
    return replace(sheet, features=(*features, feature))


def with_changes(stock: Feature, changed: Feature, new: Feature) -> Feature:
    """`new`, with whatever bonuses and note a GM or a stat block changed in `stock`."""
    dropped = {bonus.to for bonus in stock.bonuses if bonus not in changed.bonuses}
    added = tuple(bonus for bonus in changed.bonuses if bonus not in stock.bonuses)
    kept = tuple(bonus for bonus in new.bonuses if bonus.to not in dropped and bonus not in added)
    return replace(new, bonuses=kept + added, note=new.note if changed.note == stock.note else changed.note)


def _in_edition(feature: Feature, edition: Edition) -> Feature:
    if feature.edition is edition or not (entry := CATALOGUE.get(feature.id)):
        return feature
    stock, new = (entry.feature(each, feature.level, feature.detail) for each in (feature.edition, edition))
    return with_changes(stock, feature, new)


def in_edition(sheet: Sheet, edition: Edition) -> Sheet:
    features = tuple(_in_edition(feature, edition) for feature in sheet.features)
    powers = tuple(power_in_edition(power, edition) for power in sheet.powers)
    is_same = (features, powers) == (sheet.features, sheet.powers)
    return sheet if is_same else replace(sheet, features=features, powers=powers)
