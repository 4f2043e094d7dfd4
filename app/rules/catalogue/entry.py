"""An entry of the catalogue: an Edge, a Hindrance or an ability, as each edition has it."""

from collections.abc import Callable
from dataclasses import dataclass

from app.rules.house import Edition
from app.rules.sheet import Bonus, Feature, FeatureKind
from app.rules.traits import Rank

Bonuses = tuple[Bonus, ...]
MINOR, MAJOR = 1, 2
"""The levels of a Hindrance."""


@dataclass(frozen=True)
class AnySkill:
    """A requirement that one of several skills meets. Knowledge stands for each of its fields."""

    label: str
    skills: tuple[str, ...]
    sides: int


@dataclass(frozen=True, kw_only=True)
class Version:
    note: str
    """One line, in our own words."""
    bonuses: Bonuses | Callable[[int | None, str], Bonuses] = ()
    """Or a function of the feature's level and detail. With none it is only a note."""
    rank: Rank = Rank.NOVICE
    traits: tuple[tuple[str, int], ...] = ()
    """Required: each trait with its least die."""
    any_skill: AnySkill | None = None
    entries: tuple[str, ...] = ()
    """Required, by id. An improved Edge requires the plain one, and its bonuses are what it adds to that."""
    wild_card: bool = False
    """Required."""
    name: str = ""
    """If this edition calls it otherwise."""
    grades: tuple[int, ...] = ()
    """Of a Hindrance: Minor, Major or both."""


@dataclass(frozen=True)
class CatalogueEntry:
    id: str
    """Stored on sheets: never change it."""
    name: str
    kind: FeatureKind
    deluxe: Version | None
    adventure: Version | None
    aliases: tuple[str, ...] = ()
    """Its Russian name, and other names under which stat blocks list it."""
    improves: str = ""
    """The id of the plain Edge. Stat blocks often list only the improved one, which then brings both."""

    def version(self, edition: Edition) -> Version | None:
        return self.adventure if edition is Edition.ADVENTURE else self.deluxe

    def feature(self, edition: Edition, level: int | None = None, detail: str = "") -> Feature:
        """A monster from the other edition's book keeps what that edition gave it."""
        version = self.version(edition) or self.deluxe or self.adventure or Version(note="")
        if version.grades and level not in version.grades:
            level = version.grades[0]
        bonuses = version.bonuses(level, detail) if callable(version.bonuses) else version.bonuses
        name = version.name or self.name
        return Feature(name, self.kind, version.rank, bonuses, version.note, self.id, level, detail, edition)
