"""A sheet for programs."""

from typing import NamedTuple

from app.engine.seats import Seat
from app.engine.state import State
from app.game.characters.entities import character_of, house_of
from app.rules import derived
from app.rules.dice import total_of
from app.rules.editions.skills import skill_rolled
from app.rules.sheet import Trait
from app.views.characters.sheets import sheet_view


class CharacterSummary(NamedTuple):
    name: str | None
    wild_card: bool
    size: int
    traits: dict[str, str]
    pace: int
    parry: int
    toughness: int
    armour: int
    wounds: int
    shaken: bool
    bennies: int
    features: list[dict[str, str | bool]]
    weapons: list[dict[str, str]]
    powers: list[dict[str, str | bool]]


def _die(trait: Trait) -> str:
    return f"d{trait.sides}" + (f"{trait.plus:+}" if trait.plus else "")


def character_summary(state: State, seat: Seat, character_id: str) -> CharacterSummary | None:
    """None unless the seat may read the sheet."""
    if (view := sheet_view(state, seat, character_id)) is None:
        return None
    sheet, house = character_of(state, character_id).sheet_for(seat), house_of(state)
    return CharacterSummary(
        name=view.name,
        wild_card=sheet.wild_card,
        size=sheet.size,
        traits={trait.name: _die(sheet.die(trait.name)) for trait in sheet.traits},
        pace=total_of(view.pace),
        parry=total_of(view.parry),
        toughness=total_of(view.toughness),
        armour=derived.armour(sheet),
        wounds=sheet.wounds,
        shaken=sheet.shaken,
        bennies=sheet.bennies,
        features=[{"name": one.name, "automated": one.is_played} for one in sheet.features],
        weapons=[
            {"name": item.name, "skill": skill_rolled(sheet, weapon.skill, house)}
            for item in sheet.gear
            for weapon in item.weapons
        ],
        powers=[{"name": one.name, "automated": one.is_played} for one in sheet.powers],
    )
