"""A leader's bonuses pass to the followers within reach, as effects that come and go with every move."""

from collections import defaultdict
from dataclasses import replace

from app.engine.caches import cached_on_owner
from app.engine.draft import Draft
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character, character_of, exists, sheet_of, without_leadership
from app.game.characters.logs import onlookers
from app.game.combat.entities import Fight
from app.grid.cells import distance
from app.rules.figures.edges import FOR_FOLLOWERS, LEADERSHIP_REACH, LEADS_WILD_CARDS
from app.rules.sheet import Effect, Sheet

_USUAL_REACH = 5


def gap_to_ally(state: State, fight: Fight | None, one: str, other: str) -> int | None:
    """None if they are no allies, or not in one place."""
    if one == other:
        return None
    if fight and fight.scene is None:
        here, there = fight.combatant(one), fight.combatant(other)
        return abs(here.metres - there.metres) if here and there and here.hostile == there.hostile else None
    first, second = state.find(Token, one), state.find(Token, other)
    if first and second and (first.scene, first.side) == (second.scene, second.side):
        return distance(first.square, second.square)
    return None


def reaches(leader: Sheet, gap: int) -> bool:
    """Neighbours are 0 apart, and stand one cell away."""
    return gap < _USUAL_REACH + leader.figure(LEADERSHIP_REACH)


def would_lead(leader: Sheet, follower: Sheet) -> bool:
    return leader.is_fit and follower.is_fit and (not follower.wild_card or leader.figure(LEADS_WILD_CARDS) > 0)


def followers_of(state: State, fight: Fight, leader: str) -> list[str]:
    """A player's character follows only a leader whom that player sees, or the bonus would betray one."""
    sheet, found = sheet_of(state, leader), []
    for one in fight.combatants:
        if (gap := gap_to_ally(state, fight, leader, one.id)) is None or not reaches(sheet, gap):
            continue
        follower = character_of(state, one.id)
        if would_lead(sheet, follower.sheet) and (follower.owner is None or follower.owner in onlookers(state, leader)):
            found.append(one.id)
    return found


def _effects_given(leader: str, sheet: Sheet) -> list[Effect]:
    given = []
    for feature in sheet.features:
        if passed := [bonus for bonus in feature.bonuses if FOR_FOLLOWERS in bonus.when]:
            bonuses = (replace(one, when=tuple(each for each in one.when if each != FOR_FOLLOWERS)) for one in passed)
            given.append(Effect(feature.name, tuple(bonuses), is_buff=False, leader=leader))
    return given


@cached_on_owner
def _leads_or_follows(sheet: Sheet) -> bool:
    return bool(_effects_given("", sheet)) or any(effect.leader for effect in sheet.effects)


@cached()
def _anyone_leads_or_follows(state: State) -> bool:
    return any(_leads_or_follows(character.sheet) for character in state.by_id(Character).values())


def update_leadership(draft: Draft) -> None:
    """It works in a fight. Two leaders with one Edge give it once."""
    if not _anyone_leads_or_follows(draft.state):
        return
    state, due = draft.state, defaultdict[str, dict[str, Effect]](dict)
    earlier = (before for before, _ in draft.edits if isinstance(before, Fight))
    fighters = {one.id for fight in (*state.every(Fight), *earlier) for one in fight.combatants}
    sheets = {who: sheet_of(state, who) for who in sorted(fighters) if exists(state, who)}
    for fight in state.every(Fight):
        for leader in (one.id for one in fight.combatants if one.id in sheets):
            effects = _effects_given(leader, sheets[leader])
            for follower in followers_of(state, fight, leader) if effects else ():
                due[follower] |= {effect.name: effect for effect in effects}
    for who, sheet in sheets.items():
        if [effect for effect in sheet.effects if effect.leader] != (led := [*due[who].values()]):
            put_sheet(draft, who, replace(sheet, effects=(*without_leadership(sheet).effects, *led)))
