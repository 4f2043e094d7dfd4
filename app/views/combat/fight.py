"""A fight as one seat knows it: the order, the turn, and who was last seen where."""

from functools import lru_cache
from typing import NamedTuple

from app.engine.state import State
from app.game.board.entities import Status, Token
from app.game.board.occupancy import cells_of
from app.game.characters.bennies import bennies_of
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.actions import hampering_actions
from app.game.combat.bennies.cards import is_round_under_way, may_redraw
from app.game.combat.conditions.hindering import is_in_the_rules
from app.game.combat.entities import Action, Combatant, Fight, Hiding, Turn, are_enemies, fight_on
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
from app.rules.sheet import Item, Posture, Sheet
from app.views.board.pieces import TokenFace, token_view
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


class FightView(NamedTuple):
    round: int
    rows: tuple[OrderRow, ...]
    is_stalled: bool
    """Everyone is on Hold or out of the fight."""
    reshuffle: bool
    winners: tuple[TokenFace, ...]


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
    return face if token.id in known.tokens else face._replace(art=None)


def fight_view(state: State, known: Knowledge) -> FightView | None:
    if known.is_kept_out or (fight := fight_on(state, known.scene.id)) is None:
        return None
    familiar = [one for one in fight.in_order if one.id in known.tokens or known.seat.id in one.known_to]
    rows = _grouped(fight, [_row(state, known, fight, one) for one in familiar])
    winners = fight_winners(state, fight) if known.is_gm else ()
    return FightView(
        round=fight.round,
        rows=rows,
        is_stalled=not fight.turns,
        reshuffle=fight.reshuffle if known.is_gm else any(cards.is_joker(one.card) for one in familiar),
        winners=tuple(row.face for row in rows if row.face.id in winners),
    )


def _row(state: State, known: Knowledge, fight: Fight, combatant: Combatant) -> OrderRow:
    token = state.get(Token, combatant.id)
    return OrderRow(
        face=_face(known, token),
        card="" if combatant.card is None else cards.card_name(combatant.card),
        is_current=any(turn.actor == token.id for turn in fight.turns),
        acted=combatant.acted,
        holding=combatant.holding,
        down=token.id in known.tokens and Status.DOWN in token.statuses,
        in_view=token.id in known.tokens,
        may_redraw=known.controls(token)
        and may_redraw(state, combatant)
        and not is_round_under_way(fight, None if known.is_gm else known.seat.id),
    )


def _grouped(fight: Fight, rows: list[OrderRow]) -> tuple[OrderRow, ...]:
    standing = {row.face.id for row in rows if not row.down and not row.holding}

    def members(row: OrderRow) -> tuple[str, ...]:
        ids = tuple(one.id for one in fight.group_of(row.face.id) if one.id in standing)
        return ids if len(ids) > 1 and row.face.id in ids else ()

    return tuple(row._replace(group=members(row)) for row in rows)


def _own_turn(state: State, known: Knowledge) -> tuple[Turn, Token] | None:
    fight = fight_on(state, known.scene.id)
    seen = ((turn, known.tokens.get(turn.actor)) for turn in (fight.turns if fight else ()))
    return next(((turn, token) for turn, token in seen if token and known.controls(token)), None)


def packed_in(sheet: Sheet) -> list[Item]:
    """What could still be taken in hand."""
    return [item for item in sheet.gear if item.hands and sheet.hands.count(item.name) < min(2, item.count)]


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
        packed=tuple(item.name for item in packed_in(sheet) if item.weapons or item.bonuses),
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
    others = known.tokens.values()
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
