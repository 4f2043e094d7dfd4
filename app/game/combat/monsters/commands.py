"""Taking to the water, and going under the ground."""

from typing import Literal

from pydantic import Field

from app.engine.draft import Draft
from app.game.characters.editing import put_sheet
from app.game.characters.effects import end_effect
from app.game.characters.entities import sheet_of
from app.game.characters.logs import tell
from app.game.combat.actions import check_free
from app.game.combat.commands.base import FighterCommand
from app.game.combat.monsters.messages import MonsterMessage
from app.game.combat.refusals import FightRefusal
from app.rules.conditions import may_move
from app.rules.figures.monsters import BURROWING, SWIMS
from app.rules.monsters.movement import SWIMMING, TUNNELLING, is_in_water, is_underground
from app.rules.words import N_, Refusal, Wording


class MonsterRefusal(Wording):
    NO_SWIMMER = N_("This character has no swimming Pace of their own.")
    NO_BURROWER = N_("This character can't burrow.")


class Swim(FighterCommand):
    """The map knows no water, so this says when an Aquatic creature is in it. It takes no action."""

    type: Literal["swim"] = "swim"
    in_water: bool = Field(True, description="False when it comes ashore.")

    def run(self, draft: Draft) -> None:
        who = self.actor(draft).id
        sheet = sheet_of(draft.state, who)
        if self.in_water and sheet.figure(SWIMS) <= 0:
            raise Refusal(MonsterRefusal.NO_SWIMMER)
        check_free(draft, who)
        if self.in_water and not is_in_water(sheet):
            put_sheet(draft, who, sheet.with_effect(SWIMMING))
            tell(draft, MonsterMessage.SWIMS, who)
        elif is_in_water(sheet) and not self.in_water:
            end_effect(draft, who, SWIMMING.name)
            tell(draft, MonsterMessage.LANDS, who)


class Burrow(FighterCommand):
    """Its next move goes under walls and foes, and ends with it bursting out. It takes no action."""

    type: Literal["burrow"] = "burrow"

    def run(self, draft: Draft) -> None:
        who = self.actor(draft).id
        sheet = sheet_of(draft.state, who)
        if sheet.figure(BURROWING) <= 0:
            raise Refusal(MonsterRefusal.NO_BURROWER)
        check_free(draft, who)
        if not may_move(sheet):
            draft.forbid(FightRefusal.IMMOBILE)
        if not is_underground(sheet):
            put_sheet(draft, who, sheet.with_effect(TUNNELLING))
            tell(draft, MonsterMessage.TUNNELS, who)
