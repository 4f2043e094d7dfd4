"""Numbering tokens of one name in the order that players see them, so that no number betrays an unseen token."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from itertools import chain, count

from app.engine import limits
from app.engine.draft import Draft
from app.engine.entities import OnBoard, entity
from app.engine.log import LogLine
from app.engine.reports import Mention
from app.engine.seats import Role, Seat
from app.engine.settings import Settings
from app.engine.state import State
from app.engine.upkeep import skipped_while_idle
from app.game.board.entities import Scene, Token
from app.game.characters.entities import Character
from app.vision.knowledge import scenes_open_to, tokens_seen


@entity("SeenName")
class SeenName(OnBoard):
    """What players last read on the token of this id. It outlives the token, whose removal may be a secret."""

    name: str


def numbered(state: State, token: Token) -> Token:
    """With a name that is free in its scene. The number is provisional until players see the token."""
    wanted = token.wanted_name or token.name
    taken = {other.name for other in state.by_id(Token, token.scene).values()}
    return replace(token, name=_free_name(wanted, taken), wanted_name=wanted)


def settle_numbers(draft: Draft) -> None:
    if not any(isinstance(edit.subject, OnBoard | Scene | Seat | Settings) for edit in draft.edits):
        return
    _settle_names_in_view(draft, draft.walk.token if draft.walk and draft.walk.witnesses else None)


@skipped_while_idle(lambda _walker: None)
def _settle_names_in_view(draft: Draft, walker: str | None) -> None:
    for scene, seen in _names_in_view(draft.state, walker).items():
        known = draft.state.by_id(SeenName, scene)
        changed = [token for key, token in seen.items() if key not in known or known[key].name != token.name]
        draft.put(*(SeenName(id=token.id, scene=scene, name=token.name) for token in changed if not token.wanted_name))
        if newcomers := [token for token in changed if token.wanted_name]:
            _number(draft, scene, newcomers)


def _names_in_view(state: State, walker_id: str | None) -> dict[str, dict[str, Token]]:
    """By scene and id: the tokens whose names some player or spectator can read, or read as it walked by."""
    seen: dict[str, dict[str, Token]] = {}
    last: Mapping[str, Token] = {}
    for seat in state.seats(Role.PLAYER, Role.SPECTATOR):
        for scene in () if seat.sees_all else scenes_open_to(state, seat):
            # Allies mostly get the very same ones.
            if (tokens := tokens_seen(state, seat, scene)) is not last:
                seen.setdefault(scene.id, {}).update(last := tokens)
    if walker := state.find(Token, walker_id):
        seen.setdefault(walker.scene, {})[walker.id] = walker
    return {
        scene: {key: token for key, token in tokens.items() if token.name_known or token.owner}
        for scene, tokens in seen.items()
    }


def _number(draft: Draft, scene: str, newcomers: list[Token]) -> None:
    """In reading order, since the order of their provisional numbers may depend on unseen tokens."""
    tokens, known = draft.state.by_id(Token, scene), draft.state.by_id(SeenName, scene)
    taken = {seen.name for seen in known.values()}
    settled: dict[str, Token] = {}
    for token in sorted(newcomers, key=lambda token: (token.cell.row, token.cell.column, token.id)):
        settled[token.id] = replace(token, name=_free_name(token.wanted_name, taken), wanted_name="")
        taken.add(settled[token.id].name)
    draft.put(*(SeenName(id=token.id, scene=scene, name=token.name) for token in settled.values()))
    given = {token.name for token in settled.values()}
    unseen = [token for key, token in tokens.items() if key not in known and key not in settled]
    taken.update(token.name for token in unseen)
    renamed = list(settled.values())
    for token in sorted((token for token in unseen if token.name in given), key=lambda token: (token.name, token.id)):
        wanted = token.wanted_name or token.name
        renamed.append(replace(token, name=_free_name(wanted, taken), wanted_name=wanted))
        taken.add(renamed[-1].name)
    draft.put(*renamed)
    draft.put(*(replace(one, name=token.name) for token in renamed if (one := draft.state.find(Character, token.id))))
    _rename_in_log(draft, {tokens[token.id].name: token.name for token in renamed})


def _rename_in_log(draft: Draft, names: Mapping[str, str]) -> None:
    """The action that showed a token is logged before its number is settled."""

    def renamed(mention: Mention | None) -> Mention | None:
        return mention and replace(mention, name=names.get(mention.name, mention.name))

    for before, line in draft.edits:
        if before is None and isinstance(line, LogLine):
            told = line.report
            told = told and replace(told, actor=renamed(told.actor), other=renamed(told.other))
            is_token = line.who is not None and line.who != draft.seat.name
            draft.put(replace(line, report=told, who=names.get(line.who or "", line.who) if is_token else line.who))


def without_number(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _free_name(wanted: str, taken: Container[str]) -> str:
    stem = without_number(wanted)[: limits.NAME_LENGTH - 5]
    return next(name for name in chain([wanted], (f"{stem} {number}" for number in count(2))) if name not in taken)
