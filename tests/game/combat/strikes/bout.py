"""Anna against the GM's fighters, under one of the editions."""

from tests.game.combat.by_the_book import pit_under

TRAITS = {"Shooting": 6, "Throwing": 6}
NOTHING = (1, 1)
"""Two dice of damage that do nothing."""


def bout(edition, *kit, cell="B5", foe=("Short sword",), cards=(), start=True, **traits):
    """Anna, at A5 and with that kit, has the turn. The orc has Parry 5 and Toughness 5, and its sheet is open."""
    pit = pit_under(edition)
    skills = TRAITS if edition != "adventure" else {"Shooting": 6, "Athletics": 6}
    anna = pit.hero("Anna", "A5", *kit, **{**skills, **traits})
    orc = add_foe(pit, "Orc", cell, *foe)
    if start:
        pit.start(*cards)
    return pit, anna, orc


def add_foe(pit, name, cell, *kit, **traits):
    foe = pit.extra(name, cell, *kit, **traits)
    pit.gm.do("share_sheet", character=foe.id, open=True)
    return foe


def both_hands(fighter, item):
    fighter.edit("set_hands", item=item, hand="off")


def results(pit):
    """Of each die or victim: whom it met, its total, and the outcome."""
    return [(one.other, one.roll.total, one.outcome_code) for one in pit.reports("the result against")]


def damage_of(card):
    dice = card.damage.dice
    return [handful.sides for handful in dice.handfuls], {part.label: part.value for part in dice.modifiers}


def harm(pit):
    return [(one.actor, one.roll.total) for one in pit.reports("takes damage")]
