"""Naming what a removal would lose, so that the GM can be asked first."""

from collections.abc import Iterable, Iterator
from enum import unique

from app.engine.draft import Draft
from app.engine.entities import Entity
from app.engine.state import State
from app.game.board.entities import GroundItem, Light, Pin, Prop, Region, Stairs, Token, Wall
from app.game.characters.entities import Character
from app.rules.words import N_, Objection, Refusal, Wording

_NAMES_SHOWN = 8


@unique
class Loss(Wording):
    SHRINKS_MAP = N_("At {columns} × {rows} cells, part of the map is cut off.")
    REMOVES_SCENE = N_("This removes the scene with everything in it.")
    REMOVES_NAMED = N_("This removes “{name}” with everything in it.")
    REMOVES_HEROES = N_("This removes {names} from the board.")
    REMOVES_KEPT = N_("This removes “{name}” from the cast.")
    REMOVES_CHARACTER = N_("This removes {name} from the table, with their sheet, gear and Advances.")
    REMOVES_SEAT = N_("This removes {name} from the table. Their link stops working, and undo does not bring it back.")
    ENDS_LINK = N_("This link stops working, and undo does not bring it back.")
    REMOVES_EXPLORER = N_("This removes {name} from the expedition.")
    REMOVES_EXPEDITION_FLOOR = N_("This removes floor {number} with everything on it.")
    REPLACES_RULES = N_("This replaces the house rules that you have changed.")

    PLAYERS_TOKENS = N_("Players' tokens: {names}.")
    OTHER_TOKENS = N_("Other tokens: {names}.")
    SHEETS = N_("Sheets are lost, with their gear and Advances: {names}.")
    TOKENS_TO_GM = N_("Their characters pass to the GM: {names}.")
    FLOOR_CELLS = N_("{count:# cell|# cells} of floor.")
    ROCK_CELLS = N_("{count:# cell|# cells} of rock.")
    REGIONS = N_("Rooms and regions: {names}.")
    WALLS = N_("{count:# wall or door|# walls and doors}.")
    LIGHTS = N_("{count:# light|# lights}.")
    PROPS = N_("{count:# prop|# props}.")
    PINS = N_("Pins: {names}.")
    STAIRS = N_("{count:# staircase or ladder|# staircases and ladders}.")
    FIGHT = N_("A fight is going on there.")
    AREAS = N_("Areas: {names}.")
    EXPLORERS = N_("Explorers: {names}.")
    FOES = N_("Enemies: {names}.")
    THINGS = N_("Things: {names}.")
    ANOMALIES = N_("Anomalies: {names}.")
    PASSAGES = N_("{count:# passage|# passages}.")
    NOTES = N_("Descriptions and notes are lost.")


def ask_first(draft: Draft, reason: Loss, losses: Iterable[Refusal] = (), **details: str | int) -> None:
    """`draft.warn`, followed by a sentence for each kind of loss."""
    if not draft.confirmed:
        raise Objection(reason, *losses, **details)


def listed(names: Iterable[str]) -> str:
    """
    >>> listed(f"Room {number}" for number in range(10, 0, -1))
    'Room 1, Room 2, Room 3, Room 4, Room 5, Room 6, Room 7, Room 8… (+2)'
    """
    ordered = sorted(names, key=lambda name: (name.rstrip("0123456789"), len(name), name))
    more = len(ordered) - _NAMES_SHOWN
    return ", ".join(ordered[:_NAMES_SHOWN]) + (f"… (+{more})" if more > 0 else "")


def named(loss: Loss, names: Iterable[str]) -> list[Refusal]:
    return [Refusal(loss, names=text)] if (text := listed(names)) else []


def counted(loss: Loss, count: int) -> list[Refusal]:
    return [Refusal(loss, count=count)] if count else []


def heroes_sheets(state: State, tokens: Iterable[Token]) -> list[Character]:
    """The sheets of players' characters and Wild Cards that would go with these tokens."""
    sheets = (state.find(Character, token.id) for token in tokens)
    return [one for one in sheets if one and not one.lasting and (one.owner or one.sheet.wild_card)]


def losses_on_board(state: State, lost: Iterable[Entity]) -> Iterator[Refusal]:
    lost = list(lost)
    tokens = [token for token in lost if isinstance(token, Token)]
    yield from named(Loss.PLAYERS_TOKENS, (token.name for token in tokens if token.owner))
    yield from named(Loss.OTHER_TOKENS, (token.name for token in tokens if not token.owner))
    yield from named(Loss.SHEETS, (character.name for character in heroes_sheets(state, tokens)))
    yield from named(Loss.REGIONS, (region.name for region in lost if isinstance(region, Region)))
    yield from counted(Loss.WALLS, sum(isinstance(wall, Wall) for wall in lost))
    yield from counted(Loss.LIGHTS, sum(isinstance(light, Light) for light in lost))
    yield from counted(Loss.PROPS, sum(isinstance(prop, Prop) for prop in lost))
    yield from named(Loss.PINS, (pin.title for pin in lost if isinstance(pin, Pin)))
    yield from counted(Loss.STAIRS, sum(isinstance(one, Stairs) for one in lost))
    yield from named(Loss.THINGS, (one.item.name for one in lost if isinstance(one, GroundItem)))
