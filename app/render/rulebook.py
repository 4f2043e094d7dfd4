"""The built-in things that forms offer."""

from app.rules.armoury import ARMOURY
from app.rules.attack import RULING
from app.rules.bounds import KILOGRAMS_IN_A_POUND
from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.gear import gear_of
from app.rules.catalogue.money import CURRENCIES, SIGNS_BEFORE, sum_text
from app.rules.derived import POSTURES
from app.rules.edges import FEATURES
from app.rules.figures.attacks import AREA, EDGED, MAGICAL, MELEE, RANGED, TO_BE_HIT, UNARMED, WEAPON_TRAPPINGS
from app.rules.figures.powers import CASTING, RESISTING_POWERS
from app.rules.figures.registry import JUDGED, KINDS, FigureKind
from app.rules.house import SOAKINGS, House, Ruleset
from app.rules.powers.parts import Power
from app.rules.rulesets import CHOOSABLE, RULESET_NAMES
from app.rules.traits import ATTRIBUTES, DICE, FIGURES, SKILLS, Rank
from app.views.vocabulary import STOCK_SHEETS

BLANK_POWER = Power("")
POWER_SUBJECTS = (*FIGURES, TO_BE_HIT, CASTING, RESISTING_POWERS, *ATTRIBUTES, *SKILLS)
POWER_CIRCUMSTANCES = (MELEE, RANGED, UNARMED, AREA, MAGICAL)
NUMBERS, KNACKS = (
    tuple(label for label, kind in KINDS.items() if kind is wanted) for wanted in (FigureKind.NUMBER, FigureKind.KNACK)
)
KNOWN_CIRCUMSTANCES = tuple(one for one, kind in KINDS.items() if kind is FigureKind.CIRCUMSTANCE and one not in JUDGED)

__all__ = [
    "ARMOURY",
    "ATTRIBUTES",
    "CATALOGUE",
    "CHOOSABLE",
    "CURRENCIES",
    "DICE",
    "EDGED",
    "FEATURES",
    "FIGURES",
    "JUDGED",
    "KILOGRAMS_IN_A_POUND",
    "POSTURES",
    "RULESET_NAMES",
    "RULING",
    "SIGNS_BEFORE",
    "SKILLS",
    "SOAKINGS",
    "STOCK_SHEETS",
    "WEAPON_TRAPPINGS",
    "Rank",
    "sum_text",
]


def gear_names(ruleset: Ruleset) -> list[str]:
    return [item.name for item in gear_of(House(ruleset=ruleset))]
