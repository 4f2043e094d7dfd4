"""The routes of the command line: what a typed turn would do."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from app.engine.fields import Reference
from app.game.combat.commands.fight import StepIn
from app.game.combat.commands.questions import Answer
from app.game.combat.commands.script import PlayTurn
from app.render.environment import explain, macro
from app.render.language import wordings
from app.rules.words import Refusal
from app.turn_text.line import TurnReading, understand
from app.web.access import CurrentVisit, Visit

router = APIRouter()


class ProblemOut(BaseModel):
    code: str
    message: str
    start: int = Field(description="With `end`: the characters of the text that it is about.")
    end: int


class ReadingOut(BaseModel):
    command: PlayTurn | Answer | StepIn | None = Field(description="To be sent to `/api/commands`, if you agree.")
    penalty: int = Field(description="On every roll, for the number of actions.")
    warnings: list[str]
    problem: ProblemOut | None
    completions: list[str] = Field(description="Whole lines.")


def _understood(visit: Visit, text: str, token: str) -> TurnReading:
    return understand(visit.state, visit.seat, text, partial(wordings, visit.language), token)


@router.get("/api/read-turn")
def read_turn(
    visit: CurrentVisit, text: str, token: Annotated[Reference, Query(description="Who acts, outside a turn.")] = ""
) -> ReadingOut:
    """Reads a turn such as `move C4, shoot Orc`, in English or Russian. Nothing is done."""
    line, say = _understood(visit, text, token), partial(explain, visit.language)
    problem = line.problem and ProblemOut(
        code=line.problem.reason.code, message=say(line.problem), **line.span._asdict()
    )
    return ReadingOut(
        command=line.command,
        penalty=line.penalty,
        warnings=[*map(say, line.warnings), *(say(warning) for step in line.steps for warning in step.warnings)],
        problem=problem,
        completions=[line.completed(suggestion) for suggestion in line.suggestions],
    )


@router.get("/ui/read-turn", include_in_schema=False, response_class=HTMLResponse)
def show_reading(visit: CurrentVisit, text: str, token: Reference = "") -> str:
    try:
        line = _understood(visit, text, token)
    except Refusal as refusal:
        line = TurnReading("", problem=refusal)
    return macro(visit.language, "turn_text/reading.reading")(line)
