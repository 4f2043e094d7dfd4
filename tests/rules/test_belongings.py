from collections import Counter
from dataclasses import replace
from random import Random

from app.rules.armoury import BY_NAME, holding
from app.rules.belongings import put_in, taken_out
from app.rules.sheet import Item, Sheet
from app.rules.survival.supplies import GRAM, ItemKind, Taint

PISTOL = BY_NAME["Pistol"]


def totals(sheets):
    found = Counter()
    for item in (item for sheet in sheets for item in sheet.gear):
        found.update({item.name: item.count, "glow": item.taint.glow})
        found["Cartridge"] += item.loaded
    return found


def test_no_piece_round_or_dose_is_doubled_or_lost_however_packs_are_shuffled():
    for seed in range(20):
        chance = Random(seed)
        piles = [BY_NAME[name] for name in ("Pistol", "Cartridge", "Dagger")]
        sheets = [
            Sheet(
                gear=tuple(
                    replace(pile, count=chance.randint(1, 4), loaded=chance.randint(0, pile.magazine), taint=taint)
                    for pile in piles
                )
            )
            for taint in (Taint(), Taint(glow=1), Taint(glow=7))
        ]
        before = totals(sheets)
        for _ in range(30):
            giver, taker = chance.sample(range(3), 2)
            if sheets[giver].gear:
                key = chance.choice(sheets[giver].gear).key
                sheets[giver], part = taken_out(sheets[giver], key, chance.randint(1, 5))
                sheets[taker], _ = put_in(sheets[taker], part)
                assert totals(sheets) == before


def test_a_second_pistol_tops_up_the_magazine_and_its_other_rounds_go_into_the_pack():
    sheet, _ = put_in(Sheet(gear=(replace(PISTOL, loaded=5),)), replace(PISTOL, loaded=6))
    assert [(item.name, item.count, item.loaded) for item in sheet.gear] == [("Pistol", 2, 7), ("Cartridge", 4, 0)]


def test_a_supply_is_never_mistaken_for_gear_of_the_same_name():
    toy = Item("Pistol", GRAM, count=100, hands=0, kind=ItemKind.FOOD, id="toy")
    sheet = holding(Sheet(gear=(toy, PISTOL)), 0, "Pistol")
    assert taken_out(sheet, "toy", 100) == (replace(sheet, gear=(PISTOL,)), toy)
    assert taken_out(sheet, "Pistol", 1) == (Sheet(gear=(toy,)), PISTOL)
