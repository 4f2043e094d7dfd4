"""Two fighters under an edition, and ways to hurt one by an exact amount."""

from tests.game.combat.by_the_book import pit_under
from tests.game.combat.pit import HIT

FAIL, PASS, RAISE, CRITICAL = (3, 2), (4, 2), (6, 2, 1), (1, 1)
"""A d6 and its Wild Die: totals of 3, 4 and 8."""


def pair(edition, *edges, started=True, cell="F5", **rules):
    """Anna, at E5 with a sword, has the turn. Boris has those Edges, Parry 5 and Toughness 5."""
    pit = pit_under(edition, **rules)
    anna = pit.hero("Anna", "E5", "Short sword", Taunt=6, Intimidation=6, Healing=6, Athletics=6)
    boris = pit.rival("Boris", cell, "Short sword", Athletics=6)
    for edge in edges:
        boris.edit("set_feature", name=edge)
    if started:
        pit.start()
    return pit, anna, boris


def d6(total):
    return (*[6] * (total // 6), total % 6)


def two_d6(total):
    first = next(one for one in range(1, 6) if (total - one) % 6)
    return (first, *d6(total - first))


def strike(attacker, victim, damage, *faces, **fields):
    """The GM waives whatever else stands in the way."""
    attacker.do("attack", HIT, two_d6(damage), *faces, target=victim.id, by=attacker.pit.gm, confirmed=True, **fields)


def by_gm(fighter, kind, *faces, **fields):
    fighter.pit.rolling(faces, lambda: fighter.pit.gm.do(kind, tokens=[fighter.id], **fields))


def mark(fighter, status, on=True):
    by_gm(fighter, "set_status", status=status, on=on)


def marks(fighter):
    return {str(status) for token in fighter.pit.gm.view.tokens if token.id == fighter.id for status in token.statuses}


def modifiers(roll):
    return {modifier.label: modifier.value for modifier in roll.modifiers}
