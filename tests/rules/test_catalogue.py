"""The catalogue as a whole: nothing in it is untranslated, untested, undocumented or inert."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

from app.render.language import translations
from app.rules import traits
from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.entry import MAJOR, MINOR
from app.rules.catalogue.lookup import find_feature
from app.rules.catalogue.powers import POWER_ENTRIES, power_named
from app.rules.edges import FEATURES
from app.rules.editions.skills import EDITION_SKILLS
from app.rules.figures.registry import JUDGED, KINDS
from app.rules.house import Edition
from app.rules.sheet import FeatureKind
from app.rules.words import TERMS
from tests.rules import catalogue_page
from tests.rules.covering import COVERED

ROOT = Path(__file__).parents[2]
DELUXE, ADVENTURE = Edition
EVERY_FEATURE = [
    entry.feature(edition, level) for entry in CATALOGUE.values() for edition in Edition for level in (None, MAJOR)
]
EVERY_POWER = [entry.power(edition) for entry in POWER_ENTRIES for edition in Edition]


def russian(text):
    return translations("ru").gettext(text)


def test_every_name_and_note_is_in_russian_too():
    texts = {text for one in (*EVERY_FEATURE, *EVERY_POWER) for text in (one.name, one.note)}
    assert sorted(text for text in texts if text not in TERMS or not re.search("[а-я]", russian(text))) == []


def test_every_entry_is_found_by_its_name_in_either_language():
    lost = {
        name
        for one in EVERY_FEATURE
        for name in (one.id, one.name, one.name.upper(), russian(one.name))
        if CATALOGUE[one.id].version(one.edition)
        if getattr(find_feature(name, one.edition, one.kind), "id", None) != one.id
    }
    assert sorted(lost) == []


def test_every_entry_has_a_test():
    for path in sorted((ROOT / "tests").rglob("test_*.py")):
        if "@covers(" in path.read_text(encoding="utf-8"):
            import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    entries = {*CATALOGUE, *(f"power:{entry.id}" for entry in POWER_ENTRIES)}
    assert (sorted(entries - COVERED), sorted(COVERED - entries)) == ([], [])


def labels_in_rules():
    """The values of the constants that any module uses, but for those that only declare figures and entries."""
    constants = {}
    for path in (*(ROOT / "app/rules/figures").glob("*.py"), ROOT / "app/rules/traits.py"):
        module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
        for name, value in vars(module).items():
            if isinstance(value, str | tuple) and name.isupper() and value is not traits.FIGURES:
                constants.setdefault(name, set()).update([value] if isinstance(value, str) else value)
    used = set()
    for path in (ROOT / "app").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if (
            path.parent.name in ("figures", "render")
            or path.name in ("traits.py", "names.py")
            or ("ENTRIES" in source and path.parent.name == "catalogue")
        ):
            continue
        tree = ast.parse(source)
        written = {
            id(call.args[0])
            for call in ast.walk(tree)
            if getattr(getattr(call, "func", None), "id", "") == "Bonus" and call.args
        }
        used |= {
            getattr(node, "id", None) or getattr(node, "attr", None)
            for node in ast.walk(tree)
            if id(node) not in written
        }
    return {label for name in used & constants.keys() for label in constants[name]}


def test_every_figure_and_circumstance_is_read_by_some_rule():
    assert sorted({*KINDS, *traits.FIGURES} - JUDGED - labels_in_rules()) == []


def test_every_bonus_is_to_a_trait_or_a_figure():
    known = {*KINDS, *traits.FIGURES, *traits.ATTRIBUTES, *EDITION_SKILLS[DELUXE], *EDITION_SKILLS[ADVENTURE]}
    assert sorted({bonus.to for one in EVERY_FEATURE for bonus in one.bonuses} - known) == []


def test_what_an_edge_requires_exists_in_its_edition():
    wanting = [
        (entry.id, required)
        for entry in CATALOGUE.values()
        for edition in Edition
        if (version := entry.version(edition))
        for required in filter(None, (entry.improves, *version.entries))
        if not CATALOGUE[required].version(edition)
    ]
    assert wanting == []


def test_the_arena_s_edges_are_entries():
    assert [feature.name for feature in FEATURES if not (feature.id and feature.is_played)] == []


def test_the_manual_s_page_is_up_to_date():
    written = catalogue_page.PAGE.read_text(encoding="utf-8")
    assert written == catalogue_page.page(), "run python -m tests.rules.catalogue_page"


def names_of_rows(text):
    """A row's first cell may list several, with Russian names in brackets and an A before Adventure Edition's."""
    cells = re.findall(r"^\| ([^|]+) \|", text, re.M)
    parts = (part for cell in cells if cell != "Name" for part in re.split(", | / ", re.sub(r" \(.*?\)", "", cell)))
    return [part.removeprefix("A ") for part in parts]


def test_every_row_of_the_reference_has_an_entry(shared):
    features, _, powers = (shared / "rules/catalogue.md").read_text(encoding="utf-8").partition("## Powers")
    names = (name.replace("Very", "Very Resilient") for name in names_of_rows(features))
    assert [name for name in names if not find_feature(name, DELUXE)] == []
    assert [name for name in names_of_rows(powers) if not power_named(name, DELUXE)] == []


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("level-headed", ("level_headed", None, "")),
        ("Improved Level Headed", ("improved_level_headed", None, "")),
        ("Imp. Level Headed", ("improved_level_headed", None, "")),
        ("Level Headed (Imp)", ("improved_level_headed", None, "")),
        ("Level Headed, Improved", ("improved_level_headed", None, "")),
        ("Level Headed +", ("improved_level_headed", None, "")),
        ("хладнокровие+", ("improved_level_headed", None, "")),
        ("Улучшенное хладнокровие", ("improved_level_headed", None, "")),
        ("Improved Luck", ("great_luck", None, "")),
        ("Phobia", ("phobia", MINOR, "")),
        ("Phobia (Major, spiders)", ("phobia", MAJOR, "spiders")),
        ("Phobia (Major—spiders)", ("phobia", MAJOR, "spiders")),
        ("боязнь (крупный: пауки)", ("phobia", MAJOR, "пауки")),
        ("Bad Eyes (m)", ("bad_eyes", MINOR, "")),
        ("Bad Eyes (M).", ("bad_eyes", MAJOR, "")),
        ("Small (M)", ("small_hindrance", MAJOR, "")),
        ("Slow", ("lame", MAJOR, "")),
        ("Improved Alertness", None),
        ("Juggler (Imp)", None),
        ("", None),
        ("((+", None),
    ],
)
def test_a_name_is_read_as_people_write_it(typed, found):
    feature = find_feature(typed, DELUXE, FeatureKind.HINDRANCE)
    assert (feature and (feature.id, feature.level, feature.detail)) == found


@pytest.mark.parametrize("typed", ["Fear -2", "Fear (−2)", "fear: –2", "Fear–2", "Страх (-2)"])
def test_a_level_follows_the_name(typed):
    feature = find_feature(typed, DELUXE)
    assert (feature.id, feature.level, feature.detail) == ("fear", -2, "")
