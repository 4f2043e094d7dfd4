"""Building a character step by step. The half-built one is kept at the table, and only its builder sees it."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine import limits
from app.engine.commands import Command, RefereedCommand
from app.engine.draft import Draft
from app.engine.entities import Entity, entity
from app.engine.fields import Name, OptionalName, Reference, blank_as_none
from app.engine.refusals import Reason
from app.engine.reports import LogMessage
from app.engine.seats import Role, Seat
from app.engine.state import Result, State
from app.game.board.entities import Token
from app.game.characters.entities import Character, Roster, character_for_token, house_of
from app.game.characters.logs import publish, report
from app.game.characters.own_entries import known_powers, own_entries, own_features
from app.game.characters.roster import members_of, new_character
from app.game.characters.sheets import Count, DieSides
from app.game.combat.entities import fight_around
from app.rules import names
from app.rules.catalogue.gear import find_gear, gear_of
from app.rules.catalogue.lookup import find_feature
from app.rules.catalogue.money import currency_named, money_in
from app.rules.catalogue.on_sheets import features_of
from app.rules.catalogue.powers import power_named
from app.rules.derived import starting_bennies
from app.rules.editions.building import (
    BuildChoice,
    BuildChoices,
    BuildFault,
    BuildStock,
    BuiltCharacter,
    key_of,
    traits_of,
)
from app.rules.editions.prices import price_of
from app.rules.editions.skills import names_in
from app.rules.sheet import FeatureKind, Health, Sheet, Trait, with_named, without_named
from app.rules.words import N_, Refusal, Wording
from app.vision.preparing import is_being_prepared


@entity("character.build")
class CharacterBuild(Entity):
    """It has the id of the seat that is building."""

    choices: BuildChoices = BuildChoices()


class NoBuild(Wording):
    NO_EDITION = N_("Characters are built step by step under Deluxe and Adventure Edition only.")
    HAS_A_HERO = N_("You have a hero already. Ask the GM for another character.")
    NOT_OFFERED = N_("“{name}” is not on offer at this table.")
    NEEDS_A_PRICE = N_("“{name}” is not on the list, so give its price.")
    MONEY_IS_NOT_GEAR = N_("You can't buy money. Whatever you don't spend goes on the sheet.")


class BuildMessage(LogMessage):
    BUILT = "build.finished", N_("A new character is ready: {actor}.")


def may_build(state: State, seat: Seat) -> bool:
    """A player builds while they have no living hero."""
    if seat.role is Role.SPECTATOR or not house_of(state).ruleset.is_by_the_book:
        return False
    own = (one for one in members_of(state, Roster.PARTY) if one.owner == seat.id and _is_in_play(state, one.id))
    return seat.role is Role.GM or not any(one.sheet.wild_card and one.sheet.health is not Health.DEAD for one in own)


def _is_in_play(state: State, character_id: str) -> bool:
    """A player knows nothing of a token in a scene that is still being prepared."""
    token = state.find(Token, character_id)
    return token is None or not is_being_prepared(state, token.scene)


def choices_of(state: State, seat: Seat) -> BuildChoices:
    return (state.find(CharacterBuild, seat.id) or CharacterBuild(id=seat.id)).choices


def stock_for(state: State, seat: Seat) -> BuildStock:
    """The table's own gear has no price, so it is for the GM to hand out."""
    house = house_of(state)
    features = (*features_of(house.edition), *own_features(state, seat))
    sold = (item for item in gear_of(house) if price_of(item) is not None)
    own_gear = (entry.item for entry in own_entries(state, seat) if entry.item and seat.role is Role.GM)
    return BuildStock(
        house,
        {key_of(one): one for one in features if one.kind is not FeatureKind.ABILITY},
        {key_of(one): one for one in known_powers(state, seat)},
        {item.name: item for item in (*sold, *own_gear)},
    )


def why_not_build(state: State) -> NoBuild:
    return NoBuild.HAS_A_HERO if house_of(state).ruleset.is_by_the_book else NoBuild.NO_EDITION


