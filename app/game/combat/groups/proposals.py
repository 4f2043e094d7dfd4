"""A move and a target for each of a group, from what that Extra can see."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from math import dist, inf
from typing import NamedTuple

from app.engine import limits
from app.engine.draft import Draft
from app.engine.state import State
from app.game.board.entities import Lighting, Token
from app.game.board.occupancy import cells_of
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.actions import actions_with, may_take
from app.game.combat.attacks import Battlefield
from app.game.combat.commands.attacks import has_attacked
from app.game.combat.entities import Action, Hiding, Turn, are_enemies, fight_on, is_excused
from app.game.combat.height.climbers import without_cliffs
from app.game.combat.moving import first_withdrawal, may_set_out, starting_stride
from app.game.combat.sightlines import cover_of, darkness_on
from app.game.combat.walks import barred_to, ground_for, may_stop_on
from app.grid.cells import Cell, distance
from app.grid.cover import OUT_OF_SIGHT
from app.grid.paths import Stride, find_path, reach
from app.rules import arms
from app.rules.armoury import can_reload, holding, packed_in
from app.rules.attack import Attack, Manner, NoAttack
from app.rules.conditions import may_move
from app.rules.figures.powers import PLAYED_BY_THE_GM
from app.rules.movement import posture_cost
from app.rules.sheet import Posture
from app.vision.knowledge import Knowledge, knowledge_for

_FOES_TRIED = 12


class Wish(NamedTuple):
    """What the seat has settled for one Extra. The rest is proposed."""

    target: str = ""
    cell: Cell | None = None


class Proposal(NamedTuple):
    token: Token
    seen: tuple[Token, ...] = ()
    """For showing a proposal: the enemies that it can see, nearest first."""
    stands_up: bool = False
    path: tuple[Stride, ...] = ()
    """From where it stands; empty if it stays."""
    target: Token | None = None
    attack: Attack | None = None
    draws: str = ""
    """The weapon that it takes in hand first."""
    reloads: bool = False
    provokes: bool = False


def open_extras(state: State, known: Knowledge, only: str | None = None) -> list[tuple[Turn, Token]]:
    """The seat's Extras whose turn it is, in the order of the fight."""
    fight = fight_on(state, known.scene.id)
    turns = {turn.actor: turn for turn in fight.turns if not turn.over and only in (None, turn.actor)} if fight else {}
    tokens = (known.tokens.get(one.id) for one in (fight.combatants if fight else ()) if one.id in turns)
    return [
        (turns[token.id], token)
        for token in tokens
        if token and known.controls(token) and not (sheet := sheet_of(state, token.id)).wild_card
        if known.is_gm or sheet.figure(PLAYED_BY_THE_GM) <= 0
    ]


def propose_all(draft: Draft, wishes: Mapping[str, Wish], left_out: frozenset[str] = frozenset()) -> Iterator[Proposal]:
    """Each is planned with the earlier ones already where they are going."""
    known = knowledge_for(draft)
    tokens = dict(known.tokens)
    for turn, token in open_extras(draft.state, known)[: limits.EXTRAS_AT_ONCE]:
        planner = Planner(draft, known, tokens, turn, token)
        proposal = Proposal(token) if token.id in left_out else planner.propose(wishes.get(token.id, Wish()))
        if proposal.path:
            tokens = tokens | {token.id: replace(token, cell=proposal.path[-1].cell)}
        yield proposal._replace(seen=tuple(planner.foes_seen()))


def _heaviest_first(owned: list[arms.Arm]) -> list[arms.Arm]:
    """Only the melee weapons change places, so that claws don't come before a sword. The off hand stays last."""
    melee = [arm for arm in owned if arm.weapon.is_melee and not arm.is_bare]
    ranked = iter(sorted(melee, key=lambda arm: (arm.place == "off", -sum(arm.weapon.dice))))
    return [next(ranked) if arm in melee else arm for arm in owned]


