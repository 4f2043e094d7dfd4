"""Hiding, searching, and being given away."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.seats import Role
from app.engine.state import State
from app.engine.steps import AfterRoll, step
from app.engine.upkeep import skipped_while_idle
from app.game.board.entities import Token
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import onlookers, publish, report, tell
from app.game.combat.checks import Check, RollMessage
from app.game.combat.entities import Hiding, are_enemies, fight_on, turn_of
from app.game.combat.refusals import FightRefusal
from app.game.combat.sightlines import corners_hidden_from, cover_of, darkness_on, true_layout
from app.grid.cells import distance
from app.grid.cover import HEAVY, OUT_OF_SIGHT
from app.grid.layout import Layout
from app.grid.sight import seeing
from app.rules import derived, traits
from app.rules.conditions import wins_ties
from app.rules.dice import Modifier, total_of
from app.rules.figures.edges import BY_SIGHT
from app.rules.monsters.senses import pinpointing
from app.rules.movement import Going, multi_action
from app.rules.sheet import Posture
from app.rules.words import N_, T_

_INVISIBILITY = 4
_FEW_ENEMIES = 40

_INVISIBILITY_TERM = T_("Invisibility")
_HEAVY_COVER = T_("Heavy cover")
_POOR_LIGHT = T_("Poor light")
_CRAWLING = T_("Crawling")
_RUNNING = T_("Running")


class HidingMessage(LogMessage):
    TRIES = "Sneaking.TRIES", N_("{actor} tries to hide")
    HIDES = "Sneaking.HIDES", N_("{actor} slips out of sight.")
    NOTICED = "Sneaking.NOTICED", N_("{actor} fails to hide.")
    SEARCHES = "Sneaking.SEARCHES", N_("{actor} searches")
    FINDS_NOBODY = "Sneaking.FINDS_NOBODY", N_("{actor} finds nobody.")
    FOUND = "Sneaking.FOUND", N_("{actor} is found.")
    EXPOSED = "Sneaking.EXPOSED", N_("{actor} is no longer hidden.")


class EnemyView(NamedTuple):
    """One enemy's view of someone who hides."""

    enemy: Token
    hidden_corners: int
    bonus: int
    """What this enemy's search has to make beyond the recorded total."""


def enemy_views(state: State, hider: Token, among: Iterable[Token], layout: Layout) -> list[EnemyView]:
    """Of the enemies who count: those in play, and any other who has a line of sight."""
    fight, corners_from = fight_on(state, hider.scene), corners_hidden_from(state, layout, hider)
    excused = fight.excused if fight else ()
    enemies = [one for one in among if are_enemies(one, hider) and not one.hidden and one.id not in excused]
    may_see = [True] * len(enemies)
    if len(enemies) > _FEW_ENEMIES:
        may_see = seeing(layout, [one.square for one in enemies], hider.square, state.settings.look_from_centre)

    def is_in_play(enemy: Token) -> bool:
        """In the scene's fight or, if there is none, someone who would join one."""
        return bool(fight.combatant(enemy.id) if fight else onlookers(state, enemy.id))

    counted = (
        one
        for one, sees in zip(enemies, may_see, strict=True)
        if (sees and corners_from(one.square) < OUT_OF_SIGHT) or is_in_play(one)
    )
    bonus = cache(partial(_bonus_for, state, hider))
    return [
        EnemyView(one, corners := corners_from(one.square), bonus(corners))
        for one in counted
        if sheet_of(state, one.id).is_fit
    ]


def _can_watch(state: State, other: Token, hider: Token) -> bool:
    return are_enemies(other, hider) and sheet_of(state, other.id).is_fit


def _bonus_for(state: State, hider: Token, corners: int) -> int:
    house, sheet = house_of(state), sheet_of(state, hider.id)
    keeps_ties = house.instinct_foils_searches and wins_ties(sheet)
    return (_INVISIBILITY if sheet.is_invisible else house.cover_value(corners)) + keeps_ties


def _search_bonus(state: State, searcher: Token, hider: Token) -> int:
    return _bonus_for(state, hider, cover_of(state, true_layout(state, hider), searcher.square, hider).hidden_corners)


def true_enemy_views(state: State, hider: Token) -> list[EnemyView]:
    return enemy_views(state, hider, state.by_id(Token, hider.scene).values(), true_layout(state, hider))


def has_cover(state: State, hider: Token, watching: Iterable[EnemyView], corners: int = 1) -> bool:
    return sheet_of(state, hider.id).is_invisible or all(watch.hidden_corners >= corners for watch in watching)


