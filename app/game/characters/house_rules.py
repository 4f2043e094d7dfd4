"""Setting the house rules."""

from dataclasses import replace
from typing import Literal, TypeVar

from pydantic import BaseModel, Field, create_model

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Reference, decimal_comma
from app.engine.refusals import Reason
from app.game.characters.entities import HouseRules, house_of
from app.rules.house import House, Ruleset, setting_fields
from app.rules.rulesets import RULESETS
from app.rules.survival.rulings import Rulings
from app.rules.words import Refusal

Rules = TypeVar("Rules", House, Rulings)


def with_setting(rules: Rules, name: str, typed: object) -> Rules:
    if (setting := next((each for each in setting_fields(rules) if each.name == name), None)) is None:
        raise Refusal(Reason.NOT_FOUND)
    kind = type(setting.default)
    bounds = Field(ge=setting.metadata.get("ge"), le=setting.metadata.get("le"))
    model: type[BaseModel] = create_model("Setting", value=(kind, bounds))
    return replace(rules, **{name: dict(model.model_validate({"value": decimal_comma(typed)}))["value"]})


class SetRule(Command):
    type: Literal["set_rule"] = "set_rule"
    rule: Reference
    value: bool | float | Reference

    def run(self, draft: Draft) -> None:
        draft.put(HouseRules(house=with_setting(house_of(draft.state), self.rule, self.value)))


class ChooseRules(Command):
    """Sets every rule to those of an edition, or to the arena's."""

    type: Literal["choose_rules"] = "choose_rules"
    rules: Literal["arena", "deluxe", "adventure"]

    def run(self, draft: Draft) -> None:
        draft.put(HouseRules(house=RULESETS[Ruleset(self.rules)]))


class ResetRules(Command):
    """Back to the arena's."""

    type: Literal["reset_rules"] = "reset_rules"

    def run(self, draft: Draft) -> None:
        draft.put(HouseRules())
