"""A caster, and those whom she casts on."""

from app.game.combat.powers.entities import active_powers
from app.rules.powers.points import points_left
from app.views.combat.casting_card import casting_card
from tests.game.combat.by_the_book import pit_under

FAILS, WORKS, RAISES = (3, 2), (5, 2), (8, 1, 2)
"""A d8 and its Wild Die. The ace makes 9."""
SUCCUMBS, RESISTS = (2, 2), (6, 5, 2)
"""A d6 and its Wild Die."""
SKILLS = {"Magic": "Spellcasting", "Miracles": "Faith", "Psionics": "Psionics", "Weird Science": "Weird Science"}


def make_caster(fighter, *powers, background="Magic", edges=()):
    for edge in (f"Arcane Background ({background})", *edges):
        fighter.edit("set_feature", name=edge)
    fighter.edit("set_trait", name=SKILLS.get(background, "Focus"), sides=8)
    for power in powers:
        fighter.edit("set_power", name=power)
    return fighter


def wizard(edition, *powers, foe="E5", fighting=True, rules=None, **caster):
    """Anna, at B5, has the turn, d6 Smarts and a d8 to cast with. Boris has Parry 5 and Toughness 5."""
    pit = pit_under(edition, **rules or {})
    anna = make_caster(pit.hero("Anna", "B5", "Short sword"), *powers, **caster)
    boris = pit.rival("Boris", foe, "Short sword")
    if fighting:
        pit.start()
    return pit, anna, boris


def cast(caster, power, target=None, *faces, **fields):
    caster.do("cast", *faces, power=power, target=target and target.id, **fields)


def card(caster, power, target=None, **fields):
    fields = {"token": caster.id, "how": f"power:{power}", "target": target.id if target else "", **fields}
    return casting_card(caster.pit.state, caster.person.seat, fields)


def modifiers(caster, power, target=None, **fields):
    return {line.label: line.value for line in card(caster, power, target, **fields).figures.attempt.modifiers}


def points(caster):
    return points_left(caster.sheet)


def active(pit):
    return [(power.spell.name, power.rounds) for power in active_powers(pit.state)]
