"""A view as a PNG."""

from app.grid.cells import Cell
from app.render.picture.backdrop import draw_backdrop
from app.render.picture.framing import close_up, framing_of
from app.render.picture.lettering import with_text
from app.render.picture.painting import PictureSources, draw_board, encoded_as
from app.views.whole import View

__all__ = ["PictureSources", "board_picture", "close_up"]


def board_picture(
    view: View, language: str, sources: PictureSources, corners: tuple[Cell, Cell] | None = None
) -> bytes:
    if view.backdrop:
        return encoded_as(draw_backdrop(view, view.backdrop, language, sources.portrait), "PNG")
    framing = framing_of(view, corners)
    return encoded_as(with_text(draw_board(view, language, sources, framing), view, language, framing), "PNG")
