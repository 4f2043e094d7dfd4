"""A turn on the strip, and flight from it."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Adjustment, Name, Reference
from app.engine.steps import Step
from app.game.characters.editing import put_sheet
from app.game.characters.logs import tell
from app.game.combat import wills
from app.game.combat.entities import Action
from app.game.combat.questions import run_steps
from app.game.combat.refusals import FightRefusal
from app.game.combat.stances import take_stance
from app.game.expedition.commands.base import check_answered, one_of, own_stance, party_by_id
from app.game.expedition.context import PartyContext
from app.game.expedition.messages import ExpeditionRefusal, StripMessage
from app.game.expedition.parties import Fighter, Flight
from app.game.expedition.strip import manoeuvres
from app.game.expedition.strip.chase import RunStretch
from app.game.expedition.strip.fighters import RUN, TRICK, TRICKS, Stance
from app.game.expedition.strip.tactics import Tactics
from app.game.expedition.strip.turns import standing
from app.rules import arms
from app.rules.armoury import holding
from app.rules.attack import RULING, Manner, NoAttack, Spot
from app.rules.dice import Modifier
from app.rules.sheet import Posture
from app.rules.words import Refusal


def _opponent(stance: Stance, wanted: str) -> Fighter:
    for other in stance.opponents:
        if other.id == wanted:
            return other
    raise Refusal(FightRefusal.NO_TARGET)


class Manoeuvre(RefereedCommand):
    """By a fighter whose side has the turn."""

    is_action: ClassVar[bool] = False
    fighter: Reference

    def run(self, draft: Draft) -> None:
        stance = own_stance(draft, self.fighter)
        fighter, context = stance.fighter, party_by_id(draft, stance.skirmish.id)
        check_answered(context)
        if not stance.sheet.is_fit:
            raise Refusal(FightRefusal.OUT_OF_THE_FIGHT)
        if fighter.done or fighter.hostile != stance.skirmish.enemies_turn:
            draft.forbid(FightRefusal.NOT_YOUR_TURN)
        if self.is_action and stance.sheet.shaken:
            draft.forbid(FightRefusal.SHAKEN)
        if self.is_action and len(fighter.used) >= fighter.actions:
            draft.forbid(ExpeditionRefusal.NO_ACTIONS)
        run_steps(draft, self.make(draft, stance, context) or (), context.leader)

    @abstractmethod
    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> Iterable[Step] | None: ...


class StripPlan(Manoeuvre):
    type: Literal["strip_plan"] = "strip_plan"
    actions: Annotated[int, Field(ge=1, le=9)] = Field(description="For this turn, running included.")

    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> None:
        if stance.fighter.used:
            draft.forbid(FightRefusal.LOCKED)
        if self.actions > context.house.most_actions:
            draft.forbid(FightRefusal.TOO_MANY_ACTIONS, limit=context.house.most_actions)
        stance.put(draft, replace(stance.fighter, actions=self.actions))


class StripMove(Manoeuvre):
    type: Literal["strip_move"] = "strip_move"
    metres: Annotated[int, Field(ge=1, le=9999)]
    away: bool = False

    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> list[Step]:
        if self.metres > stance.metres_left:
            draft.forbid(FightRefusal.TOO_FAR, cost=self.metres, left=stance.metres_left)
        free_attacks = manoeuvres.parting_blows(stance) if self.away else []
        if free_attacks:
            draft.warn(FightRefusal.PROVOKES)
        return [*free_attacks, manoeuvres.Advance(who=self.fighter, metres=-self.metres if self.away else self.metres)]


class StripRun(Manoeuvre):
    is_action = True
    type: Literal["strip_run"] = "strip_run"

    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> None:
        if RUN in stance.fighter.used:
            draft.forbid(FightRefusal.REPEATED)
        if stance.sheet.posture is Posture.PRONE:
            draft.forbid(FightRefusal.NO_RUNNING_PRONE)
        manoeuvres.run(draft, stance)


class StripPosture(Manoeuvre):
    type: Literal["strip_posture"] = "strip_posture"
    posture: Posture = Posture.STANDING

    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> None:
        cost = stance.cost_of(self.posture)
        if not stance.fighter.going.can_pay(stance.sheet, context.house, cost):
            draft.forbid(FightRefusal.NO_PACE, cost=cost)
        manoeuvres.take_posture(draft, stance, self.posture)


class StripReady(Manoeuvre):
    """Takes a thing in the main hand, or else reloads."""

    is_action = True
    type: Literal["strip_ready"] = "strip_ready"
    item: Name | None = None

    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> None:
        if self.item is None:
            return manoeuvres.reload(draft, stance)
        put_sheet(draft, self.fighter, holding(stance.sheet, 0, self.item))
        manoeuvres.spend_action(draft, stance, "draw")
        return tell(draft, StripMessage.DRAWS, self.fighter, term=self.item)


class StripAttack(Manoeuvre):
    is_action = True
    type: Literal["strip_attack"] = "strip_attack"
    target: Reference
    arm: Reference = Field("", description="Such as `main:Shooting`; the first weapon if left out.")
    wild: bool = False
    spot: Spot = Spot.BODY
    drop: bool = Field(False, description="For the GM to grant, as is `ruling`.")
    ruling: Adjustment = 0

    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> list[Step]:
        target = _opponent(stance, self.target)
        arm = next((arm for arm in arms.arms_of(stance.sheet) if self.arm in ("", arm.key)), None)
        if arm is None:
            raise Refusal(FightRefusal.NO_SUCH_WEAPON)
        if arm.place in stance.fighter.used:
            draft.forbid(FightRefusal.WEAPON_USED)
        manner = Manner(
            wild=self.wild, spot=self.spot, drop=self.drop and draft.is_gm, ruling=self.ruling * draft.is_gm
        )
        attack = stance.attack(arm, target, manner)
        if attack.obstacle:
            draft.forbid(attack.obstacle, distance=attack.situation.distance, reach=attack.reach)
        return [manoeuvres.attack_with(draft, stance, attack, target)]


class StripAct(Manoeuvre):
    """Aims or defends, as the turn's one action. Only Defend leaves the fighter free to move."""

    is_action = True
    type: Literal["strip_act"] = "strip_act"
    action: Literal["aim", "defend", "full_defense"]

    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> list[Step]:
        fighter, action = stance.fighter, Action(self.action)
        stands_still = action is not Action.DEFEND
        if fighter.used:
            draft.forbid(FightRefusal.TAKES_THE_TURN)
        if stands_still and fighter.going.spent:
            draft.forbid(FightRefusal.NEEDS_STILLNESS)
        stance.put(draft, replace(fighter, actions=1, used=(*fighter.used, action.value), done=stands_still))
        return [check] if (check := take_stance(draft, fighter.id, action)) else []


