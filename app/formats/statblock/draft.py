"""A sheet while it is being read."""

from dataclasses import dataclass, field

from app.engine.limits import SHEET_ENTRIES
from app.formats.statblock.phrases import tidied
from app.formats.statblock.summary import Adjustment, Listing
from app.rules.catalogue.on_sheets import with_feature
from app.rules.house import House
from app.rules.sheet import Feature, Sheet
from app.rules.words import Wording

_SPARE_ENTRIES = 5
"""For what the reader adds of its own: ammunition, a plain Edge, the printed figures."""


@dataclass
class SheetDraft:
    house: House
    sheet: Sheet = field(default_factory=lambda: Sheet(traits=()))
    figures: dict[str, list[int]] = field(default_factory=dict)
    """As printed. There are two in `Parry: 7 or 8 (spear)`."""
    riders: list[Feature] = field(default_factory=list)
    """Abilities that a weapon names, as in `Bite: Str+d6; Poison`."""
    listed: list[Listing] = field(default_factory=list)
    wordings: list[str] = field(default_factory=list)
    """The block's own words for what the catalogue plays."""
    adjustments: list[Adjustment] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def has_room(self, among: tuple[object, ...], printed: str) -> bool:
        """What a full sheet can't take is listed as not understood."""
        if is_full := len(among) >= SHEET_ENTRIES - _SPARE_ENTRIES:
            self.note_unread(printed)
        return not is_full

    def add(self, feature: Feature, *, is_unread: bool = False) -> None:
        self.sheet = with_feature(self.sheet, feature)
        self.listed.append(Listing(feature, feature.is_played, is_unread=is_unread))

    def adjust(self, wording: Wording, was: str = "", *now: str) -> None:
        self.adjustments.append(Adjustment(wording, was, now))

    def note_unread(self, name: str, *parts: str) -> None:
        """Lists something as not understood, or only these parts of it."""
        self.unread.append(": ".join(filter(None, (tidied(name), "; ".join(map(tidied, parts))))))
