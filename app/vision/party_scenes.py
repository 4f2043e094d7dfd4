"""An expedition's battle scenes, which a player sees only while their own party is there."""

from app.engine.entities import Id, OnBoard, entity
from app.engine.state import State
from app.game.board.entities import Token


@entity("vision.party_scene")
class PartyScene(OnBoard):
    """Under the scene's id. It is there between fights too, so that its coming tells nobody of one."""

    present: tuple[Id, ...] = ()
    """The players whose party is in the scene."""
    elsewhere: tuple[Id, ...] = ()
    """While a party is there: the players of the other parties."""


def is_kept_out(state: State, scene: str, player: str | None) -> bool:
    """Whatever the fog, and whether or not a side shares its sight. None stands for a side as a whole."""
    party_scene = state.find(PartyScene, scene)
    if party_scene is None or player is None or player in party_scene.present:
        return False
    return player in party_scene.elsewhere or all(token.owner != player for token in state.by_id(Token, scene).values())


def players_in_parties(state: State) -> set[str]:
    """While any party is in a scene."""
    return {player for one in state.every(PartyScene) for player in (*one.present, *one.elsewhere)}
