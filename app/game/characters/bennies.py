"""Who has which Bennies: a character's own, and the GM's pool."""

from dataclasses import replace
from enum import StrEnum

from app.engine.draft import Draft
from app.engine.entities import Entity, Id, entity
from app.engine.seats import Role
from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character, character_of, house_of, sheet_of
from app.rules.derived import starting_bennies
from app.rules.sheet import Health


class PoolUsers(StrEnum):
    NOBODY = "nobody"
    WILD_CARDS = "wild_cards"
    EVERYONE = "everyone"


@entity("bennies.pool")
class GmPool(Entity):
    """For the GM alone."""

    id: Id = "pool"
    gained: int = 0
    """Tonight, less what was spent. It is counted from one for each player, so a latecomer adds theirs."""
    offered_to: PoolUsers = PoolUsers.WILD_CARDS
    """Of the GM's characters. With Extras too, each of their failures and wounds becomes a question."""


def heroes(state: State) -> list[Character]:
    """The players' living Wild Cards, with those whose token has no sheet of its own yet."""
    ids = {one.id for one in state.every(Character) if one.owner} | {one.id for one in state.every(Token) if one.owner}
    owned = sorted((character_of(state, key) for key in ids), key=lambda one: (one.name, one.id))
    return [one for one in owned if one.sheet.wild_card and one.sheet.health is not Health.DEAD]


def pool_of(state: State) -> GmPool:
    return state.find(GmPool, GmPool.id) or GmPool()


def bennies_in_pool(state: State) -> int:
    return max(0, len(state.seats(Role.PLAYER)) + pool_of(state).gained) if house_of(state).gm_pool else 0


def set_pool(draft: Draft, bennies: int) -> None:
    draft.put(replace(pool_of(draft.state), gained=bennies - len(draft.state.seats(Role.PLAYER))))


def bennies_of(state: State, character_id: str) -> int:
    """All that the character could spend."""
    character = character_of(state, character_id)
    if character.owner or not house_of(state).gm_pool:
        return character.sheet.bennies
    users = pool_of(state).offered_to
    may_draw = users is PoolUsers.EVERYONE or (users is PoolUsers.WILD_CARDS and character.sheet.wild_card)
    return character.sheet.bennies + bennies_in_pool(state) * may_draw


def spend_benny(draft: Draft, character_id: str) -> None:
    """The character's own go before the pool's."""
    if (sheet := sheet_of(draft.state, character_id)).bennies:
        put_sheet(draft, character_id, replace(sheet, bennies=sheet.bennies - 1))
    else:
        set_pool(draft, bennies_in_pool(draft.state) - 1)


def handed_to(state: State, character: Character, owner: str | None) -> Character:
    """A Wild Card who changes hands with its starting Bennies untouched has the new holder's number."""
    if bool(owner) != bool(character.owner):
        was, now = (
            starting_bennies(character.sheet, house_of(state), of_gm=not one) for one in (character.owner, owner)
        )
        if character.sheet.bennies == was:
            character = replace(character, sheet=replace(character.sheet, bennies=now))
    return replace(character, owner=owner)


def gain_benny(draft: Draft, character_id: str) -> None:
    sheet = sheet_of(draft.state, character_id)
    put_sheet(draft, character_id, replace(sheet, bennies=sheet.bennies + 1))
