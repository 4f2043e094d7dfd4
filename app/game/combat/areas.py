"""Area attacks: deviation, diving clear, and cover as armour."""

from collections.abc import Iterator
from dataclasses import replace
from math import cos, radians, sin
from typing import Annotated

import numpy as np
from annotated_types import Gt

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage, Readers
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.board.entities import Template, Token
from app.game.board.occupancy import cells_of, opponents
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import onlookers, publish, readers_now, report, tell
from app.game.combat.attacks import Battlefield, pay_for_attack
from app.game.combat.checks import Check
from app.game.combat.contests import is_unseen
from app.game.combat.entities import Hiding, turn_of
from app.game.combat.harm import RollDamage
from app.game.combat.height.climbers import climber_of, without_cliffs
from app.game.combat.height.templates import burst_square, tokens_under
from app.game.combat.monsters.breath import rolled_if_need_be
from app.game.combat.questions import run_steps
from app.game.combat.sightlines import cover_of, true_layout
from app.game.combat.turn_state import put_turn
from app.game.combat.walks import walkable_layout
from app.grid.areas import Area, burst, cells_around, covered_cells, landing_cells, source_of
from app.grid.cells import UNIT, Cell, Cells, Point, Square, distance
from app.grid.cover import OUT_OF_SIGHT
from app.grid.layout import Layout
from app.grid.lines import as_array, blocked
from app.grid.paths import Stride, reach
from app.rules import derived, traits
from app.rules.arms import Arm
from app.rules.attack import Attack, Manner
from app.rules.attack.modifiers import PRONE_TARGET
from app.rules.bounds import AnySides, DiceCount
from app.rules.conditions import may_move
from app.rules.damage import Damage
from app.rules.dice import Modifier, Roll, listed
from app.rules.figures.attacks import DIVING
from app.rules.figures.monsters import UNDERFOOT
from app.rules.sheet import Posture
from app.rules.words import N_, T_
from app.vision.knowledge import viewed_scene

_LONGEST_DIVE = 8

_DIVING_CLEAR = T_("Diving clear")


class AreaMessage(LogMessage):
    ATTACKS = "Blasting.ATTACKS", N_("{actor} makes an area attack · {term}")
    DEVIATES = "Blasting.DEVIATES", N_("It deviates {number:# cell|# cells}")
    DIVES = "Blasting.DIVES", N_("{actor} tries to dive clear")
    CLEAR = "Blasting.CLEAR", N_("{actor} dives clear.")


def centre_cell(state: State, layout: Layout, area: Area, user: Token) -> tuple[Cell, bool]:
    """The nearest of the cells where the burst lands in its user's sight, and whether there is one."""
    seen = landing_cells(layout, area, from_centre=state.settings.look_from_centre)
    around = seen or cells_around(area.origin)
    return min(around, key=lambda cell: (distance(user.square.at_height(0), Square(cell)), min(cell) < 0)), bool(seen)


def area_attack(field: Battlefield, attacker: Token, arm: Arm, area: Area, actions: int, manner: Manner) -> Attack:
    if area.shape.is_aimed:
        situation = field.toward(attacker, attacker.square)
    else:
        cell, is_seen = centre_cell(field.state, field.layout, area, attacker)
        # Cover doesn't hinder the throw: it is armour against the blast.
        corners = 0 if is_seen else OUT_OF_SIGHT
        square = burst_square(field.state, field.layout, field.tokens.values(), area, cell, attacker)
        situation = replace(field.toward(attacker, square), hidden_corners=corners)
    situation = field.for_attacker(situation, attacker, actions)
    return Attack(house_of(field.state), sheet_of(field.state, attacker.id), arm, None, situation, manner)


def area_attack_check(draft: Draft, attack: Attack, attacker: str, area: Area) -> Step:
    pay_for_attack(draft, attack, attacker)
    is_thrown = attack.arm.weapon.skill == traits.THROWING
    is_adventure = attack.house.is_adventure
    may_dive = attack.arm.weapon.allows_evasion or (is_thrown and not is_adventure)
    landing = AreaAttackResult(
        who=attacker,
        scene=viewed_scene(draft).id,
        area=area,
        damage=attack.damage,
        target=attack.target_number,
        deviation_die=6 if is_thrown or is_adventure else 10,
        deviation_dice=2 if is_adventure and not is_thrown else 1,
        band=attack.band,
        distance=attack.distance,
        seen_coming=may_dive and not attack.situation.from_hiding,
    )
    check = Check(
        who=attacker,
        attempt=attack.attempt,
        then=landing,
        target=attack.target_number,
        enough=2,
        deed=AreaMessage.ATTACKS.key,
        term=attack.arm.name,
    )
    return rolled_if_need_be(draft, attack, check)


def show_area(draft: Draft, user: Token, area: Area) -> Cells:
    """Lays the template until the turn ends, and gives the cells under it."""
    layout = true_layout(draft.state, user)
    if turn := turn_of(draft.state, user.id):
        source = source_of(layout, area).cell
        template = Template(id=draft.new_id(), scene=user.scene, author=user.owner or "gm", area=area, source=source)
        draft.put(template)
        put_turn(draft, replace(turn, templates=(*turn.templates, template.id)))
    return covered_cells(layout, area)


def caught_in(state: State, user: Token, area: Area, cells: Cells) -> list[Token]:
    """Hidden or not."""
    caught = tokens_under(state, true_layout(state, user), state.by_id(Token, user.scene).values(), area, cells)
    return sorted(
        (token for token in caught if sheet_of(state, token.id).is_fit), key=lambda token: (token.cell, token.id)
    )


