"""A fight as one seat knows it: the order, the turn, and who was last seen where."""

from collections import defaultdict
from enum import IntEnum
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from app.engine.caches import cached_on_owner
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Status, Token
from app.game.board.numbering import without_number
from app.game.board.occupancy import cells_of, near_to
from app.game.characters.bennies import bennies_of
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.actions import hampering_actions
from app.game.combat.bennies.cards import is_round_under_way, may_redraw
from app.game.combat.conditions.hindering import is_in_the_rules
from app.game.combat.entities import Action, Combatant, Hiding, Turn, are_enemies, fight_on
from app.game.combat.first_aid import patients_beside
from app.game.combat.groups.proposals import open_extras
from app.game.combat.hiding import true_enemy_views
from app.game.combat.moving import cells_left, may_set_out, starting_stride
from app.game.combat.questions import questions_blocking
from app.game.combat.turns import fight_winners
from app.game.combat.walks import barred_to, ground_for, may_stop_on
from app.game.expedition.context import party_of
from app.game.expedition.parties import Explorer
from app.grid.cells import Cell, Cells, Square, distance
from app.grid.paths import reach
from app.rules import armoury, cards, derived
from app.rules.dice import total_of
from app.rules.movement import multi_action
from app.rules.sheet import Posture
from app.views.board.pieces import TokenFace, group_letters, token_view
from app.views.combat.manoeuvres import Predicament, predicament_of
from app.views.combat.powers import CasterView, caster_view
from app.views.expedition.bodies import ThingView, loot_view
from app.vision.knowledge import Knowledge

_FOES_LISTED = 12
_reach = lru_cache(16)(reach)


class OrderRow(NamedTuple):
    face: TokenFace
    card: str
    is_current: bool
    acted: bool
    holding: bool
    down: bool
    in_view: bool
    may_redraw: bool
    group: tuple[str, ...] = ()
    """The known members of its group who are still in the fight, if there are several."""
    letter: str = ""
    """Its group's, as on its token."""

    @property
    def title(self) -> str | None:
        """A group goes without the number of whichever of them comes first."""
        return without_number(self.face.name) if self.group and self.face.name else self.face.name


class FightView(NamedTuple):
    round: int
    rows: tuple[OrderRow, ...]
    is_stalled: bool
    """Everyone is on Hold or out of the fight."""
    reshuffle: bool
    winners: tuple[TokenFace, ...]

    @property
    def places(self) -> list[tuple[OrderRow, OrderRow]]:
        """The first of each group, or someone who acts alone, with the one of them who has the turn, if any does."""
        acting = {row.group[0]: row for row in reversed(self.rows) if row.group and row.is_current}
        first = (row for row in self.rows if not row.down and (not row.group or row.face.id == row.group[0]))
        return [(row, acting.get(row.face.id, row)) for row in first]


class TurnView(NamedTuple):
    """For whoever plays the turn."""

    face: TokenFace
    of_player: bool
    slots: tuple[tuple[Action, bool], ...]
    """The declared actions, each with whether it is done."""
    most_actions: int
    """With running, where that is free."""
    penalty: int
    locked: bool
    cells_left: int
    move_over: bool
    posture: Posture
    shaken: bool
    bennies: int
    hiding: bool
    may_search: bool
    may_hold: bool
    may_reload: bool
    has_full_defense: bool
    packed: tuple[str, ...]
    loot: tuple[ThingView, ...]
    """What an explorer can pick up."""
    patients: tuple[TokenFace, ...]
    """Those beside it whose bleeding it could stop."""
    foes: tuple[TokenFace, ...]
    predicament: Predicament
    declarable: tuple[Action, ...]
    waiting: bool
    extras: int
    """How many of the reader's Extras have the turn."""
    caster: CasterView | None


class LastSeen(NamedTuple):
    id: str
    face: TokenFace
    cell: Cell
    size: int


class WatchingEnemy(NamedTuple):
    name: str
    hidden_corners: int
    total: int
    passive_notice: int


class HiderView(NamedTuple):
    """For the GM alone."""

    id: str
    name: str
    watchers: tuple[WatchingEnemy, ...]


def _face(known: Knowledge, token: Token) -> TokenFace:
    face = token_view(token, known.controls(token)).face
    return face if token.id in known.tokens else face.out_of_sight


class _Fighter(NamedTuple):
    """All that any seat's row for a fighter is made from."""

    owner: str | None
    known_to: tuple[str, ...]
    seen_down_by: tuple[str, ...]
    group: str
    has_joker: bool
    row: OrderRow
    """As someone who sees the fighter, and doesn't control it, has it."""
    own_face: TokenFace
    may_redraw: bool


class _Familiarity(IntEnum):
    """How much a seat knows of a fighter."""

    UNKNOWN = 0
    SEEN_BEFORE = 1
    LAST_SEEN_DOWN = 2
    OWN_ELSEWHERE = 3
    IN_VIEW = 4


