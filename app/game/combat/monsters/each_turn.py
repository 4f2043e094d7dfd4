"""What a creature does by itself as rounds and turns pass: it regenerates, constricts or swarms."""

from collections.abc import Iterator

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import Step, step
from app.game.board.entities import Token
from app.game.characters.entities import Character, sheet_of
from app.game.characters.logs import onlookers, publish, readers_now, report, tell
from app.game.combat.conditions.healing import NaturalHealing
from app.game.combat.contests import is_unseen
from app.game.combat.entities import Fight, Hiding, fight_around
from app.game.combat.harm import RollDamage
from app.game.combat.height.templates import tokens_under
from app.game.combat.hiding import give_away
from app.game.combat.monsters.hits import hit
from app.game.combat.monsters.messages import MonsterMessage
from app.game.combat.questions import run_steps
from app.game.combat.sightlines import true_layout
from app.game.combat.spaces import are_beside
from app.grid.areas import BURST_RADII, Area, Shape, covered_cells
from app.rules.conditions import may_strike, restraint_on
from app.rules.damage import Damage
from app.rules.dice import Handful, Modifier, Sum, listed
from app.rules.figures import monsters as figures
from app.rules.figures.attacks import MELEE, NATURAL_WEAPON
from app.rules.monsters.weapons import dice_of
from app.rules.sheet import Sheet
from app.rules.traits import STRENGTH


def regenerate(draft: Draft, fight: Fight) -> None:
    """On the side, so that nobody waits for a creature that they may not see."""
    for one in fight.combatants:
        sheet = sheet_of(draft.state, one.id)
        if sheet.wounds and sheet.figure(figures.REGENERATES if sheet.is_fit else figures.REGENERATES_WHEN_DOWN) > 0:
            run_steps(draft, [NaturalHealing(who=one.id)])


def _can_attack(sheet: Sheet) -> bool:
    return sheet.is_fit and not sheet.shaken and may_strike(sheet)


def _natural_damage(who: str, sides: tuple[int, ...], *modifiers: Modifier, finds_weak_spot: bool = False) -> Damage:
    dice = Sum(tuple(Handful(1, size, aces=True) for size in sides), listed(*modifiers))
    return Damage(dice, circumstances=(MELEE, NATURAL_WEAPON), attacker=who, finds_weak_spot=finds_weak_spot)


@step("monster.constrict")
class Constrict(Step):
    """Crushes whoever it holds, at no cost of an action."""

    def run(self, draft: Draft) -> Iterator[Step]:
        state, sheet = draft.state, sheet_of(draft.state, self.who)
        if (sides := sheet.figure(figures.CRUSH_DIE)) <= 0 or not _can_attack(sheet):
            return
        strength = sheet.die(STRENGTH)
        damage = _natural_damage(self.who, (strength.sides, max(2, min(12, sides))), Modifier(STRENGTH, strength.plus))
        for victim in sorted(state.every(Character), key=lambda character: character.id):
            if (hold := restraint_on(victim.sheet)) and hold.holder == self.who:
                tell(draft, MonsterMessage.CONSTRICTS, self.who, victim.id)
                yield RollDamage(who=victim.id, damage=damage, dice_known_to=readers_now(state, self.who))


def _swarm_dice(sheet: Sheet) -> tuple[int, ...]:
    dice = (dice_of(feature.bonuses, figures.SWARM_DICE, figures.SWARM_SIDES) for feature in sheet.features)
    return next(filter(None, dice), ())


def _under_the_swarm(state: State, who: str) -> list[str]:
    """Swarms leave each other alone."""
    if (fight := fight_around(state, who)) and fight.scene is None:
        near = [one.id for one in fight.combatants if are_beside(state, who, one.id)]
    else:
        token = state.get(Token, who)
        burst = Area(Shape.MEDIUM, token.square.centre, BURST_RADII[Shape.MEDIUM])
        cells, tokens = covered_cells(true_layout(state, token), burst), state.by_id(Token, token.scene).values()
        under = tokens_under(state, true_layout(state, token), tokens, burst, cells)
        near = [one.id for one in sorted(under, key=lambda one: one.cell)]
    return [one for one in near if (sheet := sheet_of(state, one)).is_fit and not _swarm_dice(sheet)]


@step("monster.swarm")
class SwarmOver(Step):
    """A swarm's turn has ended. Going on Hold is no end."""

    def run(self, draft: Draft) -> Iterator[Step]:
        state, sheet, fight = draft.state, sheet_of(draft.state, self.who), fight_around(draft.state, self.who)
        combatant = fight and fight.combatant(self.who)
        if not (dice := _swarm_dice(sheet)) or not _can_attack(sheet) or not combatant or combatant.holding:
            return
        damage = _natural_damage(self.who, dice, finds_weak_spot=True)
        for victim in _under_the_swarm(state, self.who):
            token = state.find(Token, victim)
            is_concealed = token is not None and (token.hidden or state.find(Hiding, victim) is not None)
            if not is_concealed:
                give_away(draft, self.who)
            seeing = {*onlookers(draft.state, self.who)} & {*onlookers(draft.state, victim)}
            publish(draft, report(draft.state, MonsterMessage.SWARMS, self.who, victim), tuple(sorted(seeing)))
            bites = hit(draft.state, self.who, victim, damage)
            if is_concealed or is_unseen(draft.state, victim, by=self.who):
                run_steps(draft, bites)
            else:
                yield from bites
