"""What the expedition's vocabulary is called and how it is pictured, and the geometry of its drawings."""

from textwrap import wrap

from app.rules.sheet import Health
from app.rules.survival.bestiary import EXPLORERS, MUTANTS
from app.rules.survival.body import CAUSES, LEVELS, Illness, Meter
from app.rules.survival.rulings import CHOICES
from app.rules.survival.strip import Pursuit
from app.rules.words import N_
from app.views.expedition.charts import Chart, Node
from app.views.expedition.desk import NIGHT_HOURS
from app.views.expedition.strips import Strip
from app.views.expedition.vocabulary import Kind, Lurking

__all__ = ["CAUSES", "CHOICES", "EXPLORERS", "LEVELS", "MUTANTS", "NIGHT_HOURS", "Illness"]

ACROSS, DOWN = 176, 116
"""The size of a slot on a floor's plan."""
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
    Kind.FOOD: (N_("Food"), "drumstick"),
    Kind.WATER: (N_("Water"), "droplet"),
    Kind.LIGHTER: (N_("Lighter"), "flame"),
    Kind.FLAMMABLE: (N_("Something flammable"), "flame-kindling"),
    Kind.VESSEL: (N_("Vessel"), "cooking-pot"),
    Kind.MEDKIT: (N_("Medkit"), "briefcase-medical"),
    Kind.PICK: (N_("Lockpick"), "key-round"),
    Kind.GEAR: (N_("Gear"), "sword"),
    Kind.OTHER: (N_("Something else"), "package"),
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


def centre(node: Node) -> tuple[int, int]:
    return node.column * ACROSS + ACROSS // 2, node.row * DOWN + DOWN // 2


def extent(chart: Chart, spare: int = 0, least: tuple[int, int] = (1, 1)) -> tuple[int, int]:
    columns = max((node.column + 1 + spare for node in chart.nodes), default=0)
    rows = max((node.row + 1 + spare for node in chart.nodes), default=0)
    return max(least[0], columns) * ACROSS, max(least[1], rows) * DOWN


def name_lines(name: str) -> list[str]:
    return wrap(name, 17, max_lines=2, placeholder="…")


def along(strip: Strip, metres: int) -> float:
    """As a percentage of the drawn strip, which shows at least 30 m."""
    places = [fighter.metres for fighter in strip.fighters]
    start = min(0, *places)
    return round(6 + 88 * (metres - start) / max(30, max(places) - start), 1)
