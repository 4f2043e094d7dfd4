"""Keeping a power up or dropping it, regaining Power Points, and casters' Edges."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.steps import AfterRoll, Step, step
from app.game.board.entities import Token
from app.game.characters.bennies import bennies_of, spend_benny
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.actions import check_free, check_referee, take_action
from app.game.combat.checks import Check
from app.game.combat.conditions.inflicting import tire
from app.game.combat.entities import Action
from app.game.combat.harm import TakeWound
from app.game.combat.hiding import come_out
from app.game.combat.line.space import gap_between, line_of
from app.game.combat.powers.durations import keep_up
from app.game.combat.powers.effects import Cast
from app.game.combat.powers.ending import end_power
from app.game.combat.powers.entities import ActivePower, held_by
from app.game.combat.powers.messages import PowerMessage
from app.game.combat.powers.results import reaching
from app.game.combat.questions import run_steps
from app.game.combat.refusals import FightRefusal
from app.game.combat.sightlines import cover_of, true_layout
from app.grid.cells import distance
from app.grid.cover import OUT_OF_SIGHT
from app.rules import derived, traits
from app.rules.dice import TARGET, Modifier
from app.rules.figures import powers as figures
from app.rules.figures.attacks import EVIL, PIERCING, UNARMED
from app.rules.names import key
from app.rules.powers.casting import NoCasting, Spell
from app.rules.powers.parts import PowerCondition, PowerUse
from app.rules.powers.points import points_left, with_points_added
from app.rules.sheet import Bonus, Effect, Sheet
from app.rules.words import T_, Refusal

POINTS_FOR_A_BENNY = POINTS_FOR_FATIGUE = 5
_PIERCING_FISTS = Effect(T_("Piercing fists"), (Bonus(PIERCING, 2, (UNARMED,)),), turns=1)
_REPULSION = Spell(
    name=T_("Repelling evil"),
    use=PowerUse(harmful=True, resisted_with=traits.SPIRIT, conditions=(PowerCondition.SHAKEN,)),
)


class CasterCommand(RefereedCommand):
    character: Reference

    def sheet(self, draft: Draft, knack: str | None = None) -> Sheet:
        check_referee(draft.state)
        sheet = own_character(draft, self.character).sheet
        if knack and sheet.figure(knack) <= 0:
            raise Refusal(NoCasting.LACKS_EDGE)
        return sheet

    def held(self, draft: Draft, wanted: str) -> ActivePower:
        self.sheet(draft)
        held = held_by(draft.state, self.character)
        if (power := next((one for one in held if key(wanted) in (key(one.id), key(one.spell.name))), None)) is None:
            raise Refusal(Reason.NOT_FOUND)
        return power

    def check_points(self, draft: Draft, cost: int) -> None:
        if cost > (left := points_left(self.sheet(draft))):
            draft.forbid(NoCasting.NO_POINTS, cost=cost, left=left)

    def pay(self, draft: Draft, cost: int) -> None:
        self.check_points(draft, cost)
        put_sheet(draft, self.character, with_points_added(self.sheet(draft), -cost))


class DropPower(CasterCommand):
    """At any time, and with no action."""

    type: Literal["drop_power"] = "drop_power"
    power: Reference = Field(description="An active power, by its id or name.")

    def run(self, draft: Draft) -> None:
        end_power(draft, self.held(draft, self.power))


class KeepUpPower(CasterCommand):
    """Pays ahead. In a fight the referee also asks, when the power runs out."""

    type: Literal["keep_up_power"] = "keep_up_power"
    power: Reference = Field(description="An active power, by its id or name.")

    def run(self, draft: Draft) -> None:
        power = self.held(draft, self.power)
        if (upkeep := power.upkeep(house_of(draft.state))) is None:
            raise Refusal(NoCasting.NO_UPKEEP)
        self.check_points(draft, upkeep[0])
        keep_up(draft, power)


class RegainPoints(CasterCommand):
    """For a Benny, under the Adventure Edition."""

    type: Literal["regain_points"] = "regain_points"

    def run(self, draft: Draft) -> None:
        sheet = self.sheet(draft)
        if not house_of(draft.state).is_adventure:
            raise Refusal(NoCasting.NO_BENNY_FOR_POINTS)
        if not sheet.power_points_spent:
            raise Refusal(NoCasting.POINTS_FULL)
        if not bennies_of(draft.state, self.character):
            raise Refusal(FightRefusal.NO_BENNIES)
        spend_benny(draft, self.character)
        put_sheet(draft, self.character, with_points_added(self.sheet(draft), POINTS_FOR_A_BENNY))
        tell(draft, PowerMessage.BENNY, self.character)


class DrainSoul(CasterCommand):
    type: Literal["drain_soul"] = "drain_soul"
    points: Annotated[int, Field(ge=1, le=20)] = Field(1, description="Wanted, under Deluxe.")

    def run(self, draft: Draft) -> None:
        sheet, house = self.sheet(draft, figures.SOUL_DRAIN), house_of(draft.state)
        check_free(draft, self.character)
        if not sheet.power_points_spent:
            raise Refusal(NoCasting.POINTS_FULL)
        if house.is_adventure:
            put_sheet(draft, self.character, with_points_added(sheet, POINTS_FOR_FATIGUE))
            tell(draft, PowerMessage.DRAINS, self.character)
            tire(draft, self.character)
            return
        attempt = derived.attempt(sheet, traits.SPIRIT, house).with_modifiers(
            Modifier(figures.POWER_POINTS, -self.points)
        )
        then = SoulDrainResult(who=self.character, points=self.points)
        check = Check(who=self.character, attempt=attempt, then=then, deed=PowerMessage.DRAINS.key)
        run_steps(draft, [check], self.character)


@step("power.soul_drain")
class SoulDrainResult(AfterRoll):
    points: int

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet = sheet_of(draft.state, self.who)
        if self.roll.successes():
            put_sheet(draft, self.who, with_points_added(sheet, self.points))
        else:
            yield TakeWound(who=self.who)


class HardenFists(CasterCommand):
    """Bare hands have AP 2 until the character's next turn."""

    type: Literal["harden_fists"] = "harden_fists"

    def run(self, draft: Draft) -> None:
        self.sheet(draft, figures.PIERCING_FISTS)
        check_free(draft, self.character)
        self.pay(draft, 1)
        put_sheet(draft, self.character, self.sheet(draft).with_effect(_PIERCING_FISTS))
        tell(draft, PowerMessage.TAKES_HOLD, self.character, term=_PIERCING_FISTS.name)


