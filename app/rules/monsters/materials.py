"""What an attack is made of, from the words in which people name weapons and weaknesses, in either language."""

import re
from collections.abc import Iterable
from functools import lru_cache

from app.rules.figures import monsters as figures
from app.rules.figures.attacks import AT_THE_HEAD, EDGED, MAGICAL
from app.rules.figures.registry import KINDS

_MATERIALS = {
    figures.IRON: r"(?:cold[ -])?iron|(?:холодн\w+ )?желез\w+",
    figures.HOLY: r"(?:holy|blessed)(?: water)?|(?:свят\w+|освящ\w+)(?: вод\w+)?",
    figures.FIRE: r"fire(?:ball|s)?|fiery|flam(?:es?|ing|ethrower)|heat|torch|огонь|ог(?:н[яюеи]м?|ненн\w+|немет\w*)"
    r"|плам\w+|зажигательн\w+|факел\w*",
    figures.COLD: r"cold|ice|icy|frost|холод(?:[ауе]|ом)?|лед|льд\w+|ледян\w+|мороз\w*",
    figures.ACID: r"acid(?:ic)?|кислот\w+",
    figures.ELECTRICITY: r"electric\w*|lightning|электр\w+|молни\w+",
    figures.SOUND: r"sonic|sound|звук\w*",
    figures.WATER: r"water|вод(?:[аыеу]|ой)",
    figures.SUNLIGHT: r"sun(?:light)?|daylight|солнц\w+|солнечн\w+",
    figures.SILVER: r"silver(?:ed)?|(?:по)?серебр\w+",
    figures.WOOD: r"wood(?:en)?|stakes?|дерев\w+|осин\w+",
    figures.BLUNT: r"blunt|bludgeon\w*|club|mace|(?:war)?hammer|maul|staff|дробящ\w+|дубин\w+|булав\w+|молот\w{0,2}",
    figures.POISONED: r"poison\w*|venom\w*|яд(?:[ауеы]|о[мв]|ам|овит\w+)?|отрав\w+",
    MAGICAL: r"(?<!non-)(?<!death )(?<!affecting )magic(?:al)?|enchanted"
    r"|маги[яиюе]й?(?! смерти)|магическ\w+|волшебн\w+",
    EDGED: r"edged|cutting|piercing|slashing|blades?|режущ\w+|колющ\w+",
    AT_THE_HEAD: r"head|голов[аыеу]",
}
_BODY_PARTS = {
    figures.BITE: r"bit(?:es?|ten)|fangs?|jaws?|укус\w*|клык\w*",
    figures.CLAWS: r"claws?|talons?|ког(?:оть|т\w+)",
    figures.STING: r"sting(?:s|ers?)?|жал(?:[оау]|ом)",
    figures.TENTACLES: r"tentacles?|щупал\w+",
}
_BLADES = re.compile(
    r"(?:sword|axe|dagger|knife|spear|rapier|sabre|saber|scimitar|katana|halberd|pike|lance|trident|javelin|bow)s?\b"
    r"|\b(?:меч|топор|секир|кинжал|нож|копь|рапир|сабл|алебард|лук|арбалет)"
)


class Words:
    """Finds whole words. Where two meanings overlap, as in cold iron, the first listed wins."""

    def __init__(self, patterns: dict[str, str]) -> None:
        self.meanings = list(patterns)
        self._pattern = re.compile(r"\b(?:" + "|".join(f"({pattern})" for pattern in patterns.values()) + r")\b")

    def placed_in(self, text: str) -> list[tuple[int, str]]:
        found = self._pattern.finditer(text.lower().replace("ё", "е"))
        return [(match.start(), self.meanings[(match.lastindex or 1) - 1]) for match in found]

    def found_in(self, text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(meaning for _, meaning in self.placed_in(text)))


MATERIALS, BODY_PARTS = Words(_MATERIALS), Words(_BODY_PARTS)


@lru_cache(1024)
def _meant_by(word: str) -> tuple[str, ...]:
    parts = BODY_PARTS.found_in(word)
    is_sharp = bool({*parts} - {figures.TENTACLES} or _BLADES.search(word))
    return (*(one for one in MATERIALS.found_in(word) if one != AT_THE_HEAD), *parts, *[EDGED] * is_sharp)


def with_materials(circumstances: Iterable[str]) -> tuple[str, ...]:
    """With what a weapon's name and its typed trappings say that it is made of.

    >>> with_materials(["серебряный меч"])
    ('серебряный меч', 'with silver', 'cutting or piercing')
    """
    held = tuple(circumstances)
    return tuple(dict.fromkeys((*held, *(meant for word in held if word not in KINDS for meant in _meant_by(word)))))
