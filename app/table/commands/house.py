"""Setting the house rules."""

from dataclasses import fields, replace
from typing import Literal

from pydantic import BaseModel, Field, create_model

from app.rules.house import House
from app.rules.words import Refusal
from app.table.characters import HouseRules, house_of
from app.table.commands.base import Command
from app.table.commands.fields import Reference, decimal_comma
from app.table.draft import Draft
from app.table.refusals import Reason

SETTINGS = {setting.name: setting for setting in fields(House)}


class SetRule(Command):
    type: Literal["set_rule"] = "set_rule"
    rule: Reference
    value: bool | float | Reference

    def run(self, draft: Draft) -> None:
        if (setting := SETTINGS.get(self.rule)) is None:
            raise Refusal(Reason.NOT_FOUND)
        kind, bounds = type(setting.default), setting.metadata
        limits = Field(ge=bounds["low"], le=bounds["high"]) if kind in (int, float) else Field()
        model: type[BaseModel] = create_model("Setting", value=(kind, limits))
        value = dict(model.model_validate({"value": decimal_comma(self.value)}))["value"]
        draft.put(HouseRules(house=replace(house_of(draft.state), **{self.rule: value})))


class ResetRules(Command):
    """Back to the arena's."""

    type: Literal["reset_rules"] = "reset_rules"

    def run(self, draft: Draft) -> None:
        draft.put(HouseRules())
