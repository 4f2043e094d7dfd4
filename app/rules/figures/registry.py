"""Every figure and circumstance, for the form in which a GM makes an entry. Its English label is its stored key."""

from enum import StrEnum


class FigureKind(StrEnum):
    NUMBER = "number"
    KNACK = "knack"
    """A sheet has it or not: any value above 0 counts."""
    CIRCUMSTANCE = "circumstance"


KINDS: dict[str, FigureKind] = {}
JUDGED: set[str] = set()


def _registered(label: str, kind: FigureKind) -> str:
    if label in KINDS:
        raise ValueError(f"two figures are called {label}")
    KINDS[label] = kind
    return label


def number(label: str) -> str:
    return _registered(label, FigureKind.NUMBER)


def knack(label: str) -> str:
    return _registered(label, FigureKind.KNACK)


def circumstance(label: str) -> str:
    return _registered(label, FigureKind.CIRCUMSTANCE)


def judged(label: str) -> str:
    """A circumstance that the referee can't always know, so that a sheet offers it as a tick-box."""
    JUDGED.add(label)
    return circumstance(label)
