"""Tables with two heroes and a guard, and their requests as each person sees them."""

from tests.game.combat.pit import Pit

FAIL, PASS, RAISE, CRITICAL = (2, 1), (5, 1), (6, 3, 1), (1, 1)
"""A d6 and its Wild Die."""


def party(rules="adventure", bennies=0):
    pit = Pit()
    pit.gm.do("choose_rules", rules=rules)
    pit.gm.do("set_pool", bennies=0)
    anna = pit.hero("Anna", "A0", bennies=bennies, Athletics=6, Repair=6)
    boris = pit.hero("Boris", "B0", Athletics=6, Repair=6)
    return pit, anna, boris, pit.extra("Guard", "F0", Stealth=6, Athletics=6)


def ask(pit, command, /, *faces, cards=(), **fields):
    pit.script.cards.extend(cards)
    pit.request = pit.rolling(faces, lambda: pit.gm.do(command, **fields))["request"]


def gm(pit, kind, /, *faces, cards=(), **fields):
    pit.script.cards.extend(cards)
    pit.rolling(faces, lambda: pit.gm.do(kind, request=pit.request, **fields))


def roll(fighter, *faces, cards=(), kind="roll_request", **fields):
    fighter.pit.script.cards.extend(cards)
    fighter.do(kind, *faces, request=fighter.pit.request, **fields)
    assert not fighter.pit.script.cards


def card(person):
    return person.view.requests[-1]


def row(fighter, person=None):
    return next(one for one in card(person or fighter.pit.gm).participants if one.id == fighter.id)


def outcomes(person):
    return {one.name: one.result and one.result.outcome_code for one in card(person).participants}
