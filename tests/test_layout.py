"""A newcomer can find a thing by its name, and take in a folder at a glance."""

import ast
from collections import Counter, defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MOST_MODULES = 22


def test_no_class_name_is_used_twice():
    places = defaultdict(list)
    for path in (ROOT / "app").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                places[node.name.lstrip("_")].append(str(path.relative_to(ROOT)))
    assert places["State"] == [str(Path("app/engine/state.py"))]
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


@pytest.mark.parametrize(("top", "pattern"), [("app", "*.py"), ("static/js", "*.js")])
def test_no_folder_holds_much_more_than_twenty_modules(top, pattern):
    sizes = Counter(path.parent for path in (ROOT / top).rglob(pattern) if path.stem != "__init__")
    assert sizes
    assert {str(folder.relative_to(ROOT)): size for folder, size in sizes.items() if size > MOST_MODULES} == {}
