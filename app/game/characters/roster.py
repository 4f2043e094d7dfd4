"""The table's own characters, who need no token: the players' heroes and the GM's cast."""

from dataclasses import replace

from app.engine import limits
from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Colour, Look, Token
from app.game.characters.entities import Character, Roster, character_of, house_of
from app.rules.derived import starting_bennies, token_size
from app.rules.sheet import Sheet
from app.rules.words import Refusal

_PLAYER_COLOURS = (Colour.BLUE, Colour.GREEN, Colour.VIOLET, Colour.TEAL, Colour.ORANGE, Colour.PINK)


def colour_of(state: State, player: Seat) -> Colour:
    """By seat, not by the colours in use, which would betray hidden tokens."""
    return _PLAYER_COLOURS[state.seats(Role.PLAYER).index(player) % len(_PLAYER_COLOURS)]


@cached(lambda roster: roster)
def members_of(state: State, roster: Roster) -> tuple[Character, ...]:
    listed = (one for one in state.by_id(Character).values() if one.roster is roster)
    return tuple(sorted(listed, key=lambda one: (one.name.casefold(), one.id)))


def look_of(state: State, character_id: str) -> Look:
    """Its token's, if it has one."""
    token = state.find(Token, character_id)
    return token.look if token else state.get(Character, character_id).look


def set_look(draft: Draft, character_id: str, look: Look) -> None:
    if token := draft.state.find(Token, character_id):
        draft.put(replace(token, **vars(look)))
    else:
        draft.put(replace(draft.state.get(Character, character_id), look=look))


def check_room(draft: Draft, roster: Roster, count: int = 1) -> None:
    if len(members_of(draft.state, roster)) + count > limits.THINGS:
        raise Refusal(Reason.TOO_MANY, limit=limits.THINGS)


def new_character(draft: Draft, name: str, sheet: Sheet, owner: str | None = None, *, extra: bool = False) -> Character:
    """With no token: a player's hero or allied Extra, or else one of the GM's cast."""
    roster = Roster.PARTY if owner else Roster.CAST
    check_room(draft, roster)
    fresh = starting_bennies(sheet, house_of(draft.state), of_gm=not owner)
    character = Character(
        id=draft.new_id(),
        name=name,
        sheet=replace(sheet, bennies=sheet.bennies or fresh),
        lasting=True,
        roster=roster,
        look=Look(size=token_size(sheet), colour=Colour.RED),
    )
    draft.put(character)
    if owner:
        hand_over(draft, character.id, draft.player(owner), wild_card=not extra)
    return draft.state.get(Character, character.id)


def hand_over(draft: Draft, character_id: str, player: Seat, *, wild_card: bool | None) -> None:
    """Makes it the player's: visible, open and in their colour. With `wild_card` None it stays what it is."""
    before, token = character_of(draft.state, character_id), draft.state.find(Token, character_id)
    sheet = before.sheet if wild_card is None else replace(before.sheet, wild_card=wild_card)
    fresh = starting_bennies(sheet, house_of(draft.state))
    if sheet.wild_card != before.sheet.wild_card:
        sheet = replace(sheet, bennies=fresh)
    elif not before.owner:
        sheet = replace(sheet, bennies=max(sheet.bennies, fresh))
    if token and before.owner and before.sheet.wild_card and not sheet.wild_card:
        before = replace(before, lasting=False, roster=None, watchers=())
    # A token with no sheet of its own counts as a hero once it has a player, who may then still choose a fighter.
    if draft.state.find(Character, character_id) or not sheet.wild_card:
        draft.put(replace(before, sheet=sheet, owner=player.id, open=True, name_known=True))
    if token:
        draft.put(replace(token, owner=player.id, name_known=True))
    look = look_of(draft.state, character_id)
    set_look(draft, character_id, replace(look, side=player.side, colour=colour_of(draft.state, player), hidden=False))
