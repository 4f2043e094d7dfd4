"""Adding, opening, reshaping and removing scenes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field, InstanceOf

from app.engine import limits
from app.engine.commands import Command, ConfirmableCommand
from app.engine.draft import Draft
from app.engine.entities import Entity, OnBoard
from app.engine.fields import CellName, MapSide, Name, OptionalName, Reference
from app.engine.refusals import Reason
from app.engine.state import Result, State
from app.engine.steps import PendingSteps
from app.game.board.alignment import align
from app.game.board.blueprint import Blueprint
from app.game.board.entities import (
    Art,
    Fog,
    GroundItem,
    Light,
    Lighting,
    Pin,
    Prop,
    Region,
    Scene,
    Stairs,
    Terrain,
    Token,
    ViewedScene,
    Wall,
)
from app.game.board.losses import Loss, ask_first, counted, losses_on_board
from app.game.board.regions import reset_fog
from app.game.board.tokens import send_to_scene, token_for
from app.game.characters.entities import Roster
from app.game.characters.roster import members_of
from app.game.combat.entities import fight_on
from app.grid.cells import UNIT, Box, Cell, Cells, rectangle
from app.grid.heights import without_cells
from app.rules.sheet import Health
from app.rules.words import Refusal
from app.vision import remembering
from app.vision.knowledge import scenes_open_to, viewed_scene
from app.vision.viewpoints import viewpoints_with_maps


class AddScene(Command):
    """A blank grid, which the GM then looks at while play goes on where it was."""

    type: Literal["add_scene"] = "add_scene"
    name: Name
    columns: MapSide = Blueprint.columns
    rows: MapSide = Blueprint.rows

    def run(self, draft: Draft) -> Result:
        return _add_scene(draft, self.name, Blueprint(self.columns, self.rows))


class ImportScene(Command):
    """Sent by the upload route alone, once the map's pictures are stored."""

    type: Literal["import_scene"] = "import_scene"
    name: OptionalName
    blueprint: InstanceOf[Blueprint]

    def run(self, draft: Draft) -> Result:
        return _add_scene(draft, self.name, self.blueprint)


def _add_scene(draft: Draft, name: str, blueprint: Blueprint) -> Result:
    scene, *contents = blueprint.built(draft.new_id(), name, draft.new_id)
    draft.add(scene, limits.SCENES)
    draft.put(*contents, ViewedScene(id=draft.seat.id, scene=scene.id))
    return {"scene": scene.id}


class OpenScene(Command):
    """Looks at a scene: any for the GM, and for a player one in which they have a token."""

    for_players = True
    while_paused = True
    undoable = False
    type: Literal["open_scene"] = "open_scene"
    scene: Reference

    def run(self, draft: Draft) -> None:
        if all(scene.id != self.scene for scene in scenes_open_to(draft.state, draft.seat)):
            raise Refusal(Reason.NOT_FOUND)
        draft.put(ViewedScene(id=draft.seat.id, scene=self.scene))


class BringPlayers(Command):
    """Play moves to the scene that the GM is looking at, and every player's token and living hero with it."""

    type: Literal["bring_players"] = "bring_players"
    cell: CellName | None = None

    def run(self, draft: Draft) -> None:
        scene = viewed_scene(draft)
        away = [token for token in draft.state.every(Token) if token.owner and token.scene != scene.id]
        heroes = (one for one in members_of(draft.state, Roster.PARTY) if one.sheet.health is not Health.DEAD)
        away += [token_for(draft.state, one.id, scene) for one in heroes if not draft.state.find(Token, one.id)]
        send_to_scene(draft, sorted(away, key=lambda token: (token.name, token.id)), scene, self.cell)
        draft.put(replace(draft.state.settings, scene=scene.id))


class EditScene(ConfirmableCommand):
    type: Literal["edit_scene"] = "edit_scene"
    name: OptionalName | None = None
    fog: Fog | None = None
    lighting: Lighting | None = None
    columns: MapSide | None = Field(None, description="The map grows or shrinks at its right and bottom.")
    rows: MapSide | None = None

    def run(self, draft: Draft) -> None:
        before = viewed_scene(draft)
        scene = self.applied_to(before, "name", "fog", "lighting", "columns", "rows")
        draft.put(scene)
        if (scene.columns, scene.rows) != (before.columns, before.rows):
            _resize(draft, before, scene)


