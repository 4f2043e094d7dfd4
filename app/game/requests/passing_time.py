"""Time passes on the GM's word: powers run out, Power Points return, Fatigue lifts and Wounds heal."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character, sheet_of
from app.game.characters.logs import announce, tell
from app.game.combat.conditions.healing import HealingMessage, let_wounds_heal
from app.game.combat.entities import fight_around, fight_on
from app.game.combat.powers.durations import let_time_pass
from app.game.combat.refusals import FightRefusal
from app.game.expedition.parties import Explorer
from app.rules.conditions.healing import ROUNDS_IN_A_DAY, after_rest
from app.rules.powers.parts import ROUNDS_IN_A_MINUTE, ROUNDS_IN_AN_HOUR
from app.rules.words import N_, T_, Refusal
from app.vision.knowledge import viewed_scene

TIME_UNITS = {
    "rounds": (T_("Rounds"), 1),
    "minutes": (T_("Minutes"), ROUNDS_IN_A_MINUTE),
    "hours": (T_("Hours"), ROUNDS_IN_AN_HOUR),
    "days": (T_("Days"), ROUNDS_IN_A_DAY),
}


class TimeMessage(LogMessage):
    ROUNDS = "time.rounds", N_("{number:A round passes|# rounds pass}.")
    MINUTES = "time.minutes", N_("{number:A minute passes|# minutes pass}.")
    HOURS = "time.hours", N_("{number:An hour passes|# hours pass}.")
    DAYS = "time.days", N_("{number:A day passes|# days pass}.")


class RestMessage(LogMessage):
    RECOVERS = "rest.recovers", N_("{actor} rests, and loses {number:# level|# levels} of Fatigue.")


class PassTime(Command):
    """For everyone who is in no fight. Natural healing is rolled for the players' characters and the cast."""

    type: Literal["pass_time"] = "pass_time"
    count: Annotated[int, Field(ge=1, le=999)] = 1
    unit: Literal["rounds", "minutes", "hours", "days"] = "hours"
    rest: bool = Field(False, description="Shaken ends, and each whole hour takes away a level of Fatigue.")

    def run(self, draft: Draft) -> None:
        scene, (term, length) = viewed_scene(draft).id, TIME_UNITS[self.unit]
        if fight_on(draft.state, scene):
            raise Refusal(FightRefusal.FIGHT_IS_ON)
        announce(draft, TimeMessage[self.unit.upper()], scene, term=term, number=self.count)
        rounds = self.count * length
        free = (one for one in draft.state.every(Character) if not fight_around(draft.state, one.id))
        for one in sorted(free, key=lambda one: one.id):
            let_time_pass(draft, one.id, rounds)
            _age_effects(draft, one.id, rounds)
            # An expedition has its own rules for rest and Wounds.
            if draft.state.find(Explorer, one.id):
                continue
            if self.rest:
                _rest(draft, one.id, rounds // ROUNDS_IN_AN_HOUR)
            if one.owner or one.lasting:
                let_wounds_heal(draft, one.id, rounds)


def _age_effects(draft: Draft, who: str, rounds: int) -> None:
    sheet = sheet_of(draft.state, who)
    brief = [effect for effect in sheet.effects if effect.turns is not None]
    aged = (replace(one, turns=one.turns - rounds) for one in brief if one.turns and one.turns > rounds)
    lasting = (effect for effect in sheet.effects if effect not in brief)
    put_sheet(draft, who, replace(sheet, effects=(*lasting, *aged)))


def _rest(draft: Draft, who: str, hours: int) -> None:
    before = sheet_of(draft.state, who)
    put_sheet(draft, who, after := after_rest(before, hours))
    if after.is_fit and not before.is_fit:
        tell(draft, HealingMessage.COMES_ROUND, who)
    if after.fatigue < before.fatigue:
        tell(draft, RestMessage.RECOVERS, who, number=before.fatigue - after.fatigue)
