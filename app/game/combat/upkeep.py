"""What follows from any change: sheets and tokens agree, hiding is rechecked, and fights move on."""

from collections.abc import Container, Mapping
from dataclasses import replace

from app.engine import limits
from app.engine.draft import Draft
from app.engine.seats import Role, Seat, Side
from app.engine.state import State
from app.engine.steps import PendingSteps
from app.game.board.entities import Scene, Status, Token
from app.game.board.figures.from_sheet import marks_of
from app.game.board.numbering import settle_numbers
from app.game.characters.bennies import handed_to
from app.game.characters.edit_log import record_rule_changes, refresh_sheet
from app.game.characters.effects import end_effect
from app.game.characters.entities import Character, exists, house_of, is_in_play, sheet_of, sheet_statuses, statuses_of
from app.game.combat.conditions.upkeep import update_conditions
from app.game.combat.edges.leadership import update_leadership
from app.game.combat.entities import Combatant, Fight, tokens_in
from app.game.combat.groups.copies import group_for
from app.game.combat.height.upkeep import settle_heights
from app.game.combat.hiding import recheck_hiding
from app.game.combat.monsters.fear import frighten_on_sight
from app.game.combat.monsters.upkeep import senses_of, settle_sizes
from app.game.combat.powers.upkeep import update_powers
from app.game.combat.questions import is_void, resume, run_steps
from app.game.combat.turns import advance_turns, dealt_in, without
from app.rules.cards import JOKER
from app.rules.conditions import is_stunned
from app.rules.derived import starting_bennies
from app.rules.sheet import Sheet
from app.vision.knowledge import scenes_open_to, sights_of, tokens_seen
from app.vision.preparing import is_being_prepared, preparation_edits
from app.vision.viewpoints import playing_tokens

_STATUSES = tuple(Status)


def update_fights(draft: Draft) -> None:
    draft.apply(preparation_edits(draft.state, draft.edits))
    record_rule_changes(draft)
    settle_sizes(draft)
    settle_heights(draft)
    _match_sheets_and_tokens(draft)
    _drop_steps_of_the_departed(draft)
    for pending in list(draft.state.every(PendingSteps)):
        if is_void(draft.state, pending.prompt) or _asks_an_extra_nothing(draft.state, pending):
            resume(draft, pending)
    update_powers(draft)
    update_conditions(draft)
    settle_heights(draft)
    recheck_hiding(draft)
    settle_numbers(draft)
    frighten_on_sight(draft)
    has_turned = False
    for fight in list(draft.state.every(Fight)):
        draft.put(_with_current_fighters(draft, fight))
        update_leadership(draft)
        mustered = draft.state
        advance_turns(draft, fight.id)
        has_turned |= draft.state is not mustered
    if has_turned:
        update_powers(draft)
        update_conditions(draft)
        settle_heights(draft)
        # An effect that ran out as a turn began may have been invisibility.
        recheck_hiding(draft)
        settle_numbers(draft)
        frighten_on_sight(draft)
        for fight in list(draft.state.every(Fight)):
            draft.put(_with_current_fighters(draft, fight))
    update_leadership(draft)
    _match_sheets_and_tokens(draft)


def _drop_steps_of_the_departed(draft: Draft) -> None:
    """A hero outlives their token, but what was under way on the map doesn't."""
    removed = (before.id for before, after in draft.edits if isinstance(before, Token) and not after)
    if departed := {key for key in removed if exists(draft.state, key) and not is_in_play(draft.state, key)}:
        for pending in list(draft.state.every(PendingSteps)):
            steps = tuple(step for step in pending.steps if departed.isdisjoint(step.involved))
            if steps and steps[0] is pending.prompt:
                draft.put(replace(pending, steps=steps))
            else:
                draft.remove(pending)
                run_steps(draft, steps, pending.actor)


def _asks_an_extra_nothing(state: State, pending: PendingSteps) -> bool:
    """A question may outlive the Bennies that gave it a choice."""
    sheet = sheet_of(state, pending.prompt.who)
    return not (sheet.wild_card or sheet.bennies) and len(pending.prompt.question(state).choices) == 1


def _match_sheets_and_tokens(draft: Draft) -> None:
    for before, after in draft.edits_new_to(_match_sheets_and_tokens):
        subject = after or before
        if isinstance(subject, Seat) and after is None:
            owned = (character for character in draft.state.every(Character) if character.owner == subject.id)
            draft.put(*(replace(character, owner=None) for character in owned))
        if not isinstance(subject, Token | Character) or not (character := draft.state.find(Character, subject.id)):
            continue
        if token := draft.state.find(Token, subject.id):
            derived = sheet_statuses(house_of(draft.state), before.sheet if isinstance(before, Character) else None)
            marks = statuses_of(character.sheet).union(mark for mark in token.statuses if mark not in derived)
            if (character.owner, character.name, character.name_known) != (token.owner, token.name, token.name_known):
                character = handed_to(draft.state, character, token.owner)
                character = replace(character, name=token.name, name_known=token.name_known)
            statuses, senses = tuple(mark for mark in _STATUSES if mark in marks), senses_of(character.sheet)
            if (token.statuses, token.senses, token.sheet_marks) != (statuses, senses, shown := marks_of(character)):
                token = replace(token, statuses=statuses, senses=senses, sheet_marks=shown)
            draft.put(token, character)
        elif isinstance(subject, Token) and not character.lasting:
            draft.remove(character)


