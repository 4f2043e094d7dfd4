"""The lights that stand on a map."""

from typing import Literal

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import LightRadius, Radius, Reference, Spot, Tint
from app.engine.refusals import Reason
from app.engine.state import Result
from app.game.board.checks import check_on_board
from app.game.board.entities import (
    Light,
)
from app.rules.words import Refusal
from app.vision.knowledge import viewed_scene


class AddLight(Command):
    type: Literal["add_light"] = "add_light"
    at: Spot
    radius: Radius = 4
    dim: LightRadius = 0
    colour: Tint = ""

    def run(self, draft: Draft) -> Result:
        scene = viewed_scene(draft)
        check_on_board(scene, self.at.cell)
        light = Light(id=draft.new_id(), scene=scene.id, point=self.at, radius=self.radius)
        return {"light": draft.add(self.applied_to(light, "dim", "colour")).id}


class EditLight(Command):
    type: Literal["edit_light"] = "edit_light"
    light: Reference
    point: Spot | None = None
    radius: Radius | None = None
    dim: LightRadius | None = None
    colour: Tint | None = None

    def run(self, draft: Draft) -> None:
        light = self.applied_to(draft.state.get(Light, self.light), "point", "radius", "dim", "colour")
        # An imported light may have no bright part.
        if not light.reach:
            raise Refusal(Reason.NO_LIGHT_RADIUS)
        draft.put(light)


class RemoveLight(Command):
    type: Literal["remove_light"] = "remove_light"
    light: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(Light, self.light))
