"""Tests, Support, grappling and pushing: shown on what the seat knows, then rolled on what is true."""

from abc import abstractmethod
from typing import ClassVar, Literal

from pydantic import Field

from app.engine.draft import Draft
from app.engine.fields import Name, OptionalName
from app.engine.steps import Step
from app.game.board.entities import Token
from app.game.characters.entities import as_it_appears, house_of, sheet_of
from app.game.combat.actions import actions_with, check_free, take_action
from app.game.combat.attacks import Battlefield
from app.game.combat.checks import Check
from app.game.combat.commands.attacks import TargetedAction
from app.game.combat.commands.base import RolledAction
from app.game.combat.conditions.grappling import (
    CrushResult,
    EscapeResult,
    GrappleMessage,
    GrappleResult,
    OpposedEscapeResult,
    holder_of,
)
from app.game.combat.conditions.inflicting import lift
from app.game.combat.conditions.opposing import opposed
from app.game.combat.conditions.pushing import PushMessage, PushResult
from app.game.combat.conditions.supporting import support_check
from app.game.combat.conditions.testing import skill_test
from app.game.combat.entities import Action, Hiding, are_enemies, turn_of
from app.game.combat.hiding import come_out
from app.game.combat.questions import run_steps
from app.game.combat.refusals import FightRefusal
from app.game.combat.sightlines import are_adjacent
from app.rules import arms, names, traits
from app.rules.attack import RULING, Manner
from app.rules.conditions import against, contests, may_strike, restraint_on
from app.rules.dice import Modifier, Modifiers
from app.rules.figures.conditions import FEINTS
from app.rules.house import House
from app.rules.movement import multi_action
from app.rules.sheet import Condition, Sheet
from app.rules.words import N_, Refusal, Wording
from app.vision.knowledge import knowledge_for


class ManoeuvreRefusal(Wording):
    NOT_IN_THESE_RULES = N_("This table's rules don't have that action.")
    NOT_BESIDE = N_("For that, stand next to the target.")
    TARGET_DOWN = N_("The target is out of the fight.")
    NOT_A_SKILL = N_("A Test is made with a skill, not an attribute.")
    NO_FEINT = N_("Only a Test with Fighting can be a feint, and it takes the Edge.")
    NOT_HOLDING = N_("This fighter has no hold on the target.")
    NOT_HELD = N_("Nothing holds this fighter.")


class Manoeuvre(TargetedAction):
    action: ClassVar[Action]

    @classmethod
    def is_in(cls, house: House) -> bool:
        return house.ruleset.is_by_the_book

    def needs_contact(self, draft: Draft) -> bool:
        return True

    @abstractmethod
    def first_step(self, draft: Draft, other: Sheet, modifiers: Modifiers) -> Step:
        """`other` is the target's sheet, true or as it appears."""

    def check_own_rules(self, draft: Draft) -> None:
        """Beyond those that all manoeuvres share."""

    def modifiers(self, draft: Draft) -> Modifiers:
        """Ask before the action is spent."""
        actions = actions_with(draft.state, self.token, self.action)
        return multi_action(actions, house_of(draft.state)), Modifier(RULING, self.ruling)

    def preview(self, draft: Draft) -> Step:
        return self.first_step(draft, as_it_appears(draft.state, self.foe(draft), draft.seat), self.modifiers(draft))

    def spend(self, draft: Draft) -> None:
        """Checks it as the seat knows it, and spends the action."""
        token, other = self.actor(draft), self.foe(draft)
        if not self.is_in(house_of(draft.state)):
            raise Refusal(ManoeuvreRefusal.NOT_IN_THESE_RULES)
        take_action(draft, token.id, self.action)
        self.check_own_rules(draft)
        if not sheet_of(draft.state, other.id).is_fit:
            draft.forbid(ManoeuvreRefusal.TARGET_DOWN)
        if self.needs_contact(draft):
            self._check_contact(draft, token, other)
        if are_enemies(other, token) and draft.state.find(Hiding, other.id):
            draft.forbid(FightRefusal.TARGET_HIDING)
        come_out(draft, token.id)

    def _check_contact(self, draft: Draft, token: Token, other: Token) -> None:
        if not may_strike(sheet_of(draft.state, token.id)):
            draft.forbid(FightRefusal.BOUND)
        if not are_adjacent(knowledge_for(draft).known_map.layout, token.square, other.square):
            draft.forbid(ManoeuvreRefusal.NOT_BESIDE)

    def run(self, draft: Draft) -> None:
        other, modifiers = self.foe(draft), self.modifiers(draft)
        self.spend(draft)
        run_steps(draft, [self.first_step(draft, sheet_of(draft.state, other.id), modifiers)], self.token)

    def sheet(self, draft: Draft) -> Sheet:
        return sheet_of(draft.state, self.actor(draft).id)

    def named_trait(self, draft: Draft, typed: str) -> str:
        return names.meant(typed, self.sheet(draft).traits, names.TRAITS)


class MakeTest(Manoeuvre):
    """Adventure Edition's Test. With Fighting it needs an adjacent foe."""

    action = Action.TEST
    type: Literal["test"] = "test"
    trait: Name = Field(traits.TAUNT, description="The skill to use.")
    condition: Literal["distracted", "vulnerable"] = Field("distracted", description="What a win makes the foe.")
    feint: bool = Field(False, description="With the Edge, Fighting is resisted with Smarts.")

    @classmethod
    def is_in(cls, house: House) -> bool:
        return house.is_adventure

    def needs_contact(self, draft: Draft) -> bool:
        return self.named_trait(draft, self.trait) == traits.FIGHTING

    def may_feint(self, draft: Draft) -> bool:
        return self.needs_contact(draft) and self.sheet(draft).figure(FEINTS) > 0

    def check_own_rules(self, draft: Draft) -> None:
        if self.named_trait(draft, self.trait) in traits.ATTRIBUTES:
            draft.forbid(ManoeuvreRefusal.NOT_A_SKILL)
        if self.feint and not self.may_feint(draft):
            draft.forbid(ManoeuvreRefusal.NO_FEINT)

    def first_step(self, draft: Draft, other: Sheet, modifiers: Modifiers) -> Step:
        skill, foes = self.named_trait(draft, self.trait), (self.foe(draft).id,)
        return skill_test(
            draft.state,
            self.token,
            skill,
            foes,
            *modifiers,
            against(other),
            condition=Condition(self.condition),
            is_feint=self.feint,
        )