class RepelEvil(CasterCommand):
    """An action. Evil beings in range and in the open roll, seen or not."""

    type: Literal["repel_evil"] = "repel_evil"

    def run(self, draft: Draft) -> None:
        reach = self.sheet(draft, figures.REPELS_EVIL).die(traits.SPIRIT).sides
        take_action(draft, self.character, Action.CAST)
        self.pay(draft, 1)
        come_out(draft, self.character)
        tell(draft, PowerMessage.REPELS, self.character)
        sheets = {one: sheet_of(draft.state, one) for one in self._within(draft, reach) if one != self.character}
        evil = (one for one, sheet in sheets.items() if sheet.is_fit and sheet.figure(EVIL) > 0)
        cast = Cast(caster=self.character, spell=_REPULSION, total=TARGET, successes=1)
        run_steps(draft, list(reaching(draft, cast, evil)), self.character)

    def _within(self, draft: Draft, reach: int) -> list[str]:
        state, token = draft.state, draft.state.find(Token, self.character)
        if line := line_of(state, self.character):
            return [one.id for one in line.fight.combatants if gap_between(one, line.fighter(self.character)) <= reach]
        if token is None:
            return []
        tokens = sorted(state.by_id(Token, token.scene).values(), key=lambda one: (one.cell, one.id))
        widest = house_of(state).widest_gap(reach)
        near = (one for one in tokens if distance(one.square, token.square) <= widest)
        layout = true_layout(state, token)
        return [one.id for one in near if cover_of(state, layout, token.square, one).hidden_corners < OUT_OF_SIGHT]
