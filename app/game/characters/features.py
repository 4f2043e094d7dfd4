"""Edges, Hindrances and abilities on a sheet, which follow the table's edition."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import OptionalName, Reference
from app.engine.refusals import Reason
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.entities import Character, HouseRules, house_of
from app.game.characters.own_entries import Subject, own_entry_named
from app.game.characters.sheets import WithBonuses
from app.rules import names
from app.rules.catalogue.lookup import find_feature
from app.rules.catalogue.on_sheets import in_edition, is_same_entry, with_feature
from app.rules.catalogue.rolls import circumstances_to_tick
from app.rules.sheet import Feature, FeatureKind, Sheet, named
from app.rules.words import Refusal


class SetFeature(WithBonuses):
    """An Edge, Hindrance or ability: from the catalogue or the table's own by name, or else a new one."""

    type: Literal["set_feature"] = "set_feature"
    kind: FeatureKind | None = Field(None, description="Of a new one, or to choose between namesakes.")
    detail: OptionalName = Field("", description="What a stat block puts in brackets: −2, Major, fire.")

    def edited(self, sheet: Sheet) -> Sheet:
        return sheet

    def settled(self, draft: Draft, before: Sheet, after: Sheet) -> Sheet:
        feature = self._feature(draft, after)
        return with_feature(after, replace(feature, bonuses=self.bonuses(after, feature)))

    def _feature(self, draft: Draft, sheet: Sheet) -> Feature:
        had = named(sheet.features, names.meant(self.name, sheet.features))
        if had and self.to and not self.detail:
            return had
        if (own := own_entry_named(draft, self.name, is_item=False)) and own.feature:
            return own.feature
        typed = f"{self.name} ({self.detail})" if self.detail else self.name
        found = find_feature(typed, house_of(draft.state).edition, self.kind)
        if found is None:
            return had or Feature(self.name, self.kind or FeatureKind.EDGE, detail=self.detail)
        alike = (one for one in sheet.features if one.id and is_same_entry(one, found))
        return next((one for one in alike if (one.level, one.detail) == (found.level, found.detail)), found)


class SetCircumstance(Command):
    """Says that something holds which the referee can't know. It counts for every roll until it is unticked."""

    for_players = True
    type: Literal["set_circumstance"] = "set_circumstance"
    character: Reference
    circumstance: Subject = Field(description="One that the sheet offers, such as: in a city.")
    on: bool = True

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        sheet, offered = character.sheet, circumstances_to_tick(character.sheet)
        if self.circumstance not in offered:
            raise Refusal(Reason.NOT_FOUND)
        ticked = (one for one in offered if (self.on if one == self.circumstance else one in sheet.circumstances))
        put_sheet(draft, character.id, replace(sheet, circumstances=tuple(ticked)))


def follow_edition(draft: Draft) -> None:
    """Whichever command changed the rules, or handed out a sheet that was made for other rules."""
    edited = [after for _, after in draft.edits if isinstance(after, Character | HouseRules)]
    has_new_rules = any(isinstance(one, HouseRules) for one in edited)
    for character in list(draft.state.every(Character)) if has_new_rules else edited:
        if isinstance(character, Character):
            sheet = in_edition(character.sheet, house_of(draft.state).edition)
            if sheet is not character.sheet:
                draft.put(replace(character, sheet=sheet))
