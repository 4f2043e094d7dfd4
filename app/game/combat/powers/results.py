"""What follows from a casting roll: its price, backlash, and whom or what the power reaches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.steps import AfterRoll, Step, step
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.entities import exists, house_of, sheet_of
from app.game.characters.logs import onlookers, publish, report, tell
from app.game.combat.areas import caught_in, show_area
from app.game.combat.conditions.inflicting import shake, tire
from app.game.combat.contests import is_unseen
from app.game.combat.entities import Hiding, are_enemies
from app.game.combat.line.areas import BlastMessage, BlastResult
from app.game.combat.line.space import Line, gap_between, line_of
from app.game.combat.powers import board
from app.game.combat.powers.dispel import dispel
from app.game.combat.powers.effects import Cast, PowerReaches, begin_power
from app.game.combat.powers.ending import end_powers_of
from app.game.combat.powers.messages import PowerMessage
from app.game.combat.questions import run_steps
from app.game.combat.sightlines import true_layout
from app.game.combat.turns import standing
from app.grid.areas import Area, Shape, covered_cells
from app.grid.cells import Point
from app.grid.walls import Segment
from app.rules.dice import TARGET, successes
from app.rules.powers.casting import Spell, points_returned
from app.rules.powers.parts import PowerAction
from app.rules.powers.points import Backlash, backlash_of, with_points_added
from app.rules.survival.strip import caught_by


@dataclass(frozen=True, kw_only=True)
class Mark:
    """What a power is cast at. Steps store it: a new field needs a default."""

    target: Id | None = None
    scene: Id | None = None
    area: Area | None = None
    point: Point | None = None
    """Where a teleport ends, or what is dispelled."""
    sections: tuple[Segment, ...] = ()
    """Of a barrier."""


def reaching(draft: Draft, cast: Cast, victims: Iterable[str]) -> Iterator[Step]:
    """What befalls the unseen goes on the side, so that nobody learns of them by waiting."""
    for victim in victims:
        reach, token = PowerReaches(who=victim, casting=cast), draft.state.find(Token, victim)
        is_concealed = token and (token.hidden or draft.state.find(Hiding, victim))
        if token and victim != cast.caster and (is_concealed or is_unseen(draft.state, victim, by=cast.caster)):
            run_steps(draft, [reach])
        else:
            yield reach


@step("power.result")
class CastingResult(AfterRoll):
    spell: Spell
    mark: Mark
    target: int = TARGET

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet, house = sheet_of(draft.state, self.who), house_of(draft.state)
        returned = points_returned(sheet, self.spell, self.roll.successes(), house)
        put_sheet(draft, self.who, with_points_added(sheet, returned))
        self._backlash(draft)
        is_there = self.mark.target is None or exists(draft.state, self.mark.target)
        if is_there and self.roll.successes(self.target):
            cast = Cast(
                caster=self.who,
                spell=self.spell,
                total=self.roll.total,
                successes=self.roll.successes(self.target),
                scene=self.mark.scene,
                area=self.mark.area,
            )
            yield from self._take_effect(draft, cast)

    def _backlash(self, draft: Draft) -> None:
        if house_of(draft.state).is_adventure:
            if self.roll.snake_eyes:
                tell(draft, PowerMessage.BACKLASH, self.who)
                tire(draft, self.who)
                end_powers_of(draft, self.who)
        elif any(die.total == 1 and not die.wild for die in self.roll.dice):
            backlash = backlash_of(sheet_of(draft.state, self.who))
            if backlash is Backlash.SHAKEN:
                tell(draft, PowerMessage.BACKLASH, self.who)
                shake(draft, self.who)
            elif backlash is Backlash.MALFUNCTION:
                tell(draft, PowerMessage.MALFUNCTION, self.who)

    def _take_effect(self, draft: Draft, cast: Cast) -> Iterator[Step]:
        mark, use, caster = self.mark, self.spell.use, draft.state.find(Token, self.who)
        if mark.scene and (caster is None or caster.scene != mark.scene):
            return
        if use.action is PowerAction.DISPEL:
            dispel(draft, cast, mark.target, mark.point)
        elif caster and self.spell.changes_the_board:
            if not self._change_board(draft, cast, caster):
                tell(draft, PowerMessage.BLOCKED, self.who)
        elif caster and mark.area:
            yield from self._under_template(draft, cast, caster, mark.area)
        elif mark.target and use.area and (line := line_of(draft.state, self.who)):
            yield from self._along_line(draft, cast, line, use.area)
        elif mark.target:
            hits = (replace(cast, total=total, successes=successes(total, self.target)) for total in self.roll.totals)
            yield from (PowerReaches(who=mark.target, casting=hit) for hit in hits if hit.successes)

    def _change_board(self, draft: Draft, cast: Cast, caster: Token) -> bool:
        mark, action = self.mark, self.spell.use.action
        if action is PowerAction.TELEPORT:
            token = draft.state.find(Token, mark.target)
            return bool(
                token and token.scene == mark.scene and mark.point and board.teleport(draft, token, mark.point.cell)
            )
        if mark.area and action is PowerAction.LIGHT:
            things: tuple[str, ...] = (board.make_light(draft, caster, mark.area),)
        elif mark.area and action is PowerAction.DARKNESS:
            things = (board.make_darkness(draft, caster, mark.area, max(0, self.spell.amount(cast.successes))),)
        else:
            things = board.raise_barrier(draft, caster.scene, mark.sections)
        if things:
            begin_power(draft, cast, things)
        return bool(things)

    def _lasting(self, draft: Draft, cast: Cast) -> Cast:
        use = self.spell.use
        return replace(cast, active=begin_power(draft, cast).id) if use.rounds and not use.shaken_off_with else cast

    def _under_template(self, draft: Draft, cast: Cast, caster: Token, area: Area) -> Iterator[Step]:
        """A harmful power catches anyone, and a helpful one spares enemies. The template shows only the former."""
        is_harmful, state = self.spell.use.harmful, draft.state
        cells = show_area(draft, caster, area) if is_harmful else covered_cells(true_layout(state, caster), area)
        under = caught_in(state, caster, area, cells)
        caught = (one.id for one in under if is_harmful or not are_enemies(one, caster))
        yield from reaching(draft, self._lasting(draft, cast), caught)

    def _along_line(self, draft: Draft, cast: Cast, line: Line, shape: Shape) -> Iterator[Step]:
        """As for any blast there, the dice say how many it catches: the target, and those nearest to it."""
        use, centre = self.spell.use, line.fight.combatant(self.mark.target or "")
        if centre is None:
            return
        if use.damage and not use.resisted_with:
            damage = self.spell.damage(sheet_of(draft.state, self.who), self.who)
            yield BlastResult(
                who=self.who, roll=self.roll, shape=shape, metres=centre.metres, damage=damage, aimed_at=centre.id
            )
            return
        roll = caught_by(shape).roll(draft.dice)
        told = replace(report(draft.state, BlastMessage.BLAST_REACHES, self.who), roll=roll)
        publish(draft, told, onlookers(draft.state, self.who))
        side = standing(draft.state, line.fight, hostile=centre.hostile)
        nearest = sorted(side, key=lambda one: (gap_between(one, centre), one.id != centre.id))[: roll.total]
        yield from reaching(draft, self._lasting(draft, cast), (one.id for one in nearest))
