"""Reading a typed turn into clauses. It is given only the names that the seat knows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple, TypeVar

from app.grid.cells import Cell, Square, parse_cell
from app.rules.words import N_, Refusal, Wording
from app.table.entities import Status
from app.table.refusals import Reason
from app.views.pieces import TokenView
from app.views.typed.names import Likeness, Match, Word, match_name, skeleton, words_of
from app.views.typed.phrasebook import DETAILS, FILLERS, VERBS, Detail, Verb

Thing = TypeVar("Thing")
Wordings = Callable[[str], Sequence[str]]
"""A built-in message or term in each language, the reader's first. Anyone's own text comes back as it is."""

STRANGER = N_("Stranger")
ATTACKS = (Verb.SHOOT, Verb.STRIKE, Verb.ATTACK, Verb.THROW)
AGGRESSIONS = (*ATTACKS, Verb.TAUNT, Verb.INTIMIDATE, Verb.TRICK)
MOVES, HANDLING = (Verb.MOVE, Verb.RUN), (Verb.DRAW, Verb.STOW, Verb.DROP)
_WITH_TOKEN = (*AGGRESSIONS, *MOVES, Verb.AIM)
_WITH_CELL = (*_WITH_TOKEN, Verb.OPEN, Verb.SHUT)
_WITH_ITEM = (*ATTACKS, *HANDLING, Verb.RELOAD, Verb.AIM)
_FITTING = {
    Detail.VIA: MOVES,
    Detail.WILD: (Verb.STRIKE, Verb.ATTACK),
    Detail.HEAD: ATTACKS,
    Detail.LIMB: ATTACKS,
    Detail.OFF_HAND: (*ATTACKS, *HANDLING),
    Detail.BARE: (Verb.STRIKE, Verb.ATTACK),
    Detail.AGILITY: (Verb.TRICK,),
    Detail.SMARTS: (Verb.TRICK,),
}
_MOST_OFFERS = 8


class Puzzle(Wording):
    NO_VERB = N_("“{typed}” is not an action.")
    NO_NAME = N_("Nobody and nothing that you can see is called “{typed}”.")
    SPARE_WORD = N_("“{typed}” does not fit here.")
    AMBIGUOUS = N_("“{typed}” fits more than one. Which do you mean?")
    NOT_THERE = N_("“{typed}” is not on {cell}.")
    WHERE = N_("Where to? Name a cell, such as C4, or someone to go up to.")
    WHOM = N_("Name the target.")
    WHAT = N_("Name something that you carry.")
    WHICH_TRICK = N_("A trick is played with Agility or with Smarts. Say which.")
    WHO_ACTS = N_("Select the token that acts, or begin with its name and a colon.")
    ALONE = N_("This goes on a line of its own.")
    NOT_LAST = N_("Nothing can follow the end of the turn.")
    NO_QUESTION = N_("No question with that answer is waiting for you.")
    WHICH_DOOR = N_("More than one door is in reach. Add the cell beyond the one that you mean.")


class Span(NamedTuple):
    start: int
    end: int


class Offer(NamedTuple):
    """A completion: its words take the place of the span."""

    words: str
    span: Span


class Misreading(Exception):  # noqa: N818 (an answer, not a fault)
    def __init__(self, refusal: Refusal, span: Span, offers: Iterable[Offer] = ()) -> None:
        super().__init__(refusal)
        self.refusal, self.span, self.offers = refusal, span, tuple(dict.fromkeys(offers))[:_MOST_OFFERS]


@dataclass
class Clause:
    verb: Verb
    span: Span
    candidates: list[TokenView] = field(default_factory=list)
    name_span: Span = Span(0, 0)  # noqa: RUF009 (a tuple)
    target: TokenView | None = None
    item: str | None = None
    cells: list[Cell] = field(default_factory=list)
    via: list[Cell] = field(default_factory=list)
    details: set[Detail] = field(default_factory=set)


class Surroundings(NamedTuple):
    tokens: Sequence[TokenView]
    """Likeliest targets first."""
    items: Sequence[str]
    wordings: Wordings

    def names_of(self, token: TokenView) -> Sequence[str]:
        return self.wordings(STRANGER) if token.face.name is None else (token.face.name,)


def best_named(
    words: Sequence[Word], things: Iterable[Thing], names_of: Callable[[Thing], Sequence[str]]
) -> tuple[Match, list[Thing]] | None:
    scored = [
        (min(matches), thing)
        for thing in things
        if (matches := [match for name in names_of(thing) if (match := match_name(words, name))])
    ]
    best = min((match for match, _ in scored), default=None)
    return (best, [thing for match, thing in scored if match == best]) if best else None


class Reader:
    """Punctuation is passed over: each verb begins a clause, and the words up to the next one belong to it."""

    def __init__(self, text: str, around: Surroundings, start: int = 0) -> None:
        self.clauses: list[Clause] = []
        self._text, self._around = text, around
        self._words = [word for word in words_of(text) if word.start >= start]
        self._last_name: list[Offer] = []
        self._early: set[Detail] = set()
        self._is_via = False

    def read(self) -> None:
        """`clauses` keeps those that were read whole before a `Misreading`."""
        words, clause = self._words, None
        while words:
            self._last_name = []
            count = self._argument(clause, words) if clause else 0
            if not count and (verb := VERBS.at(words)):
                self._finish(clause)
                clause, count = Clause(verb[0], Span(words[0].start, 0), details=self._early), verb[1]
                self._early, self._is_via = set(), False
            if count and clause:
                clause.span = Span(clause.span.start, words[count - 1].end)
            words = words[count or self._pass_over(clause, words) :]
        self._finish(clause)

    def offers(self) -> tuple[Offer, ...]:
        """For a line that was understood: the rest of its last name, or what might come next."""
        end = Span(len(self._text), len(self._text))
        if not self._words or self._text.rstrip().endswith((",", ";")):
            return tuple(Offer(verb, end) for verb in self._verbs()[:_MOST_OFFERS])
        return tuple(self._last_name[:_MOST_OFFERS])

    def _argument(self, clause: Clause, words: Sequence[Word]) -> int:
        """The number of words that it takes. Names go first, as anyone may be called “Runner” or “Orc 2”."""
        token, item = self._token_at(clause, words), self._item_at(clause, words)
        match = min((found[0] for found in (token, item) if found), default=None)
        detail, cell = DETAILS.at(words), self._cell_at(clause, words)
        detail = detail if detail and clause.verb in _FITTING[detail[0]] else None
        rivals = [found[1] for found in (VERBS.at(words), detail, FILLERS.at(words)) if found] + [2] * bool(cell)
        if match and self._name_wins(clause, match, max(rivals, default=0), words):
            if token and token[0] == match:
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
        is_wanted = clause.verb in _WITH_ITEM and clause.item is None
        return best_named(words, self._around.items, self._around.wordings) if is_wanted else None

    def _cell_at(self, clause: Clause, words: Sequence[Word]) -> Cell | None:
        if clause.verb not in _WITH_CELL or len(words) < 2 or len(words[0].text) > 2 or not words[1].text.isdigit():
            return None
        span = Span(words[0].start, words[1].end)
        try:
            return parse_cell(words[0].text + words[1].text)
        except ValueError:
            raise Misreading(Refusal(Reason.BAD_CELL, typed=self._typed(span)), span) from None

    def _take_token(self, clause: Clause, words: Sequence[Word], tokens: list[TokenView]) -> int:
        clause.candidates, clause.name_span = tokens, Span(words[0].start, words[-1].end)
        self._note_unfinished(clause.name_span, self._token_names())
        return len(words)

    def _take_item(self, clause: Clause, words: Sequence[Word], items: list[str]) -> int:
        span = Span(words[0].start, words[-1].end)
        if len(items) > 1:
            offers = (Offer(self._around.wordings(item)[0], span) for item in items)
            raise Misreading(Refusal(Puzzle.AMBIGUOUS, typed=self._typed(span)), span, offers)
        clause.item = items[0]
        self._note_unfinished(span, self._item_names())
        return len(words)

    def _note_unfinished(self, span: Span, names: Iterable[str]) -> None:
        typed = skeleton(self._typed(span))
        longer = (name for name in names if skeleton(name).startswith(typed) and skeleton(name) != typed)
        self._last_name = [Offer(name, span) for name in dict.fromkeys(longer)]

    def _pass_over(self, clause: Clause | None, words: Sequence[Word]) -> int:
        detail = DETAILS.at(words)
        if detail and detail[0] is Detail.WILD and VERBS.at(words[1:]):
            self._early.add(Detail.WILD)
            return 1
        is_being_typed = words[0].end == len(self._text) and self._resembling(clause, words[0], closely=True)
        if (filler := FILLERS.at(words)) and not (is_being_typed and clause and self._lack(clause)):
            return filler[1]
        span = Span(words[0].start, words[0].end)
        if clause and not self._lack(clause):
            self._finish(clause)
        if clause is None or (self._is_set_apart(words[0]) and not self._lack(clause)):
            puzzle = Puzzle.NO_VERB
        else:
            puzzle = Puzzle.NO_NAME if self._lack(clause) else Puzzle.SPARE_WORD
        offers = (Offer(name, span) for name in self._resembling(clause, words[0]))
        raise Misreading(Refusal(puzzle, typed=self._typed(span)), span, offers)

    def _resembling(self, clause: Clause | None, word: Word, *, closely: bool = False) -> list[str]:
        lack = self._lack(clause) if clause else None
        names = self._item_names() if lack is Puzzle.WHAT else self._token_names() if lack else self._verbs()
        fallback = names if lack else []
        if clause and lack is not Puzzle.WHAT and clause.verb in ATTACKS and not self._is_set_apart(word):
            names = [*(names if lack else ()), *self._item_names(), *self._details(clause), *(() if lack else names)]
        if lack is Puzzle.WHICH_TRICK and clause:
            names = fallback = self._details(clause)
        begun = [name for name in names if any(part.key.startswith(word.key) for part in words_of(name))]
        if begun or closely:
            return begun
        by_key = {skeleton(name): name for name in names}
        return [by_key[key] for key in get_close_matches(word.key, by_key, cutoff=0.6)] or fallback

    def _lack(self, clause: Clause) -> Puzzle | None:
        has_mark = clause.candidates or clause.cells
        if clause.verb is Verb.MOVE and not has_mark:
            return Puzzle.WHERE
        if clause.verb in AGGRESSIONS and not has_mark:
            return Puzzle.WHOM
        if clause.verb is Verb.TRICK and len(clause.details & {Detail.AGILITY, Detail.SMARTS}) != 1:
            return Puzzle.WHICH_TRICK
        return Puzzle.WHAT if clause.verb in (Verb.DRAW, Verb.DROP) and clause.item is None else None

    def _finish(self, clause: Clause | None) -> None:
        if clause is None:
            return
        if lack := self._lack(clause):
            names = {Puzzle.WHAT: self._item_names(), Puzzle.WHICH_TRICK: self._details(clause)}
            end = len(self._text) if self._is_last(clause) else clause.span.end
            offers = (Offer(name, Span(end, end)) for name in names.get(lack, self._token_names()))
            raise Misreading(Refusal(lack), clause.span, offers)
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
                raise Misreading(Refusal(Puzzle.NOT_THERE, typed=self._typed(span), cell=cell.name), clause.span)
        tokens = [token for token in tokens if Status.DOWN not in token.statuses] or tokens
        if len(tokens) > 1:
            offers = (Offer(self._label(token), span) for token in tokens)
            raise Misreading(Refusal(Puzzle.AMBIGUOUS, typed=self._typed(span)), span, offers)
        return tokens[0]

    def _label(self, token: TokenView) -> str:
        has_namesake = sum(other.face.name == token.face.name for other in self._around.tokens) > 1
        name = self._around.names_of(token)[0]
        return f"{name} {token.cell.name}" if has_namesake else name if words_of(name) else token.cell.name

    def _token_names(self) -> list[str]:
        return [self._label(token) for token in self._around.tokens[: 10 * _MOST_OFFERS]]

    def _item_names(self) -> list[str]:
        return [self._around.wordings(item)[0] for item in self._around.items]

    def _details(self, clause: Clause) -> list[str]:
        return [self._around.wordings(detail.value)[0] for detail in Detail if clause.verb in _FITTING[detail]]

    def _verbs(self) -> list[str]:
        """In the script that the line is being typed in."""
        is_latin = self._words[-1].text.isascii() if self._words and not self._words[-1].text.isdigit() else None
        return [
            next(text for text in self._around.wordings(verb.value) if is_latin in (None, text.isascii()))
            for verb in Verb
        ]

    def _typed(self, span: Span) -> str:
        return self._text[span.start : span.end][:60]
