"""Fills in a message, giving each count the form that its language wants."""

from collections.abc import Mapping
from functools import cache
from string import Formatter

from babel import Locale
from markupsafe import Markup

_CATEGORIES = ("one", "few", "many", "other")


class _PluralFormatter(Formatter):
    def __init__(self, language: str) -> None:
        self._category_of = Locale(language).plural_form
        # Whole numbers need two forms in English, and three in Russian.
        used = {self._category_of(count) for count in range(100)}
        self._categories = [category for category in _CATEGORIES if category in used]

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" not in format_spec:
            return format(value, format_spec)
        forms = dict(zip(self._categories, format_spec.split("|"), strict=False))
        category = self._category_of(abs(value)) if isinstance(value, int | float) else "other"
        return forms.get(category, format_spec.rpartition("|")[2]).replace("#", str(value))


_formatter = cache(_PluralFormatter)


def fill(language: str, message: str, details: Mapping[str, object]) -> str:
    """A count lists its forms after a colon, with # for the number.

    >>> [fill("en", "Ann takes {number:# Wound|# Wounds}.", {"number": number}) for number in (1, 2)]
    ['Ann takes 1 Wound.', 'Ann takes 2 Wounds.']
    """
    # A name that a macro wrote is escaped already, and the whole sentence will be.
    details = {key: value.unescape() if isinstance(value, Markup) else value for key, value in details.items()}
    return _formatter(language).vformat(message, (), details) if "|" in message else message.format_map(details)
