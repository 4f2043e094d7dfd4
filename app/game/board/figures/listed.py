"""The figures that there are."""

import tomllib
from importlib.resources import files
from typing import NamedTuple


class TokenFigure(NamedTuple):
    id: str
    words: dict[str, list[str]]
    """By language. The first is the figure's name."""
    hints: list[str]
    is_people: bool


FIGURES = {
    key: TokenFigure(
        key, {code: row[code].split() for code in ("en", "ru")}, row.get("hints", "").split(), "people" in row
    )
    for key, row in tomllib.loads((files(__package__) / "figures.toml").read_text("utf-8")).items()
}
