"""Attacks, tests of will and tricks: planned on what the seat knows, then made on what is true."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from app.engine.draft import Draft
from app.engine.fields import Adjustment, Place, Reference, References, blank_as_none
from app.engine.refusals import Reason
from app.game.board.entities import Token
from app.game.board.templates import PlaceTemplate
from app.game.characters.editing import put_sheet
from app.game.characters.entities import as_it_appears, house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat import areas, wills
from app.game.combat.actions import actions_with, take_action, take_free_action
from app.game.combat.attacks import AttackMessage, Battlefield, attack_check, pay_for_attack
from app.game.combat.checks import Check
from app.game.combat.commands.base import FighterCommand, RolledAction
from app.game.combat.conditions.hindering import as_named
from app.game.combat.entities import Action, Combatant, Hiding, Turn, are_enemies, turn_of
from app.game.combat.height.templates import burst_square
from app.game.combat.hiding import acts_from_hiding, come_out, give_away
from app.game.combat.line.areas import blast_check
from app.game.combat.line.space import Line, gap_between, line_of, template_length
from app.game.combat.monsters.breath import check_breath
from app.game.combat.questions import run_steps
from app.game.combat.refusals import FightRefusal
from app.game.combat.sightlines import true_layout
from app.game.combat.strikes.uses import note_use
from app.game.combat.turn_state import put_turn
from app.grid.areas import Area, Shape, burst_over
from app.grid.cells import UNIT, Point, Square, distance
from app.rules import traits
from app.rules.arms import Arm, arms_of, hands_for
from app.rules.attack import FROM_HIDING, RULING, Attack, AttackMode, Manner, NoAttack, Spot
from app.rules.attack.choices import NEAR_TOTAL_COVER, Use, may_be_ticked
from app.rules.attack.modes import USES
from app.rules.attack.too_far import how_far
from app.rules.conditions import plainly_against
from app.rules.dice import Modifier
from app.rules.monsters.defences import is_a_source
from app.rules.sheet import RateOfFire
from app.rules.words import Refusal
from app.vision.knowledge import knowledge_for, viewed_scene


class AttackPlan(NamedTuple):
    attack: Attack
    target: Token | None
    area: Area | None
    others: tuple[Attack, ...] = ()
    """What the same roll does to further victims, or with further dice."""


class TargetedAction(FighterCommand):
    target: Annotated[Reference | None, BeforeValidator(blank_as_none)] = None
    ruling: Adjustment = Field(0, description="For the GM: added to the roll.")

    def foe(self, draft: Draft) -> Token:
        if self.target is None or self.target == self.token:
            raise Refusal(FightRefusal.NO_TARGET)
        if self.target not in knowledge_for(draft).tokens:
            raise Refusal(Reason.NOT_FOUND)
        return knowledge_for(draft).tokens[self.target]

    def actor(self, draft: Draft) -> Token:
        token = super().actor(draft)
        if token.scene != viewed_scene(draft).id:
            raise Refusal(Reason.NOT_FOUND)
        self._check_ruling(draft)
        return token

    def _check_ruling(self, draft: Draft) -> None:
        if self.ruling and not draft.is_gm:
            raise Refusal(Reason.GM_ONLY)

    def on_line(self, draft: Draft) -> tuple[Line, Combatant, Combatant] | None:
        """With the fighter and its target; None if it has a token to act with."""
        if (line := line_of(draft.state, self.token)) is None:
            return None
        fighter = line.fighter(self.who(draft))
        self._check_ruling(draft)
        return line, fighter, line.opponent(fighter, self.target)

    def aimed(self, draft: Draft, shape: Shape, at: tuple[float, float] | None) -> Area:
        """At the point given, or else at the target. A cell's very centre stands for the cell, as if for a target."""
        target = self.foe(draft).square if at is None else Square(Point.from_cells(*at).cell)
        centre = target.centre.x / UNIT, target.centre.y / UNIT
        area = PlaceTemplate.model_validate({"shape": shape, "at": at or centre, "token": self.token}).area(draft)
        layout, settings = knowledge_for(draft).known_map.layout, draft.state.settings
        if shape.is_aimed or at not in (None, centre) or not layout.holds(target):
            return area
        return burst_over(
            layout, area, target, on_centres=settings.bursts_on_centres, from_centre=settings.look_from_centre
        )


def _weapon_key(arm: Arm) -> str:
    return f"{arm.place}:{arm.name}"


def has_attacked(attack: Attack, turn: Turn | None) -> bool:
    """With that weapon or hand, and so can't again."""
    return not attack.house.actions_repeat and (_is_weapon_used(attack, turn) or _is_hand_used(attack, turn))


def _is_hand_used(attack: Attack, turn: Turn | None) -> bool:
    return turn is not None and any(hand in turn.hands_used for hand in hands_for(attack.attacker, attack.arm))


