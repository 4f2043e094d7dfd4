"""Hidden regions: drawing, revealing and hiding them."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import OptionalName, Reference, References
from app.engine.log import Event
from app.engine.seats import Role
from app.engine.state import Result
from app.game.board.entities import Region, Scene
from app.game.board.selection import CellSelection
from app.vision import remembering
from app.vision.entities import Memory
from app.vision.knowledge import is_watching, viewed_scene
from app.vision.viewpoints import Viewpoint, viewpoints_with_maps


class AddRegion(Command, CellSelection):
    type: Literal["add_region"] = "add_region"
    name: OptionalName = ""
    on_sight: bool = False

    def run(self, draft: Draft) -> Result:
        cells = self.selected(draft)
        name = self.name or "–".join(cell.name for cell in sorted({min(cells), max(cells)}))
        region = draft.add(
            Region(id=draft.new_id(), scene=viewed_scene(draft).id, name=name, cells=cells, on_sight=self.on_sight)
        )
        _update_maps(draft, replace(region, cells=frozenset()), region)
        return {"region": region.id}


class PaintRegion(Command, CellSelection):
    type: Literal["paint_region"] = "paint_region"
    region: Reference
    erase: bool = False

    def run(self, draft: Draft) -> None:
        region, cells = draft.state.get(Region, self.region), self.selected(draft)
        painted = replace(region, cells=region.cells - cells if self.erase else region.cells | cells)
        if painted.cells:
            _change(draft, region, painted)
        else:
            draft.remove(region)


class EditRegion(Command):
    type: Literal["edit_region"] = "edit_region"
    region: Reference
    name: OptionalName | None = None
    on_sight: bool | None = None

    def run(self, draft: Draft) -> None:
        region = draft.state.get(Region, self.region)
        _change(draft, region, replace(self.applied_to(region, "on_sight"), name=self.name or region.name))


class RevealRegion(Command):
    type: Literal["reveal_region"] = "reveal_region"
    region: Reference
    seats: References | None = Field(None, description="Players; everyone if left out.")

    def run(self, draft: Draft) -> None:
        region = draft.state.get(Region, self.region)
        if self.seats is None:
            revealed = replace(region, revealed=True, revealed_to=())
        else:
            chosen = {draft.player(seat).id for seat in self.seats}
            revealed = replace(region, revealed_to=tuple(sorted(chosen.union(region.revealed_to))))
        _change(draft, region, revealed)
        told = [
            seat.id
            for seat in draft.state.seats(Role.PLAYER, Role.SPECTATOR)
            if region.is_hidden_from(seat.id) and not revealed.is_hidden_from(seat.id)
            if is_watching(draft.state, seat, region.scene)
        ]
        if told:
            draft.log(Event.REVEALED, witnesses=sorted(told))


class HideRegion(Command):
    type: Literal["hide_region"] = "hide_region"
    region: Reference
    seats: References | None = Field(None, description="Players; everyone if left out.")

    def run(self, draft: Draft) -> None:
        region = draft.state.get(Region, self.region)
        if self.seats is None:
            # Also from those who found it by sight.
            _change(draft, replace(region, revealed=True), replace(region, revealed=False, revealed_to=()))
        else:
            knowing = [seat.id for seat in draft.state.seats(Role.PLAYER) if not region.is_hidden_from(seat.id)]
            still = tuple(sorted(set(knowing).difference(self.seats)))
            _change(draft, region, replace(region, revealed=False, revealed_to=still))
            scene = draft.state.get(Scene, region.scene)
            for seat in map(draft.player, self.seats):
                # They may have found it by sight, with no reveal to take back.
                draft.apply(remembering.forget(draft.state, scene, Viewpoint(seat.side, seat.id), region.cells))


class RemoveRegion(Command):
    type: Literal["remove_region"] = "remove_region"
    region: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(Region, self.region))


class ResetFog(Command):
    """Everyone forgets the ground that they have explored in this scene; revealed regions stay."""

    type: Literal["reset_fog"] = "reset_fog"

    def run(self, draft: Draft) -> None:
        reset_fog(draft, viewed_scene(draft).id)


def reset_fog(draft: Draft, scene: str) -> None:
    draft.remove(*(kept for kept in draft.state.every(Memory) if kept.scene == scene))
    for region in draft.state.by_id(Region, scene).values():
        _update_maps(draft, replace(region, cells=frozenset()), region)


def _change(draft: Draft, before: Region, after: Region) -> None:
    draft.put(after)
    _update_maps(draft, before, after)


def _update_maps(draft: Draft, before: Region, after: Region) -> None:
    scene = draft.state.get(Scene, after.scene)
    was_blank = after.on_sight or not before.on_sight
    added = after.cells - before.cells
    viewpoints = viewpoints_with_maps(draft.state, scene)
    lost = {
        one: added if was_blank and before.is_hidden_from(one.seat) else after.cells
        for one in viewpoints
        if after.is_hidden_from(one.seat)
    }
    draft.apply(remembering.forget_each(draft.state, scene, lost))
    is_repainted = before.cells != after.cells
    if shown := [one for one in viewpoints if one not in lost and (is_repainted or before.is_hidden_from(one.seat))]:
        draft.apply(remembering.remember_region(draft.state, after, *shown))
