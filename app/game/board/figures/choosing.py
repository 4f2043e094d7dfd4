"""Choosing a figure by hand."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import OptionalName, References
from app.engine.refusals import Reason
from app.game.board.figures.listed import FIGURES
from app.game.characters.editing import own_character
from app.game.characters.roster import look_of, set_look
from app.rules.words import Refusal


class SetFigure(Command):
    """Whoever sees the token sees a chosen figure, even if they don't know its name. An uploaded picture covers it."""

    for_players = True
    type: Literal["set_figure"] = "set_figure"
    tokens: References
    figure: OptionalName = Field(
        "", description="Empty goes by the name and the sheet again.", json_schema_extra={"enum": ["", *FIGURES]}
    )

    def run(self, draft: Draft) -> None:
        if self.figure and self.figure not in FIGURES:
            raise Refusal(Reason.NOT_FOUND)
        for key in self.tokens:
            set_look(draft, own_character(draft, key).id, replace(look_of(draft.state, key), figure=self.figure))
