"""The Edges, Hindrances, abilities, gear and powers that a GM made and keeps for the table."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from app.engine import limits
from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.entities import Entity, entity
from app.engine.fields import Adjustment, Name, Note, Reference, blank_as_none
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.entities import Character, house_of
from app.rules import names
from app.rules.catalogue.on_sheets import with_feature
from app.rules.catalogue.powers import POWERS
from app.rules.powers.parts import Power
from app.rules.sheet import Bonus, Feature, FeatureKind, Item
from app.rules.traits import Rank
from app.rules.words import Refusal

_BLANK = BeforeValidator(blank_as_none)
Subject = Annotated[str, StringConstraints(max_length=120, strip_whitespace=True)]
"""A trait, figure or circumstance. Some have longer labels than a name may be."""


@entity("own.entry")
class OwnEntry(Entity):
    feature: Feature | None = None
    item: Item | None = None
    power: Power | None = None
    """It holds one of the three."""
    secret: bool = False
    """No player is offered it."""

    @property
    def name(self) -> str:
        return next((kept.name for kept in (self.feature, self.item, self.power) if kept), "")


def own_entries(state: State, seat: Seat) -> tuple[OwnEntry, ...]:
    known = (entry for entry in state.every(OwnEntry) if seat.role is Role.GM or not entry.secret)
    return tuple(sorted(known, key=lambda entry: (entry.name.casefold(), entry.id)))


def own_features(state: State, seat: Seat) -> tuple[Feature, ...]:
    return tuple(entry.feature for entry in own_entries(state, seat) if entry.feature)


def known_powers(state: State, seat: Seat) -> tuple[Power, ...]:
    """The catalogue's and the table's own, which take the place of their namesakes."""
    built_in = (entry.power(house_of(state).edition) for entry in POWERS.values())
    own = (entry.power for entry in own_entries(state, seat) if entry.power)
    return tuple({power.name: power for power in (*built_in, *own)}.values())


def own_entry_named(draft: Draft, name: str, *, is_item: bool) -> OwnEntry | None:
    entries = (entry for entry in own_entries(draft.state, draft.seat) if (entry.item if is_item else entry.feature))
    return next((entry for entry in entries if entry.name.casefold() == name.casefold()), None)


def keep_entry(draft: Draft, entry: OwnEntry) -> None:
    if draft.state.find(OwnEntry, entry.id):
        draft.put(entry)
    else:
        draft.add(entry)


def keep_item(draft: Draft, item: Item) -> None:
    earlier = own_entry_named(draft, item.name, is_item=True) or OwnEntry(id=draft.new_id())
    keep_entry(draft, replace(earlier, item=replace(item, count=1, loaded=item.magazine)))


class SetOwnFeature(Command):
    """Makes or changes one of the table's own, on every sheet that has it too. What is left out stays as it was."""

    type: Literal["set_own_feature"] = "set_own_feature"
    name: Name
    kind: Annotated[FeatureKind | None, _BLANK] = None
    rank: Annotated[Rank | None, _BLANK] = None
    note: Annotated[Annotated[Note, Field(max_length=300)] | None, _BLANK] = None
    secret: Annotated[bool | None, _BLANK] = Field(None, description="No player is offered it.")
    to: Subject = Field("", description="A trait or a figure. Each sending may add one bonus.")
    value: Adjustment = Field(0, description="0 removes the bonus.")
    when: Subject = Field("", description="A circumstance that the bonus waits for.")
    and_when: Subject = ""
    character: Reference = Field("", description="Whose sheet gets it at once.")

    def _bonuses(self, earlier: tuple[Bonus, ...]) -> tuple[Bonus, ...]:
        to = names.meant(self.to, (), names.TRAITS, names.FIGURES)
        when = tuple(dict.fromkeys(names.meant(one, (), names.TRAITS) for one in (self.when, self.and_when) if one))
        kept = tuple(bonus for bonus in earlier if (bonus.to, set(bonus.when)) != (to, set(when)))
        return (*kept, Bonus(to, self.value, when)) if to and self.value else kept

    def run(self, draft: Draft) -> None:
        entry = own_entry_named(draft, self.name, is_item=False) or OwnEntry(id=draft.new_id())
        feature = entry.feature or Feature(self.name, id=f"own:{entry.id}")
        given = self.model_dump(include={"kind", "rank", "note"}, exclude_none=True)
        feature = replace(feature, bonuses=self._bonuses(feature.bonuses), **given)
        holders = [one for one in draft.state.every(Character) if any(it.id == feature.id for it in one.sheet.features)]
        keep_entry(draft, replace(self.applied_to(entry, "secret"), feature=feature))
        for holder in (*holders, *([own_character(draft, self.character)] if self.character else [])):
            sheet = with_feature(holder.sheet, feature)
            if max(len(sheet.features), len(feature.bonuses)) > limits.SHEET_ENTRIES:
                raise Refusal(Reason.TOO_MANY, limit=limits.SHEET_ENTRIES)
            put_sheet(draft, holder.id, sheet)


class RemoveOwnEntry(Command):
    """Sheets keep their copies."""

    type: Literal["remove_own_entry"] = "remove_own_entry"
    entry: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(OwnEntry, self.entry))
