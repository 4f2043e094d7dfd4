"""The names that a seat may type, and those to offer for a word that was not understood."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.rules.words import N_
from app.turn_text.clauses import MOST_SUGGESTIONS, Clause, ReadingProblem
from app.turn_text.names import Likeness, Word, best_named, words_of
from app.turn_text.words import Detail, Verb
from app.views.board.pieces import TokenView
from app.views.combat.fight import LastSeen

Wordings = Callable[[str], Sequence[str]]
"""A built-in message or term in each language, the reader's first. Anyone's own text comes back as it is."""

STRANGER = N_("Stranger")
_DIRECTIONS = (N_("to the north"), N_("to the south"), N_("to the west"), N_("to the east"))
OFFERED = (STRANGER, *_DIRECTIONS)


class KnownPower(NamedTuple):
    """One use of a power."""

    name: str
    other_names: Sequence[str]
    modifiers: Sequence[str]
    traits: Sequence[str]
    """To choose from, if it changes a die."""
    is_harmful: bool = False


class KnownNames(NamedTuple):
    actor: TokenView
    tokens: Sequence[TokenView]
    """The others, likeliest targets first."""
    foes: Sequence[TokenView]
    """The enemies among them that are not down."""
    gear: Sequence[str]
    items: Sequence[str]
    """The gear that can be held or fought with."""
    weapons: Sequence[str]
    lying: Sequence[str]
    """What shows on the ground."""
    powers: Sequence[KnownPower]
    hiders: Sequence[LastSeen]
    """Those who slipped out of the seat's sight, as their markers on its map show them."""
    wordings: Wordings

    def hiders_at(self, words: Sequence[Word]) -> tuple[int, list[LastSeen]]:
        """How many of the first words name someone who is hiding, and who that may be."""
        found = best_named(words, self.hiders, self.names_of)
        return (-found[0].minus_words, found[1]) if found and found[0].likeness < Likeness.BEGINS else (0, [])

    def power(self, name: str | None) -> KnownPower | None:
        return next((power for power in self.powers if power.name == name), None)

    def power_at(self, words: Sequence[Word]) -> int:
        """How many of the first words are the whole name of a power."""
        found = best_named(words, (power.name for power in self.powers), self.names_of_thing)
        return (
            -found[0].minus_words if found and not found[0].is_partial and found[0].likeness <= Likeness.DECLINED else 0
        )

    def is_gear_at(self, words: Sequence[Word]) -> bool:
        found = best_named(words, self.gear, self.wordings)
        return bool(found and found[0].likeness <= Likeness.DECLINED)

    def things_for(self, clause: Clause) -> Sequence[str]:
        """What the clause may name next, besides a token: gear, or a power and then what goes with it."""
        if clause.verb is not Verb.CAST:
            things = {Verb.PICK_UP: self.lying, Verb.SHOOT: self.weapons, Verb.ATTACK: self.weapons}.get(
                clause.verb, self.items
            )
            return things if clause.item is None else ()
        if (power := self.power(clause.item)) is None:
            return [power.name for power in self.powers]
        return [*power.modifiers, *(() if clause.trait else power.traits)]

    def names_of_thing(self, name: str) -> Sequence[str]:
        return [*self.wordings(name), *(power.other_names if (power := self.power(name)) else ())]

    def names_of(self, token: TokenView | LastSeen) -> Sequence[str]:
        return self.wordings(STRANGER) if token.face.name is None else (token.face.name,)

    def label(self, token: TokenView) -> str:
        has_namesake = sum(other.face.name == token.face.name for other in self.tokens) > 1
        name = self.names_of(token)[0]
        return f"{name} {token.cell.name}" if has_namesake else name if words_of(name) else token.cell.name

    def token_names(self) -> list[str]:
        return [self.label(token) for token in self.tokens[: 10 * MOST_SUGGESTIONS]]

    def item_names(self, clause: Clause) -> list[str]:
        return [self.wordings(item)[0] for item in self.things_for(clause)]

    def details(self, clause: Clause) -> list[str]:
        return [self.wordings(detail.value)[0] for detail in Detail if clause.admits(detail)]

    def verbs(self, last: Word | None) -> list[str]:
        """In the script of the last word typed."""
        is_latin = last.text.isascii() if last and not last.text.isdigit() else None
        return [next(text for text in self.wordings(verb.value) if is_latin in (None, text.isascii())) for verb in Verb]

    def lacking(self, clause: Clause) -> list[str]:
        """Whatever would make an unfinished clause whole."""
        if clause.lack is ReadingProblem.WHICH_WAY:
            return [self.wordings(direction)[0] for direction in _DIRECTIONS]
        if clause.lack is ReadingProblem.HOW_FAR:
            return []
        if clause.lack is ReadingProblem.WHICH_TRICK:
            return self.details(clause)
        if clause.lack in (ReadingProblem.WHAT, ReadingProblem.WHICH_POWER, ReadingProblem.WHICH_TRAIT):
            return self.item_names(clause)
        return self.token_names() if clause.lack else []
