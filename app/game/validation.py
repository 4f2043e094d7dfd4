"""Checks on a state that came from a file, and not from commands that kept to the limits.

The range of a single number is in its field's type, and was checked as the entity was read.
"""

from collections import Counter
from collections.abc import Container

from app.engine import limits
from app.engine.entities import Entity, OnBoard
from app.engine.hand_dice import HandDice
from app.engine.log import Event, LogLine
from app.engine.seats import Role
from app.engine.state import State
from app.engine.steps import PendingSteps, Prompt
from app.game.board.blueprint import check_walls
from app.game.board.entities import Darkness, GroundItem, Prop, Region, Scene, Stairs, Template, Terrain, Token, Wall
from app.game.characters.bennies import GmPool
from app.game.characters.builds import CharacterBuild
from app.game.characters.entities import Character, HouseRules, exists
from app.game.characters.own_entries import OwnEntry
from app.game.combat.conditions.healing import HealingClock
from app.game.combat.entities import Fight, Hiding, tokens_in
from app.game.combat.loot.entities import StashedItem
from app.game.combat.powers.entities import ActivePower
from app.game.combat.validation import is_valid, is_valid_area, within
from app.game.expedition.validation import invalid_entities
from app.game.requests.entities import RollRequest
from app.game.table.entities import Backdrop, Handout
from app.grid.cells import UNIT


def _require(condition: bool, subject: Entity) -> None:
    if not condition:
        raise ValueError(f"{type(subject).__name__} {subject.id} is out of bounds or incomplete")


def _is_valid_for_referee(entity: Entity) -> bool:
    match entity:
        case GmPool() | CharacterBuild() | GroundItem() | StashedItem():
            return is_valid(entity)
        case RollRequest() | HealingClock():
            return is_valid(entity)
        case PendingSteps():
            return bool(entity.steps) and isinstance(entity.steps[0], Prompt) and is_valid(entity.steps)
        case LogLine():
            return is_valid(entity.report) if entity.report else entity.event is not Event.RULED
        case Character() | OwnEntry() | HouseRules() | HandDice() | Fight() | Hiding() | ActivePower():
            return is_valid(entity)
    return True


def _check_referee(state: State) -> None:
    fought_on = Counter(scene for fight in state.every(Fight) for scene in fight.scenes)
    for fight in state.every(Fight):
        ids = [combatant.id for combatant in fight.combatants]
        present = tokens_in(state, fight) if fight.scene else state.by_id(Character)
        is_mustered = len(set(ids)) == len(ids) and present.keys() >= set(ids)
        has_place = (
            all(fought_on[scene] == 1 and state.find(Scene, scene) for scene in fight.scenes)
            if fight.scene
            else fight.by_sides and not fight.levels
        )
        _require(bool(has_place) and is_mustered and all(turn.actor in ids for turn in fight.turns), fight)
    for hiding in state.every(Hiding):
        _require(hiding.id in state.by_id(Token, hiding.scene), hiding)
    for pending in state.every(PendingSteps):
        _require(all(exists(state, member) for member in pending.prompt.involved), pending)


def check_entity(entity: Entity) -> None:
    match entity:
        case Scene():
            sound = entity.art is None or (entity.art.pixels_per_cell in (64, 128) and entity.art.original_cell > 0)
        case Wall():
            sound = within(entity.segment, -20_000 * UNIT, 20_000 * UNIT) and entity.segment.length > 0
        case Template() | Darkness():
            sound = is_valid_area(entity.area)
        case Prop():
            sound = within(entity.point, -20_000 * UNIT, 20_000 * UNIT)
        case Region():
            sound = bool(entity.cells) and all(within(cell, 0, limits.MAP_SIDE) for cell in entity.cells)
        case Terrain():
            painted = entity.rock.union(entity.difficult, dict(entity.heights))
            sound = all(within(cell, 0, limits.MAP_SIDE) for cell in painted)
        case _:
            sound = _is_valid_for_referee(entity)
    _require(sound, entity)


def check_state(state: State, pictures: Container[str]) -> None:
    scenes = state.by_id(Scene)
    has_seats = bool(state.seats(Role.GM)) and len(state.seats(Role.SPECTATOR)) == 1
    _require(state.settings.scene in scenes and has_seats, state.settings)
    for entity in state.entities():
        _require(not isinstance(entity, OnBoard) or entity.scene in scenes, entity)
    for scene in scenes.values():
        _require(scene.id in state.by_id(Terrain, scene.id), scene)
        _require(scene.art is None or (scene.art.original in pictures and scene.art.tile_name(0, 0) in pictures), scene)
        _require(len(state.by_id(Prop, scene.id)) <= limits.PROPS, scene)
        check_walls(wall.segment for wall in state.by_id(Wall, scene.id).values())
    for token in state.every(Token):
        _require(scenes[token.scene].holds(token.square) and (token.art is None or token.art in pictures), token)
    for stairs in state.every(Stairs):
        far = state.find(Stairs, stairs.other_end)
        _require(scenes[stairs.scene].holds(stairs.square) and (far is None or far.scene != stairs.scene), stairs)
    for character in state.every(Character):
        _require(character.look.art is None or character.look.art in pictures, character)
    for handout in state.every(Handout):
        _require(handout.picture is None or handout.picture in pictures, handout)
    for backdrop in state.every(Backdrop):
        _require(backdrop.id == backdrop.scene and (backdrop.picture is None or backdrop.picture in pictures), backdrop)
    _check_referee(state)
    for entity in invalid_entities(state):
        _require(False, entity)
