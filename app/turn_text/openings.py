"""Finding the verb of a phrase, which need not come first: «в орка стреляю», “Anna quickly shoots”, “3 north”."""

from collections.abc import Sequence
from typing import NamedTuple

from app.rules.words import Refusal
from app.turn_text import prose
from app.turn_text.clauses import ATTACKS, MOVES, Clause, ReadingError, ReadingProblem, span_of
from app.turn_text.courses import FROM, course_words, names_a_direction, number_at
from app.turn_text.known_names import KnownNames
from app.turn_text.names import Likeness, Word, best_named, match_name
from app.turn_text.words import DETAILS, Verb

_BEFORE_A_TARGET = frozenset(("at", "to", "on", "from", "with", "в", "во", "на", "по", "к", "от", "за", "с"))


class Opening(NamedTuple):
    rest: Sequence[Word]
    """The phrase without its verb, its subject and its narration."""
    verb: Verb | None = None
    """None if the phrase goes on with the clause before it."""
    words: Sequence[Word] = ()
    has_subject: bool = False


def opening_of(phrase: Sequence[Word], around: KnownNames, last: Clause | None, *, is_third_person: bool) -> Opening:
    if _is_narration(phrase, around):
        return Opening(())
    early: list[Word] = []
    """What stands before the verb."""
    words, has_subject, is_plain = list(phrase), False, True
    while words:
        verb, filler = prose.verb_at(words), prose.filler_count(words)
        # “He” is the actor only in a line that is told in the third person.
        is_subject = words[0].text in prose.SUBJECTS and (is_third_person or last is None)
        if is_plain and (count := max(_actor_at(words, around), is_subject)) > (verb[1] if verb else 0):
            words, has_subject = words[count:], True
        elif prose.is_negation(words[0]) and is_plain and _negates_a_verb(words):
            return Opening((), has_subject=has_subject)
        elif count := prose.keeps_order(words, is_first=last is None) if not filler else 0:
            words = words[count:]
        elif not filler and (odd := prose.unreadable(words)):
            if any(prose.verb_at(words[place:]) for place in range(len(words))) or not last:
                span = span_of(words[: odd[1]])
                raise ReadingError(Refusal(odd[0], typed=" ".join(word.text for word in words[: odd[1]])), span)
            break
        elif (count := prose.USING.count(words)) and _power_follows(words[count:], around):
            return Opening([*early, *words[count:]], Verb.CAST, words[:count], has_subject)
        elif verb and verb[1] >= max(DETAILS.count(words), _name_at(words, around) if not is_plain else 0):
            _check_subject(early, around)
            _check_order(verb[0], words[0], last)
            return Opening([*early, *words[verb[1] :]], verb[0], words[: verb[1]], has_subject)
        else:
            count = max(filler, DETAILS.count(words), _name_at(words, around), 1)
            is_plain = is_plain and filler >= max(DETAILS.count(words), 1) and words[0].text not in _BEFORE_A_TARGET
            is_spent = is_plain and not (prose.is_cell(words) or course_words(words) or prose.PRONOUNS.at(words))
            early, words = [*early, *([] if is_spent else words[:count])], words[count:]
    return _without_verb([*early, *words], around, last)._replace(has_subject=has_subject)


def _without_verb(words: list[Word], around: KnownNames, last: Clause | None) -> Opening:
    rest = words
    while not prose.is_cell(rest) and (count := prose.filler_count(rest) or FROM.count(rest)):
        rest = rest[count:]
    if not rest:
        return Opening(words)
    if (detail := DETAILS.at(rest)) and not (last and last.admits(detail[0]) and len(rest) == detail[1]):
        # The verb may be a part of how it is done: “wild attack Orc”.
        inner = (verb for place in range(detail[1]) if (verb := prose.verb_at(rest[place:])))
        if verb := next((verb for verb in inner if verb[0] in ATTACKS), None):
            return Opening(words, verb[0], rest[: detail[1]])
    is_moving = last is not None and last.verb in MOVES
    if around.power_at(rest) and not around.is_gear_at(rest) and not (last and last.verb is Verb.CAST and last.lack):
        return Opening(words, Verb.CAST, rest[:1])
    has_distance = course_words(rest) and names_a_direction(rest) and any(number_at([word]) for word in rest)
    if (has_distance and not is_moving) or (prose.is_cell(rest) and last is None):
        return Opening(words, Verb.MOVE, rest[:1])
    if not (_name_at(rest, around) or course_words(rest)) and (meant := prose.mended(rest[0])):
        verb = prose.verb_at([meant, *rest[1:]])
        if verb:
            return Opening(rest[verb[1] :], verb[0], [meant, *rest[1 : verb[1]]])
    return Opening(words)


