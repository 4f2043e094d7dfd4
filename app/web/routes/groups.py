"""The card for a group's attack."""

from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from app.game.combat.groups.all_attack import AllAttack
from app.grid.cells import parse_cell
from app.render.environment import macro
from app.views.combat.all_attack import all_attack_view
from app.web.access import CurrentVisit

router = APIRouter(include_in_schema=False)


def _cell_or_blank(typed: str) -> str:
    """A mistyped cell leaves the move to the referee, and the card open."""
    with suppress(ValueError):
        return parse_cell(typed).name
    return ""


@router.get("/ui/all-attack", response_class=HTMLResponse)
def show_all_attack(
    visit: CurrentVisit, tokens: str = "", targets: str = "", cells: str = "", left_out: str = ""
) -> str:
    """Empty once none of the seat's Extras has the turn."""
    typed = {"tokens": tokens, "targets": targets, "cells": [_cell_or_blank(cell) for cell in cells.split(",")]}
    proposals = all_attack_view(
        visit.state, visit.seat, AllAttack.model_validate(typed), frozenset(left_out.split(","))
    )
    return macro(visit.language, "combat/all_attack.card")(proposals) if proposals else ""
