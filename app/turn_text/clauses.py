"""What a typed line is read into, and the ways in which reading it can fail."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from app.grid.cells import Cell
from app.rules.attack import AttackMode
from app.rules.words import N_, Refusal, Wording
from app.turn_text.courses import Course
from app.turn_text.names import Word
from app.turn_text.words import Detail, Verb
from app.views.board.pieces import TokenView

ATTACKS = (Verb.SHOOT, Verb.STRIKE, Verb.ATTACK, Verb.THROW)
TESTS = (Verb.TAUNT, Verb.INTIMIDATE, Verb.TRICK)
TARGETED_ACTIONS = (*ATTACKS, *TESTS, Verb.GRAPPLE, Verb.CRUSH, Verb.LET_GO, Verb.PUSH, Verb.SUPPORT)
MOVES, HANDLING = (Verb.MOVE, Verb.RUN, Verb.FLY), (Verb.DRAW, Verb.STOW, Verb.DROP)
_WAYS_TO_FIRE = (Detail.AUTOFIRE, Detail.RAPID_FIRE, Detail.DOUBLE_TAP, Detail.BURST, Detail.BOTH_BARRELS, Detail.SLUG)
MODES = {detail: AttackMode[detail.name] for detail in (Detail.FRENZY, Detail.SWEEP, Detail.CHI, *_WAYS_TO_FIRE)}
_FITTING = {
    Detail.VIA: MOVES,
    Detail.WILD: (Verb.STRIKE, Verb.ATTACK),
    **dict.fromkeys((Detail.DESPERATE, Detail.FRENZY, Detail.SWEEP, Detail.CHI), (Verb.STRIKE, Verb.ATTACK)),
    **dict.fromkeys(_WAYS_TO_FIRE, (Verb.SHOOT, Verb.ATTACK)),
    Detail.HEAD: ATTACKS,
    Detail.LIMB: ATTACKS,
    Detail.OFF_HAND: (*ATTACKS, *HANDLING),
    Detail.BARE: (Verb.STRIKE, Verb.ATTACK),
    Detail.SELF: (Verb.CAST,),
    Detail.VULNERABLE: TESTS,
    Detail.AGILITY: (Verb.TRICK,),
    Detail.SMARTS: (Verb.TRICK,),
}
MOST_SUGGESTIONS = 8


class ReadingProblem(Wording):
    NO_VERB = N_(
        "“{typed}” is not an action that the referee knows. Leave it out, or say it plainly, as in “shoot Orc”."
    )
    NO_NAME = N_("Nobody and nothing that you can see is called “{typed}”.")
    OUT_OF_SIGHT = N_("“{typed}” is hiding, and was last seen on {cell}. Search, or name a cell.")
    SPARE_WORD = N_("“{typed}” was not understood here. Leave it out, or say it more plainly.")
    AMBIGUOUS = N_("“{typed}” fits more than one. Which do you mean?")
    NOT_THERE = N_("“{typed}” is not on {cell}.")
    WHERE = N_("Where to? Name a cell, such as C4, or someone to go up to.")
    WHICH_WAY = N_("Which way? Add a direction, as in “move 3 north”, or name a cell, such as C4.")
    HOW_FAR = N_("How far? Give each direction a number of cells, as in “move 3 north”, or name a cell, such as C4.")
    IN_CELLS = N_("Count the way in cells, as in “move 3 north”, or name a cell, such as C4.")
    OFF_THE_EDGE = N_("That would take you off the edge of the map.")
    BAD_DISTANCE = N_("A distance is from 1 to {limit} cells. To go farther, name a cell, such as C4.")
    NOT_FROM_THERE = N_("You are not on {cell}, and you see nobody there to move away from.")
    GEAR_OR_POWER = N_("“{typed}” is both your gear and your power. Begin with “cast” for the power, or leave it out.")
    NO_FOE = N_("You see no enemy. Name a cell, such as C4.")
    NO_ROOM = N_("You see no free cell there that you can get to. Name a cell, such as C4.")
    WHOM = N_("Name the target.")
    WHO_IS_MEANT = N_("It is not clear who “{typed}” is. Use a name.")
    NOTHING_DONE = N_("Say what you do, as in “move C4, shoot Orc”, or “end turn” to do nothing.")
    CONDITION = N_("A turn can't depend on “{typed}”. Type what you do now, or “hold” to act later.")
    NEGATION = N_("Type only what you do, without “{typed}”.")
    ORDER = N_("Type the steps in the order in which they happen, without “{typed}”.")
    NOT_THE_ACTOR = N_(
        "This line acts for {name}, not for “{typed}”. Put a target after its action, as in “shoot Orc”."
    )
    WHAT = N_("Name something that you carry.")
    WHAT_TO_PICK_UP = N_("Name something that you see on the ground.")
    WHICH_POWER = N_("Name one of your powers.")
    WHICH_TRAIT = N_("Name the trait to change.")
    WHICH_TRICK = N_("A trick is played with Agility or with Smarts. Say which.")
    WHO_ACTS = N_("Select the token that acts, or begin with its name and a colon.")
    ALONE = N_("This goes on a line of its own.")
    NOT_LAST = N_("Nothing can follow the end of the turn.")
    AFTER_STAIRS = N_("Take the stairs first, and type the rest once you see the other level.")
    NO_QUESTION = N_("No question with that answer is waiting for you.")
    WHICH_DOOR = N_("More than one door is in reach. Add the cell beyond the one that you mean.")


class TextSpan(NamedTuple):
    start: int
    end: int


def span_of(parts: Sequence[Word | TextSpan]) -> TextSpan:
    return TextSpan(min(part.start for part in parts), max(part.end for part in parts))


class Suggestion(NamedTuple):
    """A completion: its words take the place of the span."""

    words: str
    span: TextSpan


class ReadingError(Exception):
    def __init__(self, refusal: Refusal, span: TextSpan, suggestions: Iterable[Suggestion] = ()) -> None:
        super().__init__(refusal)
        self.refusal, self.span, self.suggestions = refusal, span, tuple(dict.fromkeys(suggestions))[:MOST_SUGGESTIONS]


class WhichCandidate(Enum):
    NEAREST = auto()
    ADJACENT = auto()
    AS_BEFORE = auto()


@dataclass
class Clause:
    verb: Verb
    span: TextSpan
    candidates: list[TokenView] = field(default_factory=list)
    name_span: TextSpan = TextSpan(0, 0)  # noqa: RUF009 (a tuple)
    target: TokenView | None = None
    item: str | None = None
    cells: list[Cell] = field(default_factory=list)
    via: list[Cell] = field(default_factory=list)
    details: set[Detail] = field(default_factory=set)
    modifiers: list[str] = field(default_factory=list)
    """Of a power, which is the clause's `item`."""
    trait: str | None = ""
    """None while a power that changes a die has none named."""
    height: int | None = None
    direction: int = 0
    """1 or −1 if `height` is how far to fly up or down, not where to. Likewise for stairs up or down."""

    ladder: bool = False
    """The way to another level was called a ladder."""
    course: Course = field(default_factory=Course)
    pronoun: TextSpan | None = None
    names_a_door: bool = False
    """A door is no target and no goal, but nobody else is then meant in its place."""
    choice: WhichCandidate | None = None
    """Set if the target is one of `candidates`, and which depends on where the actor will stand."""
    doubt: ReadingError | None = None
    """What to say if `choice` does not settle it."""

    @property
    def goes_somewhere(self) -> bool:
        return bool(self.candidates or self.cells or self.course.is_given)

    @property
    def lack(self) -> ReadingProblem | None:
        has_mark = self.candidates or self.cells
        if self.verb in MOVES:
            return None if has_mark else self._lack_of_a_way
        if self.verb in TARGETED_ACTIONS and not has_mark:
            return ReadingProblem.WHOM
        if self.verb is Verb.STABILISE and not self.candidates:
            return ReadingProblem.WHOM
        if self.verb is Verb.CAST and (self.item is None or self.trait is None):
            return ReadingProblem.WHICH_POWER if self.item is None else ReadingProblem.WHICH_TRAIT
        if self.verb is Verb.TRICK and len(self.details & {Detail.AGILITY, Detail.SMARTS}) != 1:
            return ReadingProblem.WHICH_TRICK
        if self.verb is Verb.PICK_UP and self.item is None:
            return ReadingProblem.WHAT_TO_PICK_UP
        return ReadingProblem.WHAT if self.verb in (Verb.DRAW, Verb.DROP) and self.item is None else None

    @property
    def _lack_of_a_way(self) -> ReadingProblem | None:
        course = self.course
        if self.names_a_door and not course.shift:
            return ReadingProblem.WHERE
        if course.directions:
            return None if course.shift else ReadingProblem.HOW_FAR
        if course.numbers and not course.is_away:
            return ReadingProblem.WHICH_WAY
        is_aimless = course.needs_someone or (self.verb is Verb.MOVE and not course.is_away)
        return ReadingProblem.WHERE if is_aimless else None

    def admits(self, detail: Detail) -> bool:
        return self.verb in _FITTING[detail]