class Support(Manoeuvre):
    """Adds to the ally's next roll of a trait, until their turn ends."""

    action = Action.SUPPORT
    type: Literal["support"] = "support"
    helps: Name = Field(traits.FIGHTING, description="The ally's trait.")
    trait: OptionalName = Field("", description="In Adventure Edition, the skill to help with; else the same.")

    def needs_contact(self, draft: Draft) -> bool:
        return False

    def first_step(self, draft: Draft, other: Sheet, modifiers: Modifiers) -> Step:
        helped, used = self.named_trait(draft, self.helps), self.named_trait(draft, self.trait) if self.trait else ""
        return support_check(draft.state, self.token, self.foe(draft).id, helped, used, modifiers, other)


class Grapple(Manoeuvre):
    action = Action.GRAPPLE
    type: Literal["grapple"] = "grapple"

    def first_step(self, draft: Draft, other: Sheet, modifiers: Modifiers) -> Step:
        state, known, sheet, foe = draft.state, knowledge_for(draft), self.sheet(draft), self.foe(draft)
        field, house = Battlefield(state, known.known_map.layout, known.tokens), house_of(state)
        gang = field.attack(self.actor(draft), arms.melee_arm(sheet), foe, 1, Manner()).situation.gang
        attempt = contests.grappling(sheet, other, house, gang).attempt(sheet, house)
        return opposed(
            GrappleResult(who=self.token),
            attempt.with_modifiers(*modifiers, against(other)),
            (foe.id,),
            contests.ContestRoll(contests.wrestling_skill(house)),
            GrappleMessage.GRAPPLES,
        )


class Crush(Manoeuvre):
    """Deals Strength damage to a foe in one's hold. In Deluxe it takes an opposed roll."""

    action = Action.CRUSH
    type: Literal["crush"] = "crush"

    def check_own_rules(self, draft: Draft) -> None:
        if holder_of(draft.state, self.foe(draft).id) != self.token:
            draft.forbid(ManoeuvreRefusal.NOT_HOLDING)

    def first_step(self, draft: Draft, other: Sheet, modifiers: Modifiers) -> Step:
        sheet, house, foe = self.sheet(draft), house_of(draft.state), self.foe(draft).id
        if house.is_adventure:
            return CrushResult(who=self.token, foe=foe, successes=1)
        attempt = contests.struggling(sheet, house).attempt(sheet, house).with_modifiers(*modifiers)
        return opposed(
            CrushResult(who=self.token), attempt, (foe,), contests.struggling(other, house), GrappleMessage.CRUSHES
        )


class Push(Manoeuvre):
    action = Action.PUSH
    type: Literal["push"] = "push"
    prone: bool = Field(False, description="In Deluxe: knock the foe down, rather than back.")

    def first_step(self, draft: Draft, other: Sheet, modifiers: Modifiers) -> Step:
        sheet, house, turn = self.sheet(draft), house_of(draft.state), turn_of(draft.state, self.token)
        attempt = contests.shoving(sheet, house, turn.going.spent if turn and turn.moved else 0).attempt(sheet, house)
        return opposed(
            PushResult(who=self.token, prone=self.prone),
            attempt.with_modifiers(*modifiers, against(other)),
            (self.foe(draft).id,),
            contests.shoving(other, house),
            PushMessage.PUSHES,
        )


class Escape(RolledAction):
    """From being Entangled, Bound or Grappled, with the better of the traits that the rules allow."""

    type: Literal["escape"] = "escape"

    def begin(self, draft: Draft) -> Check:
        who, house = self.who(draft), house_of(draft.state)
        if (hold := restraint_on(sheet := sheet_of(draft.state, who))) is None:
            raise Refusal(ManoeuvreRefusal.NOT_HELD)
        actions = take_action(draft, who, Action.ESCAPE)
        attempt = contests.escaping(sheet, house).attempt(sheet, house).with_modifiers(multi_action(actions, house))
        if not (hold.holder and house.holder_resists_escape):
            return Check(
                who=who, attempt=attempt, then=EscapeResult(who=who), enough=2, deed=GrappleMessage.STRUGGLES.key
            )
        resistance = contests.struggling(sheet_of(draft.state, hold.holder), house)
        return opposed(OpposedEscapeResult(who=who), attempt, (hold.holder,), resistance, GrappleMessage.STRUGGLES)


class LetGo(TargetedAction):
    """Ends a hold. It is no action."""

    type: Literal["let_go"] = "let_go"

    def run(self, draft: Draft) -> None:
        token, foe = self.actor(draft), self.foe(draft)
        check_free(draft, token.id)
        hold = restraint_on(sheet_of(draft.state, foe.id))
        if not (hold and hold.condition and hold.holder == token.id):
            raise Refusal(ManoeuvreRefusal.NOT_HOLDING)
        lift(draft, foe.id, hold.condition)


MANOEUVRES: dict[str, type[Manoeuvre]] = {kind.action.value: kind for kind in (MakeTest, Support, Grapple, Crush, Push)}
