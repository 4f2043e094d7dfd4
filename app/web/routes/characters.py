"""A character's sheet as JSON, and the parts that a GM's own entry is made of."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from app.engine.refusals import Reason
from app.render.environment import macro
from app.rules.editions.building import BuildStep
from app.rules.words import Refusal
from app.views.characters.builder import BuilderView, builder_view
from app.views.characters.sheets import sheet_view
from app.views.characters.summary import character_summary
from app.web.access import CurrentVisit

router = APIRouter()


class FeatureOut(BaseModel):
    name: str
    automated: bool = Field(description="The referee plays its effect.")


class WeaponOut(BaseModel):
    name: str
    skill: str


class SheetOut(BaseModel):
    name: str | None = Field(description="Null if this seat doesn't know it.")
    wild_card: bool
    size: int
    traits: dict[str, str] = Field(description="Each die by the trait's English name, as d8 or d12+2.")
    pace: int
    parry: int
    toughness: int = Field(description="Armour included.")
    armour: int
    wounds: int
    shaken: bool
    bennies: int
    features: list[FeatureOut] = Field(description="Edges, Hindrances and abilities.")
    weapons: list[WeaponOut] = Field(description="One for each way of attacking.")
    powers: list[FeatureOut]


class ListedOut(BaseModel):
    id: str
    name: str | None
    roster: Literal["party", "cast"]
    wild_card: bool


@router.get("/api/characters")
def list_characters(visit: CurrentVisit) -> list[ListedOut]:
    """Those on this seat's party strip and, for a GM, the cast. They need not have tokens."""
    view = visit.view()
    cast = view.gm.cast if view.gm else ()
    return [
        *(ListedOut(id=one.id, name=one.face.name, roster="party", wild_card=one.wild_card) for one in view.party),
        *(ListedOut(id=one.id, name=one.face.name, roster="cast", wild_card=one.wild_card) for one in cast),
    ]


@router.get("/api/characters/{character_id}")
def get_character(visit: CurrentVisit, character_id: str) -> SheetOut:
    """A sheet that this seat may not read is not found."""
    if (summary := character_summary(visit.state, visit.seat, character_id)) is None:
        raise Refusal(Reason.NOT_FOUND)
    return SheetOut.model_validate(summary._asdict())


@router.get("/ui/builder", include_in_schema=False, response_class=HTMLResponse)
def show_builder(visit: CurrentVisit, step: BuildStep = BuildStep.NAME) -> str:
    view = builder_view(visit.state, visit.seat, step)
    return macro(visit.language, f"characters/builder.{'builder' if isinstance(view, BuilderView) else 'closed'}")(view)


@router.get("/ui/bonus-fields", include_in_schema=False, response_class=HTMLResponse)
def show_bonus_fields(visit: CurrentVisit, of: str = "") -> str:
    view = sheet_view(visit.state, visit.seat, of)
    return macro(visit.language, "characters/own_entries.bonus_fields")(view) if view else ""
