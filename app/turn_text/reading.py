"""Reading a typed turn into clauses. It is given only the names that the seat knows."""

from collections.abc import Iterable, Sequence

from app.engine.refusals import Reason
from app.game.board.entities import Status
from app.grid.cells import Cell, Square, parse_cell
from app.rules.words import Refusal
from app.turn_text.clauses import (
    ATTACKS,
    HANDLING,
    MOST_SUGGESTIONS,
    MOVES,
    TARGETED_ACTIONS,
    Clause,
    ReadingError,
    ReadingProblem,
    Suggestion,
    TextSpan,
)
from app.turn_text.flight import take_height
from app.turn_text.known_names import KnownNames
from app.turn_text.names import Likeness, Match, Word, begun_by, best_named, skeleton, spelt_like, words_of
from app.turn_text.stairs import note_way
from app.turn_text.words import DETAILS, FILLERS, VERBS, Detail, Verb
from app.views.board.pieces import TokenView

_WITH_TOKEN = (*TARGETED_ACTIONS, *MOVES, Verb.AIM, Verb.STABILISE, Verb.CAST)
_WITH_CELL = (*_WITH_TOKEN, Verb.OPEN, Verb.SHUT)
_WITH_ITEM = (*ATTACKS, *HANDLING, Verb.PICK_UP, Verb.RELOAD, Verb.AIM, Verb.CAST)


