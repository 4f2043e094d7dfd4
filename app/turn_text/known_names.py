"""The names that a seat may type, and those to offer for a word that was not understood."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.rules.words import N_
from app.turn_text.clauses import MOST_SUGGESTIONS, Clause, ReadingProblem
from app.turn_text.names import Word, words_of
from app.turn_text.words import Detail, Verb
from app.views.board.pieces import TokenView

Wordings = Callable[[str], Sequence[str]]
"""A built-in message or term in each language, the reader's first. Anyone's own text comes back as it is."""

STRANGER = N_("Stranger")


class KnownNames(NamedTuple):
    tokens: Sequence[TokenView]
    """Likeliest targets first."""
    items: Sequence[str]
    wordings: Wordings

    def names_of(self, token: TokenView) -> Sequence[str]:
        return self.wordings(STRANGER) if token.face.name is None else (token.face.name,)

    def label(self, token: TokenView) -> str:
        has_namesake = sum(other.face.name == token.face.name for other in self.tokens) > 1
        name = self.names_of(token)[0]
        return f"{name} {token.cell.name}" if has_namesake else name if words_of(name) else token.cell.name

    def token_names(self) -> list[str]:
        return [self.label(token) for token in self.tokens[: 10 * MOST_SUGGESTIONS]]

    def item_names(self) -> list[str]:
        return [self.wordings(item)[0] for item in self.items]

    def details(self, clause: Clause) -> list[str]:
        return [self.wordings(detail.value)[0] for detail in Detail if clause.admits(detail)]

    def verbs(self, last: Word | None) -> list[str]:
        """In the script of the last word typed."""
        is_latin = last.text.isascii() if last and not last.text.isdigit() else None
        return [next(text for text in self.wordings(verb.value) if is_latin in (None, text.isascii())) for verb in Verb]

    def lacking(self, clause: Clause) -> list[str]:
        """Whatever would make an unfinished clause whole."""
        if clause.lack is ReadingProblem.WHICH_TRICK:
            return self.details(clause)
        return self.item_names() if clause.lack is ReadingProblem.WHAT else self.token_names() if clause.lack else []