def _sights_in(state: State, fight: Fight) -> Mapping[str, Mapping[str, Token]]:
    """A player with tokens on several levels sees through them all, whichever level their page shows."""
    if not fight.levels:
        return sights_of(state, fight.scene or "")
    return {
        seat.id: {
            key: token
            for scene in scenes_open_to(state, seat)
            if scene.id in fight.scenes
            for key, token in tokens_seen(state, seat, scene).items()
        }
        for seat in state.seats(Role.PLAYER, Role.SPECTATOR)
    }


def tokens_to_join(state: State, fight: Fight) -> list[Token]:
    """Those who belong in a scene's fight and are in none yet, with the players' first."""
    players, tokens, sights = state.seats(Role.PLAYER), tokens_in(state, fight), _sights_in(state, fight)
    opened = (key for key in fight.scenes if key == fight.scene or not is_being_prepared(state, key))
    playing = (token for key in opened for token in playing_tokens(state, state.get(Scene, key)))
    in_sight = set[str]().union(*(sights.get(seat.id, ()) for seat in players)) if players else set(tokens)
    wanted = in_sight.union(fight.called, (token.id for token in playing if token.owner))
    fighting = (one.id for other in (fight, *state.by_id(Fight).values()) for one in other.combatants)
    newcomers = (
        token
        for key in wanted.difference(fight.excused, fighting)
        if (token := tokens.get(key)) and not token.hidden
        # A party's fight takes in only its own players.
        if key in fight.called or not (token.side is Side.NEUTRAL or (fight.by_sides and token.owner))
    )
    return sorted(newcomers, key=_place_in_line)


def _with_current_fighters(draft: Draft, fight: Fight) -> Fight:
    """Those who left or were hidden by the GM drop out, and those whom a player sees join in."""
    if fight.scene is None:
        return without(draft, fight, {one.id for one in fight.combatants if not exists(draft.state, one.id)})
    state, tokens = draft.state, tokens_in(draft.state, fight)
    staying = [
        one
        for one in fight.combatants
        if one.id in tokens and not tokens[one.id].hidden and one.id not in fight.excused
    ]
    arrivals = [
        Combatant(token.id, group=group_for(state, token), hostile=token.side is Side.HOSTILE)
        for token in tokens_to_join(state, fight)[: max(0, limits.FIGHTERS - len(staying))]
    ]
    leaving = {one.id for one in fight.combatants} - {one.id for one in staying}
    for gone in sorted(leaving):
        if exists(state, gone):
            end_effect(draft, gone, JOKER.name)
    sights = _sights_in(state, fight)
    combatants = tuple(_brought_up_to_date(state, one, tokens[one.id], sights) for one in (*staying, *arrivals))
    if combatants == fight.combatants:
        return fight
    fight = replace(without(draft, fight, leaving), combatants=combatants)
    for newcomer in combatants[len(staying) :]:
        sheet, house = sheet_of(draft.state, newcomer.id), house_of(state)
        of_gm = not tokens[newcomer.id].owner
        fresh = starting_bennies(sheet, house, of_gm=of_gm) if house.bennies_each_fight and not fight.round else 0
        # From here on even a token that was given no sheet takes its marks from one.
        refresh_sheet(draft, newcomer.id, replace(sheet, bennies=max(sheet.bennies, fresh)))
        if fight.round:
            fight = dealt_in(draft, fight, newcomer)
    return fight


def _can_hold(sheet: Sheet) -> bool:
    return sheet.is_fit and not (sheet.shaken or is_stunned(sheet))


def _place_in_line(token: Token) -> tuple[bool, str, str]:
    """Not by a name that players don't know, since without cards they see this order."""
    return not token.owner, token.name if token.name_known else "", token.id


def _brought_up_to_date(state: State, one: Combatant, token: Token, sights: Mapping[str, Container[str]]) -> Combatant:
    if new := [seat for seat, seen in sights.items() if seat not in one.known_to and one.id in seen]:
        one = replace(one, known_to=tuple(sorted((*one.known_to, *new))))
    if (is_down := Status.DOWN in token.statuses) or one.seen_down_by:
        looking = {seat for seat, seen in sights.items() if one.id in seen}
        seats = tuple(sorted(looking.union(one.seen_down_by) if is_down else set(one.seen_down_by) - looking))
        one = one if seats == one.seen_down_by else replace(one, seen_down_by=seats)
    return replace(one, holding=False) if one.holding and not _can_hold(sheet_of(state, one.id)) else one
