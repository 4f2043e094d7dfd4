"""Writing a character's deeds into the log, for those who see them."""

from dataclasses import replace

from app.rules.dice import Roll
from app.rules.words import N_
from app.table.characters import character_of
from app.table.draft import Draft
from app.table.entities import Role, Token
from app.table.knowledge import scene_of, witnesses_of
from app.table.log import Event
from app.table.reports import Mention, Readers, Report, Telling
from app.table.showing import showing_of
from app.table.state import State


class Outcome(Telling):
    FAILURE = N_("Failure")
    SUCCESS = N_("Success")
    RAISE = N_("Raise")
    SNAKE_EYES = N_("Snake eyes")
    NO_EFFECT = N_("No effect")
    SHAKEN = N_("Shaken")
    WOUNDS = N_("Wounds: {number}")


def outcome_of(roll: Roll, target: int | None) -> str:
    if roll.snake_eyes:
        return Outcome.SNAKE_EYES.key
    if target is None:
        return ""
    return (Outcome.FAILURE, Outcome.SUCCESS, Outcome.RAISE)[min(2, roll.successes(target))].key


def onlookers(state: State, character_id: str) -> tuple[str, ...]:
    """The players and spectators who see the character now."""
    # One report asks several times.
    found: dict[str, tuple[str, ...]] = state.memo.get(onlookers, (state.shelves,), dict)
    if character_id not in found:
        found[character_id] = _onlookers(state, character_id)
    return found[character_id]


def _onlookers(state: State, character_id: str) -> tuple[str, ...]:
    character, token = character_of(state, character_id), state.find(Token, character_id)
    seats = witnesses_of(state, token) if token else character.watchers
    return tuple(sorted({*seats, *([character.owner] if character.owner else [])}))


def readers_now(state: State, character_id: str) -> Readers:
    """Who may read its dice and figures. An open sheet is open only to those who see the character."""
    character = character_of(state, character_id)
    return onlookers(state, character_id) if character.open else character.readers


def mention(state: State, character_id: str) -> Mention:
    character = character_of(state, character_id)
    if character.name_known:
        return Mention(character.name, onlookers(state, character_id))
    return Mention(character.name, (character.owner,) if character.owner else ())


def report(
    state: State, deed: Telling, actor: str, other: str | None = None, term: str = "", number: int = 0
) -> Report:
    token = state.find(Token, actor)
    return Report(
        deed=deed.key,
        actor=mention(state, actor),
        other=mention(state, other) if other else None,
        term=term,
        number=number,
        roll_known_to=readers_now(state, actor),
        showing=showing_of(state, token.scene if token else None),
    )


def publish(draft: Draft, told: Report, witnesses: Readers) -> None:
    draft.put(replace(draft.log(Event.RULED, witnesses=witnesses), who="", report=told))


def announce(draft: Draft, deed: Telling, scene: str, term: str = "", number: int = 0) -> None:
    """To everyone who is looking at the scene."""
    seats = draft.state.seats(Role.PLAYER, Role.SPECTATOR)
    present = tuple(sorted(seat.id for seat in seats if scene_of(draft.state, seat).id == scene))
    publish(draft, Report(deed=deed.key, term=term, number=number, showing=showing_of(draft.state, scene)), present)


def tell(draft: Draft, deed: Telling, actor: str, other: str | None = None, term: str = "", number: int = 0) -> None:
    """To those who see the actor."""
    publish(draft, report(draft.state, deed, actor, other, term, number), onlookers(draft.state, actor))
