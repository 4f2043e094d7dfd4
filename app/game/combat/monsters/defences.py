"""Telling a sheet's readers why a blow did more or less than its dice. Others see only the outcome."""

from app.engine.draft import Draft
from app.game.characters.entities import character_of
from app.game.characters.logs import onlookers, publish, report
from app.game.combat.monsters.messages import MonsterMessage
from app.rules.damage import Damage, blow_of


def explain(draft: Draft, message: MonsterMessage, who: str, ability: str, number: int = 0) -> None:
    readers = character_of(draft.state, who).readers
    seats = tuple(seat for seat in onlookers(draft.state, who) if readers is None or seat in readers)
    publish(draft, report(draft.state, message, who, term=ability, number=number), seats)


def explain_defences(draft: Draft, who: str, damage: Damage, rolled: int) -> None:
    """Call it before the blow is taken."""
    sheet = character_of(draft.state, who).sheet
    defences, total = damage.defences_of(sheet), rolled
    if defences.immunity:
        explain(draft, MonsterMessage.IMMUNE, who, defences.immunity)
        return
    for change in defences.changes_to(rolled):
        explain(draft, MonsterMessage.DAMAGE_CHANGES, who, change.label, max(0, total := total + change.value))
    usual, taken = blow_of(total, damage.toughness_of(sheet), sheet.shaken), damage.blow_against(sheet, rolled)
    if usual and taken and usual.wounds > taken.wounds:
        explain(draft, MonsterMessage.NO_WOUND, who, defences.invulnerability or defences.hardiness)
