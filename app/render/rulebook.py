"""The built-in things that forms offer."""

from app.rules.armoury import ARMOURY
from app.rules.attack import RULING
from app.rules.derived import POSTURES
from app.rules.edges import FEATURES
from app.rules.house import SOAKINGS
from app.rules.rulesets import CHOOSABLE, RULESET_NAMES
from app.rules.traits import ATTRIBUTES, DICE, FIGURES, SKILLS, Rank
from app.views.vocabulary import STOCK_SHEETS

__all__ = [
    "ARMOURY",
    "ATTRIBUTES",
    "CHOOSABLE",
    "DICE",
    "FEATURES",
    "FIGURES",
    "POSTURES",
    "RULESET_NAMES",
    "RULING",
    "SKILLS",
    "SOAKINGS",
    "STOCK_SHEETS",
    "Rank",
]
