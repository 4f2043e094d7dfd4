"""The words around the actions of a typed turn: fillers, narration and speech, and verbs that depend on them."""

import re
from collections.abc import Iterator, Sequence

from app.turn_text.clauses import ReadingProblem
from app.turn_text.courses import UNITS, course_words, number_at
from app.turn_text.names import Word
from app.turn_text.phrases import Phrases, any_of, every_phrase
from app.turn_text.words import DETAILS, VERBS, Verb

_SPEECH = re.compile(r'«[^«»]*»|“[^“”]*”|"[^"]*"|\(\(.*?\)\)')
_SENTENCE = re.compile(r"[,.!?…]|\(\(")
DETERMINERS = frozenset(("the", "a", "that", "this", "этого", "этому", "cell", "square", "клетки", "клетку"))
JOINING = frozenset(("and", "then", "but", "so", "и", "а", "но", "потом", "затем"))
_GERUND = re.compile(r"[a-z]{3,}ing|[а-я]{2,}(?:[аеиуыя]в|вшись|[ая]я|ясь)")
_SHORTEST_TYPO = 4

_SMALL_WORDS = """i, and, then, but, so, to, at, on, onto, in, into, for, with, using, use, uses, used, against, the, a,
    teh, an, my, his, her, its, s, m, ll, d, am, is, will, would, shall, this, that, same, of the, towards, toward,
    next to, up to, again, once more, cell, door, doors, for a benny, after that, after which, afterwards, from there,
    from here,
    я, и, а, но, потом, затем, после чего, после этого, на, в, во, к, ко, до, по, с, со, из, у, над, за, снова, еще раз,
    опять, вновь, свой, свою, своим, своей, своего, свое, мой, мою, моим, моего, этого, этому, того же, тому же, же, бы,
    клетк*, двер*, за фишку, раны, урон, в руки, оттуда, отсюда, использу*, с помощью, при помощи, чтобы"""
_INTENTIONS = f"""try, tries, tried, trying, attempt*, want*, like to, decid*, gonna, let s, let me, make, makes, made,
    making, do, does, first, next, finally, now, just, also, simply, still, ok, okay, well, alright, please, i think,
    i guess, {every_phrase("this|for my|on my|for her|for his|on her|on his", "turn|round|action")},
    пыта*, попыта*, пробу*, попроб*, стара*, постара*, хочу, хочет, хотел*, буду, будет, собира*, реша*, решил*,
    продолжа*, начина*, дела*, сдела*, соверша*, наношу, наноси*, нанес*, провожу, проводит, произво*, сначала, сперва,
    далее, теперь, сейчас, тогда, ну, что ж, ладно, ок, итак, так, пожалуй, наверно*, просто, тоже, также, сразу,
    тут же, наконец, напоследок, в итоге, все равно, все же, все таки, давай*,
    {every_phrase("в|на|", "этот|этом|свой|своем", "ход|ходу|раунд|раунде")}, этим ходом, своим ходом"""
_NARRATION = f"""quick, quickly, swiftly, slowly, carefully, cautiously, calmly, bravely, boldly, angrily, grimly,
    immediately, hastily, loudly, mighty, hard, sigh*, grin*, smil*, smirk*, laugh*, curs*, swear*, swore, growl*,
    roar*, snarl*, shout*, yell*, scream*, cry, cries, say, says, said, mutter*, whisper*, nod, nods, nodded,
    battle cry, turn* around, spin* around, {every_phrase("take*|took|taking", "a", "deep|", "breath")},
    {every_phrase("grit*", "my|his|her", "teeth")}, {every_phrase("nock*|notch*", "an|another", "arrow")},
    {every_phrase("stay*|remain*|stand*", "put|still|here|in place|where i am|where he is|where she is")},
    {every_phrase("hold*|stand*", "my|his|her", "ground|position")},
    быстр*, медленно, осторожн*, аккуратно, спокойно, резко, смело, храбро, решительно, ловко, метко, молча, громко,
    немедленно, поспешно, спешно, сильно, мощн*, изо всех сил, со всей силы, с размаху, с разворота, вздыха*, вздохн*,
    усмех*, ухмыл*, улыба*, смеюсь, смеется, руга*, выруга*, рычу, рычит, кричу, кричит, крикн*, криком, ревом, рыком,
    боевым кличем, говорю, говорит, шепчу, шепчет, кива*, разворачива*, разверну*, поворачива*, замах*, размах*,
    натя* тетиву, натя* лук, вскид* лук, накладыва* стрелу на тетиву, оста* на месте, стою на месте, стоит на месте,
    с места, do nothing, does nothing, nothing, from me, the hell, ничего не дела*, пока что, пока просто,
    {every_phrase("keep*|kept", "my|his|her", "distance")}, держу дистанцию,
    держит дистанцию"""
