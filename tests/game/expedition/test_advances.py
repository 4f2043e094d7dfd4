from dataclasses import replace

from app.rules.advancement import offers
from app.rules.house import House
from app.rules.sheet import Ledger, Sheet, Trait
from app.rules.survival.rulings import SURVIVAL_HOUSE
from app.rules.traits import Rank


def test_survival_has_plain_advances_where_the_arena_has_its_own():
    sheet = Sheet(ledger=Ledger(advances=4, points=(Rank.NOVICE, Rank.NOVICE)))
    sheet = replace(sheet, traits=(*sheet.traits, Trait("Fighting", 10), Trait("Notice", 4)))

    def terms(house):
        found = {offer.thing.name: (offer.price, offer.objection is None) for offer in offers(sheet, house)}
        return [found[name] for name in ("Notice", "Fighting", "Block", "Killer Instinct")]

    assert terms(SURVIVAL_HOUSE) == [(1, True), (2, True), (2, True), (2, False)]
    assert terms(House()) == [(1, True), (4, False), (2, False), (2, False)]
