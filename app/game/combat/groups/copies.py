"""Which Extras are copies of one another."""

import re

from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.entities import house_of, sheet_of


def group_for(state: State, token: Token) -> str:
    """Made only of what players can see, since they will see the shared card: never of a sheet or an unknown name."""
    if not house_of(state).extras_share_cards or sheet_of(state, token.id).wild_card:
        return ""
    name = re.sub(r" \d+$", "", token.name) if token.name_known else f"? {token.colour} {token.art} {token.size}"
    return f"{token.side} {token.owner} {name.casefold()}"
