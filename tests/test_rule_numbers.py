"""Each rule that docs/ numbers has a test marked with that number, and each mark has its rule."""

import re
from pathlib import Path

TESTS = Path(__file__).parent
STATED = [
    number
    for page in (TESTS.parent / "docs").glob("*.md")
    for number in re.findall(r"^\| ([AEHSX]\d+) \|", page.read_text(encoding="utf-8"), re.M)
]
MARKED = {
    number
    for module in TESTS.rglob("test_*.py")
    for arguments in re.findall(r"(?:@|mark\.)rule\(([^)]*)\)", module.read_text(encoding="utf-8"))
    for number in re.findall(r'"(\w+)"', arguments)
}


def test_every_numbered_rule_has_a_marked_test():
    assert sorted(set(STATED) - MARKED) == []


def test_every_mark_names_a_rule_in_the_docs():
    assert sorted(MARKED - set(STATED)) == []


def test_the_arena_s_rules_are_each_stated_once_and_in_order():
    assert [number for number in STATED if number[0] == "A"] == [f"A{number}" for number in range(1, 89)]
