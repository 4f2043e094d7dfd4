"""Setting the house rules."""

from dataclasses import replace
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, create_model

from app.engine.commands import Command, ConfirmableCommand
from app.engine.draft import Draft
from app.engine.fields import Reference, decimal_comma
from app.engine.refusals import Reason
from app.game.board.entities import Token
from app.game.characters.entities import Character, HouseRules, house_of
from app.rules.house import House, Ruleset, setting_fields
from app.rules.rulesets import RULESET_NAMES, RULESETS
from app.rules.survival.rulings import Rulings
from app.rules.words import N_, Objection, Refusal, Wording

Rules = TypeVar("Rules", House, Rulings)
ChosenRules = Annotated[
    Literal["arena", "deluxe", "adventure"],
    BeforeValidator(lambda typed: typed.strip().lower() if isinstance(typed, str) else typed),
]


class RulesWarning(Wording):
    CHANGES_RULES = N_("The table will switch to these rules: {term}. Edges change to match; traits and Bennies stay.")
    DROPS_HOUSE_RULES = N_("Your changes to the house rules will be undone.")
    EXPEDITION_HAS_ITS_OWN = N_("An expedition brings its own rules. Change them one at a time.")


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


class ChooseRules(ConfirmableCommand):
    """Sets every rule to those of an edition, or to the arena's."""

    type: Literal["choose_rules"] = "choose_rules"
    rules: ChosenRules

    def run(self, draft: Draft) -> None:
        house, chosen = house_of(draft.state), RULESETS[Ruleset(self.rules)]
        if house.ruleset is Ruleset.SURVIVAL:
            raise Refusal(RulesWarning.EXPEDITION_HAS_ITS_OWN)
        notes = [Refusal(RulesWarning.DROPS_HOUSE_RULES)] * (house != RULESETS[house.ruleset])
        is_running = any(draft.state.every(Token)) or any(draft.state.every(Character))
        if house != chosen and (notes or is_running) and not draft.confirmed:
            raise Objection(RulesWarning.CHANGES_RULES, *notes, term=RULESET_NAMES[chosen.ruleset])
        draft.put(HouseRules(house=chosen))


class ResetRules(ConfirmableCommand):
    """Back to the table's own ruleset, with no house rule laid over it."""

    type: Literal["reset_rules"] = "reset_rules"

    def run(self, draft: Draft) -> None:
        house = house_of(draft.state)
        if house != RULESETS[house.ruleset]:
            draft.warn(RulesWarning.DROPS_HOUSE_RULES)
        draft.put(HouseRules(house=RULESETS[house.ruleset]))
