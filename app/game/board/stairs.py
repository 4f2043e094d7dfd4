"""Placing stairs and ladders, and linking them to another scene."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import CellName, Reference
from app.engine.state import Result, State
from app.game.board.entities import Scene, Stairs, StairsKind
from app.game.board.placing import arrival_cell
from app.grid import masks
from app.grid.cells import Cell
from app.rules.words import N_, Refusal, Wording
from app.vision.knowledge import Knowledge, viewed_scene
from app.vision.party_scenes import PartyScene


class StairsRefusal(Wording):
    STAIRS_IN_THE_WAY = N_("There are already stairs on {cell}.")
    SAME_SCENE = N_("Stairs lead to another scene. Open that scene, and choose the place there.")
    EXPEDITION_SCENE = N_("Stairs can't be linked to an expedition's battle map.")
    NO_STAIRS_HERE = N_("Stand on the stairs or the ladder, or beside them.")
    OTHER_DIRECTION = N_("The stairs here lead the other way.")
    LEADS_NOWHERE = N_("The way leads nowhere yet. The GM has to link it to another scene.")
    NO_FIGHT_BEYOND = N_("No stairs lead from this scene to a fight.")


def far_end(state: State, stairs: Stairs) -> Stairs | None:
    """Two ends are linked while each names the other, so removing or relinking one needs no tidying up."""
    other = state.find(Stairs, stairs.other_end) if stairs.other_end else None
    if other is None or other.other_end != stairs.id:
        return None
    return None if _is_for_an_expedition(state, stairs, other) else other


def _is_for_an_expedition(state: State, *ends: Stairs) -> bool:
    return any(state.by_id(PartyScene, end.scene) for end in ends)


def stairs_seen(state: State, known: Knowledge) -> list[Stairs]:
    """Those on ground that the seat knows, unless they are hidden."""
    seen = list(state.by_id(Stairs, known.scene.id).values())
    if seen and not (known.is_gm or known.seat.sees_all):
        seen = [one for one in seen if not one.hidden and masks.has_point(known.known_map.ground, one.cell.centre)]
    return sorted(seen, key=lambda one: (one.cell, one.id))


def _on_cell(state: State, scene: str, cell: Cell) -> Stairs | None:
    return next((one for one in state.by_id(Stairs, scene).values() if one.cell == cell), None)


def _free_cell(draft: Draft, scene: Scene, wanted: Cell, but: Stairs | None = None) -> Cell:
    cell = arrival_cell(draft, scene, wanted)
    if _on_cell(draft.state, scene.id, cell) not in (None, but):
        raise Refusal(StairsRefusal.STAIRS_IN_THE_WAY, cell=cell.name)
    return cell


class AddStairs(Command):
    """On that cell, or on the nearest floor if it is rock."""

    type: Literal["add_stairs"] = "add_stairs"
    cell: CellName
    kind: StairsKind = StairsKind.STAIRS
    up: bool = False
    hidden: bool = False

    def run(self, draft: Draft) -> Result:
        scene = viewed_scene(draft)
        stairs = Stairs(id=draft.new_id(), scene=scene.id, cell=_free_cell(draft, scene, self.cell))
        return {"stairs": draft.add(self.applied_to(stairs, "kind", "up", "hidden")).id}


class EditStairs(Command):
    """One end only."""

    type: Literal["edit_stairs"] = "edit_stairs"
    stairs: Reference
    cell: CellName | None = None
    kind: StairsKind | None = None
    up: bool | None = None
    hidden: bool | None = None

    def run(self, draft: Draft) -> None:
        stairs = draft.state.get(Stairs, self.stairs)
        if self.cell:
            stairs = replace(stairs, cell=_free_cell(draft, draft.state.get(Scene, stairs.scene), self.cell, stairs))
        draft.put(self.applied_to(stairs, "kind", "up", "hidden"))


class LinkStairs(Command):
    """To the stairs on that cell, which are made if there are none. Earlier links of both ends are dropped."""

    type: Literal["link_stairs"] = "link_stairs"
    stairs: Reference
    cell: CellName
    scene: Reference | None = Field(None, description="If left out, the one that the GM is looking at.")

    def run(self, draft: Draft) -> Result:
        state, near = draft.state, draft.state.get(Stairs, self.stairs)
        scene = state.get(Scene, self.scene) if self.scene else viewed_scene(draft)
        if scene.id == near.scene:
            raise Refusal(StairsRefusal.SAME_SCENE)
        cell = arrival_cell(draft, scene, self.cell)
        far = _on_cell(state, scene.id, cell) or draft.add(
            Stairs(id=draft.new_id(), scene=scene.id, cell=cell, kind=near.kind, up=not near.up)
        )
        if _is_for_an_expedition(state, near, far):
            raise Refusal(StairsRefusal.EXPEDITION_SCENE)
        draft.put(replace(near, other_end=far.id), replace(far, other_end=near.id))
        return {"stairs": far.id}


class UnlinkStairs(Command):
    """Both ends stay where they are."""

    type: Literal["unlink_stairs"] = "unlink_stairs"
    stairs: Reference

    def run(self, draft: Draft) -> None:
        near = draft.state.get(Stairs, self.stairs)
        draft.put(*(replace(end, other_end=None) for end in (near, far_end(draft.state, near)) if end))


class RemoveStairs(Command):
    """The other end stays, and leads nowhere."""

    type: Literal["remove_stairs"] = "remove_stairs"
    stairs: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(Stairs, self.stairs))
