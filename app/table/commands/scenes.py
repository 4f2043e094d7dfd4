"""Adding, opening, reshaping and removing scenes."""

from dataclasses import replace
from typing import Literal

from pydantic import Field, InstanceOf

from app.grid.cells import Cell, Cells, rectangle
from app.table import limits, memory
from app.table.blueprint import Blueprint
from app.table.commands.base import Command
from app.table.commands.fields import CellName, MapSide, Name, OptionalName, Reference
from app.table.commands.tokens import send
from app.table.draft import Draft
from app.table.entities import (
    Art,
    Focus,
    Fog,
    Lighting,
    Memory,
    OnBoard,
    Region,
    Scene,
    Terrain,
    Token,
)
from app.table.knowledge import scenes_open_to
from app.table.minds import minds_mapping
from app.table.refusals import Reason, Refusal
from app.table.state import Result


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
    draft.put(*contents, Focus(id=draft.seat.id, scene=scene.id))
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
        draft.put(Focus(id=draft.seat.id, scene=self.scene))


class BringPlayers(Command):
    """Play moves to the scene that the GM is looking at, and every player's token with it."""

    type: Literal["bring_players"] = "bring_players"
    cell: CellName | None = None

    def run(self, draft: Draft) -> None:
        scene = draft.scene
        away = [token for token in draft.state.every(Token) if token.owner and token.scene != scene.id]
        send(draft, sorted(away, key=lambda token: (token.name, token.id)), scene, self.cell)
        draft.put(replace(draft.state.settings, scene=scene.id))


class EditScene(Command):
    type: Literal["edit_scene"] = "edit_scene"
    name: OptionalName | None = None
    fog: Fog | None = None
    lighting: Lighting | None = None
    columns: MapSide | None = Field(None, description="The map grows or shrinks at its right and bottom.")
    rows: MapSide | None = None

    def run(self, draft: Draft) -> None:
        _reshape(draft, self.applied_to(draft.scene, "name", "fog", "lighting", "columns", "rows"))


class SetSceneArt(Command):
    """Sent by the route that corrects a picture's grid, once the new tiles are stored."""

    type: Literal["set_scene_art"] = "set_scene_art"
    scene: Reference
    art: InstanceOf[Art]

    def run(self, draft: Draft) -> None:
        scene = replace(draft.state.get(Scene, self.scene), art=self.art, columns=self.art.columns, rows=self.art.rows)
        _reshape(draft, scene)
        # Remembered cells now hold other parts of the picture.
        draft.remove(*(kept for kept in draft.state.every(Memory) if kept.scene == scene.id))


def _reshape(draft: Draft, scene: Scene) -> None:
    def within(cells: Cells) -> Cells:
        return frozenset(cell for cell in cells if cell.column < scene.columns and cell.row < scene.rows)

    before = draft.state.get(Scene, scene.id)
    draft.put(scene)
    if scene.columns >= before.columns and scene.rows >= before.rows:
        return
    for token in draft.state.shelf(Token, scene.id).values():
        if not scene.holds(token.square):
            raise Refusal(Reason.TOKENS_IN_THE_WAY, name=token.name)
    terrain = draft.state.get(Terrain, scene.id)
    regions = [replace(region, cells=within(region.cells)) for region in draft.state.shelf(Region, scene.id).values()]
    draft.put(replace(terrain, rock=within(terrain.rock), difficult=within(terrain.difficult)), *regions)
    draft.remove(*(region for region in regions if not region.cells))
    whole = frozenset(rectangle(Cell(0, 0), Cell(before.columns - 1, before.rows - 1)))
    lost = whole - within(whole)
    for mind in minds_mapping(draft.state, scene):
        draft.apply(memory.forget(draft.state, scene, mind, lost))


class RemoveScene(Command):
    type: Literal["remove_scene"] = "remove_scene"
    scene: Reference

    def run(self, draft: Draft) -> None:
        scene, state = draft.state.get(Scene, self.scene), draft.state
        # Any other scene may be one that players aren't meant to see yet, so none is chosen for them.
        if state.settings.scene == scene.id:
            raise Refusal(Reason.SCENE_IN_PLAY)
        draft.remove(
            scene,
            *(held for held in state.entities() if isinstance(held, OnBoard) and held.scene == scene.id),
        )
