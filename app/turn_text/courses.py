"""Reading where a move goes when it names no cell: “3 north”, “away from the Orc”, “behind Boris”."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from app.turn_text.names import Word
from app.turn_text.phrases import Phrases, any_of, every_phrase
from app.turn_text.words import APPROACHING, FLEEING, RETREATING, RUNNING_UP
from app.views.board.pieces import TokenView

Shift = tuple[int, int]
"""In columns and rows. North is up, and left and right are the map's."""


class Relation(Enum):
    AWAY = auto()
    BEHIND = auto()
    TOWARDS = auto()


_NUMBERS = Phrases(
    {
        1: "one, один, одну",
        2: "two, couple, couple of, два, две, пару",
        3: "three, три",
        4: "four, четыре",
        5: "five, пять",
        6: "six, шесть",
        7: "seven, семь",
        8: "eight, восемь",
        9: "nine, девять",
        10: "ten, десять",
    }
)
UNITS = any_of(
    """square, squares, cell, cells, tile, tiles, space, spaces, inch, inches, step, steps, pace, paces, клет*, кл,
    шаг, шага, шагов, шажок, дюйм*"""
)
OTHER_UNITS = any_of("feet, foot, ft, yard*, meter*, metre*, метр*, фут*, ярд*")
_ONE_CELL = any_of(
    "step, steps, stepped, stepping, sidestep*, square, cell, tile, space, шаг, шажок, шагну*, клетку, клеточку"
)
_DIRECTIONS = Phrases[Shift](
    {
        (0, -1): "north, northward*, up, upward*, север, севернее, вверх, наверх, выше",
        (0, 1): "south, southward*, down, downward*, юг, южнее, вниз, ниже",
        (-1, 0): "west, westward*, left, запад, западнее, влево, налево, левее",
        (1, 0): "east, eastward*, right, восток, восточнее, вправо, направо, правее",
        (1, -1): "northeast, north east, ne, северо восток",
        (-1, -1): "northwest, north west, nw, северо запад",
        (1, 1): "southeast, south east, se, юго восток",
        (-1, 1): "southwest, south west, sw, юго запад",
    }
)
_SIDES = Phrases[Shift](
    {
        (0, -1): "north of, above, сверху от, к северу от, севернее от",
        (0, 1): "south of, below, снизу от, к югу от",
        (-1, 0): "west of, left of, слева от, слева к, к западу от",
        (1, 0): "east of, right of, справа от, справа к, к востоку от",
    }
)
_RELATIONS = Phrases(
    {
        Relation.AWAY: """away, back, backward*, off, further, farther, out of melee, out of reach, назад, прочь,
            подальше, дальше от""",
        Relation.BEHIND: "behind, за, за спин*, в спину, со спины, сзади, позади, в тыл, с тыла",
        Relation.TOWARDS: """toward, towards, closer, forward, forwards, ahead, in the direction of, вперед, навстречу,
            ближе, поближе, в сторону, по направлению, в направлении""",
    }
)
_NO_NEWS = any_of(
    f"""{every_phrase("right|", "up to|next to|beside|over to|close to|adjacent to")}, back to, назад к, назад на,
    over, near, around, by, straight, diagonal*, по диагонали, наискос*, рядом, вплотную, возле, около, прямо"""
)
FROM = any_of("from, от")
_RETREATING, _APPROACHING = any_of(f"{RETREATING}, {FLEEING}"), any_of(f"{APPROACHING}, {RUNNING_UP}")
_COMPARING = any_of("левее, правее, выше, ниже, севернее, южнее, западнее, восточнее")
_GOING_ROUND = any_of("around, обхож*, обход*, обой*, обош*")
_CLIMBING = any_of("climb*, лезу, лезет")


