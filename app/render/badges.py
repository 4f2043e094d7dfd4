"""Where a token's marks go, on the page and in a picture alike.

Lengths are from the token's centre, as if it were one cell wide. Every mark lies inside the token's own square and
above its name, so no neighbour can cover it.
"""

from typing import NamedTuple

from app.render.labels import STATUSES
from app.views.board.pieces import TokenView
from app.views.vocabulary import Side, Status

RADIUS = 42
"""A badge is drawn at this size, and then scaled."""
_CIRCLE = "M-108 0A108 108 0 1 0 108 0A108 108 0 1 0-108 0"
_OUTLINES = {
    Side.HOSTILE: "M0-120 104-60V60L0 120-104 60V-60z",
    Side.NEUTRAL: "M-64-98H64Q98-98 98-64V64Q98 98 64 98H-64Q-98 98-98 64V-64Q-98-98-64-98z",
}
SHAPES = {
    "wounds": "M0-42C10-28 34-12 34 10A34 32 0 0 1-34 10C-34-12-10-28 0-42z",
    "star": "M0-42 13-16 41-12 21 9 26 37 0 24-26 37-21 9-41-12-13-16z",
}


class Slot(NamedTuple):
    x: int
    y: int
    radius: int


_HEIGHT = Slot(-92, -2, 36)
_WOUNDS, _STAR, _CREST = Slot(-84, -84, 44), Slot(0, -97, 31), Slot(0, -98, 30)
_FEW = (Slot(86, -86, 42), Slot(86, -2, 42))
_MANY = tuple(Slot(x, y, 29) for x, y in ((99, -99), (99, -41), (99, 17), (41, 17), (-17, 17)))


class Badge(NamedTuple):
    kind: str
    x: int
    y: int
    scale: float
    icon: str = ""
    text: str = ""


def outline_of(side: Side) -> str:
    """A foe is a hexagon, a neutral a square, and anyone else round."""
    return _OUTLINES.get(side, _CIRCLE)


def colours_of(badge: Badge) -> tuple[str, str, str]:
    """In a picture: its fill, its edge, and what is written on it."""
    if badge.kind == "wounds":
        return ("#fff", "#a3121b", "#a3121b") if badge.text else ("#d92632", "#fff", "#fff")
    if badge.kind in ("star", "shaken"):
        return "#ffd45e", "#111318", "#111318"
    return "#17507e" if badge.kind == "height" else "#111318", "#fff", "#fff"


def _badge_at(slot: Slot, size: int, kind: str, icon: str = "", text: str = "") -> Badge:
    """On a big token it grows less than the token does, and keeps to the edge."""
    radius = slot.radius * (3 + size) / (4 * size)
    x, y = (round(at * (128 - radius) / (128 - slot.radius)) for at in slot[:2])
    return Badge(kind, x, y, round(radius / RADIUS, 2), icon, text)


def badges_of(token: TokenView) -> list[Badge]:
    face, size, badges = token.face, token.size, []
    crest = (face.side[-1] if face.side.startswith("team") else "") + token.group
    if face.wild_card:
        badges.append(_badge_at(_STAR, size, "star", text=crest))
    elif crest:
        badges.append(_badge_at(_CREST, size, "crest", text=crest))
    if Status.WOUNDED in token.statuses:
        badges.append(_badge_at(_WOUNDS, size, "wounds", text=str(token.wounds or "")))
    if token.aloft or token.height:
        height = f"↑{token.height}" if token.aloft else f"{token.height:+}"
        badges.append(_badge_at(_HEIGHT, size, "height", text=height.replace("-", "−")))
    marks = [("mark", "eye-off")] * face.hidden + [("mark", "venetian-mask")] * token.hiding
    for status in token.statuses:
        if status is not Status.WOUNDED:
            marks.append(("shaken" if status is Status.SHAKEN else "mark", STATUSES[status][1]))
    slots = _FEW if len(marks) <= len(_FEW) else _MANY
    if len(marks) > len(slots):
        marks, rest = marks[: len(slots) - 1], len(marks) - len(slots) + 1
        badges.append(_badge_at(slots[-1], size, "more", text=f"+{rest}"))
    return badges + [_badge_at(slot, size, *mark) for slot, mark in zip(slots, marks, strict=False)]
