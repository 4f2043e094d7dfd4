"""The end of a power, and what a blow means for powers."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.game.board.entities import Darkness, Light, Status, Token, Wall
from app.game.characters.editing import put_sheet
from app.game.characters.entities import exists, house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.powers.entities import ActivePower, Allegiance, active_powers, held_by, maintained_by
from app.game.combat.powers.messages import PowerMessage
from app.rules.powers.parts import PowerCondition


def things_of(state: State, power: ActivePower) -> list[Wall | Light | Darkness]:
    """Those that the GM has not removed."""
    found = (state.find(Wall, key) or state.find(Light, key) or state.find(Darkness, key) for key in power.things)
    return list(filter(None, found))


def end_power(draft: Draft, power: ActivePower) -> None:
    """Each is told only as part of what they see: a caster learns nothing of a target who is out of sight."""
    for target in power.targets:
        release(draft, power, target)
        if target != power.caster and exists(draft.state, target):
            tell(draft, PowerMessage.ENDS, target, term=power.spell.name)
    is_casters_news = power.is_held or power.caster in power.targets
    if is_casters_news and exists(draft.state, power.caster):
        tell(draft, PowerMessage.ENDS, power.caster, term=power.spell.name)
    draft.remove(draft.state.find(ActivePower, power.id), *things_of(draft.state, power))


def end_powers_of(draft: Draft, caster: str) -> None:
    for power in held_by(draft.state, caster):
        end_power(draft, power)


def free_from(draft: Draft, power: ActivePower, target: str) -> None:
    """A template's power goes on without them."""
    if power.spell.use.area and power.is_held:
        release(draft, power, target)
        draft.put(replace(power, targets=tuple(other for other in power.targets if other != target)))
    else:
        end_power(draft, power)


def puts_to_sleep(power: ActivePower) -> bool:
    use = power.spell.use
    return PowerCondition.ASLEEP in (*use.conditions, *use.conditions_with_raise, *use.conditions_regardless)


def release(draft: Draft, power: ActivePower, target: str) -> None:
    if not exists(draft.state, target):
        return
    sheet = sheet_of(draft.state, target)
    effects = tuple(effect for effect in sheet.effects if effect.casting != power.id)
    put_sheet(draft, target, replace(sheet, effects=effects))
    if puts_to_sleep(power):
        mark_asleep(draft, target, asleep=False)
    if power.allegiance:
        _hand_back(draft, target, power.allegiance)


def _hand_back(draft: Draft, puppet: str, allegiance: Allegiance) -> None:
    sheet = sheet_of(draft.state, puppet)
    put_sheet(draft, puppet, replace(sheet, notes=allegiance.notes or sheet.notes))
    if token := draft.state.find(Token, puppet):
        draft.put(replace(token, side=allegiance.side, owner=None))


def mark_asleep(draft: Draft, who: str, *, asleep: bool) -> None:
    if token := draft.state.find(Token, who):
        marks = (mark for mark in Status if (asleep if mark is Status.ASLEEP else mark in token.statuses))
        draft.put(replace(token, statuses=tuple(marks)))


def note_damage(draft: Draft, victim: str, total: int) -> None:
    """Any blow wakes a sleeper. A caster's roll against it has to wait until Soaking is over."""
    for power in maintained_by(draft.state, victim, house_of(draft.state)):
        draft.put(replace(power, damage_taken=total))
    for power in active_powers(draft.state):
        if victim in power.targets and puts_to_sleep(power):
            free_from(draft, power, victim)
            tell(draft, PowerMessage.WAKES, victim)
