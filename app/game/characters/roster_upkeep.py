"""What follows from any change: heroes outlive their tokens, and those of one side see each other."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.seats import Role, Seat, Side
from app.engine.state import Edit, State
from app.engine.state_cache import cached
from app.engine.upkeep import skipped_while_idle
from app.game.board.entities import Token
from app.game.characters.entities import Character, Roster, character_of, house_of
from app.game.characters.roster import members_of
from app.vision.preparing import Preparation, is_being_prepared
from app.vision.viewpoints import viewpoints_of


def outlive_tokens(draft: Draft) -> None:
    """A character whose token has gone keeps its look for the next one."""
    for token, after in draft.edits:
        if not isinstance(token, Token) or after:
            continue
        character = draft.state.find(Character, token.id)
        if character is None and token.owner and _was_in_play(draft, token):
            stand_in = character_of(draft.state.edited([Edit(None, token)]), token.id)
            character = replace(stand_in, lasting=True, roster=Roster.PARTY)
        if character and character.roster:
            draft.put(replace(character, look=token.look))


def _was_in_play(draft: Draft, token: Token) -> bool:
    """A player's token with no sheet is a hero too, unless it only held a place in a scene not yet opened."""
    gone = {(type(before), before.id) for before, after in draft.edits_since_sight if before and not after}
    is_prepared = is_being_prepared(draft.state, token.scene) or (Preparation, token.scene) in gone
    return not is_prepared and (Character, token.id) not in gone


def update_rosters(draft: Draft) -> None:
    for _, after in draft.edits:
        if isinstance(after, Character) and (roster := _roster_for(after)) is not after.roster:
            draft.put(replace(after, roster=roster, lasting=True, watchers=()))
    _update_watchers(draft)


@skipped_while_idle()
def _update_watchers(draft: Draft) -> None:
    for hero in members_of(draft.state, Roster.PARTY):
        if (watchers := _watchers(draft.state, hero)) != hero.watchers:
            draft.put(replace(hero, watchers=watchers))


def _roster_for(character: Character) -> Roster | None:
    """One who loses their player goes to the cast. An expedition keeps its own lasting characters."""
    if character.roster:
        return Roster.PARTY if character.owner else Roster.CAST
    return Roster.PARTY if character.owner and character.sheet.wild_card and not character.lasting else None


def _watchers(state: State, hero: Character) -> tuple[str, ...]:
    player, token = state.find(Seat, hero.owner), state.find(Token, hero.id)
    if player is None or (token and not _is_in_touch(state, token)):
        return ()
    return _seats_on(state, token.side if token else player.side)


@cached(keeps_equal=True)
def _seats_on(state: State, side: Side) -> tuple[str, ...]:
    seats = state.seats(Role.PLAYER, Role.SPECTATOR)
    return tuple(sorted(seat.id for seat in seats if all(one.side is side for one in viewpoints_of(state, seat))))


def _is_in_touch(state: State, token: Token) -> bool:
    """Under house rules a token is known only by sight."""
    return house_of(state).ruleset.is_by_the_book and not token.hidden and not is_being_prepared(state, token.scene)
