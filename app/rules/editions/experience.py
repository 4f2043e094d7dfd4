"""Deluxe's experience points. A sheet keeps its Advances and the XP towards the next, so the two can't disagree."""

from dataclasses import replace

from app.rules.advancement import advanced
from app.rules.house import House
from app.rules.sheet import Ledger, Sheet
from app.rules.traits import Rank

_PER_ADVANCE, _LEGENDARY_ADVANCES = 5, 16


def xp_of(ledger: Ledger) -> int:
    """
    >>> [xp_of(Ledger(advances)) for advances in (4, 16, 17)]
    [20, 80, 90]
    """
    return _PER_ADVANCE * (ledger.advances + max(0, ledger.advances - _LEGENDARY_ADVANCES)) + ledger.spare_xp


def with_xp(sheet: Sheet, gained: int, house: House) -> Sheet:
    """With the Advances that it earns."""
    spare = sheet.ledger.spare_xp + gained
    while spare >= (price := _PER_ADVANCE * (2 if sheet.ledger.rank is Rank.LEGENDARY else 1)):
        sheet, spare = advanced(sheet, house), spare - price
    return replace(sheet, ledger=replace(sheet.ledger, spare_xp=spare))
