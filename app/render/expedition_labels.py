"""What the expedition's vocabulary is called and how it is pictured."""

from app.rules.sheet import Health
from app.rules.survival.bestiary import EXPLORERS, MUTANTS
from app.rules.survival.body import CAUSES, LEVELS, Meter
from app.rules.survival.rulings import CHOICES
from app.rules.survival.strip import Pursuit
from app.rules.survival.supplies import Illness, ItemKind
from app.rules.words import N_
from app.views.expedition.dashboard import NIGHT_HOURS
from app.views.expedition.vocabulary import Lurking

__all__ = ["CAUSES", "CHOICES", "EXPLORERS", "LEVELS", "MUTANTS", "NIGHT_HOURS", "Illness"]

SIGNS: dict[Meter | Illness, str] = {
    Meter.HUNGER: "drumstick",
    Meter.THIRST: "droplet",
    Meter.SLEEPINESS: "moon",
    Meter.RADIATION: "radiation",
    Illness.POISON: "flask-conical",
    Illness.DISEASE: "biohazard",
}
HEALTHS = {Health.INCAPACITATED: N_("Incapacitated"), Health.BLEEDING_OUT: N_("Bleeding Out"), Health.DEAD: N_("Dead")}
KINDS = {
    ItemKind.FOOD: (N_("Food"), "drumstick"),
    ItemKind.WATER: (N_("Water"), "droplet"),
    ItemKind.LIGHTER: (N_("Lighter"), "flame"),
    ItemKind.FLAMMABLE: (N_("Something flammable"), "flame-kindling"),
    ItemKind.VESSEL: (N_("Vessel"), "cooking-pot"),
    ItemKind.MEDKIT: (N_("Medkit"), "briefcase-medical"),
    ItemKind.PICK: (N_("Lockpick"), "key-round"),
    ItemKind.GEAR: (N_("Gear"), "sword"),
    ItemKind.OTHER: (N_("Something else"), "package"),
    ItemKind.MONEY: (N_("Money"), "coins"),
}
LURKINGS = {
    Lurking.OPENLY: N_("In plain sight"),
    Lurking.STRIKES: N_("In ambush: strikes at once"),
    Lurking.WAITS: N_("In ambush: waits for the GM"),
}
MARKS = {
    "enemies": (N_("Enemies"), "skull"),
    "ambush": (N_("Ambush"), "venetian-mask"),
    "anomaly": (N_("Anomaly"), "zap"),
    "radiation": (N_("Radiation"), "radiation"),
    "things": (N_("Things"), "package"),
    "hidden": (N_("Hidden things"), "eye-off"),
    "stairs": (N_("To another floor"), "arrow-down-up"),
}
PURSUITS = {
    Pursuit.TIRED: N_("Tired out"),
    Pursuit.OUTRUN: N_("Left behind"),
    Pursuit.LEVEL: N_("Keeping up"),
    Pursuit.GAINING: N_("Caught up"),
}
