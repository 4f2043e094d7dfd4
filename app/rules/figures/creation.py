"""Figures that change what a new character is made from."""

from app.rules.figures.registry import number
from app.rules.words import T_

ATTRIBUTE_POINTS = number(T_("Attribute points at creation"))
SKILL_POINTS = number(T_("Skill points at creation"))
