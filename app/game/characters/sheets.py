"""Editing a sheet."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from app.engine import limits
from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import (
    Adjustment,
    Name,
    Note,
    OptionalName,
    Reach,
    Reference,
    blank_as_none,
    decimal_comma,
    listed,
)
from app.engine.refusals import Reason
from app.game.characters.edit_log import edit_sheet
from app.game.characters.editing import own_character
from app.game.characters.entities import Character, house_of
from app.game.characters.own_entries import Subject, keep_item, own_entry_named
from app.grid.areas import Shape
from app.rules import armoury, names, traits
from app.rules.bounds import KILOGRAMS_IN_A_POUND, Hands, Kilograms, Natural
from app.rules.catalogue.gear import find_gear
from app.rules.catalogue.money import DOLLARS, MOST_MONEY, money, money_in, money_of, typed_sum, with_money
from app.rules.derived import starting_bennies
from app.rules.figures.attacks import WEAPON_TRAPPINGS, trapping
from app.rules.house import House
from app.rules.sheet import (
    Bonus,
    Effect,
    Feature,
    Health,
    Item,
    Posture,
    RateOfFire,
    Sheet,
    Trait,
    Weapon,
    named,
    with_named,
    without_named,
)
from app.rules.words import N_, Refusal, Wording

_MOST_OF_A_KIND = 999
_MOST_WOUNDS_OF_ANYONE = 12
Count = Annotated[Natural, Field(le=_MOST_OF_A_KIND)]
DieSides = Annotated[
    Literal[4, 6, 8, 10, 12], BeforeValidator(lambda typed: int(typed) if str(typed).isdecimal() else typed)
]


class MoneyRefusal(Wording):
    NOT_MONEY = N_("A piece of gear is already called “{term}”.")


def editable(draft: Draft, character_id: str) -> Character:
    character = own_character(draft, character_id)
    if not (draft.is_gm or character.unlocked):
        raise Refusal(Reason.SHEET_LOCKED)
    return character


class SheetEdit(Command):
    """For the GM, and for a player whose sheet is unlocked."""

    for_players = True
    character: Reference

    @abstractmethod
    def edited(self, sheet: Sheet) -> Sheet: ...

    def edited_under(self, house: House, sheet: Sheet) -> Sheet:
        """For an edit that takes something from the table's edition."""
        return self.edited(sheet)

    def settled(self, draft: Draft, before: Sheet, after: Sheet) -> Sheet:
        """With what follows from the edit by the table's rules."""
        return after

    def run(self, draft: Draft) -> None:
        character = editable(draft, self.character)
        sheet = self.settled(draft, character.sheet, self.edited_under(house_of(draft.state), character.sheet))
        if max(map(len, (sheet.traits, sheet.features, sheet.gear, sheet.effects))) > limits.SHEET_ENTRIES:
            raise Refusal(Reason.TOO_MANY, limit=limits.SHEET_ENTRIES)
        edit_sheet(draft, character.id, sheet)


class EditSheet(SheetEdit):
    type: Literal["edit_sheet"] = "edit_sheet"
    wild_card: bool | None = None
    size: Annotated[int, Field(ge=-4, le=20)] | None = None
    pace: Reach | None = None
    wounds: Annotated[Natural, Field(le=_MOST_WOUNDS_OF_ANYONE)] | None = None
    fatigue: Annotated[Natural, Field(le=2)] | None = None
    bennies: Annotated[Natural, Field(le=99)] | None = None
    shaken: bool | None = None
    posture: Posture | None = None
    health: Health | None = None
    injury: OptionalName | None = None
    notes: Note | None = None

    def edited(self, sheet: Sheet) -> Sheet:
        return replace(sheet, **self.model_dump(exclude=set(SheetEdit.model_fields), exclude_none=True))

    def settled(self, draft: Draft, before: Sheet, after: Sheet) -> Sheet:
        if after.wild_card == before.wild_card or self.bennies is not None:
            return after
        of_gm = not own_character(draft, self.character).owner
        return replace(after, bennies=starting_bennies(after, house_of(draft.state), of_gm=of_gm))


