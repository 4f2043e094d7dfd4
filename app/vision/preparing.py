"""Scenes that the GM is still preparing. Owning a token in one doesn't let a player in."""

from collections.abc import Iterable

from app.engine.entities import OnBoard, entity
from app.engine.settings import Settings
from app.engine.state import Edit, State
from app.game.board.entities import Scene, Token


@entity("Preparation")
class Preparation(OnBoard):
    """The scene of this id hasn't been opened to players yet."""


def is_being_prepared(state: State, scene: str) -> bool:
    return bool(state.by_id(Preparation, scene)) and scene != state.settings.scene


def preparation_edits(state: State, edits: Iterable[Edit]) -> list[Edit]:
    """A new scene is in preparation until play moves there, or a player's token is sent there. `state` has `edits`."""
    added, opened = set(), {state.settings.scene}
    for before, after in edits:
        if before is None and isinstance(after, Scene):
            added.add(after.id)
        elif isinstance(before, Settings):
            opened.add(before.scene)
        elif isinstance(before, Token) and isinstance(after, Token) and after.owner and after.scene != before.scene:
            opened.add(after.scene)
    return [
        *(Edit(None, Preparation(id=scene, scene=scene)) for scene in sorted(added - opened)),
        *(Edit(ended, None) for scene in sorted(opened) for ended in state.by_id(Preparation, scene).values()),
    ]