def _is_weapon_used(attack: Attack, turn: Turn | None) -> bool:
    """A weapon attacks once in a turn, whichever hand it is in. Two of a kind are told apart by hand."""
    arm, used = attack.arm, turn.used if turn else ()
    item = attack.attacker.item(arm.name)
    is_the_only_one = item is not None and item.count == 1
    return _weapon_key(arm) in used or (is_the_only_one and any(key.endswith(f":{arm.name}") for key in used))


def _check_not_hiding(draft: Draft, foe: Token, token: Token) -> None:
    if are_enemies(foe, token) and draft.state.find(Hiding, foe.id):
        draft.forbid(FightRefusal.TARGET_HIDING)


def _first_obstacle(*attacks: Attack) -> Attack | None:
    return next((attack for attack in attacks if attack.obstacle), None)


def as_seen(draft: Draft, attack: Attack) -> Attack:
    """Against its target as that appears to the seat."""
    foe = knowledge_for(draft).tokens[attack.situation.foe or ""]
    return replace(attack, target=as_it_appears(draft.state, foe, draft.seat))


class MakeAttack(TargetedAction):
    type: Literal["attack"] = "attack"
    at: Place | None = Field(None, description="For an area weapon, in place of a target.")
    arm: Reference = Field(
        "", description="Such as `main:Shooting` or `off:Fighting`; else the first that can be used."
    )
    wild: bool = False
    spot: Spot = Spot.BODY
    mode: AttackMode = AttackMode.PLAIN
    shots: Annotated[RateOfFire | None, BeforeValidator(blank_as_none)] = Field(
        None, description="For `autofire`: the Rate of Fire, if less than the weapon's."
    )
    also: References = Field([], description="The targets of the dice after the first. Any left over go at `target`.")
    desperate: Annotated[int, Field(ge=0, le=4, multiple_of=2)] = Field(0, description="2 or 4 for a Desperate Attack.")
    moves_after: bool = Field(False, description="Give up an Edge's bonus for standing still, so as to move later.")
    ticked: References = Field([], description="Circumstances that the referee can't know, as the card offers them.")
    cover: Annotated[Annotated[int, Field(ge=0, le=NEAR_TOTAL_COVER)] | None, BeforeValidator(blank_as_none)] = Field(
        None, description="For the GM: from 0 for none to 4 for near-total, in place of the map's."
    )
    end_turn: bool = Field(False, description="End the turn once the attack is settled.")
    drop: bool = Field(False, description="For the GM: the attacker has the Drop.")
    waived: References = Field([], description="For the GM: labels of modifiers that don't count.")
    target_number: Annotated[Adjustment | None, BeforeValidator(blank_as_none)] = Field(None, description="For the GM.")

    def manner(self, draft: Draft) -> Manner:
        if (self.drop or self.waived or self.target_number is not None or self.cover is not None) and not draft.is_gm:
            raise Refusal(Reason.GM_ONLY)
        return Manner(
            wild=self.wild,
            spot=self.spot,
            mode=self.mode,
            shots=self.shots,
            desperate=self.desperate,
            moves_after=self.moves_after,
            ticked=tuple(one for one in self.ticked if may_be_ticked(one) or (draft.is_gm and is_a_source(one))),
            cover=self.cover,
            drop=self.drop,
            ruling=self.ruling,
            waived=tuple(self.waived),
            target_number=self.target_number,
        )

    def plans(self, draft: Draft, field: Battlefield | None = None, key: str = "") -> list[AttackPlan]:
        """One for each weapon, or for the one with that key. Without `field`, on what the seat knows."""
        state, token, known, manner = draft.state, self.actor(draft), knowledge_for(draft), self.manner(draft)
        actions, ground = (
            actions_with(state, token.id, Action.ATTACK),
            field or Battlefield(state, known.known_map.layout, known.tokens, known.known_map.in_view),
        )

        def plan(arm: Arm) -> AttackPlan:
            if arm.weapon.area:
                area = self.aimed(draft, arm.weapon.area, self.at)
                return AttackPlan(
                    areas.area_attack(ground, token, arm, area, actions, replace(manner, spot=Spot.BODY)), None, area
                )
            foe = self.foe(draft)
            attack = ground.attack(token, arm, foe, actions, manner)
            attacks = (attack, *ground.further_attacks(token, attack, foe, self.further_foes(draft), manner))
            first, *others = attacks if field else (as_seen(draft, one) for one in attacks)
            return AttackPlan(first, foe, None, tuple(others))

        arms = (arm for arm in arms_of(sheet_of(state, token.id)) if key in ("", arm.key))
        return [plan(arm) for arm in arms if arm.weapon.area or self.at is None]

    def further_foes(self, draft: Draft) -> list[Token]:
        return [self.model_copy(update={"target": foe}).foe(draft) for foe in self.also]

    def chosen(self, plans: list[AttackPlan], turn: Turn | None) -> AttackPlan:
        def drawbacks(plan: AttackPlan) -> tuple[bool, ...]:
            attack = plan.attack
            is_empty = attack.lack is not None
            return (
                attack.obstacle is not None,
                is_empty,
                has_attacked(attack, turn),
                attack.arm.is_bare,
                not attack.situation.is_second_hand,
            )

        if not (fitting := [plan for plan in plans if self.arm in ("", plan.attack.arm.key)]):
            raise Refusal(FightRefusal.NO_SUCH_WEAPON)
        return min(fitting, key=drawbacks)

    def run(self, draft: Draft) -> None:
        if found := self.on_line(draft):
            self._run_on_line(draft, *found)
        else:
            self._run_on_grid(draft)

    def _run_on_line(self, draft: Draft, line: Line, fighter: Combatant, foe: Combatant) -> None:
        actions, manner = actions_with(draft.state, fighter.id, Action.ATTACK), self.manner(draft)
        attacks = (
            line.attack(fighter, arm, foe, actions, replace(manner, spot=Spot.BODY) if arm.weapon.area else manner)
            for arm in arms_of(sheet_of(draft.state, fighter.id))
        )
        planned = self.chosen([AttackPlan(one, None, None) for one in attacks], turn_of(draft.state, fighter.id))
        further = [line.opponent(fighter, other) for other in self.also]
        planned = planned._replace(others=line.further_attacks(fighter, planned.attack, foe, further, manner))
        self.spend(draft, planned)
        if shape := planned.attack.arm.weapon.area:
            run_steps(draft, [blast_check(draft, planned.attack, shape, fighter.id, foe)], fighter.id)
        else:
            run_steps(
                draft, [attack_check(draft, planned.attack, fighter.id, foe.id, others=planned.others)], fighter.id
            )

    def _run_on_grid(self, draft: Draft) -> None:
        token = self.actor(draft)
        planned = self.chosen(self.plans(draft, key=self.arm), turn_of(draft.state, token.id))
        truth = Battlefield(draft.state, true_layout(draft.state, token), knowledge_for(draft).tokens)
        attack, foe, area, others = next(
            plan for plan in self.plans(draft, truth, planned.attack.arm.key) if plan.attack.arm == planned.attack.arm
        )
        self.spend(draft, planned)
        if _first_obstacle(attack, *others) and not _first_obstacle(planned.attack, *planned.others):
            pay_for_attack(draft, attack, token.id)
            tell(draft, AttackMessage.BLOCKED, token.id)
        elif area:
            run_steps(draft, [areas.area_attack_check(draft, attack, token.id, area)], token.id)
        elif foe:
            run_steps(draft, [attack_check(draft, attack, token.id, foe.id, others=others)], token.id)

    def spend(self, draft: Draft, planned: AttackPlan) -> None:
        """Checks the attack as the seat knows it, and spends the action."""
        attack = planned.attack
        if attack.situation.is_second_hand:
            take_free_action(draft, self.token, Action.ATTACK)
            note_use(draft, self.token, Use.SECOND_HAND)
        else:
            take_action(draft, self.token, Action.ATTACK)
        if (barred := _first_obstacle(attack, *planned.others)) and barred.obstacle:
            far, on_line = barred.situation.distance, barred.situation.on_line
            reach = barred.reach + template_length(attack.arm) * on_line
            draft.forbid(barred.obstacle, *how_far(barred.obstacle, attack.house, far, reach, on_line=on_line))
        for foe in (planned.target, *self.further_foes(draft)) if planned.target else ():
            _check_not_hiding(draft, foe, self.actor(draft))
        if attack.mode in USES:
            note_use(draft, self.token, USES[attack.mode])
        self._note_in_turn(draft, attack)
        give_away(draft, self.token)

    def _note_in_turn(self, draft: Draft, attack: Attack) -> None:
        if turn := turn_of(draft.state, self.token):
            check_breath(draft, attack, turn)
            if has_attacked(attack, turn):
                draft.forbid(FightRefusal.WEAPON_USED if _is_weapon_used(attack, turn) else FightRefusal.HAND_USED)
            is_gone = attack.arm.weapon.skill == traits.THROWING and attack.arm.place != attack.arm.name
            put_turn(
                draft,
                replace(
                    turn,
                    used=turn.used if is_gone else (*turn.used, _weapon_key(attack.arm)),
                    hands_used=(*turn.hands_used, *hands_for(attack.attacker, attack.arm)),
                    from_hiding=attack.situation.from_hiding and house_of(draft.state).hiding_lasts_the_turn,
                    move_over=turn.move_over or (attack.gains_by_stillness and not self.moves_after),
                    over=self.end_turn,
                ),
            )