class SetTrait(SheetEdit):
    type: Literal["set_trait"] = "set_trait"
    name: Name
    sides: DieSides | None = Field(None, description="If left out, as it was, or d4 for a new skill.")
    plus: Adjustment | None = None
    linked: Annotated[
        Literal["Agility", "Smarts", "Spirit", "Strength", "Vigor"] | None, BeforeValidator(blank_as_none)
    ] = None

    def edited(self, sheet: Sheet) -> Sheet:
        name = names.meant(self.name, sheet.traits, names.TRAITS)
        before = named(sheet.traits, name) or Trait(name, 4)
        trait = replace(
            before,
            sides=self.sides or before.sides,
            plus=before.plus if self.plus is None else self.plus,
            linked=self.linked or before.linked,
        )
        return replace(sheet, traits=with_named(sheet.traits, trait))


class WithBonuses(SheetEdit):
    """A named thing that may carry a bonus. Sent again with another `to`, it gains a further one."""

    name: Name
    to: Subject = Field("", description="A trait, or a figure such as Parry, Attacks or All trait rolls.")
    value: Adjustment = 0

    def bonuses(self, sheet: Sheet, earlier: Feature | Item | Effect | None) -> tuple[Bonus, ...]:
        to = names.meant(self.to, sheet.traits, names.TRAITS, names.FIGURES)
        kept = tuple(bonus for bonus in (earlier.bonuses if earlier else ()) if bonus.to != to or bonus.when)
        return (*kept, Bonus(to, self.value)) if to and self.value else kept


class SetItem(WithBonuses):
    """Gear: from the armoury by name, or the GM's own, which is a weapon if it has a `skill`."""

    type: Literal["set_item"] = "set_item"
    count: Count | None = Field(None, description="If left out, gear that is carried and not changed is added again.")
    kilograms: Annotated[
        Annotated[Kilograms, Field(le=999)] | None, BeforeValidator(decimal_comma), BeforeValidator(blank_as_none)
    ] = None
    pounds: Annotated[
        Annotated[float, Field(ge=0, le=1998)] | None, BeforeValidator(decimal_comma), BeforeValidator(blank_as_none)
    ] = Field(None, description="Instead of `kilograms`.")
    hands: Hands | None = Field(None, description="0 for what is worn or part of the body.")
    skill: Literal["", "Fighting", "Shooting", "Throwing"] = ""
    dice: Annotated[list[DieSides], Field(max_length=6), BeforeValidator(listed)] = []  # noqa: RUF012
    with_strength: Annotated[bool | None, BeforeValidator(blank_as_none)] = Field(
        False, description="Null is as usual: not for what is shot, nor for a blast."
    )
    plus: Adjustment = 0
    piercing: Reach = 0
    reach: Reach = Field(0, description="In melee; otherwise the short range.")
    ammunition: OptionalName = ""
    magazine: Count = 0
    pistol: bool = False
    rate_of_fire: RateOfFire = 1
    semi_automatic: bool = Field(False, description="It can fire a Double Tap.")
    burst: bool = Field(False, description="It can fire a three-round burst.")
    shotgun: bool = Field(False, description="+2 to hit, and a damage die fewer with each band of range.")
    evasion: bool = Field(False, description="Those under its template may dive clear.")
    trappings: Annotated[list[OptionalName], Field(max_length=12), BeforeValidator(listed)] = Field(
        [], description="Such as `magical` or `silver`, for abilities that look for them."
    )
    least_strength: Annotated[Annotated[int, Field(ge=0, le=12)] | None, BeforeValidator(blank_as_none)] = Field(
        None, description="Minimum Strength, as the sides of a die."
    )
    area: Annotated[Shape | None, BeforeValidator(blank_as_none)] = None
    keep: bool = Field(False, description="For the GM: keeps it among the table's own entries.")

    def settled(self, draft: Draft, before: Sheet, after: Sheet) -> Sheet:
        name = names.meant(self.name, before.gear, names.GEAR)
        own = own_entry_named(draft, self.name, is_item=True)
        if own and own.item and not (before.item(own.name) or self.skill or self.to or self.keep):
            return armoury.with_count(before, own.item, 1 if self.count is None else self.count)
        if self.keep and draft.is_gm and (item := after.item(name)):
            keep_item(draft, item)
        return after

    @property
    def _adds_strength(self) -> bool:
        is_usual = self.skill != traits.SHOOTING and not self.area
        return is_usual if self.with_strength is None else self.with_strength

    @property
    def _trappings(self) -> tuple[str, ...]:
        words = (trapping(word) for typed in self.trappings for word in typed.split(","))
        return tuple(
            dict.fromkeys(
                next((one for one in WEAPON_TRAPPINGS if trapping(one) == word), word) for word in words if word
            )
        )

    def edited(self, sheet: Sheet) -> Sheet:
        return self.edited_under(House(), sheet)

    def edited_under(self, house: House, sheet: Sheet) -> Sheet:
        if not (self.skill or self.to or sheet.item(self.name)) and (cash := money_in(self.name)):
            return armoury.given(sheet, replace(cash, count=cash.count * (1 if self.count is None else self.count)))
        name = names.meant(self.name, sheet.gear, names.GEAR)
        if (purse := sheet.item(name)) and purse.is_money:
            return sheet if self.count is None else with_money(sheet, self.count, name)
        stock = find_gear(name, house) or Item(name)
        had = sheet.item(name) or sheet.item(stock.name)
        item = replace(
            had or stock,
            bonuses=self.bonuses(sheet, had or stock),
            **self.model_dump(include={"kilograms", "hands", "least_strength"}, exclude_none=True),
        )
        if self.pounds is not None:
            item = replace(item, kilograms=round(self.pounds * KILOGRAMS_IN_A_POUND, 6))
        if self.skill:
            weapon = Weapon(
                dice=tuple(self.dice),
                with_strength=self._adds_strength,
                is_pistol=self.pistol,
                is_semi_automatic=self.semi_automatic,
                has_burst=self.burst,
                is_shotgun=self.shotgun,
                allows_evasion=self.evasion,
                trappings=self._trappings,
                ammunition=names.meant(self.ammunition, sheet.gear, names.GEAR),
                **self.model_dump(include={"skill", "plus", "piercing", "reach", "magazine", "area", "rate_of_fire"}),
            )
            if weapon not in item.weapons:
                others = (other for other in item.weapons if other.skill != self.skill)
                item = replace(item, weapons=(*others, weapon), loaded=self.magazine)
        if item == had and self.count is None:
            return armoury.with_count(sheet, item, min(_MOST_OF_A_KIND, item.count + stock.count))
        if had and had.hands != item.hands:
            sheet = armoury.with_count(sheet, item, 0)
        return armoury.with_count(sheet, item, item.count if self.count is None else self.count)


