"""An attack: its modifiers, target number, damage and odds."""

from app.rules.attack.attack import Attack
from app.rules.attack.choices import AttackMode, Manner, NoAttack, Situation, Spot
from app.rules.attack.facts import AIM
from app.rules.attack.modifiers import (
    EVASIVE_TARGET,
    FROM_HIDING,
    RULING,
    THE_DROP,
    WILD_ATTACK,
    edge_over,
    without_edge_over,
)
from app.rules.attack.odds import AttackOdds

__all__ = [
    "AIM",
    "EVASIVE_TARGET",
    "FROM_HIDING",
    "RULING",
    "THE_DROP",
    "WILD_ATTACK",
    "Attack",
    "AttackMode",
    "AttackOdds",
    "Manner",
    "NoAttack",
    "Situation",
    "Spot",
    "edge_over",
    "without_edge_over",
]
