"""What of a sheet goes with a character to another table."""

from dataclasses import replace

from app.rules.sheet import Sheet
from app.rules.survival.supplies import CLEAN


def portable(sheet: Sheet) -> Sheet:
    """Rested, and without an expedition's supplies. A field that `Sheet` gains stays behind until it is listed here."""
    gear = tuple(replace(item, taint=CLEAN, id="") for item in sheet.gear if not item.is_supply)
    held = {item.name for item in gear if item.hands and item.count}
    main, off = (name if name in held else None for name in sheet.hands)
    return Sheet(
        wild_card=sheet.wild_card,
        traits=sheet.traits,
        size=sheet.size,
        pace=sheet.pace,
        features=sheet.features,
        gear=gear,
        hands=(main, off),
        ledger=sheet.ledger,
        notes=sheet.notes,
        powers=sheet.powers,
        extra_power_points=sheet.extra_power_points,
        injuries=sheet.rested.injuries,
    )