class _TurnOrder(NamedTuple):
    view: FightView
    """Without rows and winners."""
    fighters: tuple[_Fighter, ...]
    """In the order of their turns."""
    joined: tuple[str, ...]
    winners: frozenset[str]


@cached_on_owner
def _fighter(one: Combatant, token: Token, is_acting: bool, can_redraw: bool) -> _Fighter:
    card, is_down = "" if one.card is None else cards.card_name(one.card), Status.DOWN in token.statuses
    row = OrderRow(token_view(token, False).face, card, is_acting, one.acted, one.holding, is_down, True, False)
    own_face, has_joker = token_view(token, True).face, cards.is_joker(one.card)
    return _Fighter(token.owner, one.known_to, one.seen_down_by, one.group, has_joker, row, own_face, can_redraw)


@cached(keeps_equal=True)
def _order_on(state: State, scene: str) -> _TurnOrder | None:
    """Worked out once for all seats. Most deeds leave it equal, and then no seat's view of the fight is made again."""
    if (fight := fight_on(state, scene)) is None:
        return None
    acting, tokens = {turn.actor for turn in fight.turns}, state.by_id(Token, scene)
    fighters = (
        _fighter(one, tokens.get(one.id) or state.get(Token, one.id), one.id in acting, may_redraw(state, one))
        for one in fight.in_order
    )
    return _TurnOrder(
        FightView(fight.round, (), not fight.turns, fight.reshuffle, ()),
        tuple(fighters),
        tuple(one.id for one in fight.combatants),
        frozenset(fight_winners(state, fight)),
    )


@cached()
def _is_under_way(state: State, scene: str, seat: str | None) -> bool:
    return (fight := fight_on(state, scene)) is not None and is_round_under_way(fight, seat)


def fight_view(state: State, known: Knowledge) -> FightView | None:
    if known.is_kept_out or (order := _order_on(state, known.scene.id)) is None:
        return None
    seat, is_gm, tokens = known.seat.id, known.is_gm, known.tokens
    familiarities = [
        _Familiarity.IN_VIEW
        if one.row.face.id in tokens
        else _Familiarity.UNKNOWN
        if not (is_gm or seat in one.known_to)
        else _Familiarity.OWN_ELSEWHERE
        if is_gm or one.owner == seat
        else _Familiarity.LAST_SEEN_DOWN
        if seat in one.seen_down_by
        else _Familiarity.SEEN_BEFORE
        for one in order.fighters
    ]
    familiar = list(compress(order.fighters, familiarities))
    # Allies mostly know the same fighters, and their rows then differ only for their own.
    last = state.memo.last(key := (OrderRow, is_gm))
    if last and last[0] is order and last[1] == familiarities:
        rows = last[2]
    else:
        rows = _lettered(
            known, order, _grouped(order, familiar, list(map(_row, familiar, filter(None, familiarities))))
        )
        state.memo.keep(key, (order, familiarities, rows))
    rows = tuple(
        _own_row(state, known, one, row) if is_gm or one.owner == seat else row
        for one, row in zip(familiar, rows, strict=True)
    )
    return order.view._replace(
        rows=rows,
        reshuffle=order.view.reshuffle if known.is_gm else any(one.has_joker for one in familiar),
        winners=tuple(row.face for row in rows if row.face.id in order.winners) if known.is_gm else (),
    )


def _row(fighter: _Fighter, familiarity: _Familiarity) -> OrderRow:
    row = fighter.row
    if familiarity in (_Familiarity.SEEN_BEFORE, _Familiarity.LAST_SEEN_DOWN):
        is_down = familiarity is _Familiarity.LAST_SEEN_DOWN
        return row._replace(face=row.face._replace(art=None), down=is_down, in_view=False)
    return row if familiarity is _Familiarity.IN_VIEW else row._replace(in_view=False)


def _own_row(state: State, known: Knowledge, fighter: _Fighter, row: OrderRow) -> OrderRow:
    seat = None if known.is_gm else known.seat.id
    is_in_time = fighter.may_redraw and not _is_under_way(state, known.scene.id, seat)
    return row._replace(face=fighter.own_face, may_redraw=is_in_time)


def _lettered(known: Knowledge, order: _TurnOrder, rows: tuple[OrderRow, ...]) -> tuple[OrderRow, ...]:
    by_id = {one.row.face.id: one for one in order.fighters if one.group}
    joined = (who for who in order.joined if who in by_id)
    letters = group_letters(known, ((who, by_id[who].group, by_id[who].known_to) for who in joined))
    return tuple(row._replace(letter=letters[row.face.id]) if row.face.id in letters else row for row in rows)


def _grouped(order: _TurnOrder, fighters: list[_Fighter], rows: list[OrderRow]) -> tuple[OrderRow, ...]:
    standing = {
        row.face.id: one.group for one, row in zip(fighters, rows, strict=True) if not (row.down or row.holding)
    }
    members: defaultdict[str, list[str]] = defaultdict(list)
    for who in order.joined:
        if group := standing.get(who):
            members[group].append(who)
    groups = {who: ids for ids in map(tuple, members.values()) if len(ids) > 1 for who in ids}
    return tuple(row._replace(group=groups[row.face.id]) if row.face.id in groups else row for row in rows)