@step("Land")
class AreaAttackResult(AfterRoll):
    scene: Id
    area: Area
    damage: Damage
    target: int
    deviation_die: AnySides
    band: int
    distance: int
    seen_coming: bool
    deviation_dice: Annotated[DiceCount, Gt(0)] = 1

    def run(self, draft: Draft) -> Iterator[Step]:
        user, successes = draft.state.find(Token, self.who), self.roll.successes(self.target)
        stays_put = self.area.shape.is_aimed or UNDERFOOT in self.damage.circumstances
        if user is None or user.scene != self.scene or (stays_put and not successes):
            return
        area = self.area if successes else self._deviated(draft, user)
        damage = self.damage.with_raise() if successes > 1 else self.damage
        readers = readers_now(draft.state, self.who)
        for victim in caught_in(draft.state, user, area, show_area(draft, user, area)):
            if victim.id == user.id and UNDERFOOT in damage.circumstances:
                continue
            caught = CaughtInArea(who=victim.id, scene=self.scene, area=area, damage=damage, dice_known_to=readers)
            first = (
                _dive(draft.state, caught)
                if self.seen_coming and may_move(sheet_of(draft.state, victim.id))
                else caught
            )
            if _is_concealed(draft.state, victim) or is_unseen(draft.state, victim.id, by=self.who):
                run_steps(draft, [first])
            else:
                yield first

    def _deviated(self, draft: Draft, user: Token) -> Area:
        far, hour = [draft.dice.roll(self.deviation_die) for _ in range(self.deviation_dice)], draft.dice.roll(12)
        cells = min(sum(die.total for die in far) * (self.band + 1), self.distance // 2)
        told = report(draft.state, AreaMessage.DEVIATES, self.who, number=cells)
        publish(draft, replace(told, roll=Roll((*far, hour)), roll_known_to=None), onlookers(draft.state, self.who))
        layout, turn = true_layout(draft.state, user), radians(30 * hour.total)
        on_centres, landed = draft.state.settings.bursts_on_centres, self.area
        for gone in range(1, cells + 1):
            x, y = self.area.origin
            point = Point(round(x + gone * UNIT * sin(turn)), round(y - gone * UNIT * cos(turn)))
            further = burst(self.area.shape, point, radius=self.area.radius, on_centres=on_centres, thrower=user.square)
            if not layout.box.holds(further.origin) or _is_walled(layout, landed, further):
                break
            landed = further
        return landed


def _is_concealed(state: State, token: Token) -> bool:
    return token.hidden or state.find(Hiding, token.id) is not None


def _is_walled(layout: Layout, one: Area, other: Area) -> bool:
    start, end = source_of(layout, one), source_of(layout, other)
    walls = layout.opaque.near(Square(start.cell).box.grown(3 * UNIT))
    return bool(blocked(np.array(start), np.array([end]), walls).any())


def _dive(state: State, caught: "CaughtInArea") -> Check:
    attempt = derived.attempt(sheet_of(state, caught.who), traits.AGILITY, house_of(state), traits.EVASION, DIVING)
    attempt = attempt.with_modifiers(Modifier(_DIVING_CLEAR, -2))
    return Check(who=caught.who, attempt=attempt, then=caught, deed=AreaMessage.DIVES.key)


@step("Caught")
class CaughtInArea(AfterRoll):
    """Its roll, if there was one, is the dive."""

    scene: Id
    area: Area
    damage: Damage
    dice_known_to: Readers

    def run(self, draft: Draft) -> Iterator[Step]:
        state, victim = draft.state, draft.state.find(Token, self.who)
        if victim is None or victim.scene != self.scene:
            return
        layout = true_layout(state, victim)
        if self.roll.dice and self.roll.successes() and (cell := self._way_out(state, layout, victim)):
            tell(draft, AreaMessage.CLEAR, self.who)
            draft.put(replace(victim, cell=cell))
            return
        house, is_prone = house_of(state), sheet_of(state, self.who).posture is Posture.PRONE
        low = listed(Modifier(PRONE_TARGET, -house.prone_in_blasts * is_prone))
        dice = replace(self.damage.dice, modifiers=self.damage.dice.modifiers + low)
        damage = replace(self.damage, dice=dice, shelter=house.cover_value(self._hidden_corners(state, layout, victim)))
        yield RollDamage(who=self.who, damage=damage, dice_known_to=self.dice_known_to)

    def _hidden_corners(self, state: State, layout: Layout, victim: Token) -> int:
        """A blast comes from a point, and has no best corner to look from."""
        source = source_of(layout, self.area)
        from_its_cell = cover_of(state, layout, layout.on_ground(Square(source.cell)), victim)
        corners = as_array((line.corner for line in from_its_cell.lines), 2)
        walls = layout.opaque.near(
            Square(source.cell).box.grown((distance(Square(source.cell), victim.square) + victim.size + 1) * UNIT)
        )
        return max(from_its_cell.hidden_corners, int(blocked(np.array(source), corners, walls).sum()))

    def _way_out(self, state: State, layout: Layout, victim: Token) -> Cell | None:
        # A dive that bent round an empty-looking cell would betray whoever is there.
        others = [token for token in state.by_id(Token, victim.scene).values() if not _is_concealed(state, token)]
        unsafe, barred = (
            covered_cells(layout, self.area) | cells_of(others, victim),
            cells_of(opponents(others, victim), victim),
        )
        ground = walkable_layout(state, victim)
        if ground.heights:
            ground = without_cliffs(ground.climbed_by(climber_of(state, victim)))
        costs = reach(ground, Stride(victim.cell), _LONGEST_DIVE, size=victim.size, barred=barred)
        safe = (cell for cell in costs if unsafe.isdisjoint(Square(cell, victim.size).cells))
        return min(safe, key=lambda cell: (costs[cell], cell), default=None)
