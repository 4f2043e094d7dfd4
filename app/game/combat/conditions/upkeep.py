"""What follows from any change: injuries heal with their Wounds, and a hold needs its holder."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.upkeep import skipped_while_idle
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character, exists, sheet_of
from app.game.combat.conditions.healing import HealingClock
from app.game.combat.conditions.inflicting import lift
from app.game.combat.spaces import are_beside
from app.rules import conditions
from app.rules.conditions.injuries import without_injuries
from app.rules.figures.conditions import ONE_HANDED, VULNERABLE
from app.rules.sheet import Bonus, Condition, Effect, Lasting, Sheet, named, without_named
from app.rules.words import T_

_GRIP = Effect(T_("Holding a foe down"), (Bonus(VULNERABLE, 1),), is_buff=False, condition=Condition.VULNERABLE)


def update_conditions(draft: Draft) -> None:
    for _, after in draft.edits_new_to(update_conditions):
        if isinstance(after, Character) and (sheet := _settled(after.sheet)) is not after.sheet:
            draft.put(replace(after, sheet=sheet))
    _update_clocks_and_holds(draft)


@skipped_while_idle()
def _update_clocks_and_holds(draft: Draft) -> None:
    for clock in list(draft.state.every(HealingClock)):
        if not exists(draft.state, clock.id) or not sheet_of(draft.state, clock.id).wounds:
            draft.remove(clock)
    affected = [character for character in draft.state.by_id(Character).values() if character.sheet.effects]
    gripping = set()
    for victim in sorted(affected, key=lambda character: character.id):
        if (hold := conditions.restraint_on(victim.sheet)) and hold.holder and hold.condition:
            if not _keeps_hold(draft.state, hold.holder, victim.id):
                lift(draft, victim.id, hold.condition)
            elif hold.condition is Condition.BOUND:
                gripping.add(hold.holder)
    for who in sorted(
        gripping ^ {character.id for character in affected if named(character.sheet.effects, _GRIP.name)}
    ):
        sheet = sheet_of(draft.state, who)
        put_sheet(
            draft,
            who,
            replace(sheet, effects=(*without_named(sheet.effects, _GRIP.name), *[_GRIP] * (who in gripping))),
        )


def _settled(sheet: Sheet) -> Sheet:
    if sheet.old_wounds > sheet.wounds:
        sheet = replace(sheet, old_wounds=sheet.wounds)
    if sheet.injuries and sheet.is_fit and not sheet.wounds:
        sheet = without_injuries(sheet, Lasting.UNTIL_HEALED, Lasting.A_DAY)
    if sheet.effects and not sheet.is_fit:
        sheet = conditions.without_condition(sheet, *Condition)
    main, off = sheet.hands
    if off and sheet.figure(ONE_HANDED) > 0:
        needs_both = (item := sheet.item(main)) is not None and item.hands == 2
        sheet = replace(sheet, hands=(None if needs_both else main, None))
    return sheet


def _keeps_hold(state: State, holder: str, victim: str) -> bool:
    if not exists(state, holder):
        return False
    sheet = sheet_of(state, holder)
    return sheet.is_fit and conditions.may_act(sheet) and are_beside(state, holder, victim)