def _resize(draft: Draft, before: Scene, scene: Scene) -> None:
    state, old, new = draft.state, _all_cells(before), _all_cells(scene)
    terrain, lost = state.get(Terrain, scene.id), old - new
    for token in state.by_id(Token, scene.id).values():
        if not scene.holds(token.square):
            raise Refusal(Reason.TOKENS_IN_THE_WAY, name=token.name)
    is_dungeon = _is_dungeon(before, terrain)
    drawn = lost - terrain.rock if is_dungeon or scene.art else lost & terrain.difficult.union(dict(terrain.heights))
    losses = [
        *counted(Loss.FLOOR_CELLS, len(drawn)),
        *counted(Loss.ROCK_CELLS, 0 if is_dungeon else len(lost & terrain.rock)),
        *losses_on_board(state, _cut_off(state, before, scene, lost)),
    ]
    if losses:
        ask_first(draft, Loss.SHRINKS_MAP, losses, columns=scene.columns, rows=scene.rows)
    rock = terrain.rock & new | (new - old if is_dungeon else frozenset())
    regions = [replace(region, cells=region.cells & new) for region in state.by_id(Region, scene.id).values()]
    heights = without_cells(terrain.heights, lost)
    draft.put(replace(terrain, rock=rock, difficult=terrain.difficult & new, heights=heights), *regions)
    draft.remove(*(region for region in regions if not region.cells))
    draft.remove(*(one for one in state.by_id(Stairs, scene.id).values() if one.cell in lost))
    if lost:
        draft.apply(
            remembering.forget_each(draft.state, scene, dict.fromkeys(viewpoints_with_maps(draft.state, scene), lost))
        )


def _all_cells(scene: Scene) -> Cells:
    return frozenset(rectangle(Cell(0, 0), Cell(scene.columns - 1, scene.rows - 1)))


def _is_dungeon(scene: Scene, terrain: Terrain) -> bool:
    """At least half of the map's rim is rock."""
    rim = {Cell(column, row) for column in range(scene.columns) for row in (0, scene.rows - 1)}
    rim |= {Cell(column, row) for column in (0, scene.columns - 1) for row in range(scene.rows)}
    return 2 * len(rim & terrain.rock) >= len(rim)


def _cut_off(state: State, before: Scene, scene: Scene, lost: Cells) -> Iterator[Entity]:
    old, new = (Box(0, 0, one.columns * UNIT, one.rows * UNIT) for one in (before, scene))
    yield from (region for region in state.by_id(Region, scene.id).values() if not region.cells.isdisjoint(lost))
    for wall in state.by_id(Wall, scene.id).values():
        if old.meets(box := wall.segment.box) and box.clipped(old).clipped(new) != box.clipped(old):
            yield wall
    yield from (light for light in state.by_id(Light, scene.id).values() if light.point.cell in lost)
    yield from (prop for prop in state.by_id(Prop, scene.id).values() if prop.point.cell in lost)
    yield from (pin for pin in state.by_id(Pin, scene.id).values() if pin.point.cell in lost)
    yield from (one for one in state.by_id(GroundItem, scene.id).values() if one.cell in lost)
    yield from (one for one in state.by_id(Stairs, scene.id).values() if one.cell in lost)


class SetSceneArt(Command):
    """Sent by the route that corrects a picture's grid, once the new tiles are stored."""

    type: Literal["set_scene_art"] = "set_scene_art"
    scene: Reference
    art: InstanceOf[Art]

    def run(self, draft: Draft) -> None:
        # A stored question may hold cells of the old grid.
        tokens = draft.state.by_id(Token, self.scene)
        if any(
            one in tokens
            for pending in draft.state.every(PendingSteps)
            for step in pending.steps
            for one in step.involved
        ):
            raise Refusal(Reason.WAITING)
        align(draft, draft.state.get(Scene, self.scene), self.art)
        # Remembered ground, redrawn on another grid, would spill over walls.
        reset_fog(draft, self.scene)


class RemoveScene(ConfirmableCommand):
    type: Literal["remove_scene"] = "remove_scene"
    scene: Reference

    def run(self, draft: Draft) -> None:
        scene, state = draft.state.get(Scene, self.scene), draft.state
        # Any other scene may be one that players aren't meant to see yet, so none is chosen for them.
        if state.settings.scene == scene.id:
            raise Refusal(Reason.SCENE_IN_PLAY)
        contents = [held for held in state.entities() if isinstance(held, OnBoard) and held.scene == scene.id]
        fight = fight_on(state, scene.id)
        losses = [*losses_on_board(state, contents), *([Refusal(Loss.FIGHT)] if fight else [])]
        ask_first(draft, Loss.REMOVES_NAMED if scene.name else Loss.REMOVES_SCENE, losses, name=scene.name)
        draft.remove(scene, fight, *contents)
        if fight and (others := [key for key in fight.scenes if key != scene.id]):
            draft.put(replace(fight, scene=others[0], levels=tuple(others[1:])))
