"""Checks on an expedition that came from a file."""

from collections.abc import Iterator

from app.engine.entities import Entity
from app.engine.state import State
from app.game.characters.entities import Character
from app.game.combat.validation import is_sound
from app.game.expedition.parties import Explorer, Party, Skirmish
from app.game.expedition.world import Anomaly, Area, Expedition, Floor, Foe, Passage, Thing

_KINDS = (Expedition, Floor, Area, Passage, Anomaly, Foe, Thing, Party, Explorer, Skirmish)


def _is_attached(state: State, entity: Entity) -> bool:
    areas, characters = state.shelf(Area), state.shelf(Character)
    match entity:
        case Area():
            return entity.floor in state.shelf(Floor)
        case Passage():
            return len(areas.keys() & entity.ends) == 2
        case Party() | Anomaly() | Foe():
            return entity.area in areas and (not isinstance(entity, Foe) or entity.id in characters)
        case Explorer():
            return entity.party in state.shelf(Party) and entity.id in characters and entity.collapsed >= 0
        case Thing():
            return entity.amount > 0 and entity.piece_grams >= 0
        case Skirmish():
            return entity.id in state.shelf(Party) and all(one.id in characters for one in entity.fighters)
    return True


def faults_in(state: State) -> Iterator[Entity]:
    for kind in _KINDS:
        for entity in state.every(kind):
            if not (state.shelf(Expedition) and is_sound(entity) and _is_attached(state, entity)):
                yield entity