def _check_may_build(draft: Draft) -> None:
    if not may_build(draft.state, draft.seat):
        raise Refusal(why_not_build(draft.state))


class _BuildEdit(Command):
    """It sets a value, so a repeat does no harm. The rules are checked at the end, as people go back and forth."""

    for_players = True
    while_paused = True
    undoable = False

    @abstractmethod
    def edited(self, choices: BuildChoices, stock: BuildStock) -> BuildChoices: ...

    def run(self, draft: Draft) -> None:
        _check_may_build(draft)
        choices = self.edited(choices_of(draft.state, draft.seat), stock_for(draft.state, draft.seat))
        if max(map(len, (choices.traits, choices.features, choices.powers, choices.gear))) >= limits.SHEET_ENTRIES:
            raise Refusal(Reason.TOO_MANY, limit=limits.SHEET_ENTRIES - 1)
        draft.put(CharacterBuild(id=draft.seat.id, choices=choices))


class EditBuild(_BuildEdit):
    """Any change to the character that this seat is building begins one, if there is none."""

    type: Literal["edit_build"] = "edit_build"
    name: OptionalName | None = None
    funds: Annotated[int, Field(ge=0, le=4)] | None = Field(None, description="Hindrance points spent on money.")

    def edited(self, choices: BuildChoices, stock: BuildStock) -> BuildChoices:
        return replace(choices, **self.model_dump(include={"name", "funds"}, exclude_none=True))


class SetBuildTrait(_BuildEdit):
    type: Literal["set_build_trait"] = "set_build_trait"
    name: Name
    sides: Annotated[DieSides | None, BeforeValidator(blank_as_none)] = Field(
        4, description="Null drops a skill, or puts an attribute or a core skill back to d4."
    )

    def edited(self, choices: BuildChoices, stock: BuildStock) -> BuildChoices:
        traits = traits_of(choices, stock.house)
        for name in names_in(stock.house.edition, names.meant(self.name, traits, names.TRAITS)):
            traits = with_named(traits, Trait(name, self.sides)) if self.sides else without_named(traits, name)
        return replace(choices, traits=traits)


def _with_choice(chosen: tuple[BuildChoice, ...], choice: BuildChoice) -> tuple[BuildChoice, ...]:
    """In place of the one with its key. With a count of 0 it is dropped."""
    return tuple(one for one in {one.key: one for one in (*chosen, choice)}.values() if one.count)


def _key_named(name: str, listed: dict[str, str], otherwise: str | None) -> str | None:
    """`listed` has the name of each key."""
    namesakes = (key for key in listed if listed[key].casefold() == name.casefold())
    return next((key for key in (name, *namesakes, otherwise) if key in listed), None)


class SetBuildFeature(_BuildEdit):
    """An Edge or a Hindrance. With a `level`, a name that is on no list is a Hindrance in the builder's own words."""

    type: Literal["set_build_feature"] = "set_build_feature"
    name: Name
    on: bool = True
    level: Annotated[int, Field(ge=1, le=2)] | None = Field(None, description="1 is a Minor Hindrance, and 2 a Major.")
    detail: OptionalName = Field("", description="What it names: the kind of Arcane Background, a weapon.")

    def edited(self, choices: BuildChoices, stock: BuildStock) -> BuildChoices:
        found = find_feature(self.name, stock.house.edition, FeatureKind.HINDRANCE)
        listed = {key: one.name for key, one in stock.features.items()}
        key = _key_named(self.name, listed, key_of(found) if found else None)
        if key is None and self.level:
            typed = (one.key for one in choices.features if one.key.casefold() == self.name.casefold())
            choice = BuildChoice(next(typed, self.name), self.level, count=int(self.on), is_typed=True)
        elif key is None:
            raise Refusal(NoBuild.NOT_OFFERED, name=self.name)
        else:
            level, detail = (
                self.level or (found.level if found else None),
                self.detail or (found.detail if found else ""),
            )
            is_graded = stock.features[key].kind is FeatureKind.HINDRANCE
            choice = BuildChoice(key, level if is_graded else None, detail, int(self.on))
        return replace(choices, features=_with_choice(choices.features, choice))


