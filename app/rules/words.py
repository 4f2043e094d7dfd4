"""Words that the rules use, marked for translation. The reader's language is chosen later, by `app.render`."""

from enum import Enum

TERMS: set[str] = set()
"""Names of built-in things. They are stored in English, and any other name is someone's own text."""


def N_(message: str) -> str:  # noqa: N802 (the name that Babel looks for)
    return message


def T_(term: str) -> str:  # noqa: N802
    """Call it on import, never in a function: a stored name must be known before its rule next runs."""
    TERMS.add(term)
    return term


class Wording(Enum):
    """Its values are messages, and its names are codes that stay when the wording changes."""

    @property
    def code(self) -> str:
        return self.name.lower()


class Refusal(Exception):  # noqa: N818 (a refusal is an answer, not a fault)
    def __init__(self, reason: Wording, *notes: "Refusal", **details: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.notes = notes
        """Sentences that follow the reason: what would be lost, or what to do next."""
        self.details = details


class Objection(Refusal):
    """A refusal that its sender may overrule, by sending the command again as confirmed."""
