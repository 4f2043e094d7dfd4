"""A hero and a monster under an edition."""

from tests.game.combat.by_the_book import pit_under


def give(fighter, *abilities):
    for ability in abilities:
        fighter.edit("set_feature", name=ability, kind="ability")
    return fighter


def natural(fighter, name, **fields):
    fighter.edit("set_item", name=name, hands=0, skill="Fighting", with_strength=True, dice=[6], **fields)


def lair(edition, *abilities, cell="F5", weapon="Short sword", monster_first=False, wild_card=True, drawing=None):
    """Anna is at E5. Both have d6 in everything, and the monster bites for 2d6. Its sheet is closed to her."""
    pit = pit_under(edition, drawing)
    anna = pit.hero("Anna", "E5", weapon)
    monster = pit.extra("Monster", cell, Stealth=6, Athletics=6)
    monster.edit(wild_card=wild_card, bennies=0)
    natural(monster, "Bite")
    give(monster, *abilities)
    pit.start(*(("2♣", "A♠") if monster_first else ()))
    for holder in pit.gm.view.fight.rows:
        pit.gm.do("edit_sheet", character=holder.face.id, bennies=0)
    return pit, anna, monster


def play(fighter, kind, *faces, **fields):
    """By the GM, who waives any objection and takes every roll as it falls."""
    pit = fighter.pit

    def act():
        pit.gm.do(kind, token=fighter.id, **fields)
        while prompts := pit.gm.view.prompts:
            pit.gm.do("answer", prompt=prompts[0].id, choice=prompts[0].choices[0][0])

    pit.rolling(faces, act)


def strike(attacker, victim, *faces, **fields):
    play(attacker, "attack", *faces, target=victim.id, confirmed=True, **fields)


def told(pit, words, to=None):
    return [(one.term, one.number) for one in pit.reports(words, to)]
