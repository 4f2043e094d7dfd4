"""A scene without a map: its picture, who is there, and what was last said."""

from collections.abc import Iterable
from heapq import nlargest
from typing import NamedTuple

from app.engine.log import LogLine
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Colour
from app.game.characters.entities import exists
from app.game.table.backdrops import shown_backdrop
from app.views.board.pieces import TokenFace
from app.views.characters.party import face_of
from app.vision.knowledge import Knowledge

LINES_SHOWN = 3


class PresentView(NamedTuple):
    """With no side, as a face at an inn doesn't tell friend from foe."""

    id: str
    name: str | None
    figure: str
    colour: Colour
    art: str | None
    is_hero: bool
    shown: bool


class SpeechView(NamedTuple):
    id: str
    who: str | None
    text: str
    speaker: PresentView | None
    """None unless the reader sees the speaker here."""


class BackdropView(NamedTuple):
    picture: str | None
    text: str
    present: tuple[PresentView, ...]
    speech: tuple[SpeechView, ...]
    """Oldest first."""

    @property
    def pictures(self) -> set[str]:
        return {name for name in (self.picture, *(one.art for one in self.present)) if name}


class Speaker(NamedTuple):
    id: str
    name: str


def backdrop_view(state: State, known: Knowledge) -> BackdropView | None:
    backdrop = shown_backdrop(state, known.scene.id)
    if backdrop is None or known.is_kept_out:
        return None
    heroes = sorted((token.name, token.id) for token in known.tokens.values() if token.owner and not token.hidden)
    hero_ids = dict.fromkeys((key for _, key in heroes), True)
    listed = {one.id: one.shown for one in backdrop.present if exists(state, one.id)}
    everyone = {key: shown for key, shown in listed.items() if key not in hero_ids}
    everyone |= {key: listed.get(key, True) for key in hero_ids}
    present = {}
    for key, shown in everyone.items():
        if shown or known.is_gm:
            face = face_of(state, known.seat, key)
            present[key] = PresentView(key, face.name, face.figure, face.colour, face.art, key in hero_ids, shown)
    speech = tuple(
        SpeechView(line.id, line.who, line.text, present.get(line.speaker or ""))
        for line in _last_said(state, backdrop.scene)
    )
    return BackdropView(backdrop.picture, backdrop.text, tuple(present.values()), speech)


@cached(lambda scene: scene)
def _last_said(state: State, scene: str) -> list[LogLine]:
    lines = (line for line in state.by_id(LogLine).values() if line.scene == scene and line.witnesses is None)
    return nlargest(LINES_SHOWN, lines, key=lambda line: line.order)[::-1]


def speakers_among(faces: Iterable[TokenFace], backdrop: BackdropView | None, is_gm: bool) -> tuple[Speaker, ...]:
    """Whom the reader may speak as. For the GM, those who are present come first."""
    here = {one.id: one.name for one in backdrop.present} if backdrop and is_gm else {}
    others = sorted({(face.name, face.id) for face in faces if face.name and face.mine and face.id not in here})
    return (*(Speaker(key, name or "") for key, name in here.items()), *(Speaker(key, name) for name, key in others))
