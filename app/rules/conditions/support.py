"""Support: the bonus that helpers give to one roll of an ally's."""

from dataclasses import replace

from app.rules import traits
from app.rules.dice import Roll
from app.rules.house import House
from app.rules.sheet import Bonus, Effect, Sheet, named, without_named
from app.rules.words import T_

SUPPORT = T_("Support")
MOST_SUPPORT = 4


def support_from(roll: Roll, house: House) -> int:
    if not house.is_adventure:
        return roll.successes()
    return -2 if roll.snake_eyes and not roll.bought_off else min(2, roll.successes())


def supported(sheet: Sheet, trait: str, value: int, *, in_turn: bool) -> Sheet:
    """`in_turn` is for an ally whose turn is under way or on Hold, and who loses the bonus as that turn ends."""
    earlier = (named(sheet.effects, SUPPORT) or Effect(SUPPORT)).bonuses
    total = value + sum(bonus.value for bonus in earlier if bonus.to == trait)
    bonus = Bonus(trait, total if trait == traits.STRENGTH else min(MOST_SUPPORT, total))
    bonuses = (*(other for other in earlier if other.to != trait), bonus)
    return sheet.with_effect(Effect(SUPPORT, bonuses, turns=int(not in_turn), to_turn_end=True))


def after_rolling(sheet: Sheet, trait: str) -> Sheet:
    """The very same sheet, if no Support was waiting for that trait."""
    if (effect := named(sheet.effects, SUPPORT)) is None or all(bonus.to != trait for bonus in effect.bonuses):
        return sheet
    if left := tuple(bonus for bonus in effect.bonuses if bonus.to != trait):
        return sheet.with_effect(replace(effect, bonuses=left))
    return replace(sheet, effects=without_named(sheet.effects, SUPPORT))
