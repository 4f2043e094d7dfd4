"""A Size or a Scale that an ability states, and the sheet's own Size, kept in step."""

from dataclasses import replace

from app.rules.figures.monsters import OWN_SCALE, OWN_SIZE
from app.rules.scale import least_size_at, scale_of
from app.rules.sheet import Feature, Sheet


def _stated(sheet: Sheet, figure: str) -> int | None:
    """Huge and Gargantuan don't add up: the further from human counts."""
    values = (bonus.value for feature in sheet.features for bonus in feature.bonuses if bonus.to == figure)
    return max(values, key=abs, default=None)


def scale_for(sheet: Sheet) -> int:
    stated = _stated(sheet, OWN_SCALE)
    return scale_of(sheet.size) if stated is None else stated


def _implied_size(sheet: Sheet) -> int:
    size = _stated(sheet, OWN_SIZE)
    return least_size_at(_stated(sheet, OWN_SCALE) or 0) if size is None else size


def _restated(feature: Feature, size: int) -> Feature:
    bonuses = tuple(replace(bonus, value=size) if bonus.to == OWN_SIZE else bonus for bonus in feature.bonuses)
    return feature if bonuses == feature.bonuses else replace(feature, bonuses=bonuses, level=size)


def with_size_settled(before: Sheet, after: Sheet) -> Sheet:
    """Whichever of the ability and the sheet's Size has just changed, the other follows."""
    was, now = _implied_size(before), _implied_size(after)
    if after.size != before.size:
        return replace(after, features=tuple(_restated(feature, after.size) for feature in after.features))
    if was != now and (after.size == was or _stated(after, OWN_SIZE) is not None):
        return replace(after, size=now)
    return after