class SetMoney(SheetEdit):
    type: Literal["set_money"] = "set_money"
    amount: Annotated[float, Field(ge=0, le=MOST_MONEY), BeforeValidator(typed_sum)]
    currency: OptionalName = Field("", description="If left out, the first that the character has, or dollars.")
    add: bool = Field(False, description="On top of what the character has, not in its place.")

    def edited(self, sheet: Sheet) -> Sheet:
        usual = next((item.name for item in sheet.gear if item.is_money), DOLLARS)
        currency = money(0, names.meant(self.currency, sheet.gear) or usual).name
        if (namesake := sheet.item(currency)) and not namesake.is_money:
            raise Refusal(MoneyRefusal.NOT_MONEY, term=currency)
        return with_money(sheet, self.amount + money_of(sheet, currency) * self.add, currency)


class SetHands(SheetEdit):
    """Without spending an action."""

    type: Literal["set_hands"] = "set_hands"
    item: OptionalName = ""
    hand: Literal["main", "off"] = "main"

    def edited(self, sheet: Sheet) -> Sheet:
        return armoury.holding(sheet, int(self.hand == "off"), names.meant(self.item, sheet.gear, names.GEAR) or None)


class RemoveFromSheet(SheetEdit):
    type: Literal["remove_from_sheet"] = "remove_from_sheet"
    part: Literal["traits", "features", "effects", "injuries"]
    name: Name
    detail: Subject | None = Field(None, description="Of features with one name, only the one with this detail.")

    def edited(self, sheet: Sheet) -> Sheet:
        if self.part == "traits" and self.name in traits.ATTRIBUTES:
            raise Refusal(Reason.NOT_FOUND)
        if self.part == "features" and self.detail is not None:
            others = (one for one in sheet.features if (one.name, one.detail) != (self.name, self.detail))
            return replace(sheet, features=tuple(others))
        remaining: dict[str, Any] = {self.part: without_named(getattr(sheet, self.part), self.name)}
        return replace(sheet, **remaining)


class ShareSheet(Command):
    type: Literal["share_sheet"] = "share_sheet"
    character: Reference
    open: bool | None = Field(None, description="Whoever sees the character may read the sheet and its dice.")
    unlocked: bool | None = Field(None, description="Its player may edit it.")

    def run(self, draft: Draft) -> None:
        draft.put(self.applied_to(own_character(draft, self.character), "open", "unlocked"))
