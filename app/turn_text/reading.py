"""Reading a typed turn into clauses. It is given only the names that the seat knows."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from app.engine import limits
from app.engine.refusals import Reason
from app.grid.cells import Cell, Square, parse_cell
from app.rules.words import Refusal
from app.turn_text import prose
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
    WhichCandidate,
    span_of,
)
from app.turn_text.courses import FROM, OTHER_UNITS, Relation, course_words, number_at
from app.turn_text.flight import take_height
from app.turn_text.known_names import KnownNames
from app.turn_text.names import Likeness, Match, Word, begun_by, best_named, skeleton, spelt_like, words_of
from app.turn_text.openings import Opening, opening_of
from app.turn_text.phrases import Phrases, any_of
from app.turn_text.referents import choose_target, is_hostile, keep_to_nearest, supply_target
from app.turn_text.stairs import note_way
from app.turn_text.words import DETAILS, PUNCHING, Detail, Verb
from app.views.board.pieces import TokenView

_WALKS = (Verb.MOVE, Verb.RUN, Verb.STAND)
_PUNCHING, _TO = any_of(PUNCHING), any_of("to, на, в, до, к, ко")
_COLUMNS_BY_SOUND = str.maketrans("бгдлф", "bgdlf")
_WITH_TOKEN = (*TARGETED_ACTIONS, *MOVES, Verb.STAND, Verb.AIM, Verb.STABILISE, Verb.CAST)
_WITH_CELL = (*_WITH_TOKEN, Verb.OPEN, Verb.SHUT)
_WITH_ITEM = (*ATTACKS, *HANDLING, Verb.PICK_UP, Verb.RELOAD, Verb.AIM, Verb.CAST)


class TurnReader:
    """Each verb begins a clause. It takes the words up to the next verb, and those before it in its own phrase."""

    def __init__(self, text: str, around: KnownNames, start: int = 0) -> None:
        self.clauses: list[Clause] = []
        self._text, self._around = text, around
        self._words = prose.without_speech(text, [word for word in words_of(text) if word.start >= start])
        self._before = {word: before for before, word in pairwise(self._words)}
        self._unopened = {*self._words[:1], *(word for word in self._words if prose.opens_phrase(text, word))}
        """The first words of the phrases that are still to come."""
        self._clause: Clause | None = None
        self._verb_start = 0
        self._last_name: list[Suggestion] = []
        self._is_via = self._is_third_person = False

    def read(self) -> None:
        """`clauses` keeps those that were read whole before a `ReadingError`."""
        words = self._words
        while words:
            self._last_name = []
            if words[0] in self._unopened:
                words = self._open(words)
                continue
            clause = self._clause
            if clause and (count := take_height(clause, words) or self._argument(clause, words)):
                clause.span = span_of([clause.span, *words[:count]])
            elif verb := prose.verb_at(words):
                count = verb[1]
                if not self._only_names_the_blow(verb[0], words[count:]):
                    self._begin(verb[0], words[:count], words[count:])
            elif DETAILS.count(words) and prose.verb_at(words[1:]):
                # As in “go to Orc wild attack Orc”.
                self._unopened.add(words[0])
                count = 0
            else:
                count = self._pass_over(clause, words)
            words = words[count:]
        self._finish()
        if not self.clauses and len(self._words) > 1:
            end = TextSpan(len(self._text), len(self._text))
            offers = (Suggestion(verb, end) for verb in self._verbs())
            raise ReadingError(Refusal(ReadingProblem.NOTHING_DONE), TextSpan(0, 0), offers)

    def suggestions(self) -> tuple[Suggestion, ...]:
        """For a line that was understood: the rest of its last name, or what might come next."""
        end = TextSpan(len(self._text), len(self._text))
        if not self._words or self._text.rstrip().endswith((",", ";")):
            return tuple(Suggestion(verb, end) for verb in self._verbs()[:MOST_SUGGESTIONS])
        return tuple(self._last_name[:MOST_SUGGESTIONS])

    def _phrase(self, words: Sequence[Word]) -> list[Word]:
        return [*words[:1], *takewhile(lambda word: word not in self._unopened, words[1:])]

    def _open(self, words: list[Word]) -> list[Word]:
        """Begins the clause of the first phrase, if it has one. Gives the words that are left to read."""
        self._unopened.remove(words[0])
        phrase = self._phrase(words)
        try:
            opening = opening_of(phrase, self._around, self._clause, is_third_person=self._is_third_person)
        except ReadingError:
            if self._clause and not self._clause.lack:
                self._finish()
            raise
        self._is_third_person |= opening.has_subject
        rest = [*opening.rest, *words[len(phrase) :]]
        if opening.verb and not self._is_wind_up(opening):
            self._begin(opening.verb, opening.words, rest)
        return rest

    def _is_wind_up(self, opening: Opening) -> bool:
        """In “I swing my sword and hit the Orc” the two verbs are one attack."""
        clause = self._clause
        if not clause or clause.verb not in ATTACKS or clause.goes_somewhere or clause.pronoun:
            return False
        return opening.verb in (clause.verb, Verb.ATTACK) and not any(map(prose.means_again, opening.rest))

    def _only_names_the_blow(self, verb: Verb, rest: Sequence[Word]) -> bool:
        """As in “fire a shot at the Orc” and “hit the Orc with a swing”."""
        clause = self._clause
        if not clause or clause.verb not in ATTACKS or verb not in ATTACKS:
            return False
        if not (clause.goes_somewhere or clause.pronoun):
            clause.verb = verb if clause.verb is Verb.ATTACK else clause.verb
            return True
        is_same = verb in (clause.verb, Verb.ATTACK) or clause.verb is Verb.ATTACK
        return is_same and not self._first_named(list(takewhile(lambda word: word not in self._unopened, rest)))

    def _first_named(self, words: Sequence[Word]) -> list[TokenView]:
        for place in range(len(words)):
            found = best_named(words[place:], self._around.tokens, self._around.names_of)
            if found and found[0].likeness <= Likeness.SOUNDS_ALIKE:
                return found[1]
        return []

    def _begin(self, verb: Verb, words: Sequence[Word], rest: Sequence[Word]) -> None:
        """`words` are the verb's own, or stand for a verb that was left out."""
        last = self._clause
        if last and last.course.is_approach and verb in TARGETED_ACTIONS and not (last.goes_somewhere or last.pronoun):
            # “I close in and hit the Orc.”
            last.candidates, last.name_span = self._first_named(self._phrase(rest)), last.span
        if last and last.verb is Verb.MOVE and verb in _WALKS and self._only_goes(last, rest):
            self._clause = None
        self._finish()
        clause = self._clause = Clause(verb, span_of(words))
        self._is_via, self._verb_start = False, words[0].start
        note_way(clause, words)
        if verb in _WALKS:
            clause.course.note_verb(words)
        if _PUNCHING.at(words):
            clause.details.add(Detail.BARE)

    def _only_goes(self, move: Clause, rest: Sequence[Word]) -> bool:
        """As in “go and stand by Boris”, where the words after the second verb say where to."""
        is_bare = not (move.goes_somewhere or move.pronoun or move.names_a_door or move.course.needs_someone)
        return is_bare and bool(rest) and rest[0] not in self._unopened

    def _argument(self, clause: Clause, words: Sequence[Word]) -> int:
        """The number of words that it takes. Names go first, as anyone may be called “Runner” or “Orc 2”."""
        if clause.verb is Verb.SEARCH and (count := self._sought(words)):
            return count
        token, item = self._token_at(clause, words), self._item_at(clause, words)
        match = min((found[0] for found in (token, item) if found), default=None)
        detail, cell, verb = DETAILS.at(words), self._cell_at(clause, words), prose.verb_at(words)
        detail = detail if detail and clause.admits(detail[0]) else None
        course = course_words(words) if clause.verb in _WALKS else 0
        filler = prose.filler_count(words, clause.verb)
        others = [phrases.count(words) for phrases in (prose.PRONOUNS, prose.ENEMIES, prose.NEAREST, FROM)]
        rivals = [*(found[1] for found in (verb, detail) if found), 2 * bool(cell), course, filler, *others]
        if match and self._name_wins(clause, match, max(rivals), words):
            if (
                token
                and token[0] == match
                and not (clause.verb is Verb.CAST and clause.lack and item and item[0] == match)
            ):
                return self._take_token(clause, words[: -match.minus_words], token[1], match.likeness)
            return self._take_item(clause, words[: -match.minus_words], item[1] if item else [])
        if self._take_power(clause, words):
            return self._argument(clause, words)
        if cell:
            return self._take_cell(clause, words[:2], cell)
        if detail and not self._opens_next_clause(words, detail[1]):
            self._is_via = self._is_via or detail[0] is Detail.VIA
            clause.details.add(detail[0])
            return detail[1]
        if verb and verb[1] > max(course, *others):
            return 0
        if clause.verb in _WITH_TOKEN and max(others) >= max(filler, course) and (count := self._refer(clause, words)):
            return count
        return self._take_course(clause, words) if course >= max(filler, 1) else 0

    def _sought(self, words: Sequence[Word]) -> int:
        """A search finds whoever it can, so the words that say for whom are passed over."""
        if prose.verb_at(words):
            return 0
        return max(self._around.hiders_at(words)[0], prose.PRONOUNS.count(words), prose.ENEMIES.count(words))

    def _refer(self, clause: Clause, words: Sequence[Word]) -> int:
        """Takes “him”, “the enemy”, “the nearest” or “from”."""
        if clause.verb in _WALKS and FROM.at(words):
            return 1
        if count := prose.PRONOUNS.count(words):
            if count > 1 and clause.verb in _WALKS:
                clause.course.take(words)
            if count > 1 and self._could_be_owned(clause, words[count:]):
                return count
            clause.pronoun = span_of(words[count - 1 : count])
            if clause.verb in _WALKS and (self._follows(words[count - 1], FROM) or not clause.course.needs_someone):
                clause.course.relation = Relation.AWAY if self._follows(words[count - 1], FROM) else None
            return count
        if count := prose.NEAREST.count(words):
            clause.choice, clause.name_span = WhichCandidate.NEAREST, span_of(words[:count])
            return count
        if (count := prose.ENEMIES.count(words)) and not clause.candidates:
            if not self._around.foes:
                raise ReadingError(Refusal(ReadingProblem.NO_FOE), span_of(words[:count]))
            return self._take_token(clause, words[:count], list(self._around.foes))
        return count

    def _could_be_owned(self, clause: Clause, words: Sequence[Word]) -> bool:
        """Whether the “her” before these words is that of “at her head” or “to her left”."""
        return bool(words) and words[0] not in self._unopened and clause.verb in _WALKS and bool(course_words(words))

    def _follows(self, word: Word, phrases: Phrases[bool]) -> bool:
        before = self._leading(word)
        return bool(before and phrases.at([before]))

    def _leading(self, word: Word) -> Word | None:
        """The word before this one, but for articles and the like."""
        before = self._before.get(word)
        while before and (before.text in prose.DETERMINERS or prose.NEAREST.at([before])):
            before = self._before.get(before)
        return before

    def _take_course(self, clause: Clause, words: Sequence[Word]) -> int:
        if (number := number_at(words)) is not None:
            if OTHER_UNITS.at(words[1:]):
                raise ReadingError(Refusal(ReadingProblem.IN_CELLS), span_of(words[:2]))
            if not 0 < number <= limits.TURN_DISTANCE:
                raise ReadingError(Refusal(ReadingProblem.BAD_DISTANCE, limit=limits.TURN_DISTANCE), span_of(words[:1]))
        count = clause.course.take(words)
        if (before := self._before.get(words[0])) and before.text == "s":
            clause.course.make_side()
        return count

    def _take_cell(self, clause: Clause, words: Sequence[Word], cell: Cell) -> int:
        course, actor = clause.course, self._around.actor
        there = [token for token in self._around.tokens if cell in Square(token.cell, token.size).cells]
        if clause.verb in _WALKS and self._follows(words[0], FROM) and actor.cell != cell:
            if not there:
                raise ReadingError(Refusal(ReadingProblem.NOT_FROM_THERE, cell=cell.name), span_of(words))
            course.leaves, course.relation = there, Relation.AWAY
        elif left := [token for token in course.leaves if token in there]:
            course.leaves = left
        elif there and clause.verb in _WALKS and course.needs_someone and not clause.candidates:
            self._take_token(clause, words, there)
        elif not (clause.verb in _WALKS and self._follows(words[0], FROM)):
            self._is_via = self._is_via and not self._follows(words[0], _TO)
            (clause.via if self._is_via else clause.cells).append(cell)
        return len(words)

    def _take_power(self, clause: Clause, words: Sequence[Word]) -> bool:
        """“Throw a Bolt” is a casting, unless the actor also carries something of that name."""
        if clause.verb not in ATTACKS or clause.item or not (power := self._around.power_at(words)):
            return False
        if self._around.is_gear_at(words):
            span = span_of(words[:power])
            raise ReadingError(Refusal(ReadingProblem.GEAR_OR_POWER, typed=self._typed(span)), span)
        clause.verb = Verb.CAST
        return True

    def _name_wins(self, clause: Clause, match: Match, rival_words: int, words: Sequence[Word]) -> bool:
        if -match.minus_words != rival_words:
            return -match.minus_words > rival_words
        return not match.is_partial and match.likeness <= Likeness.DECLINED and not self._is_set_apart(words[0])

    def _is_set_apart(self, word: Word) -> bool:
        return prose.is_set_apart(self._text, word)

    def _opens_next_clause(self, words: Sequence[Word], count: int) -> bool:
        """As in “hit Orc wild attack Rat”."""
        verb = prose.verb_at(words[1:])
        is_next = verb and verb[0] in ATTACKS and self._clause and self._clause.candidates
        return bool(is_next and words[0].start > self._verb_start and self._first_named(self._phrase(words)[count:]))

    def _token_at(self, clause: Clause, words: Sequence[Word]) -> tuple[Match, list[TokenView]] | None:
        is_wanted = not clause.candidates or (clause.verb in _WALKS and self._follows(words[0], FROM))
        if clause.verb not in _WITH_TOKEN or not is_wanted:
            return None
        found = best_named(words, self._around.tokens, self._around.names_of)
        # A slip of the finger must not turn an attack on a friend.
        is_risky = found and found[0].likeness is Likeness.MISSPELT and is_hostile(clause, self._around)
        return None if found and is_risky and any(token not in self._around.foes for token in found[1]) else found

    def _item_at(self, clause: Clause, words: Sequence[Word]) -> tuple[Match, list[str]] | None:
        things = self._around.things_for(clause) if clause.verb in _WITH_ITEM else ()
        return best_named(words, things, self._around.names_of_thing)

    def _cell_at(self, clause: Clause, words: Sequence[Word]) -> Cell | None:
        if clause.verb not in _WITH_CELL or not prose.is_cell(words):
            return None
        span = span_of(words[:2])
        try:
            return parse_cell(words[0].text.translate(_COLUMNS_BY_SOUND) + words[1].text)
        except ValueError:
            raise ReadingError(Refusal(Reason.BAD_CELL, typed=self._typed(span)), span) from None

    def _take_token(
        self, clause: Clause, words: Sequence[Word], tokens: list[TokenView], likeness: Likeness = Likeness.SAME
    ) -> int:
        course, span = clause.course, span_of(words)
        if clause.verb in _WALKS:
            course.note_name(self._leading(words[0]))
        is_left = self._follows(words[0], FROM) or (course.is_away and not self._follows(words[0], _TO))
        if clause.verb in _WALKS and is_left and not course.side:
            course.leaves += tokens
            course.relation = course.relation or Relation.AWAY
        else:
            clause.candidates, clause.name_span = tokens, span_of([span, clause.name_span] if clause.choice else [span])
        self._note_unfinished(span, self._around.token_names())
        if likeness is Likeness.MISSPELT:
            self._last_name = [Suggestion(self._around.label(token), span) for token in tokens]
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
        word, lacking = words[0], clause is not None and clause.lack is not None
        is_being_typed = lacking and word.end == len(self._text) and begun_by(word, self._fitting(clause, word))
        if (filler := prose.filler_count(words, clause.verb if clause else None)) and not is_being_typed:
            if clause and prose.DOORS.at(words):
                clause.names_a_door, clause.span = True, span_of([clause.span, word])
            return filler
        if count := prose.keeps_order(words, is_first=clause is None):
            self._unopened.update(words[count : count + 1])
            return count
        if odd := prose.unreadable(words):
            span = span_of(words[: odd[1]])
            raise ReadingError(Refusal(odd[0], typed=self._typed(span)), span)
        count, hiders = self._around.hiders_at(words)
        if clause and lacking and clause.verb in _WITH_TOKEN and hiders:
            span, cell = span_of(words[:count]), hiders[0].cell.name
            offers = (Suggestion(one.cell.name, span) for one in hiders if clause.verb in MOVES)
            raise ReadingError(Refusal(ReadingProblem.OUT_OF_SIGHT, typed=self._typed(span), cell=cell), span, offers)
        fitting, fallback = self._fitting(clause, word), []
        if clause and word.start < self._verb_start:
            puzzle = ReadingProblem.SPARE_WORD
        elif clause and lacking and not (clause.pronoun or clause.course.is_given or self._starts_phrase(word)):
            puzzle, fallback = ReadingProblem.NO_NAME, self._around.lacking(clause)
        else:
            if not lacking:
                self._finish()
            puzzle = ReadingProblem.SPARE_WORD if clause and not self._starts_phrase(word) else ReadingProblem.NO_VERB
            fallback = self._verbs() if puzzle is ReadingProblem.NO_VERB else []
        span, names = TextSpan(word.start, word.end), begun_by(word, fitting) or spelt_like(word, fitting) or fallback
        raise ReadingError(Refusal(puzzle, typed=self._typed(span)), span, (Suggestion(name, span) for name in names))

    def _starts_phrase(self, word: Word) -> bool:
        before = self._before.get(word)
        return self._is_set_apart(word) or bool(before and (before.text in prose.JOINING or before.text in ("i", "я")))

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

    def _finish(self) -> None:
        clause, self._clause = self._clause, None
        if clause is None:
            return
        if clause.verb is Verb.STAND and (clause.goes_somewhere or clause.pronoun):
            clause.verb, clause.course.is_standing = Verb.MOVE, True
        if clause.choice:
            keep_to_nearest(clause, self._around)
        if clause.verb in _WITH_TOKEN and clause.verb not in (Verb.STAND, Verb.AIM):
            supply_target(clause, self.clauses, self._around, self._text)
        if lack := clause.lack:
            end = len(self._text) if self._is_last(clause) else clause.span.end
            suggestions = (Suggestion(name, TextSpan(end, end)) for name in self._around.lacking(clause))
            raise ReadingError(Refusal(lack), clause.span, suggestions)
        if clause.candidates:
            choose_target(clause, self._around, self._text)
        self.clauses.append(clause)

    def _is_last(self, clause: Clause) -> bool:
        rest = [word for word in self._words if word.start >= clause.span.end]
        return all(prose.FILLERS.at([word]) for word in rest)

    def _verbs(self) -> list[str]:
        return self._around.verbs(self._words[-1] if self._words else None)

    def _typed(self, span: TextSpan) -> str:
        return self._text[span.start : span.end][:60]
