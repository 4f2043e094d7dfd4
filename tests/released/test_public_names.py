"""`app.grid` and `app.rules` keep the public names of each recorded release, and take the same calls.

A name may move to another module, if it can still be imported from the old one.
"""

import json
import pkgutil
from pathlib import Path

import pytest

from tests.released.public_names import attributes_of, call_of

RECORDS = sorted(Path(__file__).parent.glob("*/public_names.json"))


def positional(parameters):
    stars = (place for place, parameter in enumerate(parameters) if parameter.startswith("*"))
    return [parameter.rstrip("=") for parameter in parameters[: next(stars, None)]]


def takes_the_same_calls(before, now):
    keeps_order = positional(now)[: len(positional(before))] == positional(before)
    keeps_each = all(old == "*" or old in now or f"{old}=" in now for old in before)
    asks_no_more = all(new in before or new.endswith("=") or new.startswith("*") for new in now)
    return keeps_order and keeps_each and asks_no_more


def fault_in(name, parameters):
    owner, _, attribute = name.rpartition(".")
    try:
        if ":" in owner and parameters is None:
            cls = pkgutil.resolve_name(owner)
            return None if hasattr(cls, attribute) or attribute in attributes_of(cls) else "is gone"
        now = call_of(pkgutil.resolve_name(name if ":" in name else f"{name}:"))
    except (ImportError, AttributeError):
        return "is gone"
    if parameters is None or (now is not None and takes_the_same_calls(parameters, now)):
        return None
    return f"took {parameters}, and now takes {now}"


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.parent.name)
def test_every_released_name_is_still_there_with_its_parameters(record):
    released = json.loads(record.read_text(encoding="utf-8"))
    assert [f"{name} {fault}" for name, parameters in released.items() if (fault := fault_in(name, parameters))] == []


@pytest.mark.parametrize(
    "name", ["app.grid.gone", "app.grid.cells:gone", "app.grid.cells:Cell.gone", "app.rules.sheet:Posture.GONE"]
)
def test_a_missing_name_is_noticed(name):
    assert fault_in(name, None) == "is gone"


@pytest.mark.parametrize(
    ("now", "is_kept"),
    [
        ("a b= * c=", True),
        ("a= b= d= * c= e=", True),
        ("a b= c=", True),
        ("a * b= c=", False),
        ("a d= b= * c=", False),
        ("a b * c=", False),
        ("a b= * c= d", False),
        ("a b= * renamed=", False),
        ("renamed b= * c=", False),
    ],
)
def test_a_breaking_signature_is_told_from_an_addition(now, is_kept):
    assert takes_the_same_calls(["a", "b=", "*", "c="], now.split()) == is_kept
