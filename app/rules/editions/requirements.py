"""What an Edge asks of a character besides a Rank, and what its taker must name."""

from dataclasses import replace
from typing import NamedTuple

from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.entry import AnySkill, CatalogueEntry
from app.rules.editions.skills import skill_rolled
from app.rules.house import Edition, House
from app.rules.sheet import Feature, Sheet
from app.rules.traits import PSIONICS, WEIRD_SCIENCE
from app.rules.words import N_, T_, Wording

_BACKGROUNDS = (T_("Magic"), T_("Miracles"), PSIONICS, WEIRD_SCIENCE)
_SUPER, _GIFTED = T_("Super"), T_("Gifted")
_QUESTIONS = {
    "arcane_background": T_("Which kind"),
    "trademark_weapon": T_("Which weapon"),
    "scholar": T_("Which field"),
    "adept": T_("Which power"),
}


class Needs(Wording):
    NEEDS_EDGE = N_("It requires {term}.")
    NEEDS_TRAIT = N_("It requires {term} d{sides}.")
    NEEDS_WILD_CARD = N_("It is for Wild Cards only.")


class Obstacle(NamedTuple):
    """One reason why something can't be had."""

    reason: Wording
    term: str = ""
    sides: int = 0
    number: int = 0

    @property
    def details(self) -> dict[str, str | int]:
        return {"term": self.term, "sides": self.sides, "number": self.number}


class DetailQuestion(NamedTuple):
    label: str
    answers: tuple[str, ...]
    """With none, any words will do."""


def _has_die(sheet: Sheet, name: str, sides: int, house: House) -> bool:
    trait = sheet.trait(skill_rolled(sheet, name, house))
    return trait is not None and trait.sides >= sides


def _has_any(sheet: Sheet, choice: AnySkill, house: House) -> bool:
    fields = (trait.name for trait in sheet.traits if trait.name.partition(" (")[0] in choice.skills)
    return any(_has_die(sheet, name, choice.sides, house) for name in (*choice.skills, *fields))


def unmet_requirements(sheet: Sheet, edge: Feature, house: House) -> tuple[Obstacle, ...]:
    """The house rules ask only for earlier Edges. A die that a power has raised for a while doesn't count."""
    entry = CATALOGUE.get(edge.id)
    if not (entry and (version := entry.version(house.edition))):
        return ()
    held = {feature.id for feature in sheet.features}
    unmet = [
        Obstacle(Needs.NEEDS_EDGE, CATALOGUE[required].feature(house.edition).name)
        for required in dict.fromkeys(filter(None, (entry.improves, *version.entries)))
        if required not in held
    ]
    if not house.ruleset.is_by_the_book:
        return tuple(unmet)
    sheet = sheet.rested if sheet.effects or sheet.injuries else sheet
    if version.wild_card and not sheet.wild_card:
        unmet.append(Obstacle(Needs.NEEDS_WILD_CARD))
    for name, sides in version.traits:
        if not _has_die(sheet, name, sides, house):
            unmet.append(Obstacle(Needs.NEEDS_TRAIT, name, sides))
    if (choice := version.any_skill) and not _has_any(sheet, choice, house):
        unmet.append(Obstacle(Needs.NEEDS_TRAIT, choice.label, choice.sides))
    return tuple(unmet)


def detail_question(edge: Feature, edition: Edition) -> DetailQuestion | None:
    if edge.id not in _QUESTIONS:
        return None
    kinds = (*_BACKGROUNDS, _GIFTED if edition is Edition.ADVENTURE else _SUPER)
    return DetailQuestion(_QUESTIONS[edge.id], kinds if edge.id == "arcane_background" else ())


def with_detail(feature: Feature, level: int | None, detail: str) -> Feature:
    """With the bonuses that follow from them."""
    entry: CatalogueEntry | None = CATALOGUE.get(feature.id)
    if entry:
        return entry.feature(feature.edition, level, detail)
    return replace(feature, level=level, detail=detail)


def as_taken_by(sheet: Sheet, edge: Feature) -> Feature:
    """An improved Edge is about the same weapon as the plain one."""
    plain = entry.improves if (entry := CATALOGUE.get(edge.id)) else ""
    detail = next((one.detail for one in sheet.features if plain and one.id == plain), "")
    return with_detail(edge, edge.level, detail) if detail else edge
