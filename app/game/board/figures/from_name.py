"""Which figure a name calls for, in English or in any case of Russian."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from app.game.board.figures.listed import FIGURES

_NOUN_ENDINGS = "а я у ю е и ы ом ем ой ей ою ов ев ам ям ами ями ах ях ью"
_ADJECTIVE_ENDINGS = "ый ий ой ая яя ое ее ые ие ого его ому ему ым им ом ем ую юю ей ых их ыми ими"
_AFTER_THE_SUBJECT = re.compile(r"\b(?:of|with|from|in|on|на|из|с|со|в|от)\b|[(,]")
_ENDS_OF_COMPOUNDS = re.compile(
    r"\w{3,}(dragon|wyrm|drake|wolf|hound|spider|worm|beast|bear|fish|demon|lord|mage|guard|knight|saur|saurus)s?"
)
_VAGUE = ("person", "monster", "beast")
"""Almost anyone can be called one of these, so their words decide last."""
_PEOPLE, _NOUN, _HINT = range(3)


class _Meaning(NamedTuple):
    rank: int
    figure: str


def _plain(text: str) -> str:
    return text.casefold().replace("ё", "е")


def _forms(word: str) -> Iterator[str]:
    """More than the language has, which does no harm."""
    if word.isascii():
        yield from (word + "s", word + "es", re.sub("y$", "ies", word), re.sub("man$", "men", word))
    elif re.search("(ый|[кшщ]ий|[вн]ой|ая)$", word):
        yield from (word[:-2] + ending for ending in _ADJECTIVE_ENDINGS.split())
    else:
        stem = re.sub("[аяеоьй]$", "", word)
        # A vowel may drop out (боец, бойца), or come in (лягушка, лягушек).
        dropped = (re.sub("[ео]([цкнл])$", sign + r"\1", stem) for sign in ("", "й", "ь"))
        stems = {stem, re.sub("ин$", "", stem), *dropped}
        yield from (one + ending for one in stems for ending in _NOUN_ENDINGS.split())
        yield from (stem, re.sub("нин$", "н", stem), re.sub("к$", "ек", stem))


@cache
def _meanings() -> dict[str, _Meaning]:
    listed = {_plain(word): _Meaning(_HINT, one.id) for one in FIGURES.values() for word in one.hints}
    for one in FIGURES.values():
        meaning = _Meaning(_PEOPLE if one.is_people else _NOUN, one.id)
        listed |= {_plain(word): meaning for words in one.words.values() for word in words}
    listed |= {word: one._replace(rank=_HINT) for word, one in listed.items() if one.figure in _VAGUE}
    return {form: meaning for word, meaning in reversed(listed.items()) for form in _forms(word)} | listed


def _meaning(word: str) -> _Meaning | None:
    if word not in _meanings() and (compound := _ENDS_OF_COMPOUNDS.fullmatch(word)):
        word = "dinosaur" if compound[1].startswith("saur") else compound[1]
    return _meanings().get(word)


@lru_cache(4096)
def figure_of_name(name: str) -> str:
    """Empty if the name says nothing.

    >>> [figure_of_name(name) for name in ("Wolf spider 2", "Hound of hell", "Стая волков", "Anna")]
    ['spider', 'dog', 'wolf', '']
    """
    parts = []
    for part in _AFTER_THE_SUBJECT.split(_plain(name)):
        words = re.findall(r"[^\W\d_]+", part)
        # The noun that says what a thing is comes last in English, and first in Russian.
        meanings = map(_meaning, reversed(words) if "".join(words).isascii() else words)
        if found := min(filter(None, meanings), key=lambda meaning: meaning.rank, default=None):
            parts.append(found)
    return min(parts, key=lambda meaning: meaning.rank == _HINT).figure if parts else ""