class StripOutwit(Manoeuvre):
    """A test of will or a trick, on one opponent."""

    is_action = True
    type: Literal["strip_outwit"] = "strip_outwit"
    target: Reference
    trait: Literal["Taunt", "Intimidation", "Agility", "Smarts"]

    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> list[Step]:
        target, who, actions = _opponent(stance, self.target), stance.fighter.id, stance.hampering_actions
        action = TRICK if self.trait in TRICKS else self.trait
        if action in stance.fighter.used:
            draft.forbid(FightRefusal.REPEATED)
        manoeuvres.spend_action(draft, stance, action)
        if action == TRICK:
            return [wills.trick_check(draft.state, who, self.trait, target.id, actions, Modifier(RULING, 0))]
        if (gap := stance.gap_to(target)) > (reach := wills.voice_range(draft.state, stance.sheet, self.trait)):
            draft.forbid(NoAttack.OUT_OF_REACH, distance=gap, reach=reach)
        return [wills.will_check(draft.state, who, self.trait, (target.id,), actions, Modifier(RULING, 0))]


class StripEndTurn(Manoeuvre):
    type: Literal["strip_end_turn"] = "strip_end_turn"
    by_itself: bool = Field(False, description="For the GM: an enemy first does what it would do alone.")

    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> list[Step]:
        stance.put(draft, replace(stance.fighter, done=True))
        return [Tactics(who=self.fighter)] if self.by_itself and stance.fighter.hostile else []


class Flee(Manoeuvre):
    """With the whole party, back the way that it came."""

    type: Literal["flee"] = "flee"
    passage: Reference = Field("", description="Another way, for the GM or where there is no way back.")

    def make(self, draft: Draft, stance: Stance, context: PartyContext) -> list[Step]:
        runners = standing(draft.state, stance.skirmish, hostile=False)
        if any(runner.used or runner.going.spent for runner in runners):
            draft.forbid(ExpeditionRefusal.ACTED)
        ways = context.escapes
        if not self.passage and not ways:
            raise Refusal(ExpeditionRefusal.NOWHERE_TO_RUN)
        passage = one_of(context.exits if draft.is_gm else ways, self.passage) if self.passage else ways[0]
        draft.put(replace(stance.skirmish, flight=Flight(passage.id)))
        tell(draft, StripMessage.FLEES, context.leader)
        free_attacks = {
            blow.who: blow for one in runners for blow in manoeuvres.parting_blows(replace(stance, fighter=one))
        }
        return [*free_attacks.values(), RunStretch(who=context.leader)]
