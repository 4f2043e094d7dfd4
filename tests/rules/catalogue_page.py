"""Writes docs/catalogue.md from the catalogue: `python -m tests.rules.catalogue_page`."""

from app.render.language import translations
from app.resources import TEMPLATES
from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.entry import MAJOR, MINOR
from app.rules.catalogue.gear import GEAR
from app.rules.catalogue.powers import POWER_ENTRIES
from app.rules.house import Edition
from app.rules.sheet import FeatureKind

PAGE = TEMPLATES.parent / "docs/catalogue.md"
_GRADES = {MINOR: "Minor", MAJOR: "Major"}
_SECTIONS = {FeatureKind.EDGE: "Edges", FeatureKind.HINDRANCE: "Hindrances", FeatureKind.ABILITY: "Monstrous abilities"}
_INTRODUCTION = """\
# The catalogue
<!-- Written by `python -m tests.rules.catalogue_page`. Change the entries or that script, not this page. -->

These are the Edges, Hindrances, abilities, powers and gear that the referee knows. The arena and the expedition use
the Deluxe column, and keep their own armoury where a name is in both. When a table changes its edition, every sheet
follows, but gear that is already carried keeps its figures.

## On a sheet
Add an entry under **Add an Edge or a Hindrance**. The field beside it takes what a stat block puts in brackets:
`Major`, `−2`, `fire`. An improved Edge brings the plain one. Each entry is marked **automatic** if the referee plays
it, and otherwise **note only**. Where only a part is automatic, its note says what is left to the GM.

- **Circumstances** that the referee can't know, such as *in a city* or *near what they fear*, are ticked under the
  skills. A tick counts for every roll, attacks too, until it is taken off.
- **Leadership** works by itself in a fight: allied Extras within reach of a leader who is still up get the bonus. Two
  leaders with the same Edge give it once.
- **Buttons** under the sheet's Edges give a Benny or a Tactician's card, inspire followers, or pick up a skill. A card
  goes to a follower who has yet to act.
- **A free reroll** of a failed roll is made at once. In an opposed roll the referee asks.
- **Advancement** checks an Edge's Rank and earlier Edges, and under the two editions also traits and being a Wild
  Card. The GM can overrule it.

## Making your own
On any sheet, the GM opens **The table's own Edges, abilities and gear** and gives a name, a note and a bonus. A bonus
is to a trait or to any figure that the built-in entries use, and may wait for one or two circumstances. For example,
*Damage* +2, only *in melee* and *for followers within reach*, makes a leadership Edge.

Save the same name again to add a further bonus; sheets that have the entry follow. Every sheet's list then offers it,
and an Advance can buy an Edge, unless it is for the GM alone. To keep a weapon, make it under **Add gear** and tick
**Keep it for the table**.
"""


def _requirements(entry, version, edition):
    if entry.kind is not FeatureKind.EDGE:
        return [" or ".join(_GRADES[grade] for grade in version.grades)] * bool(version.grades)
    earlier = dict.fromkeys(filter(None, (entry.improves, *version.entries)))
    return [
        version.rank.term,
        *["Wild Card"] * version.wild_card,
        *(f"{name} d{sides}" for name, sides in version.traits),
        *(f"{one.label} d{one.sides}" for one in [version.any_skill] if one),
        *(CATALOGUE[key].feature(edition).name for key in earlier),
    ]


def _cell(requirements, note, is_played):
    return " ".join(
        filter(None, (requirements and f"*{', '.join(requirements)}.*", note, "Note only." * (not is_played)))
    )


def _feature_cell(entry, edition):
    if (version := entry.version(edition)) is None:
        return "—"
    return _cell(_requirements(entry, version, edition), version.note, callable(version.bonuses) or version.bonuses)


def _power_cell(power):
    costs = " or ".join(str(cost) for cost in sorted({use.cost for use in power.uses}))
    return _cell([power.rank.term, f"cost {costs}"], power.note, power.is_played)


def _weapon_parts(weapon):
    dice = "+".join(f"{weapon.dice.count(sides)}d{sides}".removeprefix("1") for sides in dict.fromkeys(weapon.dice))
    yield "Str+" * weapon.with_strength + dice + f"{weapon.plus:+}" * bool(weapon.plus)
    far = f"Reach {weapon.reach}" if weapon.is_melee else "/".join(str(weapon.reach * times) for times in (1, 2, 4))
    shown = {
        far: weapon.reach,
        f"AP {weapon.piercing}": weapon.piercing,
        f"RoF {weapon.rate_of_fire}": weapon.rate_of_fire > 1,
        f"holds {weapon.magazine}": weapon.magazine,
        "semi-automatic": weapon.is_semi_automatic,
        "burst": weapon.has_burst,
        "buckshot": weapon.is_shotgun,
        f"{weapon.area} template": weapon.area,
    }
    yield from (words for words, holds in shown.items() if holds)


def _item_cell(item):
    bonuses = [
        " ".join((bonus.to, f"{bonus.value:+}", *bonus.when))
        for bonus in item.bonuses
        if bonus.value > 0 or not bonus.when
    ]
    bare = [bonus.when[0] for bonus in item.bonuses if bonus.value < 0 and bonus.when]
    parts = [
        *(", ".join(_weapon_parts(weapon)) for weapon in item.weapons),
        *bonuses,
        *[f"none {', '.join(bare)}"] * bool(bare),
        *["two hands"] * (item.hands == 2),
        *[f"Strength d{item.least_strength}"] * bool(item.least_strength),
        f"{item.kilograms:g} kg",
    ]
    return "; ".join(parts).replace(" -", " −")


def _row(names, deluxe, adventure):
    names = list(dict.fromkeys(names))
    russian = dict.fromkeys(map(translations("ru").gettext, names))
    return (
        f"| {' / '.join(names)} | {' / '.join(russian)} | {deluxe} | {'Same' if adventure == deluxe else adventure} |"
    )


def _table(heading, rows):
    return "\n".join(
        [f"## {heading}", "| Name | In Russian | Deluxe | Adventure Edition |", "|---|---|---|---|", *sorted(rows), ""]
    )


def page():
    tables = [
        _table(
            heading,
            (
                _row(
                    (entry.feature(edition).name for edition in Edition),
                    *(_feature_cell(entry, edition) for edition in Edition),
                )
                for entry in CATALOGUE.values()
                if entry.kind is kind
            ),
        )
        for kind, heading in _SECTIONS.items()
    ]
    powers = ((entry.deluxe, entry.adventure) for entry in POWER_ENTRIES)
    rows = (_row((power.name for power in both), *map(_power_cell, both)) for both in powers)
    items = ([entry.item(edition) for edition in Edition] for entry in GEAR.values())
    gear = (_row((item.name for item in both), *map(_item_cell, both)) for both in items)
    return "\n".join([_INTRODUCTION, *tables, _table("Powers", rows), _table("Weapons and armour", gear)])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
