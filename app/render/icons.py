"""Lucide icons: one sprite on each page, and references to it."""

import json
from functools import cache

from markupsafe import Markup

from app.resources import STATIC

NAMES = frozenset(
    """
    arrow-down-to-line bookmark brick-wall check chevrons-down circle-dot circle-question-mark
    copy door-closed door-open download droplet eraser eye eye-off file-text flag flame flask-conical footprints
    grid-3x3 image keyboard key-round languages lightbulb link lock lock-open map map-pin maximize message-square moon
    mouse-pointer-2 paintbrush pause pencil play plus qr-code radio redo-2 refresh-cw ruler scan-eye send settings-2
    skull swords target trash type undo-2 upload user-plus users wifi-off x zap
    square-dashed-mouse-pointer cloud-fog tv crown log-in
    printer
    bell clapperboard rewind skip-back skip-forward
    coins crosshair dices hand hourglass list-checks minus scroll-text shield shield-check sword venetian-mask wind
    armchair arrow-down-up backpack battery-low biohazard book-open briefcase-medical clock cooking-pot drumstick
    ellipsis flame-kindling heart-crack package radiation repeat search split volume-2 volume-x
    bandage brain ghost hand-grab hand-helping heart-pulse lasso shield-off sparkles
    arrow-up-from-line chevron-down chevron-up feather
    """.split()  # noqa: SIM905
)


@cache
def _drawings() -> dict[str, Markup]:
    nodes = json.loads((STATIC / "vendor/icons.json").read_bytes())
    return {
        name: Markup().join(
            Markup("<{} {}/>").format(tag, Markup(" ").join(Markup('{}="{}"').format(*pair) for pair in fields.items()))
            for tag, fields in nodes[name]
        )
        for name in sorted(NAMES)
    }


def shapes(name: str) -> Markup:
    return _drawings()[name]


@cache
def sprite() -> Markup:
    symbols = (
        Markup('<symbol id="i-{}" viewBox="0 0 24 24">{}</symbol>').format(*each) for each in _drawings().items()
    )
    return Markup('<svg class="sprite" aria-hidden="true">{}</svg>').format(Markup().join(symbols))


@cache
def icon(name: str) -> Markup:
    if name not in NAMES:
        raise KeyError(f"the icon {name} is not in the sprite")
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)
