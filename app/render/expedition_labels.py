"""What the expedition's vocabulary is called and how it is pictured."""

from app.rules.sheet import Health
from app.rules.survival.bestiary import EXPLORERS, MUTANTS
from app.rules.survival.body import CAUSES, LEVELS, Illness, Meter
from app.rules.survival.rulings import CHOICES
from app.rules.survival.strip import Pursuit
from app.rules.words import N_
from app.views.expedition.dashboard import NIGHT_HOURS
from app.views.expedition.vocabulary import Lurking, ThingKind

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
    ThingKind.FOOD: (N_("Food"), "drumstick"),
    ThingKind.WATER: (N_("Water"), "droplet"),
    ThingKind.LIGHTER: (N_("Lighter"), "flame"),
    ThingKind.FLAMMABLE: (N_("Something flammable"), "flame-kindling"),
    ThingKind.VESSEL: (N_("Vessel"), "cooking-pot"),
    ThingKind.MEDKIT: (N_("Medkit"), "briefcase-medical"),
    ThingKind.PICK: (N_("Lockpick"), "key-round"),
    ThingKind.GEAR: (N_("Gear"), "sword"),
    ThingKind.OTHER: (N_("Something else"), "package"),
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