def _actor_at(words: Sequence[Word], around: KnownNames) -> int:
    """How many of the first words name the actor, and nobody else better."""
    match = match_name(words, around.names_of(around.actor)[0])
    if not match or match.likeness not in (Likeness.SAME, Likeness.SOUNDS_ALIKE):
        return 0
    other = best_named(words, around.tokens, around.names_of)
    is_other = other and (other[0] < match or (other[0] == match and match.likeness is not Likeness.SAME))
    return 0 if is_other else -match.minus_words


def _name_at(words: Sequence[Word], around: KnownNames) -> int:
    found = best_named(words, around.tokens, around.names_of)
    return -found[0].minus_words if found and not found[0].is_partial and found[0].likeness < Likeness.BEGINS else 0


def _power_follows(words: Sequence[Word], around: KnownNames) -> bool:
    """Before any other verb, which “use my bow to shoot a bolt” has."""
    has_verb = any(prose.verb_at(words[place:]) for place in range(len(words)))
    return not has_verb and any(around.power_at(words[place:]) for place in range(len(words)))


def _negates_a_verb(words: Sequence[Word]) -> bool:
    """Whether the phrase is only a thing not done: “don't move”, «не стреляю в орка»."""
    words = words[2:] if words[1:] and words[1].text == "t" else words[1:]
    while count := prose.filler_count(words):
        words = words[count:]
    if not (verb := prose.verb_at(words)):
        return False
    return not any(prose.verb_at(words[place:]) for place in range(verb[1], len(words)))


def _check_order(verb: Verb, word: Word, last: Clause | None) -> None:
    if last and verb is Verb.MOVE and prose.was_done_before(word):
        raise ReadingError(Refusal(ReadingProblem.ORDER, typed=word.text), span_of([word]))


def _check_subject(early: Sequence[Word], around: KnownNames) -> None:
    """“Boris attacks” is no attack on Boris."""
    for place, word in enumerate(early):
        if word.text in _BEFORE_A_TARGET:
            return
        found = best_named(early[place:], around.tokens, around.names_of)
        if found and found[0].likeness is Likeness.SAME:
            span, typed = span_of(early[place : place - found[0].minus_words]), around.names_of(found[1][0])[0]
            name = around.names_of(around.actor)[0]
            raise ReadingError(Refusal(ReadingProblem.NOT_THE_ACTOR, name=name, typed=typed), span)


def _is_narration(phrase: Sequence[Word], around: KnownNames) -> bool:
    """A phrase such as “gritting her teeth” or «глубоко вздохнув», with no word in it that the rules could use."""
    if not any(map(prose.is_gerund, phrase[:3])):
        return False
    tails = [phrase[place:] for place in range(len(phrase))]
    things = [*around.items, *(name for power in around.powers for name in (power.name, *power.modifiers))]
    return not any(
        prose.verb_at(words)
        or DETAILS.at(words)
        or prose.PRONOUNS.at(words)
        or course_words(words)
        or prose.unreadable(words)
        or (not prose.filler_count(words) and prose.mended(words[0]))
        or (not prose.filler_count(words) and best_named(words, around.tokens, around.names_of))
        or (not prose.filler_count(words) and best_named(words, things, around.names_of_thing))
        for words in tails
    )
