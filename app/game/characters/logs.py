"""Writing a character's deeds into the log, for those who see them."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.log import Event
from app.engine.reports import LogMessage, Mention, Readers, Report, Showing
from app.engine.seats import Role
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Token
from app.game.characters.entities import character_of
from app.game.combat.entities import fight_on
from app.vision.knowledge import is_watching, witnesses_of
from app.vision.showing import showing_of


# One report asks several times, about two characters at most.
@cached(lambda _character_id: None)
def onlookers(state: State, character_id: str) -> tuple[str, ...]:
    """The players and spectators who see the character now."""
    character, token = character_of(state, character_id), state.find(Token, character_id)
    seats = witnesses_of(state, token) if token else character.watchers
    # Outside a fight, a party hears of its heroes wherever they are.
    if token and character.roster and character.watchers and not fight_on(state, token.scene):
        seats += character.watchers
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
    state: State, deed: LogMessage, actor: str, other: str | None = None, term: str = "", number: int = 0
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


def announce(draft: Draft, deed: LogMessage, *scenes: str, term: str = "", number: int = 0) -> None:
    """To everyone who is looking at one of the scenes."""
    seats = draft.state.seats(Role.PLAYER, Role.SPECTATOR)
    present = tuple(sorted(seat.id for seat in seats for scene in scenes if is_watching(draft.state, seat, scene)))
    showings = (showing_of(draft.state, scene) for scene in scenes)
    showing = next((one for one in showings if one is not Showing.ELSEWHERE), Showing.ELSEWHERE)
    publish(draft, Report(deed=deed.key, term=term, number=number, showing=showing), present)


def tell(draft: Draft, deed: LogMessage, actor: str, other: str | None = None, term: str = "", number: int = 0) -> None:
    """To those who see the actor."""
    publish(draft, report(draft.state, deed, actor, other, term, number), onlookers(draft.state, actor))
