"""Finding a name among typed words, in any Russian case and with look-alike letters."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

Thing = TypeVar("Thing")

_WORD = re.compile(r"\d+|(?:[^\W\d_][\u0300-\u036f]*)+")
_SKELETON = str.maketrans("аеёорсухкмтнві", "aeeopcyxkmthbi", "\u0301")
_SOUNDS = str.maketrans(
    dict(zip("абвгдеёзийклмнопрстуфхыэcqwy", "abvgdeeziiklmnoprstufhiekkvi", strict=True))
    | {"ж": "zh", "ц": "ts", "ч": "kh", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "ь": "", "ъ": "", "x": "ks"}
)
_DICTIONARY_ENDING = re.compile(r"(?:ый|ий|ой|ая|яя|ое|ее|ые|ие|[аяоеыиьй])$")
_CASE_ENDINGS = """а я у ю е и ы о ь й ом ем ой ей ою ею ью ов ев ам ям ами ями ах ях ия ию ии ием ией ья ьи ье ьем
    ого его ому ему ым им ую юю ых их ыми ими ый ий ая яя ое ее ые ие""".split()  # noqa: SIM905
_SHORTEST_BEGINNING = 3
_SHORTEST_MISSPELLING = 5


class Word(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def key(self) -> str:
        return skeleton(self.text)


class Likeness(IntEnum):
    SAME = 0
    DECLINED = 1
    SOUNDS_ALIKE = 2
    BEGINS = 3
    MISSPELT = 4


class Match(NamedTuple):
    """The lesser is the better."""

    minus_words: int
    is_partial: bool
    likeness: Likeness


def words_of(text: str) -> list[Word]:
    """Letters and digits part company, so that “C4” and “C 4” read alike."""
    return [Word(_lower(found[0]), *found.span()) for found in _WORD.finditer(text)]


def _lower(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold().replace("ё", "е").replace("\u0301", "")


def skeleton(text: str) -> str:
    """The same for letters that look the same in Latin and Cyrillic."""
    return _lower(text).translate(_SKELETON)


@lru_cache(4096)
def _declined(word: str) -> frozenset[str]:
    """More forms than there are: a wrong one does no harm unless another name has it."""
    stems = {word, _DICTIONARY_ENDING.sub("", word)}
    if fleeting := re.fullmatch(r"(.+)[оея]([кцлнврстм])ь?", word):
        # Стрелок, стрелка; Лев, льва; Боец, бойца.
        stems |= {fleeting[1] + link + fleeting[2] for link in ("", "ь", "й")}
    return frozenset(skeleton(stem + ending) for stem in stems if len(stem) > 1 for ending in _CASE_ENDINGS)


def _sound(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word.translate(_SOUNDS))


@lru_cache(16384)
def _likeness(typed: str, word: str) -> Likeness | None:
    if skeleton(typed) == skeleton(word):
        return Likeness.SAME
    if typed.isdigit() or word.isdigit():
        return None
    if skeleton(typed) in _declined(word):
        return Likeness.DECLINED
    if len(typed) < _SHORTEST_BEGINNING:
        return None
    if typed.isascii() != word.isascii():
        stems = {typed, *(typed.removesuffix(ending) for ending in _CASE_ENDINGS)}
        if not {_sound(word), _sound(word).removesuffix("a")}.isdisjoint(map(_sound, stems)):
            return Likeness.SOUNDS_ALIKE
    key = skeleton(typed)
    if skeleton(word).startswith(key):
        return Likeness.BEGINS
    if typed.isascii() == word.isascii() and _sound(typed) == _sound(word):
        return Likeness.MISSPELT
    if len(key) < _SHORTEST_MISSPELLING or key[0] != skeleton(word)[0]:
        return None
    forms = (skeleton(word), *(() if word.isascii() else _declined(word)))
    return Likeness.MISSPELT if any(_is_one_slip(key, form) for form in forms) else None


def _is_one_slip(typed: str, word: str) -> bool:
    """One letter is wrong, missing or extra, or two have changed places."""
    same = next((place for place, (one, other) in enumerate(zip(typed, word, strict=False)) if one != other), None)
    if same is None:
        return abs(len(typed) - len(word)) == 1
    typed, word = typed[same:], word[same:]
    return typed[1:] in (word[1:], word) or typed == word[1:] or typed == word[1::-1] + word[2:]


@lru_cache(4096)
def _parts(name: str) -> tuple[str, ...]:
    return tuple(word.text for word in words_of(name))


def match_name(typed: Sequence[Word], name: str) -> Match | None:
    """How well the first typed words give this name, or some of its words in their order."""
    parts = _parts(name)
    left, found = iter(parts), list[Likeness]()
    for word in typed[: len(parts)]:
        likeness = next((like for part in left if (like := _likeness(word.text, part)) is not None), None)
        if likeness is None:
            break
        found.append(likeness)
    # A number alone is too little to go by, unless it is the whole name.
    if not found or (typed[0].text.isdigit() and len(found) < len(parts)):
        return None
    return Match(-len(found), len(found) < len(parts), max(found))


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


def begun_by(word: Word, names: Iterable[str]) -> list[str]:
    return [name for name in names if any(part.key.startswith(word.key) for part in words_of(name))]


def spelt_like(word: Word, names: Iterable[str]) -> list[str]:
    by_key = {skeleton(name): name for name in names}
    return [by_key[key] for key in get_close_matches(word.key, by_key, cutoff=0.6)]
