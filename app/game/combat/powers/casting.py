"""The command that casts: planned on what the seat knows, then made on what is true."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from app.engine.draft import Draft
from app.engine.fields import OptionalName, Place, Reference, References, blank_as_none
from app.engine.refusals import Reason
from app.engine.seats import Seat
from app.engine.state import State
from app.game.board.checks import check_on_board
from app.game.board.entities import Token
from app.game.board.occupancy import cells_of
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.entities import Character, as_it_appears, house_of, sheet_of
from app.game.characters.logs import readers_now, tell
from app.game.combat import areas
from app.game.combat.actions import actions_with, check_free, take_action
from app.game.combat.attacks import Battlefield, pay_for_attack
from app.game.combat.checks import Check
from app.game.combat.commands.attacks import TargetedAction
from app.game.combat.entities import Action, Hiding, are_enemies, fight_around
from app.game.combat.height.templates import burst_square
from app.game.combat.hiding import give_away
from app.game.combat.line.space import TEMPLATE_LENGTHS, Line, gap_between, line_of
from app.game.combat.powers.board import barrier_sections
from app.game.combat.powers.effort import with_extra_effort
from app.game.combat.powers.entities import MOST_ACTIVE, held_by, maintained_by
from app.game.combat.powers.messages import PowerMessage
from app.game.combat.powers.results import CastingResult, Mark
from app.game.combat.questions import run_steps
from app.game.combat.refusals import FightRefusal
from app.game.combat.sightlines import cover_of, situation_between, true_layout
from app.grid import masks
from app.grid.areas import Area, Shape
from app.grid.cells import UNIT, Point, Square, distance
from app.grid.cover import OUT_OF_SIGHT
from app.rules import conditions, names
from app.rules.attack import Attack, Manner, Situation
from app.rules.catalogue.powers import use_named
from app.rules.powers.casting import Casting, NoCasting, Spell, is_free_action, spell_of
from app.rules.powers.parts import Power, PowerAction, PowerRange
from app.rules.powers.points import with_points_added
from app.rules.sheet import Sheet
from app.rules.words import Refusal
from app.vision.knowledge import knowledge_for


class CastingPlan(NamedTuple):
    casting: Casting
    mark: Mark
    is_free: bool = False
    """It takes no action."""


class _Aimed(NamedTuple):
    mark: Mark
    situation: Situation = Situation()
    target: Sheet | None = None
    attack: Attack | None = None
    needs_raise: bool = False


def companions(state: State, caster: Character) -> list[Character]:
    """Whom a caster with no token can reach outside a fight: themself, and the heroes who travel with them."""
    others = (
        one
        for one in state.by_id(Character).values()
        if one.id != caster.id and one.owner and caster.owner in (one.owner, *one.watchers)
        if not state.find(Token, one.id) and not fight_around(state, one.id)
    )
    return [caster, *sorted(others, key=lambda one: (one.name, one.id))]


def _seen_on_line(state: State, seat: Seat, who: str) -> Sheet:
    """With no token to go by, a closed sheet shows what the strip shows."""
    character = state.get(Character, who)
    if character.open or character.is_played_by(seat):
        return character.sheet
    sheet = character.sheet
    shown = tuple(effect for effect in sheet.effects if effect.condition)
    return Sheet(shaken=sheet.shaken, wounds=sheet.wounds, posture=sheet.posture, effects=shown)


class CastPower(TargetedAction):
    """With no target and no place, a helpful power is cast on the caster."""

    type: Literal["cast"] = "cast"
    power: Reference = Field(description="Its name on the sheet, or of one of its uses, such as `Lower Trait`.")
    at: Annotated[Place | None, BeforeValidator(blank_as_none)] = Field(
        None, description="For a template or a barrier; where a teleport ends; what is dispelled."
    )
    modifiers: References = Field([], description="By name, once for each time that it is bought.")
    trait: OptionalName = Field("", description="For a power that changes a die.")
    trapping: OptionalName = Field("", description="For a caster who can change it.")
    direction: Literal["across", "upright", "level"] = Field(
        "across", description="Of a barrier: across the caster's view, or along a column or a row."
    )
    short: Annotated[int, Field(ge=0, le=99), BeforeValidator(lambda typed: typed or 0)] = Field(
        0, description="Power Points left unpaid, at −1 each, where the rules allow it."
    )

    def who(self, draft: Draft) -> str:
        return own_character(draft, self.token).id

    def chosen(self, draft: Draft) -> tuple[Power, Spell]:
        sheet = sheet_of(draft.state, self.who(draft))
        if (found := use_named(sheet.powers, self.power)) is None:
            raise Refusal(NoCasting.UNKNOWN_POWER, name=self.power)
        power, use = found
        offered = {names.key(modifier.name): modifier.name for modifier in use.modifiers}
        bought = [offered.get(names.key(name), name) for name in self.modifiers]
        spell = spell_of(sheet, power, use, bought, self.trapping)
        if use.action is PowerAction.TRAIT_STEPS and not self.trait:
            raise Refusal(NoCasting.WHICH_TRAIT)
        trait = names.meant(self.trait, sheet.traits, names.TRAITS) if use.action is PowerAction.TRAIT_STEPS else ""
        short = self.short * house_of(draft.state).paying_short
        return power, replace(spell, trait=trait, paid=max(0, min(spell.paid, spell.use.cost - short)))

    def is_free(self, sheet: Sheet) -> bool:
        """It takes no action."""
        if self.target not in (None, self.token) or (found := use_named(sheet.powers, self.power)) is None:
            return False
        return is_free_action(sheet, found[0]) and not (found[1].area or found[1].harmful)

    def plan(self, draft: Draft, *, truly: bool = False) -> CastingPlan:
        state, (_, spell) = draft.state, self.chosen(draft)
        self._check_ruling(draft)
        sheet, house = sheet_of(state, self.token), house_of(state)
        is_free = self.is_free(sheet)
        actions = 1 if is_free else actions_with(state, self.token, Action.CAST)
        if line := line_of(state, self.token):
            aimed = self._on_line(draft, line, spell, actions, truly=truly)
        elif state.find(Token, self.token):
            aimed = self._on_grid(draft, spell, actions, truly=truly)
        else:
            aimed = self._among_companions(draft, spell, truly=truly)
        is_for_self = spell.use.range is PowerRange.SELF and not spell.use.area
        if is_for_self and aimed.mark.target not in (None, self.token):
            raise Refusal(NoCasting.ONLY_SELF)
        casting = Casting(
            house=house,
            caster=sheet,
            spell=spell,
            target=aimed.target,
            situation=replace(aimed.situation, actions=actions),
            attack=aimed.attack,
            maintained=len(maintained_by(state, self.token, house)),
            ruling=self.ruling,
            needs_raise=aimed.needs_raise,
        )
        return CastingPlan(casting, aimed.mark, is_free)

    def _target_among(self, spell: Spell, present: Iterable[str]) -> str:
        target = self.target or self.token
        if target == self.token and spell.use.harmful:
            raise Refusal(FightRefusal.NO_TARGET)
        if target not in present:
            raise Refusal(Reason.NOT_FOUND)
        return target

    def _among_companions(self, draft: Draft, spell: Spell, *, truly: bool) -> _Aimed:
        state = draft.state
        if spell.needs_board or spell.use.harmful or spell.use.area:
            raise Refusal(NoCasting.NEEDS_BOARD if spell.needs_board else NoCasting.NEEDS_FIGHT)
        target = self._target_among(spell, (one.id for one in companions(state, state.get(Character, self.token))))
        sheet = sheet_of(state, target) if truly else _seen_on_line(state, draft.seat, target)
        return _Aimed(Mark(target=target), target=sheet)

    def _on_line(self, draft: Draft, line: Line, spell: Spell, actions: int, *, truly: bool) -> _Aimed:
        if spell.needs_board:
            raise Refusal(NoCasting.NEEDS_BOARD)
        state, caster = draft.state, line.fighter(self.token)
        target = line.fighter(self._target_among(spell, (one.id for one in line.fight.combatants)))
        gap, mark = gap_between(caster, target), Mark(target=target.id)
        if shape := spell.use.area:
            return _Aimed(mark, Situation(distance=0 if gap <= TEMPLATE_LENGTHS.get(shape, 0) else gap, on_line=True))
        sheet = sheet_of(state, target.id) if truly else _seen_on_line(state, draft.seat, target.id)
        if not spell.is_attack:
            return _Aimed(mark, Situation(distance=gap, on_line=True), sheet)
        attack = line.attack(caster, spell.arm(sheet_of(state, caster.id)), target, actions, Manner())
        if not truly and sheet != attack.target:
            attack = replace(attack, target=sheet, manner=Manner())
        return _Aimed(mark, attack.situation, sheet, attack)

    def _on_grid(self, draft: Draft, spell: Spell, actions: int, *, truly: bool) -> _Aimed:
        state, caster, known = draft.state, self.actor(draft), knowledge_for(draft)
        field = (
            Battlefield(state, true_layout(state, caster), known.tokens)
            if truly
            else Battlefield(state, known.known_map.layout, known.tokens, known.known_map.in_view)
        )
        if spell.use.action is PowerAction.TELEPORT:
            return self._teleport(draft, field, caster, spell)
        if spell.use.action is PowerAction.BARRIER:
            return self._barrier(draft, field, caster, spell)
        if spell.use.area:
            area = self._area(draft, caster, spell, spell.use.area)
            return _Aimed(Mark(scene=caster.scene, area=area), _toward_area(field, caster, area))
        if spell.use.action is PowerAction.DISPEL and self.at:
            mark = Mark(scene=caster.scene, point=self._point(draft, caster))
            return _Aimed(mark, _toward_area(field, caster, self.aimed(draft, Shape.SMALL, self.at)))
        if self.at and not self.target:
            raise Refusal(FightRefusal.NO_TARGET)
        target = known.tokens[self._target_among(spell, known.tokens)]
        sheet = sheet_of(state, target.id) if truly else as_it_appears(state, target, draft.seat)
        mark = Mark(target=target.id, scene=caster.scene)
        if not spell.is_attack:
            return _Aimed(mark, _toward_token(field, caster, target), sheet)
        attack = field.attack(caster, spell.arm(sheet_of(state, caster.id)), target, actions, Manner())
        return _Aimed(mark, attack.situation, sheet, replace(attack, target=sheet))

    def _area(self, draft: Draft, caster: Token, spell: Spell, shape: Shape) -> Area:
        is_around = spell.use.range is PowerRange.SELF or (self.at is None and self.target in (None, self.token))
        if shape.is_aimed or not is_around or (spell.use.harmful and spell.use.range is not PowerRange.SELF):
            return self.aimed(draft, shape, self.at)
        return self.aimed(draft, shape, (caster.square.centre.x / UNIT, caster.square.centre.y / UNIT))

    def _point(self, draft: Draft, caster: Token) -> Point:
        if self.at is None and self.target in (None, caster.id):
            raise Refusal(NoCasting.NEEDS_PLACE)
        point = Point.from_cells(*self.at) if self.at else self.foe(draft).square.centre
        check_on_board(knowledge_for(draft).scene, point.cell)
        return point

    def _barrier(self, draft: Draft, field: Battlefield, caster: Token, spell: Spell) -> _Aimed:
        point, here = self._point(draft, caster), caster.square.centre
        is_sideways = abs(point.x - here.x) >= abs(point.y - here.y)
        upright = is_sideways if self.direction == "across" else self.direction == "upright"
        # From a cell's very centre, as a typed turn names it, the wall goes on the caster's side of the cell.
        nudged = Point(point.x + (1 if here.x > point.x else -1), point.y + (1 if here.y > point.y else -1))
        sections = barrier_sections(knowledge_for(draft).scene, nudged, max(1, spell.use.amount), upright=upright)
        area = self.aimed(draft, Shape.SMALL, (point.x / UNIT, point.y / UNIT))
        return _Aimed(Mark(scene=caster.scene, sections=sections), _toward_area(field, caster, area))

    def _teleport(self, draft: Draft, field: Battlefield, caster: Token, spell: Spell) -> _Aimed:
        """The range is to whoever is sent. They may go through walls, but only to ground that the seat knows."""
        known = knowledge_for(draft)
        traveller = known.tokens[self._target_among(spell, known.tokens)]
        if traveller.side is not caster.side:
            raise Refusal(NoCasting.ONLY_ALLIES)
        if self.at is None:
            raise Refusal(NoCasting.NEEDS_PLACE)
        goal = check_on_board(known.scene, Point.from_cells(*self.at).cell, traveller.size)
        is_known = all(masks.has_point(known.known_map.ground, cell.centre) for cell in goal.cells)
        if not is_known or not cells_of(known.tokens.values(), traveller).isdisjoint(goal.cells):
            raise Refusal(NoCasting.UNKNOWN_GROUND)
        start, end = (traveller.square_on(field.layout.heights, cell) for cell in (traveller.cell, goal.cell))
        far = distance(Square(start.cell).at_height(start.height), Square(end.cell).at_height(end.height)) + 1
        if far > (furthest := max(spell.use.amount, spell.use.amount_with_raise)):
            raise Refusal(NoCasting.TOO_FAR, distance=far, reach=furthest)
        mark = Mark(target=traveller.id, scene=caster.scene, point=goal.cell.centre)
        return _Aimed(mark, _toward_token(field, caster, traveller), needs_raise=far > spell.use.amount)

    def spend(self, draft: Draft, plan: CastingPlan) -> None:
        """Checks the casting as the seat knows it, and spends the action and the points."""
        casting, spell, state = plan.casting, plan.casting.spell, draft.state
        if plan.is_free:
            check_free(draft, self.token)
            if casting.caster.shaken or not conditions.may_act(casting.caster):
                draft.forbid(FightRefusal.SHAKEN)
        else:
            take_action(draft, self.token, Action.CAST)
        for objection in filter(None, (casting.obstacle, casting.lack_of_points)):
            draft.forbid(objection.reason, **objection.details)
        if spell.use.rounds and len(held_by(state, self.token)) >= MOST_ACTIVE:
            raise Refusal(NoCasting.TOO_MANY_ACTIVE, limit=MOST_ACTIVE)
        caster, target = state.find(Token, self.token), state.find(Token, plan.mark.target)
        if caster and target and are_enemies(target, caster) and state.find(Hiding, target.id):
            draft.forbid(FightRefusal.TARGET_HIDING)
        put_sheet(draft, self.token, with_points_added(sheet_of(draft.state, self.token), -spell.paid))
        if spell.use.harmful:
            give_away(draft, self.token)

    def run(self, draft: Draft) -> None:
        planned, (casting, mark, _) = self.plan(draft), self.plan(draft, truly=True)
        self.spend(draft, planned)
        if casting.attack:
            pay_for_attack(draft, replace(casting.attack, attacker=sheet_of(draft.state, self.token)), self.token)
        if casting.obstacle and not planned.casting.obstacle:
            tell(draft, PowerMessage.BLOCKED, self.token)
            return
        number, other = casting.target_number, None if mark.target == self.token else mark.target
        result = CastingResult(who=self.token, spell=casting.spell, mark=mark, target=number)
        check = Check(
            who=self.token,
            attempt=casting.attempt,
            then=with_extra_effort(casting.caster, result, number),
            target=number,
            target_known_to=readers_now(draft.state, other)
            if other and casting.attack and _tells(casting.attack)
            else None,
            enough=None if casting.spell.use.opposed or casting.spell.shots > 1 else 2,
            deed=(PowerMessage.CASTS_AT if other else PowerMessage.CASTS).key,
            other=other,
            term=casting.spell.name,
        )
        run_steps(draft, [check], self.token)


def _tells(attack: Attack) -> bool:
    """Its target number comes from the target's sheet."""
    return attack.is_against_parry or attack.manner.target_number is not None


def _toward_token(field: Battlefield, caster: Token, target: Token) -> Situation:
    if target.id == caster.id:
        return Situation()
    corners = cover_of(field.state, field.layout, caster.square, target).hidden_corners
    return replace(situation_between(caster.square, target.square), hidden_corners=corners)


def _toward_area(field: Battlefield, caster: Token, area: Area) -> Situation:
    if area.shape.is_aimed:
        return Situation()
    cell, is_seen = areas.centre_cell(field.state, field.layout, area, caster)
    square = burst_square(field.state, field.layout, field.tokens.values(), area, cell, caster)
    return replace(situation_between(caster.square, square), hidden_corners=0 if is_seen else OUT_OF_SIGHT)