class TurnReader:
    """Punctuation is passed over: each verb begins a clause, and the words up to the next one belong to it."""

    def __init__(self, text: str, around: KnownNames, start: int = 0) -> None:
        self.clauses: list[Clause] = []
        self._text, self._around = text, around
        self._words = [word for word in words_of(text) if word.start >= start]
        self._last_name: list[Suggestion] = []
        self._early: set[Detail] = set()
        self._is_via = False

    def read(self) -> None:
        """`clauses` keeps those that were read whole before a `ReadingError`."""
        words, clause = self._words, None
        while words:
            self._last_name = []
            count = (take_height(clause, words) or self._argument(clause, words)) if clause else 0
            if not count and (verb := VERBS.at(words)):
                self._finish(clause)
                clause, count = Clause(verb[0], TextSpan(words[0].start, 0), details=self._early), verb[1]
                note_way(clause, words[:count])
                self._early, self._is_via = set(), False
            if count and clause:
                clause.span = TextSpan(clause.span.start, words[count - 1].end)
            words = words[count or self._pass_over(clause, words) :]
        self._finish(clause)

    def suggestions(self) -> tuple[Suggestion, ...]:
        """For a line that was understood: the rest of its last name, or what might come next."""
        end = TextSpan(len(self._text), len(self._text))
        if not self._words or self._text.rstrip().endswith((",", ";")):
            return tuple(Suggestion(verb, end) for verb in self._verbs()[:MOST_SUGGESTIONS])
        return tuple(self._last_name[:MOST_SUGGESTIONS])

    def _argument(self, clause: Clause, words: Sequence[Word]) -> int:
        """The number of words that it takes. Names go first, as anyone may be called “Runner” or “Orc 2”."""
        token, item = self._token_at(clause, words), self._item_at(clause, words)
        match = min((found[0] for found in (token, item) if found), default=None)
        detail, cell = DETAILS.at(words), self._cell_at(clause, words)
        detail = detail if detail and clause.admits(detail[0]) else None
        rivals = [found[1] for found in (VERBS.at(words), detail, FILLERS.at(words)) if found] + [2] * bool(cell)
        if match and self._name_wins(clause, match, max(rivals, default=0), words):
            if (
                token
                and token[0] == match
                and not (clause.verb is Verb.CAST and clause.lack and item and item[0] == match)
            ):
                return self._take_token(clause, words[: -match.minus_words], token[1])
            return self._take_item(clause, words[: -match.minus_words], item[1] if item else [])
        if cell:
            self._is_via = self._is_via and not self._after_to(words)
            (clause.via if self._is_via else clause.cells).append(cell)
            return 2
        if detail and not self._opens_next_clause(words, detail[1]):
            self._is_via = self._is_via or detail[0] is Detail.VIA
            clause.details.add(detail[0])
            return detail[1]
        return 0

    def _name_wins(self, clause: Clause, match: Match, rival_words: int, words: Sequence[Word]) -> bool:
        if -match.minus_words != rival_words:
            return -match.minus_words > rival_words
        return not match.is_partial and match.likeness <= Likeness.DECLINED and not self._is_set_apart(words[0])

    def _is_set_apart(self, word: Word) -> bool:
        return self._text[: word.start].rstrip(" ").endswith((",", ";", ".", "\n"))

    def _opens_next_clause(self, words: Sequence[Word], count: int) -> bool:
        """As in “shoot Orc, wild attack Rat”."""
        verb = VERBS.at(words[1:])
        return bool(verb and verb[0] in ATTACKS and self._is_set_apart(words[0]) and len(words) > max(count, 2))

    def _after_to(self, words: Sequence[Word]) -> bool:
        before = self._words[len(self._words) - len(words) - 1]
        return before.text in ("to", "на", "в", "до", "к")

    def _token_at(self, clause: Clause, words: Sequence[Word]) -> tuple[Match, list[TokenView]] | None:
        is_wanted = clause.verb in _WITH_TOKEN and not clause.candidates
        return best_named(words, self._around.tokens, self._around.names_of) if is_wanted else None

    def _item_at(self, clause: Clause, words: Sequence[Word]) -> tuple[Match, list[str]] | None:
        things = self._around.things_for(clause) if clause.verb in _WITH_ITEM else ()
        return best_named(words, things, self._around.names_of_thing)

    def _cell_at(self, clause: Clause, words: Sequence[Word]) -> Cell | None:
        if clause.verb not in _WITH_CELL or len(words) < 2 or len(words[0].text) > 2 or not words[1].text.isdigit():
            return None
        span = TextSpan(words[0].start, words[1].end)
        try:
            return parse_cell(words[0].text + words[1].text)
        except ValueError:
            raise ReadingError(Refusal(Reason.BAD_CELL, typed=self._typed(span)), span) from None

    def _take_token(self, clause: Clause, words: Sequence[Word], tokens: list[TokenView]) -> int:
        clause.candidates, clause.name_span = tokens, TextSpan(words[0].start, words[-1].end)
        self._note_unfinished(clause.name_span, self._around.token_names())
        return len(words)

    def _take_item(self, clause: Clause, words: Sequence[Word], items: list[str]) -> int:
        span = TextSpan(words[0].start, words[-1].end)
        if len(items) > 1:
            suggestions = (Suggestion(self._around.wordings(item)[0], span) for item in items)
            raise ReadingError(Refusal(ReadingProblem.AMBIGUOUS, typed=self._typed(span)), span, suggestions)
        self._note_unfinished(span, self._around.item_names(clause))
        power = self._around.power(clause.item or items[0]) if clause.verb is Verb.CAST else None
        if power is None or clause.item is None:
            clause.item, clause.trait = items[0], None if power and power.traits else ""
        elif items[0] in power.modifiers:
            clause.modifiers.append(items[0])
        else:
            clause.trait = items[0]
        return len(words)

    def _note_unfinished(self, span: TextSpan, names: Iterable[str]) -> None:
        typed = skeleton(self._typed(span))
        longer = (name for name in names if skeleton(name).startswith(typed) and skeleton(name) != typed)
        self._last_name = [Suggestion(name, span) for name in dict.fromkeys(longer)]

    def _pass_over(self, clause: Clause | None, words: Sequence[Word]) -> int:
        detail = DETAILS.at(words)
        if detail and detail[0] is Detail.WILD and VERBS.at(words[1:]):
            self._early.add(Detail.WILD)
            return 1
        word, lacking = words[0], clause is not None and clause.lack is not None
        fitting = self._fitting(clause, word)
        is_being_typed = lacking and word.end == len(self._text) and begun_by(word, fitting)
        if (filler := FILLERS.at(words)) and not is_being_typed:
            return filler[1]
        if clause and lacking:
            puzzle, fallback = ReadingProblem.NO_NAME, self._around.lacking(clause)
        else:
            self._finish(clause)
            puzzle, fallback = (
                ReadingProblem.SPARE_WORD if clause and not self._is_set_apart(word) else ReadingProblem.NO_VERB,
                [],
            )
        span, names = TextSpan(word.start, word.end), begun_by(word, fitting) or spelt_like(word, fitting) or fallback
        raise ReadingError(Refusal(puzzle, typed=self._typed(span)), span, (Suggestion(name, span) for name in names))

    def _fitting(self, clause: Clause | None, word: Word) -> list[str]:
        """All that might stand in the word's place, likeliest first."""
        if clause is None:
            return self._verbs()
        names = self._around.lacking(clause)
        if clause.verb in ATTACKS and not self._is_set_apart(word):
            names += [*self._around.item_names(clause), *self._around.details(clause)]
        if clause.verb is Verb.CAST and not (clause.lack or self._is_set_apart(word)):
            names += [*([] if clause.candidates else self._around.token_names()), *self._around.item_names(clause)]
        return names if clause.lack else [*names, *self._verbs()]

    def _finish(self, clause: Clause | None) -> None:
        if clause is None:
            return
        if lack := clause.lack:
            end = len(self._text) if self._is_last(clause) else clause.span.end
            suggestions = (Suggestion(name, TextSpan(end, end)) for name in self._around.lacking(clause))
            raise ReadingError(Refusal(lack), clause.span, suggestions)
        if clause.candidates:
            clause.target = self._chosen(clause)
        self.clauses.append(clause)

    def _is_last(self, clause: Clause) -> bool:
        rest = [word for word in self._words if word.start >= clause.span.end]
        return all(FILLERS.at([word]) for word in rest)

    def _chosen(self, clause: Clause) -> TokenView:
        """Namesakes are told apart by their cells, and the fallen are meant only if nobody else fits."""
        tokens, span = clause.candidates, clause.name_span
        if clause.cells:
            cell = clause.cells.pop()
            if not (tokens := [token for token in tokens if cell in Square(token.cell, token.size).cells]):
                raise ReadingError(
                    Refusal(ReadingProblem.NOT_THERE, typed=self._typed(span), cell=cell.name), clause.span
                )
        tokens = [token for token in tokens if Status.DOWN not in token.statuses] or tokens
        if len(tokens) > 1:
            suggestions = (Suggestion(self._around.label(token), span) for token in tokens)
            raise ReadingError(Refusal(ReadingProblem.AMBIGUOUS, typed=self._typed(span)), span, suggestions)
        return tokens[0]

    def _verbs(self) -> list[str]:
        return self._around.verbs(self._words[-1] if self._words else None)

    def _typed(self, span: TextSpan) -> str:
        return self._text[span.start : span.end][:60]
