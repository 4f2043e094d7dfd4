"""What follows from any change: tokens stand on the ground, and whoever can't stay in the air falls."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.game.board.entities import Footing, Scene, Terrain, Token
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character, house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.conditions.falling import fall
from app.game.combat.height.messages import HeightMessage
from app.game.combat.questions import run_steps
from app.rules.monsters.movement import can_fly
from app.rules.sheet import Posture
from app.vision.geometry import geometry_of


def ground_under(state: State, token: Token) -> int:
    if not state.get(Terrain, token.scene).heights:
        return 0
    return geometry_of(state, state.get(Scene, token.scene)).layout.heights.at(token.cell)


def settle_heights(draft: Draft) -> None:
    for key in dict.fromkeys(_touched(draft)):
        if (token := draft.state.find(Token, key)) is None:
            continue
        ground = ground_under(draft.state, token)
        if not token.is_aloft or token.height <= ground:
            if token.is_aloft or token.height != ground:
                draft.put(replace(token, height=ground, footing=Footing.GROUND))
        elif token.footing is Footing.AIR and draft.state.settings.referee and not can_fly(sheet_of(draft.state, key)):
            draft.put(replace(token, height=ground, footing=Footing.GROUND))
            take_fall(draft, key, token.height - ground)


def _touched(draft: Draft) -> Iterator[str]:
    for _, after in draft.edits_new_to(settle_heights):
        if isinstance(after, Token | Character):
            yield after.id
        elif isinstance(after, Terrain):
            yield from sorted(draft.state.by_id(Token, after.scene))


def take_fall(draft: Draft, who: str, cells: int) -> None:
    """Those who push or shoot someone down don't wait for it, as they may not see where it ends."""
    house = house_of(draft.state)
    tell(draft, HeightMessage.FALLS, who, number=cells)
    if cells > house.stair_height:
        if house.falls_knock_prone:
            put_sheet(draft, who, replace(sheet_of(draft.state, who), posture=Posture.PRONE))
        run_steps(draft, [fall(who, cells, house)])