class SetBuildPower(_BuildEdit):
    type: Literal["set_build_power"] = "set_build_power"
    name: Name
    on: bool = True
    trapping: OptionalName = ""

    def edited(self, choices: BuildChoices, stock: BuildStock) -> BuildChoices:
        found = power_named(self.name, stock.house.edition)
        key = _key_named(self.name, {key: one.name for key, one in stock.powers.items()}, found.id if found else None)
        if key is None:
            raise Refusal(NoBuild.NOT_OFFERED, name=self.name)
        return replace(
            choices, powers=_with_choice(choices.powers, BuildChoice(key, None, self.trapping, int(self.on)))
        )


class SetBuildItem(_BuildEdit):
    type: Literal["set_build_item"] = "set_build_item"
    name: Name
    count: Count = Field(1, description="Of what the list sells: 2 of Arrow are 40 arrows.")
    price: Annotated[Annotated[int, Field(ge=0, le=1_000_000)] | None, BeforeValidator(blank_as_none)] = Field(
        None, description="In dollars, for what is not on the list."
    )

    def edited(self, choices: BuildChoices, stock: BuildStock) -> BuildChoices:
        found = find_gear(self.name, stock.house)
        known = (*stock.gear, *(one.key for one in choices.gear))
        name = next(
            (one for one in known if one.casefold() == self.name.casefold()), found.name if found else self.name
        )
        earlier = next((one.price for one in choices.gear if one.key == name), None)
        price = None if name in stock.gear else earlier if self.price is None else self.price
        if currency_named(name) or money_in(name):
            raise Refusal(NoBuild.MONEY_IS_NOT_GEAR)
        if self.count and price is None and name not in stock.gear:
            raise Refusal(NoBuild.NEEDS_A_PRICE, name=name)
        return replace(choices, gear=_with_choice(choices.gear, BuildChoice(name, count=self.count, price=price)))


class DiscardBuild(Command):
    for_players = True
    while_paused = True
    undoable = False
    type: Literal["discard_build"] = "discard_build"

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.find(CharacterBuild, draft.seat.id))


def _waiting_token(state: State, player: str | None) -> Token | None:
    """A player's only token with no sheet, which the GM placed for them."""
    own = (token for token in state.every(Token) if player and token.owner == player)
    bare = [token for token in own if not state.find(Character, token.id) and _is_in_play(state, token.id)]
    return bare[0] if len(bare) == 1 and not fight_around(state, bare[0].id) else None


def _make_character(draft: Draft, name: str, sheet: Sheet, player: str | None) -> str:
    if (token := _waiting_token(draft.state, player)) is None:
        return new_character(draft, name, sheet, player).id
    token = replace(token, name=name, wanted_name="")
    sheet = replace(sheet, bennies=starting_bennies(sheet, house_of(draft.state)))
    draft.put(token, character_for_token(token, sheet, is_open=True))
    return token.id


class FinishBuild(RefereedCommand):
    """Makes the character. A player's must keep to the rules, and the GM is only warned."""

    while_paused = True
    type: Literal["finish_build"] = "finish_build"
    seat: Reference = Field("", description="For the GM: whose hero it is. If left out, it joins the cast.")

    def run(self, draft: Draft) -> Result:
        _check_may_build(draft)
        build = draft.state.get(CharacterBuild, draft.seat.id)
        built = BuiltCharacter(build.choices, stock_for(draft.state, draft.seat))
        if not build.choices.name:
            raise Refusal(BuildFault.NO_NAME)
        for fault in built.faults:
            draft.forbid(fault.obstacle.reason, **fault.obstacle.details)
        player = draft.seat.id if not draft.is_gm else draft.player(self.seat).id if self.seat else None
        character = _make_character(draft, build.choices.name, built.sheet, player)
        draft.remove(build)
        publish(draft, report(draft.state, BuildMessage.BUILT, character), (player,) if player else ())
        return {"character": character}
