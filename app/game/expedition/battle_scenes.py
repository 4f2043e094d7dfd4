"""Which players may see each of the expedition's battle scenes."""

from app.engine.draft import Draft
from app.engine.upkeep import skipped_while_idle
from app.game.board.entities import Scene, Token
from app.game.expedition.context import all_parties
from app.game.expedition.world import FloorArea
from app.vision.party_scenes import PartyScene
from app.vision.preparing import Preparation


@skipped_while_idle()
def sync_party_scenes(draft: Draft) -> None:
    """For the scenes that are linked to an area, and any other where an explorer stands."""
    state = draft.state
    linked = {area.scene for area in state.every(FloorArea)}
    present: dict[str, set[str]] = {scene: set() for scene in state.by_id(Scene) if scene in linked}
    occupied, everyone = set(), set()
    for context in all_parties(state):
        players = {member.character.owner for member in context.members if member.character.owner}
        everyone |= players
        for scene in {token.scene for member in context.members if (token := state.find(Token, member.id))}:
            occupied.add(scene)
            present.setdefault(scene, set()).update(players)
    draft.remove(*(one for one in state.every(PartyScene) if one.id not in present))
    # A party that fights in a scene has to see it, even if the GM never opened it.
    draft.remove(*(state.find(Preparation, scene) for scene in sorted(occupied)))
    for scene, players in sorted(present.items()):
        elsewhere = everyone - players if scene in occupied else set()
        draft.put(PartyScene(id=scene, scene=scene, present=tuple(sorted(players)), elsewhere=tuple(sorted(elsewhere))))
