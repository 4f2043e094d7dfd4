"""A power that the GM makes from the same parts as the built-in ones, and keeps for the table."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Adjustment, Name, Note, OptionalName, Reach, Reference, blank_as_none, listed
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character
from app.game.characters.own_entries import OwnEntry, Subject, keep_entry, own_entries
from app.game.characters.sheets import DieSides
from app.game.combat.powers.learning import SetPower
from app.grid.areas import Shape
from app.rules import names
from app.rules.catalogue.powers import ADDED_DIE, AREAS
from app.rules.powers.parts import Power, PowerAction, PowerBonus, PowerCondition, PowerRange, PowerUse
from app.rules.traits import Rank

Small = Annotated[int, Field(ge=0, le=20)]
Conditions = Annotated[list[PowerCondition], Field(max_length=len(PowerCondition)), BeforeValidator(listed)]
_ON_GROUND = (PowerAction.LIGHT, PowerAction.DARKNESS)
_WITHOUT_TEMPLATE = (PowerAction.BARRIER, PowerAction.TELEPORT, PowerAction.DISPEL, PowerAction.CONTROL)
_LASTING = (*_ON_GROUND, PowerAction.BARRIER, PowerAction.CONTROL, PowerAction.INVISIBILITY, PowerAction.TRAIT_STEPS)


class SetOwnPower(Command):
    """Makes one of the table's own, or replaces its namesake, on every sheet that has it too."""

    type: Literal["set_own_power"] = "set_own_power"
    name: Name
    note: Annotated[Note, Field(max_length=300)] = ""
    rank: Rank = Rank.NOVICE
    secret: bool = Field(False, description="No player is offered it.")
    cost: Small = 1
    range: PowerRange = PowerRange.SMARTS
    short_range: Reach = Field(12, description="For a range in bands.")
    area: Annotated[Literal["small", "medium", "large", "cone", "line"] | None, BeforeValidator(blank_as_none)] = None
    rounds: Annotated[int, Field(ge=0, le=9999)] = Field(0, description="0 is instant. What lasts takes at least 1.")
    upkeep: Small = 0
    harmful: bool = Field(False, description="Damage, conditions and a roll to resist make it so anyway.")
    resisted_with: OptionalName = ""
    opposed: bool = False
    resistance: Adjustment = 0
    resistance_with_raise: Adjustment = 0
    shaken_off_with: OptionalName = Field("", description="A trait that the target rolls each turn to end it.")
    damage_dice: Annotated[int, Field(ge=0, le=10)] = 0
    damage_sides: DieSides = 6
    to: Annotated[list[Subject], Field(max_length=6), BeforeValidator(listed)] = Field(
        [], description="Traits or figures, which all get the bonus."
    )
    value: Adjustment = 0
    value_with_raise: Adjustment = 0
    when: Subject = ""
    conditions: Conditions = []  # noqa: RUF012
    conditions_with_raise: Conditions = []  # noqa: RUF012
    action: PowerAction = PowerAction.NONE
    amount: Adjustment = 0
    amount_with_raise: Adjustment = 0
    offers_area: bool = Field(False, description="A medium template for 2 more points, or a large one for 3.")
    offers_damage: bool = Field(False, description="Another d6 for 2 more points.")
    character: Reference = Field("", description="Whose sheet gets it at once.")

    def _area(self) -> Shape | None:
        if self.action in _WITHOUT_TEMPLATE:
            return None
        return Shape(self.area) if self.area else Shape.LARGE if self.action in _ON_GROUND else None

    def _use(self) -> PowerUse:
        area, when = self._area(), (self.when,) if self.when else ()
        bonuses = tuple(
            PowerBonus(
                names.meant(to, (), names.TRAITS, names.FIGURES), self.value, self.value_with_raise or self.value, when
            )
            for to in self.to
            if self.value or self.value_with_raise
        )
        conditions = (*self.conditions, *self.conditions_with_raise)
        has_targets = self.action not in (*_ON_GROUND, PowerAction.BARRIER, PowerAction.TELEPORT, PowerAction.DISPEL)
        shaken_off_with = (_trait(self.shaken_off_with),) if self.shaken_off_with and has_targets else ()
        lasts = bool(bonuses) or self.action in _LASTING or PowerCondition.ASLEEP in conditions
        is_hostile = self.damage_dice or conditions or self.resisted_with
        may_spread = self.offers_area and not area and self.action not in _WITHOUT_TEMPLATE
        return PowerUse(
            cost=self.cost,
            range=PowerRange.SELF if area and area.is_aimed else self.range,
            short_range=self.short_range * (self.range is PowerRange.BANDS),
            area=area,
            rounds=0 if shaken_off_with else max(self.rounds, int(lasts)),
            upkeep=self.upkeep,
            harmful=has_targets and (self.harmful or bool(is_hostile)),
            resisted_with=_trait(self.resisted_with),
            opposed=self.opposed and bool(self.resisted_with),
            resistance=self.resistance,
            resistance_with_raise=self.resistance_with_raise or self.resistance,
            shaken_off_with=shaken_off_with,
            damage=(self.damage_sides,) * self.damage_dice * has_targets,
            bonuses=bonuses,
            conditions=tuple(self.conditions),
            conditions_with_raise=tuple(self.conditions_with_raise),
            action=self.action,
            amount=self.amount,
            amount_with_raise=self.amount_with_raise or self.amount,
            modifiers=(*AREAS * may_spread, *[ADDED_DIE] * (self.offers_damage and self.damage_dice > 0)),
        )

    def run(self, draft: Draft) -> None:
        kept = (one for one in own_entries(draft.state, draft.seat) if one.power)
        entry = next((one for one in kept if names.key(one.name) == names.key(self.name)), OwnEntry(id=draft.new_id()))
        power = Power(self.name, (self._use(),), self.rank, self.note, f"own:{entry.id}")
        keep_entry(draft, replace(entry, power=power, secret=self.secret))
        for holder in list(draft.state.every(Character)):
            powers = (
                replace(power, trapping=one.trapping) if one.id == power.id else one for one in holder.sheet.powers
            )
            put_sheet(draft, holder.id, replace(holder.sheet, powers=tuple(powers)))
        if self.character:
            SetPower(character=self.character, name=self.name).run(draft)


def _trait(typed: str) -> str:
    return names.meant(typed, (), names.TRAITS)