@dataclass
class Course:
    numbers: list[int] = field(default_factory=list)
    directions: list[Shift] = field(default_factory=list)
    relation: Relation | None = None
    side: Shift | None = None
    """Of the one who is named, as in “left of the Orc”."""
    leaves: list[TokenView] = field(default_factory=list)
    """Those to get away from. If none is named, all the enemies in sight."""
    is_one_cell: bool = False
    is_approach: bool = False
    is_climb: bool = False
    is_standing: bool = False
    """“Stand next to Boris” is a move, and for someone who is not standing it is also getting up."""
    is_diagonal: bool = False

    @property
    def is_away(self) -> bool:
        return self.relation is Relation.AWAY

    @property
    def needs_someone(self) -> bool:
        return self.is_approach or self.side is not None or self.relation in (Relation.BEHIND, Relation.TOWARDS)

    @property
    def is_given(self) -> bool:
        return bool(self.directions or self.numbers or self.relation or self.side)

    @property
    def cells(self) -> int | None:
        """How far, if that was said."""
        return sum(self.numbers) if self.numbers else 1 if self.is_one_cell else None

    @property
    def shift(self) -> Shift | None:
        """Where the directions come to. None unless each has its distance."""
        directions, numbers = self.directions, self.numbers or [1] * self.is_one_cell
        if self.is_diagonal and len(directions) == 2 and len(numbers) == 1:
            (x, y), (other_x, other_y) = directions
            directions = [(x + other_x, y + other_y)] if x * other_x == y * other_y == 0 else []
        if not directions or len(directions) != len(numbers):
            return None
        legs = [(x * number, y * number) for (x, y), number in zip(directions, numbers, strict=True)]
        return sum(x for x, _ in legs), sum(y for _, y in legs)

    def note_verb(self, verb: Sequence[Word]) -> None:
        self.relation = Relation.AWAY if _RETREATING.at(verb) else None
        self.is_approach, self.is_climb = bool(_APPROACHING.at(verb)), bool(_CLIMBING.at(verb))
        self.is_one_cell = bool(_ONE_CELL.at(verb))

    def note_name(self, before: Word | None) -> None:
        """The word before someone's name may say on which side of them to stop."""
        if before and _COMPARING.at([before]):
            self.make_side()
        elif before and _GOING_ROUND.at([before]):
            self.relation = Relation.BEHIND

    def make_side(self) -> None:
        """The last direction was someone's side, as in “the Orc's left” and «левее орка»."""
        if self.directions:
            self.side = self.directions.pop()

    def take(self, words: Sequence[Word]) -> int:
        """The number of words that it takes."""
        count = course_words(words)
        if not count or self.is_climb:
            return count if _NO_NEWS.count(words) == count else 0
        if _NO_NEWS.count(words) == count:
            if words[0].text in ("back", "назад") and number_at(words[count:]) is not None:
                self.relation = Relation.AWAY
        elif side := _SIDES.at(words):
            self.side = side[0]
        elif relation := _RELATIONS.at(words):
            self.relation = relation[0]
        elif direction := _DIRECTIONS.at(words):
            self.directions.append(direction[0])
            self.is_diagonal |= len(self.directions) == 2 and not self.numbers
        elif (number := number_at(words)) is not None:
            # In “3 up and left” the number is for both; in “up 3 and left” the second direction has none.
            self.is_diagonal |= not self.directions
            self.numbers.append(number)
        else:
            self.is_one_cell |= bool(_ONE_CELL.at(words))
        return count


def number_at(words: Sequence[Word]) -> int | None:
    if words and words[0].text.isdecimal():
        return int(words[0].text)
    return found[0] if (found := _NUMBERS.at(words)) else None


def course_words(words: Sequence[Word]) -> int:
    lists = (_NO_NEWS, _SIDES, _RELATIONS, _DIRECTIONS, _NUMBERS, UNITS)
    return max(int(number_at(words) is not None), *(phrases.count(words) for phrases in lists))


def names_a_direction(words: Sequence[Word]) -> bool:
    return any(_DIRECTIONS.at([word]) for word in words)
