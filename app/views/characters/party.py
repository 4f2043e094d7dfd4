"""The party strip, the GM's cast, and who a sheet belongs to."""

from functools import lru_cache
from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Status, Token
from app.game.board.figures.from_sheet import marks_of
from app.game.characters.entities import Character, Roster, character_of, house_of, statuses_of
from app.game.characters.roster import look_of, members_of
from app.rules.derived import most_wounds
from app.rules.house import House
from app.rules.powers.points import most_points, points_left
from app.rules.sheet import Health, Sheet
from app.views.board.faces import figure_for, known_marks
from app.views.board.pieces import TokenFace
from app.vision.knowledge import Knowledge
from app.vision.preparing import is_being_prepared


class HeroView(NamedTuple):
    id: str
    face: TokenFace
    wild_card: bool
    health: Health
    wounds: int
    most_wounds: int
    fatigue: int
    statuses: tuple[Status, ...]
    bennies: int
    power_points: int
    most_power_points: int


class CastEntry(NamedTuple):
    id: str
    face: TokenFace
    wild_card: bool
    keywords: tuple[str, ...]
    """Its Edges, abilities and powers, which a search also finds."""


class Identity(NamedTuple):
    """What only the GM sets."""

    owner: str | None
    players: tuple[tuple[str, str], ...]
    """Id and name."""
    name_known: bool
    is_listed: bool
    """In the party or the cast."""


def face_of(state: State, seat: Seat, character_id: str) -> TokenFace:
    """With or without a token. The caller decides whether the seat may know of the character."""
    one, look = character_of(state, character_id), look_of(state, character_id)
    player = None if state.find(Token, one.id) else state.find(Seat, one.owner)
    mine = one.is_played_by(seat)
    name = one.name if mine or one.name_known else None
    marks, side = known_marks(marks_of(one), look, mine), player.side if player else look.side
    figure = figure_for(name, look.figure, marks.figure)
    return TokenFace(one.id, name, look.colour, side, look.art, False, mine, figure, marks.wild_card)


@cached(keeps_equal=True)
def _heroes(state: State) -> list[Character]:
    """In the two editions, a player's token counts even before it has a sheet."""
    heroes = list(members_of(state, Roster.PARTY))
    if house_of(state).ruleset.is_by_the_book and state.settings.referee:
        owned = (token.id for token in state.every(Token) if token.owner)
        heroes += (character_of(state, key) for key in owned if state.find(Character, key) is None)
    return heroes


def party_of(state: State, known: Knowledge) -> tuple[HeroView, ...]:
    """Those of the seat's side whose sheets it may read."""
    views = (_hero_view(state, known.seat, one) for one in _heroes(state) if _may_follow(state, known, one))
    is_player = known.seat.role is Role.PLAYER
    shown = (view for view in views if not is_player or view.face.mine or view.face.side is known.seat.side)
    return tuple(sorted(shown, key=lambda view: (is_player and not view.face.mine, view.face.name or "", view.id)))


def _may_follow(state: State, known: Knowledge, hero: Character) -> bool:
    if known.is_gm:
        return True
    if hero.owner == known.seat.id:
        token = state.find(Token, hero.id)
        return token is None or not is_being_prepared(state, token.scene)
    return hero.open and (hero.id in known.tokens or known.seat.id in hero.watchers)


@cached(lambda seat, hero: (seat.id, hero.id), keeps_equal=True)
def _hero_view(state: State, seat: Seat, hero: Character) -> HeroView:
    return _with_figures(face_of(state, seat, hero.id), hero.sheet_for(seat), house_of(state))


@lru_cache(512)
def _with_figures(face: TokenFace, sheet: Sheet, house: House) -> HeroView:
    statuses = statuses_of(sheet) - {Status.WOUNDED}
    return HeroView(
        id=face.id,
        face=face,
        wild_card=sheet.wild_card,
        health=sheet.health,
        wounds=sheet.wounds,
        most_wounds=most_wounds(sheet, house),
        fatigue=sheet.fatigue,
        statuses=tuple(status for status in Status if status in statuses),
        bennies=sheet.bennies,
        power_points=points_left(sheet),
        most_power_points=most_points(sheet),
    )


def absent_heroes(party: tuple[HeroView, ...], known: Knowledge) -> tuple[TokenFace, ...]:
    """For the GM: those who are not in this scene."""
    return tuple(hero.face for hero in party if hero.id not in known.tokens)


@cached(lambda seat: seat.id, keeps_equal=True)
def cast_of(state: State, gm: Seat) -> tuple[CastEntry, ...]:
    return tuple(
        CastEntry(
            one.id,
            face_of(state, gm, one.id),
            one.sheet.wild_card,
            (*(feature.name for feature in one.sheet.features), *(power.name for power in one.sheet.powers)),
        )
        for one in members_of(state, Roster.CAST)
    )


def sheet_face(state: State, known: Knowledge, character: Character) -> TokenFace:
    """Without the portrait, unless the seat's view names it too and so lets it be fetched."""
    face = face_of(state, known.seat, character.id)
    is_shown = character.id in known.tokens or (known.is_gm and character.roster)
    return face if is_shown or any(hero.id == face.id for hero in party_of(state, known)) else face.out_of_sight


def identity_of(state: State, character: Character) -> Identity | None:
    if character.is_on_expedition:
        return None
    players = sorted(state.seats(Role.PLAYER), key=lambda seat: (seat.name.casefold(), seat.id))
    named = tuple((seat.id, seat.name) for seat in players)
    return Identity(character.owner, named, character.name_known, character.roster is not None)