FILLERS = any_of(f"{_SMALL_WORDS}, {_INTENTIONS}, {_NARRATION}")
_AIMING = "aiming for, aiming at, целясь, right, straight, square, прямо, точно"
_FILLERS_OF = {
    Verb.SHOOT: any_of(f"{_AIMING}, arrow, arrows, bolt, bullet, off, away, стрелу, стрелой, стрелы, болт, пулю"),
    Verb.STRIKE: any_of(f"{_AIMING}, out, blow, in the back, in the chest, в спину, в грудь, в корпус"),
    Verb.ATTACK: any_of(f"{_AIMING}, in the back, в спину, melee, в ближнем бою"),
    Verb.THROW: any_of(_AIMING),
    Verb.CAST: any_of("spell, power, заклинани*, заклять*"),
    Verb.STOW: any_of("away, за спину, в ножны, за пояс, в кобуру"),
    Verb.DRAW: any_of("out, из ножен, из за пояса"),
    Verb.PUSH: any_of("away, back, от себя"),
    Verb.PRONE: any_of("ground, floor, землю, пол, ничком"),
    Verb.STAND: any_of("from the ground, from the floor, с земли, с пола"),
    Verb.DROP: any_of("ground, floor, землю, пол"),
    Verb.PICK_UP: any_of("from the ground, from the floor, с земли, с пола"),
    Verb.SEARCH: any_of("around, вокруг, по сторонам"),
    Verb.HIDE: any_of(
        f"""{every_phrase("behind|in", "the|a|", "wall|pillar|column|corner|cover|shadows")}, behind it, there, here,
        стеной, стену, колонной, колонну, углом, угол, укрыти*, тени, там, здесь"""
    ),
}
SUBJECTS = frozenset(("he", "she", "он", "она"))
PRONOUNS = any_of(
    f"""him, it, them, {every_phrase("at|on|to|from|behind|towards", "her")}, его, него, ему, нему, ним, ее, нее, ей,
    ней"""
)
ENEMIES = any_of("enemy, enemies, foe, foes, opponent*, monster, враг*, противник*, неприятел*, монстр*")
NEAREST = any_of("nearest, closest, nearest one, closest one, ближайш*, ближн*, сам* ближн*, сам* близк*")
DOORS = any_of("door, doors, двер*")
USING = any_of("use, uses, used, использу*, примен*, использу* силу, примен* силу, вешаю, вешает, повеш*")
_NEGATIONS = frozenset(("not", "don", "doesn", "won", "didn", "without", "не"))
_UNREADABLE = Phrases(
    {
        ReadingProblem.CONDITION: """if, unless, when, whenever, until, or, otherwise, as soon as, in case, если, когда,
            или, либо, иначе, как только, пока, в случае""",
        ReadingProblem.ORDER: "after, before, после, перед тем, прежде чем, до того, до этого, перед этим",
    }
)
_AFTER = any_of("after, после, после того как")
_BEFORE = any_of("before, перед тем как, прежде чем")
_TAKING, _TAKEN = any_of("take, takes, took, taking"), any_of("step, steps, shot, swing, stab")
_HEADING = any_of("head, heads, headed, heading, get, gets, got")


def without_speech(text: str, words: Sequence[Word]) -> list[Word]:
    """Quoted sentences are what the character says. A quoted name, or a line that is all in quotes, is kept."""
    spans = [found.span() for found in _SPEECH.finditer(text) if _SENTENCE.search(found[0])]
    return [word for word in words if not any(start <= word.start < end for start, end in spans)] or list(words)


