"""Checks on an expedition that came from a file."""

from collections.abc import Iterator

from app.engine.entities import Entity
from app.engine.state import State
from app.game.characters.entities import Character
from app.game.combat.entities import Fight
from app.game.combat.validation import is_valid
from app.game.expedition.parties import Explorer, Party
from app.game.expedition.strip.entities import Chase
from app.game.expedition.world import Anomaly, Expedition, Floor, FloorArea, Foe, LooseItem, Passage

_KINDS = (Expedition, Floor, FloorArea, Passage, Anomaly, Foe, LooseItem, Party, Explorer, Chase)


def _is_attached(state: State, entity: Entity) -> bool:
    areas, characters = state.by_id(FloorArea), state.by_id(Character)
    match entity:
        case FloorArea():
            return entity.floor in state.by_id(Floor)
        case Passage():
            return len(areas.keys() & entity.ends) == 2
        case Party() | Anomaly() | Foe():
            return entity.area in areas and (not isinstance(entity, Foe) or entity.id in characters)
        case Explorer():
            return entity.party in state.by_id(Party) and entity.id in characters
        case LooseItem():
            return entity.area in areas and entity.item.count > 0
        case Chase():
            fight = state.find(Fight, entity.id)
            return bool(fight and fight.combatant(entity.runner) and state.find(Explorer, entity.runner))
    return True


def invalid_entities(state: State) -> Iterator[Entity]:
    for kind in _KINDS:
        for entity in state.every(kind):
            if not (state.by_id(Expedition) and is_valid(entity) and _is_attached(state, entity)):
                yield entity
