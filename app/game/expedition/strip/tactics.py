"""What an enemy does on the strip when it acts alone. It gives the same commands as a GM would."""

from collections.abc import Iterable

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.seats import Role
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.actions import actions_with
from app.game.combat.commands.actions import Run, SetPosture
from app.game.combat.commands.attacks import MakeAttack
from app.game.combat.commands.fight import EndTurn
from app.game.combat.commands.gear import Reload
from app.game.combat.entities import Action, Turn
from app.game.combat.line.space import Line, gap_between
from app.game.combat.moving import cells_left
from app.game.expedition.strip.commands import StripMove
from app.rules import arms
from app.rules.armoury import can_reload
from app.rules.attack import Attack, Manner
from app.rules.movement import posture_cost
from app.rules.sheet import Posture, Sheet


def best_of(attacks: Iterable[Attack], target: Sheet) -> Attack | None:
    """Of those that can be made, the likeliest to hurt. Any weapon is preferred to bare hands."""
    possible = [one for one in attacks if not one.obstacle and not arms.lack_of(one.attacker, one.arm)]
    armed = [one for one in possible if not one.arm.is_bare] or possible
    return max(armed, key=lambda one: one.odds_against(target).shaken) if len(armed) > 1 else next(iter(armed), None)


def act_alone(draft: Draft, line: Line, turn: Turn) -> None:
    """Takes the next step of the turn."""
    sender = draft.seat, draft.confirmed
    draft.seat, draft.confirmed = draft.state.seats(Role.GM)[0], True
    try:
        _next_command(line, turn).run(draft)
    finally:
        draft.seat, draft.confirmed = sender


def _next_command(line: Line, turn: Turn) -> Command:
    """Attack someone caught unawares, or else the nearest. If it can't, reload or close in."""
    state, who = line.state, turn.actor
    fighter, sheet, house = line.fighter(who), sheet_of(state, who), house_of(state)
    target = min(line.opponents(fighter), key=lambda other: other.id not in fighter.surprises)
    gap, left, may_act = gap_between(fighter, target), cells_left(state, turn), not (sheet.shaken or turn.done)
    standing_up = posture_cost(sheet.posture, Posture.STANDING, house)
    if sheet.posture is not Posture.STANDING and turn.going.can_pay(sheet, house, standing_up):
        return SetPosture(token=who, posture=Posture.STANDING)
    actions = actions_with(state, who, Action.ATTACK)
    attacks = (line.attack(fighter, arm, target, actions, Manner()) for arm in arms.arms_of(sheet))
    if may_act and (attack := best_of(attacks, sheet_of(state, target.id))):
        return MakeAttack(token=who, target=target.id, arm=attack.arm.key)
    if may_act and gap and can_reload(sheet):
        return Reload(character=who)
    if gap and not turn.moved and {Action.ATTACK, Action.RELOAD}.isdisjoint(turn.done):
        if may_act and gap - arms.melee_arm(sheet).weapon.reach > left:
            return Run(token=who)
        if left:
            return StripMove(fighter=who, metres=left, target=target.id)
    return EndTurn(token=who)
