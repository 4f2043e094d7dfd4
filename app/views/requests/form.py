"""What the GM chooses from in asking for rolls."""

from typing import NamedTuple

from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.entities import Character, house_of, sheet_of
from app.game.requests.asking import players_characters
from app.rules import traits
from app.rules.editions import chases
from app.rules.editions.dramatic_tasks import TaskSize, task_sizes, usual_task_modifier
from app.rules.editions.skills import skills_of
from app.rules.words import Refusal
from app.vision.knowledge import scene_of


class Candidate(NamedTuple):
    id: str
    name: str
    is_played: bool
    """By a player."""
    is_hero: bool = False


class RequestForm(NamedTuple):
    candidates: tuple[Candidate, ...]
    traits: tuple[str, ...]
    task_sizes: tuple[TaskSize, ...]
    task_modifier: int
    chase_trait: str
    has_track: bool


def candidates_of(state: State, seat: Seat) -> tuple[Candidate, ...]:
    """The players' characters, then the tokens of the GM's scene and the cast, without the GM's fallen."""
    played = (Candidate(one.id, one.name, True, one.sheet.wild_card) for one in players_characters(state))
    tokens = state.by_id(Token, scene_of(state, seat).id).values()
    fit = [one for one in tokens if not one.owner and sheet_of(state, one.id).is_fit]
    # An Extra of the cast could not be told from its copy on the map.
    placed = {one.name for one in fit}
    cast = (one for one in state.every(Character) if one.lasting and not one.owner and one.sheet.is_fit)
    others: list[Token | Character] = [*fit, *(one for one in cast if one.sheet.wild_card or one.name not in placed)]
    own = {Candidate(one.id, one.name, False) for one in others}
    return (*played, *sorted(own, key=lambda one: (one.name, one.id)))


def traits_offered(state: State) -> tuple[str, ...]:
    own = (trait.name for one in players_characters(state) for trait in one.sheet.traits)
    return tuple(dict.fromkeys((*traits.ATTRIBUTES, *skills_of(house_of(state)), *own)))


def request_form(state: State, seat: Seat) -> RequestForm:
    if seat.role is not Role.GM:
        raise Refusal(Reason.GM_ONLY)
    house = house_of(state)
    return RequestForm(
        candidates=candidates_of(state, seat),
        traits=traits_offered(state),
        task_sizes=task_sizes(house),
        task_modifier=usual_task_modifier(house),
        chase_trait=chases.chase_trait(house),
        has_track=house.is_adventure,
    )
