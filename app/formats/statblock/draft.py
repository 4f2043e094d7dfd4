"""A sheet while it is being read."""

from dataclasses import dataclass, field, replace

from app.formats.statblock.phrases import tidied
from app.rules.sheet import Feature, Sheet, with_named


@dataclass
class SheetDraft:
    sheet: Sheet = field(default_factory=lambda: Sheet(traits=()))
    size: int | None = None
    figures: dict[str, list[int]] = field(default_factory=dict)
    """As printed. There are two in `Parry: 7 or 8 (spear)`."""
    unread: list[str] = field(default_factory=list)

    def add(self, feature: Feature) -> None:
        self.sheet = replace(self.sheet, features=with_named(self.sheet.features, feature))

    def note_unread(self, name: str, *parts: str) -> None:
        """Lists something as not understood, or only these parts of it."""
        self.unread.append(": ".join(filter(None, (tidied(name), "; ".join(map(tidied, parts))))))
