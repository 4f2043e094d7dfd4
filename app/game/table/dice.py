"""Rolls made for their own sake, and dice rolled by hand."""

import re
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import ChatText, Reference
from app.engine.log import Event
from app.engine.refusals import Reason
from app.engine.reports import LogMessage, Mention, Report, Showing
from app.engine.seats import Role
from app.engine.state import Result
from app.game.characters.outcomes import outcome_of
from app.grid.cells import parse_cell
from app.rules.bounds import MOST_DICE, MOST_SIDES
from app.rules.dice import TARGET, Attempt, Dice
from app.rules.notation import looks_like_roll, parse_roll, split_label
from app.rules.words import N_, Refusal, Wording
from app.vision.knowledge import viewed_scene
from app.vision.showing import showing_of

_TYPED_TOTALS = r"[\d\s,;]*"
_ASKED = re.compile(
    r"(?:/(?P<secret>gr|gmroll|тб)\b|/(?:r|roll|р|б)(?![^\W\dsedkсекд])|!(?=[\dsedkсекд]\S*\d))\s*(?P<roll>.*)",
    re.I | re.S,
)


class DiceMessage(LogMessage):
    ROLLS = "Casting.ROLLS", N_("{actor} rolls {term}")
    ROLLS_IN_SECRET = "Casting.ROLLS_IN_SECRET", N_("{actor} rolls {term} for the GM alone")
    ROLLS_IN_A_WHISPER = "Casting.ROLLS_IN_A_WHISPER", N_("{actor} whispers to {other}, and rolls {term}")


class BadHandDice(Wording):
    NOT_TOTALS = N_("Type one total for each die, such as: 7 3")


def _totals(typed: object) -> object:
    if isinstance(typed, str):
        if not re.fullmatch(_TYPED_TOTALS, typed):
            raise Refusal(BadHandDice.NOT_TOTALS)
        return re.findall(r"\d+", typed)
    return typed


Totals = Annotated[
    list[Annotated[int, Field(ge=1, le=2 * MOST_SIDES)]], Field(max_length=MOST_DICE), BeforeValidator(_totals)
]


class RollDice(Command):
    for_players = True
    while_paused = True
    undoable = False
    type: Literal["roll"] = "roll"
    roll: ChatText = Field(description="Such as `s8+2` or `2d6!t6`, and then a label if you like: `s8+2 attack`.")
    secret: bool = Field(False, description="For the roller and the GM alone.")
    to: Reference | None = Field(None, description="A player's seat: it is for them, the roller and the GM alone.")
    by_hand: Totals = Field([], description="For the GM: each die's total.")

    def run(self, draft: Draft) -> Result:
        if self.by_hand and not draft.is_gm:
            raise Refusal(Reason.GM_ONLY)
        typed, label = split_label(self.roll)
        formula, target = parse_roll(typed)
        roll = formula.roll(Dice(draft.dependencies.chance, self.by_hand, rules=draft.dice.rules))
        target = TARGET if target is None and isinstance(formula, Attempt) else target
        told = Report(
            deed=(DiceMessage.ROLLS_IN_SECRET if self.secret else DiceMessage.ROLLS).key,
            actor=Mention(draft.seat.name),
            showing=showing_of(draft.state, viewed_scene(draft).id),
            term=f"{typed} · {label}" if label else typed,
            roll=roll,
            target=target,
            outcome=outcome_of(roll, target) if len(roll.totals) == 1 or roll.snake_eyes else "",
        )
        if self.to:
            hearer = draft.player(self.to)
            line = draft.log(Event.WHISPERED, to=hearer.name, witnesses=[draft.seat.id, hearer.id])
            deed = DiceMessage.ROLLS_IN_A_WHISPER.key
            told = replace(told, deed=deed, other=Mention(hearer.name), showing=Showing.ELSEWHERE)
        else:
            line = draft.log(Event.RULED, witnesses=[draft.seat.id] if self.secret else None)
        draft.put(replace(line, report=told))
        return {"totals": list(roll.totals), "dice": [list(die.faces) for die in roll.dice]}


def _names_a_cell(text: str) -> bool:
    """As the board prints it, with a capital letter."""
    try:
        parse_cell(text)
    except ValueError:
        return False
    return text.isupper()


def roll_in(text: str, to: str | None) -> RollDice | None:
    """The roll that a chat message asks for, if any. `to` is whom it is whispered to."""
    asked = _ASKED.fullmatch(text)
    roll, _, by_hand = (asked["roll"] if asked else text).partition("=")
    # “к 10” and “с 8” are Russian for “by 10” and “from 8”.
    if not asked and (not looks_like_roll(roll) or re.match(r"\w\s", roll) or (to and _names_a_cell(text))):
        return None
    if asked and split_label(roll)[1] and not re.fullmatch(_TYPED_TOTALS, by_hand):
        roll, by_hand = asked["roll"], ""
    is_secret = to == Role.GM or bool(asked and asked["secret"])
    fields = {"roll": roll, "by_hand": by_hand, "secret": is_secret, "to": None if is_secret else to}
    return RollDice.model_validate(fields)


class EnterDice(Command):
    """The referee's next dice show these totals, in order: a trait die before its Wild Die."""

    type: Literal["enter_dice"] = "enter_dice"
    totals: Totals = []  # noqa: RUF012

    def run(self, draft: Draft) -> None:
        draft.dice = Dice(draft.dependencies.chance, self.totals, rules=draft.dice.rules)
