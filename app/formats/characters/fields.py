"""Reading JSON from programs that write a number as a string or a null, and leave out what is empty."""

import re
import unicodedata

from app.engine.fields import tidy_name
from app.engine.limits import NAME_LENGTH
from app.formats.characters.refusals import BadCharacterFile
from app.rules.words import Refusal

_NUMBER = re.compile(r"\s*[dк]?([+-]?\d{1,12}(?:[.,]\d{1,20})?)", re.I)
_ADDRESS = re.compile(r"\b(?:https?://|www\.|data:)\S+", re.I)
_FOUNDRY_LINK = re.compile(r"@\w+\[[^\]]*\]\{([^}]*)\}")
_LONGEST_LIST = 1_000
_LONGEST_TEXT = 400


class JsonField:
    """A value, and the path that a refusal names it by. Whatever is absent reads as empty."""

    def __init__(self, value: object, path: str = "") -> None:
        self.value, self.path = value, path

    def __getitem__(self, path: str) -> "JsonField":
        value = self.value
        for name in path.split("."):
            value = value.get(name) if isinstance(value, dict) else None
        return JsonField(value, f"{self.path}.{path}".lstrip("."))

    def __bool__(self) -> bool:
        return self.value not in (None, "")

    def refusal(self) -> Refusal:
        return Refusal(BadCharacterFile.BAD_CHARACTER_FIELD, path=tidy_name(self.path[:120]))

    def entries(self) -> list["JsonField"]:
        if self and not isinstance(self.value, list):
            raise self.refusal()
        listed = self.value if isinstance(self.value, list) else []
        if len(listed) > _LONGEST_LIST:
            raise Refusal(BadCharacterFile.TOO_MUCH_IN_FILE)
        return [JsonField(one, f"{self.path}.{place}") for place, one in enumerate(listed) if isinstance(one, dict)]

    @property
    def text(self) -> str:
        if isinstance(self.value, float) and self.value.is_integer():
            return f"{self.value:.0f}"
        is_text = isinstance(self.value, str | int | float) and not isinstance(self.value, bool)
        return tidy_name(unicodedata.normalize("NFC", str(self.value)[:_LONGEST_TEXT])) if is_text else ""

    @property
    def name(self) -> str:
        """Short and with no address, so that no prose comes in as a name."""
        return tidy_name(_ADDRESS.sub("", _FOUNDRY_LINK.sub(r"\1", self.text))[:NAME_LENGTH])

    @property
    def keyword(self) -> str:
        return self.text.lower()

    @property
    def is_true(self) -> bool:
        return self.value is True or self.keyword in ("true", "1")

    @property
    def is_false(self) -> bool:
        return self.value is False or self.keyword in ("false", "0")

    def amount(self, least: float, most: float) -> float | None:
        """The number that it starts with, as in `14(4)`. None if it has none."""
        found = _NUMBER.match(self.text.replace("−", "-"))
        value = self.value if isinstance(self.value, float) else found and float(found[1].replace(",", "."))
        if value is not None and not least <= value <= most:
            raise self.refusal()
        return value

    def number(self, usual: int = 0, least: int = -99, most: int = 99) -> int:
        value = self.amount(least, most)
        return usual if value is None else int(value)

    def required(self, least: int, most: int) -> int:
        if self.amount(least, most) is None:
            raise self.refusal()
        return self.number(0, least, most)