def opens_phrase(text: str, word: Word) -> bool:
    return word.text in JOINING or is_set_apart(text, word)


def is_set_apart(text: str, word: Word) -> bool:
    return text[: word.start].rstrip(' *_"«»“”()').endswith((",", ";", ".", "!", "?", "…", "—", "\n", "\r"))


def filler_count(words: Sequence[Word], verb: Verb | None = None) -> int:
    """How many of the first words can be passed over, in a clause with that verb."""
    if _TAKING.at(words) and any(_TAKEN.at([word]) for word in words[2:4]) and _is_a_count(words[1]):
        return 1
    if [word.text for word in words[:2]] == ["going", "to"] and (VERBS.at(words[2:]) or _TAKING.at(words[2:])):
        return 2
    if words and is_negation(words[0]):
        return 0
    return max(FILLERS.count(words), _FILLERS_OF[verb].count(words) if verb in _FILLERS_OF else 0)


def _is_a_count(word: Word) -> bool:
    return word.text in ("a", "another") or number_at([word]) is not None


def is_negation(word: Word) -> bool:
    return word.text in _NEGATIONS


def means_again(word: Word) -> bool:
    return word.text in ("again", "another", "снова", "опять", "еще", "вновь")


def is_cell(words: Sequence[Word]) -> bool:
    """Whether the first two words are meant as a cell, as «с 4» is and «на 4», “up 4” and «в 4 клетках» are not."""
    if len(words) < 2 or len(words[0].text) > 2 or not words[1].text.isdigit():
        return False
    if words[0].end == words[1].start:
        return words[0].text not in ("на", "до")
    if len(words[0].text) == 1:
        return words[0].text not in ("и", "я") and not (FILLERS.at(words[:1]) and UNITS.at(words[2:]))
    return not (FILLERS.at(words[:1]) or course_words(words[:1]) or VERBS.at(words[:1]))


def was_done_before(word: Word) -> bool:
    """«Отойдя» and «достав» tell what came first, wherever they stand."""
    return word.text.endswith(("йдя", "вшись", "ав", "ив", "ув", "яв"))


def is_gerund(word: Word) -> bool:
    return bool(_GERUND.fullmatch(word.text))


def keeps_order(words: Sequence[Word], *, is_first: bool) -> int:
    """The words of an “after” that opens the line or a “before” inside it, which leave the steps in their order."""
    count = (_AFTER if is_first else _BEFORE).count(words)
    return 0 if words[count:] and words[count].text in ("that", "this") else count


def unreadable(words: Sequence[Word]) -> tuple[ReadingProblem, int] | None:
    return (ReadingProblem.NEGATION, 1) if is_negation(words[0]) else _UNREADABLE.at(words)


def verb_at(words: Sequence[Word]) -> tuple[Verb, int] | None:
    verb, filler = VERBS.at(words), filler_count(words)
    if verb:
        return None if filler > verb[1] or (filler == verb[1] and not FILLERS.at(words)) else verb
    if _HEADING.at(words) and words[1:] and (course_words(words[1:]) or words[1].text in ("to", "for")):
        return Verb.MOVE, 1
    return None


def mended(word: Word) -> Word | None:
    """The verb that was meant, if two letters changed places or one was doubled or left single.

    A wrong or missing letter is not mended: “shout” is no slip for “shoot”.
    """
    if len(word.text) < _SHORTEST_TYPO or FILLERS.at([word]) or DETAILS.at([word]):
        return None
    meant = {found[0]: one for text in _slips(word.text) if (found := VERBS.at([one := word._replace(text=text)]))}
    return next(iter(meant.values())) if len(meant) == 1 else None


def _slips(text: str) -> Iterator[str]:
    for place in range(1, min(len(text), 12)):
        before, letter, after = text[:place], text[place], text[place + 1 :]
        yield before + after[:1] + letter + after[1:]
        yield before + after if letter == before[-1] else before + letter * 2 + after
