"""Requests for rolls, as programs read them."""

from pydantic import BaseModel, Field

from app.views.requests.cards import ParticipantView, RequestView


class ParticipantOut(BaseModel):
    id: str
    name: str | None
    trait: str
    due: str = Field(description="`roll`, `card`, `complication` or `nothing`.")
    ways: list[str] = Field(description="The values of `how` that the seat may send in `roll_request`.")
    supporters: list[str] = Field(description="The seat's characters that may send `support_request` for this one.")
    total: int | None = Field(description="Of the latest roll, if the seat may read it.")
    outcome: str | None
    card: str | None
    drawn: list[str] = Field(description="For the command `keep_card`.")
    quarry: bool
    out: bool
    escaped: bool
    place: int | None = Field(description="On a chase's row of cards, from 1.")


class RequestOut(BaseModel):
    id: str
    kind: str = Field(description="`trait`, `fear`, `opposed`, `task` or `chase`.")
    title: str
    modifier: int
    secrecy: str
    participants: list[ParticipantOut]
    round: int
    rounds: int = Field(description="0 is no limit.")
    successes: int
    needed: int
    track: list[str]
    ending: str | None


def _participant(one: ParticipantView) -> ParticipantOut:
    return ParticipantOut(
        id=one.id,
        name=one.name,
        trait=one.trait,
        due=one.due,
        ways=list(one.ways),
        supporters=[helper.id for helper in one.supporters],
        total=one.result.roll.total if one.result and one.result.roll else None,
        outcome=(one.result.outcome_code or None) if one.result else None,
        card=one.card,
        drawn=list(one.drawn),
        quarry=one.is_quarry,
        out=one.is_out,
        escaped=one.has_escaped,
        place=one.place,
    )


def json_request(request: RequestView) -> RequestOut:
    return RequestOut.model_validate({**request._asdict(), "participants": [*map(_participant, request.participants)]})