def _own_turn(state: State, known: Knowledge) -> tuple[Turn, Token] | None:
    fight = fight_on(state, known.scene.id)
    seen = ((turn, known.tokens.get(turn.actor)) for turn in (fight.turns if fight else ()))
    return next(((turn, token) for turn, token in seen if token and known.controls(token)), None)


def _loot(state: State, who: str) -> tuple[ThingView, ...]:
    found = loot_view(party_of(state, who)) if state.find(Explorer, who) else ()
    return tuple(thing for thing in found if thing.name)


def turn_view(state: State, known: Knowledge) -> TurnView | None:
    if (found := _own_turn(state, known)) is None:
        return None
    (turn, token), house, fight = found, house_of(state), fight_on(state, known.scene.id)
    sheet = sheet_of(state, token.id)
    foes = (
        other
        for other in known.tokens.values()
        if are_enemies(other, token) and Status.DOWN not in other.statuses and not other.hidden
    )
    nearest_first = sorted(foes, key=lambda foe: (distance(foe.square, token.square), foe.id))
    return TurnView(
        face=_face(known, token),
        of_player=known.is_gm and token.owner is not None,
        slots=tuple(
            (action, turn.declared[: place + 1].count(action) <= turn.done.count(action))
            for place, action in enumerate(turn.declared)
        ),
        most_actions=house.most_actions + house.running_is_free,
        penalty=multi_action(hampering_actions(fight, turn.declared, sheet) if fight else 1, house).value,
        locked=turn.locked,
        cells_left=cells_left(state, turn),
        move_over=turn.move_over,
        posture=sheet.posture,
        shaken=sheet.shaken,
        bennies=bennies_of(state, token.id),
        hiding=state.find(Hiding, token.id) is not None,
        extras=len(open_extras(state, known)),
        may_search=not turn.searched,
        may_hold=not (turn.done or turn.going.spent or sheet.shaken or (fight and fight.by_sides)),
        has_full_defense=house.full_defense,
        may_reload=armoury.reloadable(sheet) is not None,
        packed=tuple(item.name for item in armoury.packed_in(sheet) if item.weapons or item.bonuses),
        loot=_loot(state, token.id),
        patients=tuple(_face(known, one) for one in patients_beside(state, known, token)),
        foes=tuple(_face(known, foe) for foe in nearest_first[:_FOES_LISTED]),
        caster=caster_view(state, known.seat, token.id, known.tokens),
        predicament=predicament_of(state, known, token),
        declarable=tuple(action for action in Action if is_in_the_rules(action, house)),
        waiting=turn.over or bool(questions_blocking(state, token.id)),
    )


def stops_in_reach(state: State, known: Knowledge, turn: Turn, token: Token) -> dict[Cell, int]:
    """Where the turn's budget still lets the token end a move, and at what cost."""
    if not (budget := cells_left(state, turn)) or not may_set_out(state, turn):
        return {}
    corners = [token.cell.shifted(step, step) for step in (-budget, budget)]
    others = near_to(known.tokens.values(), corners, token.size)
    ground, barred = ground_for(state, token, known.known_map.layout), barred_to(state, token, others)
    costs = _reach(ground, starting_stride(state, token), budget, size=token.size, barred=barred)
    is_vacant = may_stop_on(state, token, ground, cells_of(others, token))
    return {cell: cost for cell, cost in costs.items() if is_vacant(cell)}


def reach_of(state: State, known: Knowledge) -> Cells:
    if (found := _own_turn(state, known)) is None:
        return frozenset()
    turn, token = found
    return frozenset(
        cell for stop in stops_in_reach(state, known, turn, token) for cell in Square(stop, token.size).cells
    )


def last_seen(state: State, known: Knowledge) -> tuple[LastSeen, ...]:
    markers = (
        LastSeen(hiding.id, _face(known, token), hiding.last_seen, token.size)
        for hiding in state.by_id(Hiding, known.scene.id).values()
        if known.seat.id in hiding.seen_by and hiding.id not in known.tokens
        if not (token := state.get(Token, hiding.id)).hidden
    )
    return tuple(sorted(markers))


def hider_views(state: State, known: Knowledge) -> tuple[HiderView, ...]:
    house, views = house_of(state), []
    for hiding in state.by_id(Hiding, known.scene.id).values():
        token = state.get(Token, hiding.id)
        watchers = (
            WatchingEnemy(
                enemy.name,
                corners,
                hiding.total + bonus,
                total_of(derived.passive_notice(sheet_of(state, enemy.id), house)),
            )
            for enemy, corners, bonus in true_enemy_views(state, token)
        )
        views.append(HiderView(token.id, token.name, tuple(sorted(watchers))))
    return tuple(sorted(views))
