"""Giving a picture to a scene that has only walls."""

from dataclasses import replace
from typing import Literal

from pydantic import InstanceOf

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.game.board.entities import Art, PictureFrame, Scene
from app.rules.words import N_, Refusal, Wording


class ScenePictureRefusal(Wording):
    HAS_PICTURE = N_("This scene already has a picture.")


def frame_for_picture(scene: Scene) -> PictureFrame:
    """Where the map's file put its picture, or else the whole board."""
    if scene.art:
        raise Refusal(ScenePictureRefusal.HAS_PICTURE)
    return scene.picture_frame or PictureFrame(0, 0, scene.columns, scene.rows)


class AddSceneArt(Command):
    """Sent by the upload route alone, once the tiles are stored. Nothing moves, and explored ground stays."""

    type: Literal["add_scene_art"] = "add_scene_art"
    scene: Reference
    art: InstanceOf[Art]

    def run(self, draft: Draft) -> None:
        scene = draft.state.get(Scene, self.scene)
        if scene.art:
            raise Refusal(ScenePictureRefusal.HAS_PICTURE)
        draft.put(replace(scene, art=self.art, picture_frame=None))
