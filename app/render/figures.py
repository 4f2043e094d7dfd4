"""Figures from game-icons.net. The build puts them all in one sprite, so a page's requests betray none of them."""

import re
from functools import cache

from markupsafe import Markup

from app.resources import STATIC


@cache
def _drawings() -> dict[str, str]:
    sprite = (STATIC / "vendor/figures.svg").read_text("utf-8")
    return dict(re.findall(r'<symbol id="(\w+)"[^>]*>(.*?)</symbol>', sprite))


def figure_shapes(name: str) -> Markup:
    """In a square of 512, and in the current colour."""
    return Markup(_drawings()[name])