def stealth_check(state: State, hider: Token, actions: int, corners: int = HEAVY) -> Check:
    house, sheet, turn = house_of(state), sheet_of(state, hider.id), turn_of(state, hider.id)
    going = turn.going if turn else Going()
    shelter = (
        Modifier(_INVISIBILITY_TERM, _INVISIBILITY) if sheet.is_invisible else Modifier(_HEAVY_COVER, house.heavy_cover)
    )
    attempt = derived.attempt(sheet, traits.STEALTH, house).with_modifiers(
        multi_action(actions, house),
        Modifier(_POOR_LIGHT, darkness_on(state, hider.square, hider, with_night_vision=False)),
        Modifier(_CRAWLING, 2 * (going.crawled > 0 and sheet.posture is Posture.PRONE)),
        Modifier(_RUNNING, -2 * (going.run > 0)),
        shelter,
    )
    allies = {seat.id for seat in state.seats(Role.PLAYER) if seat.side is hider.side or seat.id == hider.owner}
    return Check(
        who=hider.id,
        attempt=attempt,
        then=HideResult(who=hider.id, bonus=shelter.value, corners=corners),
        target=None,
        deed=HidingMessage.TRIES.key,
        witnesses=tuple(seat for seat in onlookers(state, hider.id) if seat in allies),
    )


@step("Hide")
class HideResult(AfterRoll):
    bonus: int
    """The part of the roll that each enemy's own view will replace."""
    corners: int = HEAVY
    """The cover needed from every enemy."""

    def run(self, draft: Draft) -> None:
        state, hider = draft.state, draft.state.find(Token, self.who)
        if hider is None:
            return
        watching = true_enemy_views(state, hider)
        notices = [_needed_against(draft, watch.enemy, hider) for watch in watching]
        if not (
            self.roll.successes(max(notices, default=self.roll.total))
            and has_cover(state, hider, watching, self.corners)
        ):
            tell(draft, HidingMessage.NOTICED, self.who)
            return
        tell(draft, HidingMessage.HIDES, self.who)
        total, seen_by = self.roll.total - self.bonus, onlookers(state, self.who)
        draft.put(Hiding(id=self.who, scene=hider.scene, total=total, last_seen=hider.cell, seen_by=seen_by))


def _needed_against(draft: Draft, enemy: Token, hider: Token) -> int:
    """An enemy's roll is for the GM alone, as the hider may not know of that enemy."""
    house, sheet = house_of(draft.state), sheet_of(draft.state, enemy.id)
    if house.passive_notice:
        return total_of(derived.passive_notice(sheet, house))
    roll = derived.attempt(sheet, traits.NOTICE, house, BY_SIGHT, opposed=True).roll(draft.dice)
    publish(draft, replace(report(draft.state, RollMessage.ROLLS, enemy.id, term=traits.NOTICE), roll=roll), ())
    has_instinct = wins_ties(sheet_of(draft.state, hider.id))
    # A tie goes to the one who has Killer Instinct, and otherwise against the player.
    loses_tie = hider.owner is not None if has_instinct == wins_ties(sheet) else not has_instinct
    return roll.total + loses_tie


def search_check(state: State, searcher: str, actions: int) -> Check:
    house = house_of(state)
    attempt = derived.attempt(sheet_of(state, searcher), traits.NOTICE, house, BY_SIGHT).with_modifiers(
        multi_action(actions, house)
    )
    return Check(
        who=searcher, attempt=attempt, then=SearchResult(who=searcher), target=None, deed=HidingMessage.SEARCHES.key
    )


@step("Search")
class SearchResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        state, searcher = draft.state, draft.state.find(Token, self.who)
        if searcher is None:
            return
        found = [
            hider.id
            for hiding in state.by_id(Hiding, searcher.scene).values()
            if not (hider := state.get(Token, hiding.id)).hidden and _can_watch(state, searcher, hider)
            if self.roll.successes(hiding.total + _search_bonus(state, searcher, hider))
        ]
        for hider_id in found:
            give_away(draft, hider_id, HidingMessage.FOUND)
        if not found:
            tell(draft, HidingMessage.FINDS_NOBODY, self.who)


def acts_from_hiding(state: State, who: str) -> bool:
    """Hidden now or, where the bonus lasts the turn, when this turn's first attack was made."""
    turn = turn_of(state, who)
    return bool(state.find(Hiding, who) or (turn and turn.from_hiding))


def give_away(draft: Draft, who: str, deed: HidingMessage = HidingMessage.EXPOSED) -> None:
    if hiding := draft.state.find(Hiding, who):
        draft.remove(hiding)
        tell(draft, deed, who)


def come_out(draft: Draft, who: str) -> None:
    """For a deed that ends hiding and, unlike an attack, gains nothing from it."""
    if draft.state.find(Hiding, who):
        draft.warn(FightRefusal.LOSES_HIDING)
    give_away(draft, who)


def _is_sensed(state: State, hider: Token, enemy: Token) -> bool:
    return any(pinpointing(sheet_of(state, enemy.id), sheet_of(state, hider.id), distance(enemy.square, hider.square)))


@skipped_while_idle()
def recheck_hiding(draft: Draft) -> None:
    for hiding in list(draft.state.every(Hiding)):
        state, hider = draft.state, draft.state.find(Token, hiding.id)
        if hider is None or hider.scene != hiding.scene or not state.settings.referee:
            draft.remove(hiding)
        elif not (
            sheet_of(state, hider.id).is_fit and has_cover(state, hider, watching := true_enemy_views(state, hider))
        ):
            give_away(draft, hider.id)
        elif any(_is_sensed(state, hider, watch.enemy) for watch in watching):
            give_away(draft, hider.id, HidingMessage.FOUND)
