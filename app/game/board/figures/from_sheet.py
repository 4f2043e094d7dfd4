"""What a token shows of its sheet."""

from app.game.board.entities import SheetMarks
from app.game.characters.entities import Character
from app.rules.sheet import Sheet

_BY_NATURE = {
    "ethereal": "ghost",
    "undead": "zombie",
    "construct": "golem",
    "elemental": "elemental",
    "demon": "demon",
    "plant": "plant",
    "swarm": "beetle",
    "breath_weapon": "dragon",
    "fiery_breath": "dragon",
}
_BY_BODY = {"flight": "gargoyle", "aquatic": "fish", "burrow": "worm", "wall_walker": "spider"}


def marks_of(character: Character) -> SheetMarks:
    sheet = character.sheet
    return SheetMarks(character.open, sheet.wild_card, sheet.wounds, figure_of_sheet(sheet))


def figure_of_sheet(sheet: Sheet) -> str:
    """Empty if the sheet says nothing. What is in hand doesn't count, so that a figure lasts through a fight."""
    abilities = {feature.id for feature in sheet.features}
    if nature := next((figure for key, figure in _BY_NATURE.items() if key in abilities), None):
        return nature
    arms = [item for item in sheet.gear if item.weapons]
    if arms and all(item.is_body_part for item in arms):
        return next((figure for key, figure in _BY_BODY.items() if key in abilities), "beast")
    if sheet.powers:
        return "priest" if sheet.trait("Faith") else "wizard"
    weapons = [weapon for item in arms for weapon in item.weapons]
    guns = [weapon for weapon in weapons if weapon.skill == "Shooting"]
    if guns and _sides(sheet, "Shooting") >= _sides(sheet, "Fighting"):
        return "gunman" if any(gun.is_pistol or gun.is_shotgun or gun.magazine > 1 for gun in guns) else "archer"
    if _sides(sheet, "Stealth") > max(6, _sides(sheet, "Fighting")):
        return "thief"
    return "warrior" if weapons else ""


def _sides(sheet: Sheet, skill: str) -> int:
    trait = sheet.trait(skill)
    return trait.sides if trait else 0
