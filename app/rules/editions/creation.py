"""What a new character has cost, against what the edition allows. It is a tally, and forbids nothing."""

from typing import NamedTuple

from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.entry import MAJOR, MINOR
from app.rules.editions.skills import CORE_SKILLS
from app.rules.figures.creation import ATTRIBUTE_POINTS, SKILL_POINTS
from app.rules.house import House
from app.rules.sheet import Feature, FeatureKind, Sheet, Trait, named
from app.rules.traits import ATTRIBUTES

_FREE_EDGES, _MOST_HINDRANCE_POINTS = 1, 4


class Points(NamedTuple):
    spent: int
    allowed: int

    @property
    def over(self) -> int:
        return max(0, self.spent - self.allowed)

    @property
    def left(self) -> int:
        return max(0, self.allowed - self.spent)


class Creation(NamedTuple):
    attributes: Points
    skills: Points
    edges: Points
    """A human's first is free."""
    hindrances: Points
    """They pay for whatever is over in the other three."""


def is_major(hindrance: Feature) -> bool:
    entry = CATALOGUE.get(hindrance.id)
    version = entry and (entry.version(hindrance.edition) or entry.deluxe or entry.adventure)
    return hindrance.level == MAJOR or bool(hindrance.level is None and version and version.grades == (MAJOR,))


def lessened(hindrance: Feature) -> Feature | None:
    """The Minor form of a Major Hindrance, if it has one."""
    entry = CATALOGUE.get(hindrance.id)
    version = entry and entry.version(hindrance.edition)
    has_minor = is_major(hindrance) and version and MINOR in version.grades
    return entry.feature(hindrance.edition, MINOR, hindrance.detail) if entry and has_minor else None


def _skill_cost(sheet: Sheet, skill: Trait, house: House) -> int:
    attribute = named(sheet.traits, sheet.linked_attribute(skill.name))
    first = 6 if house.is_adventure and skill.name in CORE_SKILLS else 4
    steps = range(first, skill.sides + 2 * max(0, skill.plus) + 1, 2)
    return sum(1 + (sides > (attribute.sides if attribute else 4)) for sides in steps)


def _hindrance_points(sheet: Sheet, house: House) -> int:
    grades = [is_major(feature) for feature in sheet.features if feature.kind is FeatureKind.HINDRANCE]
    major, minor = grades.count(True), grades.count(False)
    return min(_MOST_HINDRANCE_POINTS, 2 * major + minor) if house.is_adventure else 2 * min(1, major) + min(2, minor)


def creation_of(sheet: Sheet, house: House) -> Creation | None:
    """None but for a Wild Card with no Advance, under one of the two editions."""
    if not (house.ruleset.is_by_the_book and sheet.wild_card) or sheet.ledger.advances:
        return None
    return points_of(sheet, house)


def points_of(sheet: Sheet, house: House) -> Creation:
    steps = sum(max(0, (one.sides - 4) // 2 + one.plus) for one in sheet.traits if one.name in ATTRIBUTES)
    attributes = Points(steps, house.creation_attributes + sheet.figure(ATTRIBUTE_POINTS))
    skills = Points(
        sum(_skill_cost(sheet, one, house) for one in sheet.traits if one.name not in ATTRIBUTES),
        house.creation_skills + sheet.figure(SKILL_POINTS),
    )
    edges = Points(sum(feature.kind is FeatureKind.EDGE for feature in sheet.features), _FREE_EDGES)
    owed = 2 * attributes.over + skills.over + 2 * edges.over
    return Creation(attributes, skills, edges, Points(owed, _hindrance_points(sheet, house)))
