"""The Fear check that a creature forces on whoever first sees its kind."""

from collections import defaultdict
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from app.engine.caches import cached_on_owner
from app.engine.draft import Draft
from app.engine.seats import Seat, Side
from app.engine.state import State
from app.engine.state_cache import cached
from app.engine.upkeep import skipped_while_idle
from app.game.board.entities import Scene, Token
from app.game.characters.entities import Character
from app.game.characters.logs import onlookers
from app.game.combat.conditions.fear import FearCheck
from app.game.combat.entities import Hiding, fight_around
from app.game.combat.questions import run_steps
from app.game.combat.sightlines import cover_of, darkness_on, true_layout
from app.grid.cells import distance
from app.grid.cover import OUT_OF_SIGHT
from app.rules.figures.conditions import IMMUNE_TO_FEAR
from app.rules.figures.edges import AGAINST_THE_SUPERNATURAL
from app.rules.figures.monsters import FRIGHTENS, VICTIMS_ROLL
from app.rules.sheet import Effect, Feature
from app.vision.knowledge import tokens_seen
from app.vision.preparing import is_being_prepared
from app.vision.viewpoints import Viewpoint, playing_sides, visibility_of
from app.vision.visibility import UNLIT_RANGE


class _Horror(NamedTuple):
    modifier: int
    id: str
    kind: str
    """The same for copies of one creature. It is not made from the name, which may be a secret."""


@cached(keeps_equal=True)
def _horrors(state: State) -> list[_Horror]:
    return sorted(filter(None, map(_as_horror, state.every(Character))))


@cached_on_owner
def _as_horror(character: Character) -> _Horror | None:
    sheet = character.sheet
    sources: tuple[Feature | Effect, ...] = (*sheet.features, *sheet.effects)
    modifiers = [
        sum(bonus.value for bonus in source.bonuses if bonus.to == VICTIMS_ROLL)
        for source in sources
        if any(bonus.to == FRIGHTENS and bonus.value > 0 for bonus in source.bonuses)
    ]
    if not modifiers or not sheet.is_fit or sheet.is_invisible:
        return None
    looks = [(one.name, one.sides) for one in sheet.traits], [one.name for one in sheet.features], sheet.size
    return _Horror(min(modifiers), character.id, sha256(repr(looks).encode()).hexdigest()[:12])


def _is_on_screen(state: State, viewer: Token, seen: Token) -> bool:
    """Nobody on the players' side is frightened by what their board doesn't show."""
    scene = state.get(Scene, viewer.scene)
    if seat := state.find(Seat, viewer.owner):
        return seen.id in tokens_seen(state, seat, scene)
    tokens = state.by_id(Token, scene.id)
    is_playing = viewer.side in playing_sides(state)
    return not is_playing or seen.id in visibility_of(state, scene, Viewpoint(viewer.side)).tokens_among(tokens)


def _sees(state: State, viewer: Token, seen: Token) -> bool:
    """With its own eyes, whatever its allies see."""
    lighting, senses = state.get(Scene, viewer.scene).lighting, viewer.senses
    if cover_of(state, true_layout(state, viewer), viewer.square, seen).hidden_corners >= OUT_OF_SIGHT:
        return False
    is_made_out = (
        lighting not in UNLIT_RANGE
        or lighting in senses.undimmed
        or distance(viewer.square, seen.square) < max(UNLIT_RANGE[lighting], senses.dark, senses.faint)
        or not darkness_on(state, seen.square, viewer)
    )
    return is_made_out and _is_on_screen(state, viewer, seen)


def _has_yet_to_face(state: State, who: str, horror: _Horror) -> bool:
    character = state.find(Character, who)
    if character is None or horror.id in character.horrors_faced:
        return False
    return character.sheet.is_fit and character.sheet.figure(IMMUNE_TO_FEAR) <= 0


def _first_to_see(state: State, horror: _Horror) -> list[str]:
    if (fight := fight_around(state, horror.id)) and fight.scene is None and (own := fight.combatant(horror.id)):
        return [
            one.id for one in fight.combatants if one.hostile != own.hostile and _has_yet_to_face(state, one.id, horror)
        ]
    token = state.find(Token, horror.id)
    if token is None or token.hidden or state.find(Hiding, token.id) or is_being_prepared(state, token.scene):
        return []
    return [
        other.id
        for other in state.by_id(Token, token.scene).values()
        if other.side not in (token.side, Side.NEUTRAL) and not other.hidden
        if _has_yet_to_face(state, other.id, horror) and _sees(state, other, token)
    ]


@skipped_while_idle()
def frighten_on_sight(draft: Draft) -> None:
    """One check, at the worst modifier, for all that come into view together. Nobody else waits for it."""
    state, met = draft.state, defaultdict(list)
    for horror in _horrors(state) if state.settings.referee else ():
        for who in _first_to_see(state, horror):
            met[who].append(horror)
    for victim in sorted((state.get(Character, who) for who in met), key=lambda one: (not one.owner, one.name, one.id)):
        horrors, now = met[victim.id], draft.state.get(Character, victim.id)
        # One of a known kind is remembered too, or any later change to its sheet would make it a new horror.
        faced = dict.fromkeys((*now.horrors_faced, *(mark for one in horrors for mark in (one.id, one.kind))))
        draft.put(replace(now, horrors_faced=tuple(faced)))
        if (worst := next((one for one in horrors if one.kind not in now.horrors_faced), None)) is None:
            continue
        seeing_both = {*onlookers(draft.state, victim.id)} & {*onlookers(draft.state, worst.id)}
        check = FearCheck(
            who=victim.id,
            penalty=worst.modifier,
            source=worst.id,
            subjects=(AGAINST_THE_SUPERNATURAL,),
            witnesses=tuple(sorted(seeing_both)),
        )
        run_steps(draft, [check])