class TestWill(TargetedAction):
    """Every enemy under the small template resists, seen or not. On a line or by the book, the target alone does."""

    type: Literal["test_will"] = "test_will"
    skill: Literal["Taunt", "Intimidation"]
    at: Place | None = None

    def area(self, draft: Draft) -> Area:
        return self.aimed(draft, Shape.SMALL, self.at)

    def lone_foe(self, draft: Draft) -> Token | None:
        """Where the rules have no template for it: anyone in sight."""
        return None if house_of(draft.state).wills_cover_an_area or self.on_line(draft) else self.foe(draft)

    def span(self, draft: Draft) -> tuple[int, int]:
        """The distance to the template's centre, and the range."""
        reach = wills.voice_range(draft.state, sheet_of(draft.state, self.who(draft)), self.skill)
        if found := self.on_line(draft):
            return gap_between(found[1], found[2]), reach
        token = self.actor(draft)
        if foe := self.lone_foe(draft):
            return (far := distance(token.square, foe.square)), far
        known, area = knowledge_for(draft), self.area(draft)
        centre, _ = areas.centre_cell(draft.state, known.known_map.layout, area, token)
        square = burst_square(draft.state, known.known_map.layout, known.tokens.values(), area, centre, token)
        return distance(token.square, square), house_of(draft.state).widest_gap(reach)

    @property
    def action(self) -> Action:
        return Action.TAUNT if self.skill == traits.TAUNT else Action.INTIMIDATE

    def spend(self, draft: Draft) -> int:
        """Checks the test as the seat knows it, and spends the action. Gives the number of actions."""
        far, reach = self.span(draft)
        actions = take_action(draft, self.token, as_named(self.action, house_of(draft.state)))
        if foe := self.lone_foe(draft):
            _check_not_hiding(draft, foe, self.actor(draft))
        house, turn = house_of(draft.state), turn_of(draft.state, self.token)
        if far > reach:
            notes = how_far(NoAttack.OUT_OF_REACH, house, far, reach, on_line=bool(self.on_line(draft)))
            draft.forbid(NoAttack.OUT_OF_REACH, *notes)
        if not self.is_from_hiding(draft):
            come_out(draft, self.token)
        elif turn:
            put_turn(draft, replace(turn, from_hiding=house.hiding_lasts_the_turn))
        give_away(draft, self.token)
        return actions

    def is_from_hiding(self, draft: Draft) -> bool:
        """It counts as an area attack, so it gets the bonus that one would."""
        return house_of(draft.state).hiding_helps_wills and acts_from_hiding(draft.state, self.token)

    def check(self, draft: Draft, actions: int, foes: tuple[str, ...] = (), *, was_hiding: bool = False) -> Check:
        """`was_hiding` is for when spending the action has already given the fighter away."""
        hidden = Modifier(FROM_HIDING, house_of(draft.state).hiding_bonus * (was_hiding or self.is_from_hiding(draft)))
        ruling = Modifier(RULING, self.ruling)
        opening = [plainly_against(sheet_of(draft.state, foe.id))] if (foe := self.lone_foe(draft)) else []
        return wills.will_check(draft.state, self.token, self.skill, foes, actions, hidden, ruling, *opening)

    def run(self, draft: Draft) -> None:
        if found := self.on_line(draft):
            run_steps(draft, [self.check(draft, self.spend(draft), (found[2].id,))], self.token)
            return
        if foe := self.lone_foe(draft):
            was_hiding = self.is_from_hiding(draft)
            run_steps(draft, [self.check(draft, self.spend(draft), (foe.id,), was_hiding=was_hiding)], self.token)
            return
        token, area, was_hiding = self.actor(draft), self.area(draft), self.is_from_hiding(draft)
        actions = self.spend(draft)
        # Stored now, or a stand-in sheet would become a real one only if someone was under the template.
        put_sheet(draft, token.id, sheet_of(draft.state, token.id))
        cells = areas.show_area(draft, token, area)
        foes = tuple(foe.id for foe in areas.caught_in(draft.state, token, area, cells) if are_enemies(foe, token))
        run_steps(draft, [self.check(draft, actions, foes, was_hiding=was_hiding)], token.id)


class Trick(TargetedAction, RolledAction):
    action: ClassVar[Action] = Action.TRICK
    type: Literal["trick"] = "trick"
    attribute: Literal["Agility", "Smarts"]

    def begin(self, draft: Draft) -> Check:
        action = as_named(self.action, house_of(draft.state))
        if found := self.on_line(draft):
            foe, actions = found[2].id, take_action(draft, self.token, action)
        else:
            token, target = self.actor(draft), self.foe(draft)
            foe, actions = target.id, take_action(draft, token.id, action)
            _check_not_hiding(draft, target, token)
            come_out(draft, token.id)
        return wills.trick_check(draft.state, self.token, self.attribute, foe, actions, Modifier(RULING, self.ruling))
