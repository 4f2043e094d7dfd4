"""The injury table. An injury that matches a Hindrance has that Hindrance's bonuses."""

from dataclasses import replace

from app.rules import traits
from app.rules.catalogue.lookup import find_feature
from app.rules.dice import Dice, Handful, Roll, Sum
from app.rules.figures.conditions import DIE_STEPS, ONE_HANDED
from app.rules.house import House
from app.rules.sheet import Bonus, Injury, Lasting, Sheet
from app.rules.words import T_

LASTING = {
    Lasting.FOR_GOOD: T_("A lasting injury"),
    Lasting.UNTIL_HEALED: T_("An injury until healed"),
    Lasting.A_DAY: T_("An injury for a day"),
}
_GROIN, _ARM, _LEG, _SCAR, _EYE = (
    T_("Hurt groin"),
    T_("Useless arm"),
    T_("Lame leg"),
    T_("Scarred face"),
    T_("Lost eye"),
)
_BROKEN, _BATTERED, _TORN, _BRAIN = T_("Broken ribs"), T_("Battered guts"), T_("Torn muscles"), T_("Cracked skull")
_WEAKENED = {_BROKEN: traits.AGILITY, _BATTERED: traits.VIGOR, _TORN: traits.STRENGTH, _BRAIN: traits.SMARTS}
_HINDRANCES = {_ARM: "one_arm", _LEG: "lame", _SCAR: "ugly (Major)", _EYE: "one_eye"}
NOTES = {
    _ARM: T_("The off hand holds nothing."),
    _LEG: T_("Lower Pace, and a d4 to run."),
    _SCAR: T_("Counts as Ugly."),
    _EYE: T_("Counts as One Eye."),
    _BROKEN: T_("Agility is a step lower."),
    _BATTERED: T_("Vigor is a step lower."),
    _TORN: T_("Strength is a step lower."),
    _BRAIN: T_("Smarts is a step lower."),
}
_GUTS = (_BROKEN, _BROKEN, _BATTERED, _BATTERED, _TORN, _TORN)
_DELUXE_HEAD = (_SCAR, _SCAR, _EYE, _EYE, _BRAIN, _BRAIN)
_ADVENTURE_HEAD = (_SCAR, _SCAR, _SCAR, _EYE, _EYE, _BRAIN)


def _row(total: int, house: House) -> tuple[str, ...]:
    """One injury, or six for a d6 to choose from."""
    if total <= 4:
        return (_GROIN if total == 2 else _ARM,)
    if total <= 9:
        return _GUTS
    if total <= 10 + house.is_adventure:
        return (_LEG,)
    return _ADVENTURE_HEAD if house.is_adventure else _DELUXE_HEAD


def _bonuses(name: str, house: House) -> tuple[Bonus, ...]:
    if name in _WEAKENED:
        return (Bonus(DIE_STEPS, -1, (_WEAKENED[name],)),)
    hindrance = find_feature(_HINDRANCES[name], house.edition) if name in _HINDRANCES else None
    return (*(hindrance.bonuses if hindrance else ()), *[Bonus(ONE_HANDED, 1)] * (name == _ARM))


def roll_injury(dice: Dice, house: House, lasting: Lasting) -> tuple[Injury, Roll]:
    """With the roll of 2d6."""
    roll = Sum((Handful(2, 6),)).roll(dice)
    row = _row(roll.total, house)
    name = row[dice.roll(6).total - 1] if len(row) > 1 else row[0]
    return Injury(name, lasting, _bonuses(name, house)), roll


def without_injuries(sheet: Sheet, *lasting: Lasting) -> Sheet:
    return replace(sheet, injuries=tuple(injury for injury in sheet.injuries if injury.lasting not in lasting))
