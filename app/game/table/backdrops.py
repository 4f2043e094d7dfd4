"""Scenes without a map: a picture, and the people in front of it."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Name, Note, OptionalName, Reference
from app.engine.refusals import Reason
from app.engine.reports import LogMessage, Mention, Report
from app.engine.seats import Role, Side
from app.engine.state import Result, State
from app.game.board.entities import Colour, Look, Scene, Token
from app.game.board.scenes import AddScene
from app.game.characters.entities import character_of, exists, house_of
from app.game.characters.logs import publish
from app.game.characters.roster import new_character, set_look
from app.game.combat.entities import fight_on
from app.game.table.entities import Backdrop, PresentCharacter
from app.rules.editions.skills import suited_to
from app.rules.fighters import BLANK_EXTRA
from app.rules.words import N_, Refusal
from app.vision.knowledge import is_watching, viewed_scene

MOST_PRESENT = 30
_COLUMNS, _ROWS = 20, 14
"""Of the grid under a new picture: a large room."""


class BackdropMessage(LogMessage):
    ENTERS_SCENE = "backdrop.enters", N_("{actor} is here.")
    LEAVES_SCENE = "backdrop.leaves", N_("{actor} is gone.")


def shown_backdrop(state: State, scene: str) -> Backdrop | None:
    """A fight needs the grid, so the picture gives way while there is one."""
    backdrop = state.by_id(Backdrop, scene).get(scene)
    return backdrop if backdrop and backdrop.shown and not fight_on(state, scene) else None


def _backdrop_of(state: State, scene: Scene) -> Backdrop:
    return state.find(Backdrop, scene.id) or Backdrop(id=scene.id, scene=scene.id, shown=False)


class AddPictureScene(Command):
    """A scene without a map, which the GM then looks at. Under its picture is a blank grid, in case of a fight."""

    type: Literal["add_picture_scene"] = "add_picture_scene"
    name: Name
    text: Note = Field("", description="What the players read over the picture.")

    def run(self, draft: Draft) -> Result:
        scene = str(AddScene(name=self.name, columns=_COLUMNS, rows=_ROWS).run(draft)["scene"])
        draft.put(Backdrop(id=scene, scene=scene, text=self.text))
        return {"scene": scene}


class AddUploadedPictureScene(AddPictureScene):
    """Sent by the upload route alone, once the picture is stored."""

    picture: str = ""

    def run(self, draft: Draft) -> Result:
        result = super().run(draft)
        SetBackdropPicture(scene=str(result["scene"]), picture=self.picture).run(draft)
        return result


class SetBackdropPicture(Command):
    """Sent by the upload route alone, once the picture is stored."""

    type: Literal["set_backdrop_picture"] = "set_backdrop_picture"
    scene: Reference
    picture: str = ""

    def run(self, draft: Draft) -> None:
        draft.put(replace(_backdrop_of(draft.state, draft.state.get(Scene, self.scene)), picture=self.picture))


class EditBackdrop(Command):
    type: Literal["edit_backdrop"] = "edit_backdrop"
    shown: bool | None = Field(None, description="True shows the picture in place of the map; false, the map.")
    text: Note | None = None
    drop_picture: bool = False

    def run(self, draft: Draft) -> None:
        backdrop = self.applied_to(_backdrop_of(draft.state, viewed_scene(draft)), "shown", "text")
        draft.put(replace(backdrop, picture=None) if self.drop_picture else backdrop)


class SetPresent(Command):
    """Who stands in front of the picture. The heroes in the scene do, until they are hidden."""

    type: Literal["set_present"] = "set_present"
    character: Reference = ""
    name: OptionalName = Field("", description="In place of `character`: a new Extra, who joins the cast.")
    present: bool = True
    shown: bool = Field(True, description="False keeps them from the players for now.")

    def run(self, draft: Draft) -> Result:
        character_id = self.character or self._newcomer(draft)
        character = character_of(draft.state, character_id)
        before = _backdrop_of(draft.state, viewed_scene(draft))
        people = {one.id: one.shown for one in before.present if exists(draft.state, one.id)}
        token = draft.state.by_id(Token, before.scene).get(character.id)
        is_hero_here = bool(token and token.owner)
        was_shown, is_shown = people.get(character.id, is_hero_here), self.present and self.shown
        # A hero who is shown is left off the list, and so leaves when their token does.
        if is_shown if is_hero_here else not self.present:
            people.pop(character.id, None)
        else:
            people[character.id] = is_shown
        if len(people) > MOST_PRESENT:
            raise Refusal(Reason.TOO_MANY, limit=MOST_PRESENT)
        is_withdrawn = was_shown and self.present and not self.shown and not is_hero_here
        withdrawn = {one.id for one in before.present if one.withdrawn} | ({character.id} if is_withdrawn else set())
        present = (PresentCharacter(key, shown, key in withdrawn and not shown) for key, shown in people.items())
        draft.put(replace(before, present=tuple(present)))
        if is_shown != was_shown and not (is_hero_here or is_withdrawn) and shown_backdrop(draft.state, before.scene):
            deed = BackdropMessage.ENTERS_SCENE if is_shown else BackdropMessage.LEAVES_SCENE
            actor = Mention(character.name, None if character.name_known else ())
            seats = draft.state.seats(Role.PLAYER, Role.SPECTATOR)
            if watching := sorted(seat.id for seat in seats if is_watching(draft.state, seat, before.scene)):
                publish(draft, Report(deed=deed.key, actor=actor), tuple(watching))
        return {"character": character.id}

    def _newcomer(self, draft: Draft) -> str:
        if not self.name:
            raise Refusal(Reason.EMPTY_FIELD, field="name")
        character = new_character(draft, self.name, suited_to(BLANK_EXTRA, house_of(draft.state)))
        set_look(draft, character.id, Look(side=Side.NEUTRAL, colour=Colour.ORANGE))
        return character.id
