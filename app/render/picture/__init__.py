"""A view as a PNG."""

from app.grid.cells import Cell
from app.render.picture.framing import close_up, framing_of
from app.render.picture.lettering import lettered
from app.render.picture.painting import Sources, encoded_as, painted
from app.views.whole import View

__all__ = ["Sources", "board_picture", "close_up"]


def board_picture(view: View, language: str, sources: Sources, corners: tuple[Cell, Cell] | None = None) -> bytes:
    framing = framing_of(view, corners)
    return encoded_as(lettered(painted(view, language, sources, framing), view, language, framing), "PNG")
