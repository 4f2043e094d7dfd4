"""Figures for what a Benny can do."""

from app.rules.figures.registry import knack, number
from app.rules.words import T_

DAMAGE_REROLLS = knack(T_("Bennies may reroll damage"))
REROLLED_DAMAGE = number(T_("Damage rerolled for a Benny"))
