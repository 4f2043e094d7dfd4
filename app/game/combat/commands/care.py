"""Treating Wounds after a fight, and drinking for courage."""

from typing import Literal

from pydantic import Field

from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.reports import LogMessage
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.entities import character_of, house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.actions import check_free, take_action
from app.game.combat.commands.base import FighterCommand
from app.game.combat.conditions.healing import healing_check, needs_reviving
from app.game.combat.entities import Action, fight_around
from app.game.combat.questions import run_steps
from app.game.combat.sightlines import are_adjacent
from app.rules.conditions import temper
from app.rules.conditions.healing import fresh_wounds, healing_attempt
from app.rules.figures.conditions import DRINKS_COURAGE
from app.rules.words import N_, Refusal, Wording
from app.vision.knowledge import knowledge_for


class CareRefusal(Wording):
    NO_TIME = N_("Treating Wounds takes ten minutes, so it has to wait until the fight is over.")
    NOT_BESIDE = N_("To treat someone, stand beside them.")
    NOTHING_FRESH = N_("They have no Wound that is under an hour old.")
    HAS_TRIED = N_("This healer has had their one try at these Wounds.")
    NO_DRINKER = N_("A drink does nothing for this character.")


class CareMessage(LogMessage):
    DRINKS = "drink.taken", N_("{actor} takes a stiff drink.")


class Heal(FighterCommand):
    """A Healing roll, outside a fight."""

    type: Literal["heal"] = "heal"
    target: Reference = Field(description="The patient: the healer, or someone adjacent.")
    kit: bool = Field(False, description="The healer has a healer's kit.")

    def run(self, draft: Draft) -> None:
        state, healer, known = draft.state, self.actor(draft), knowledge_for(draft)
        if (patient := known.tokens.get(self.target)) is None or patient.scene != healer.scene:
            raise Refusal(Reason.NOT_FOUND)
        if fight_around(state, healer.id):
            draft.forbid(CareRefusal.NO_TIME)
        check_free(draft, healer.id)
        if patient.id != healer.id and not are_adjacent(known.known_map.layout, healer.square, patient.square):
            draft.forbid(CareRefusal.NOT_BESIDE)
        self._check_need(draft, patient)
        attempt = healing_attempt(
            sheet_of(state, healer.id), sheet_of(state, patient.id), house_of(state), has_kit=self.kit
        )
        run_steps(draft, [healing_check(healer.id, patient.id, attempt)], healer.id)

    def _check_need(self, draft: Draft, patient: Token) -> None:
        """What a closed sheet holds comes out only with the roll."""
        character = character_of(draft.state, patient.id)
        is_readable = character.open or character.is_played_by(draft.seat)
        if is_readable and not needs_reviving(character.sheet, house_of(draft.state)):
            if not fresh_wounds(character.sheet):
                raise Refusal(CareRefusal.NOTHING_FRESH)
            if self.token in character.sheet.tended_by:
                raise Refusal(CareRefusal.HAS_TRIED)


class Drink(FighterCommand):
    """For someone with Liquid Courage. In a fight it is an action."""

    type: Literal["drink"] = "drink"

    def run(self, draft: Draft) -> None:
        who = self.who(draft)
        if sheet_of(draft.state, who).figure(DRINKS_COURAGE) <= 0:
            raise Refusal(CareRefusal.NO_DRINKER)
        take_action(draft, who, Action.OTHER, locks=False)
        put_sheet(draft, who, sheet_of(draft.state, who).with_effect(temper.drink(house_of(draft.state))))
        tell(draft, CareMessage.DRINKS, who)