class Planner:
    def __init__(self, draft: Draft, known: Knowledge, tokens: Mapping[str, Token], turn: Turn, token: Token) -> None:
        self._draft, self._known = draft, known
        state = self._state = draft.state
        self._turn, self._token, self._scene = turn, token, known.scene
        self._field = Battlefield(state, known.known_map.layout, tokens, known.known_map.in_view)
        self._barred = barred_to(self._field.state, token, tokens.values())
        self._ground = without_cliffs(ground_for(self._field.state, token, self._field.layout))
        self._taken = cells_of(tokens.values(), token)
        sheet, house = sheet_of(state, token.id), house_of(state)
        rising = posture_cost(sheet.posture, Posture.STANDING, house)
        may_rise = may_take(state, turn, Action.STAND) if house.standing_is_an_action else may_move(sheet)
        self._stands_up = sheet.posture is Posture.PRONE and may_rise and turn.going.can_pay(sheet, house, rising)
        self._sheet = replace(sheet, posture=Posture.STANDING) if self._stands_up else sheet
        owned = arms.arms_of(self._sheet)
        self._arms = _heaviest_first(owned) if house.ruleset.is_by_the_book else owned
        weapons = (arm.weapon for arm in self._arms if not arm.weapon.area)
        self._longest_reach = max((weapon.reach if weapon.is_melee else inf for weapon in weapons), default=0)
        going = replace(turn.going, spent=turn.going.spent + rising * self._stands_up)
        self._budget = 0 if turn.move_over or not may_set_out(state, turn) else going.cells_left(self._sheet, house)
        self._too_far: dict[str, int] = {}
        """For each weapon, the least distance at which it was found to be of no use."""

    def foes_seen(self) -> Iterator[Token]:
        """Nearest first."""
        foes = (other for other in self._field.tokens.values() if are_enemies(other, self._token))
        return filter(self._sees, sorted(foes, key=lambda foe: (distance(self._token.square, foe.square), foe.cell)))

    def foe_seen(self, foe_id: str) -> Token | None:
        foe = self._field.tokens.get(foe_id)
        return foe if foe and are_enemies(foe, self._token) and self._sees(foe) else None

    def _sees(self, foe: Token) -> bool:
        state, token = self._state, self._token
        if foe.hidden or state.find(Hiding, foe.id) or is_excused(state, foe) or not sheet_of(state, foe.id).is_fit:
            return False
        is_lost_in_the_dark = (
            self._scene.lighting is Lighting.PITCH
            and distance(token.square, foe.square) > 0
            and darkness_on(state, foe.square, token, in_view=self._field.in_view) > 0
        )
        corners = cover_of(state, self._field.layout, token.square, foe).hidden_corners
        return corners < OUT_OF_SIGHT and not is_lost_in_the_dark

    def propose(self, wish: Wish) -> Proposal:
        """Where drawing is free, one with no use for what it holds takes a weapon that it can attack with."""
        proposal, sheet = self._as_it_is_armed(wish), sheet_of(self._state, self._token.id)
        has_a_use = proposal.reloads or (proposal.attack and not proposal.attack.arm.is_bare)
        if has_a_use or not house_of(self._state).is_adventure:
            return proposal
        for item in (item for item in packed_in(sheet) if item.weapons):
            trial = Draft(self._state, self._draft.seat, self._draft.dependencies)
            put_sheet(trial, self._token.id, holding(sheet, 0, item.name))
            other = Planner(trial, self._known, self._field.tokens, self._turn, self._token)._as_it_is_armed(wish)
            if other.attack and other.attack.arm.name == item.name:
                return other._replace(draws=item.name)
        return proposal

    def _as_it_is_armed(self, wish: Wish) -> Proposal:
        """An attack on the nearest enemy that it can get to. Failing that it reloads, or walks toward the nearest."""
        idle, here = Proposal(self._token, stands_up=self._stands_up), self._token.cell
        wished = self.foe_seen(wish.target)
        foes: Iterator[Token] = iter([wished]) if wished else islice(self.foes_seen(), _FOES_TRIED)
        if nearest_foe := next(foes, None):
            foes = chain([nearest_foe], foes)
        stops = self._stops()
        if wish.cell in stops:
            stops = {wish.cell: stops[wish.cell]}
        for foe in foes if may_take(self._state, self._turn, Action.ATTACK) else ():
            near = (cell for cell in stops if self._may_reach(cell, foe))
            for cell in sorted(near, key=lambda cell: (stops[cell], dist(cell, foe.cell), cell)):
                if attack := self._attack_from(cell, foe):
                    return self._moved(idle._replace(target=foe, attack=attack), cell)
        if here not in stops:
            return self._moved(idle, next(iter(stops)))
        if can_reload(self._sheet) and may_take(self._state, self._turn, Action.RELOAD):
            return idle._replace(reloads=True)
        if not nearest_foe or self._sheet.shaken:
            return idle
        foe, heights = nearest_foe, self._field.layout.heights
        gaps = {cell: distance(self._token.square_on(heights, cell), foe.square) for cell in stops}
        nearest = min(stops, key=lambda cell: (gaps[cell], dist(cell, foe.cell), cell))
        return self._moved(idle._replace(target=foe), nearest)

    def _stops(self) -> dict[Cell, int]:
        token, start = self._token, starting_stride(self._state, self._token)
        costs = reach(self._ground, start, self._budget, size=token.size, barred=self._barred)
        is_vacant = may_stop_on(self._state, token, self._ground, self._taken)
        return {cell: cost for cell, cost in costs.items() if is_vacant(cell)} | {token.cell: 0}

    def _may_reach(self, cell: Cell, foe: Token) -> bool:
        """A quick bound, which leaves out diagonals and height."""
        gap = max(abs(cell.column - foe.cell.column), abs(cell.row - foe.cell.row))
        return gap <= self._longest_reach + 2 * self._token.size + foe.size

    def _attack_from(self, cell: Cell, foe: Token) -> Attack | None:
        """With the first weapon that will do. Nobody who has one walks up to punch."""
        there, owned = self._token.moved_to(self._field.layout.heights, cell), self._arms
        gap, actions = distance(there.square, foe.square), actions_with(self._state, there.id, Action.ATTACK)
        is_armed = any(not arm.is_bare and not arm.weapon.area for arm in owned)
        for arm in owned:
            is_too_far = arm.weapon.is_melee and gap > arm.weapon.reach + self._token.size
            is_too_far |= gap >= self._too_far.get(arm.key, inf)
            is_last_resort = arm.is_bare and is_armed and cell != self._token.cell
            # An area could catch its friends, and is left to whoever plays it.
            if not (is_too_far or is_last_resort or arm.weapon.area or arms.lack_of(self._sheet, arm)):
                attack = self._field.attack(there, arm, foe, actions, Manner())
                if has_attacked(attack, self._turn):
                    self._too_far[arm.key] = 0
                elif attack.obstacle is None:
                    return attack
                elif attack.obstacle in (NoAttack.OUT_OF_REACH, NoAttack.NEEDS_AIM):
                    self._too_far[arm.key] = gap
        return None

    def _moved(self, proposal: Proposal, cell: Cell) -> Proposal:
        token, start = self._token, starting_stride(self._state, self._token)
        path = find_path(self._ground, start, [cell], size=token.size, barred=self._barred)
        if cell == token.cell or path is None:
            return proposal
        return proposal._replace(
            path=tuple(path), provokes=bool(first_withdrawal(self._field, token, path, self._turn))
        )
