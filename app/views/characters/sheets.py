"""A character's sheet, for those who may read it."""

from collections.abc import Mapping
from functools import cache
from hashlib import blake2b
from heapq import nsmallest
from typing import NamedTuple

from app.engine.caches import cached_on_owner
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Token
from app.game.board.token_sheets import PLAYERS_FIGHTERS
from app.game.characters.builds import CharacterBuild, may_build
from app.game.characters.entities import Character, character_of, exists, house_of, without_leadership
from app.game.characters.own_entries import own_entries
from app.game.combat.commands.gear import companions_of
from app.game.combat.entities import are_enemies
from app.game.combat.orders import Order, StandingOrders, orders_of
from app.grid.cells import distance
from app.rules import derived
from app.rules.catalogue.gear import gear_of
from app.rules.derived import Load
from app.rules.dice import Attempt, Modifiers, dice_rules
from app.rules.editions.creation import Creation, creation_of
from app.rules.editions.experience import xp_of
from app.rules.editions.skills import skills_of, suited_to
from app.rules.figures.attacks import REACTIONS
from app.rules.figures.bennies import DAMAGE_REROLLS
from app.rules.house import House, Ruleset
from app.rules.odds import Odds, odds_of
from app.rules.powers.parts import Power
from app.rules.powers.points import most_points, points_left
from app.rules.sheet import Bonus, Feature, Health, Item, Ledger, Posture, Sheet, Trait, Weapon
from app.rules.survival.supplies import ItemKind
from app.rules.traits import ATTRIBUTES, Rank
from app.views.board.pieces import TokenFace
from app.views.characters.conditions import ConditionView, InjuryView, condition_views, injury_views
from app.views.characters.features import FeatureControls, FeatureView, feature_controls, feature_view
from app.views.characters.loot import LootItem, stash_view, stashes_open_to, weight_unit
from app.views.characters.party import Identity, identity_of, sheet_face
from app.views.combat.powers import SheetPowers, active_powers_digest, sheet_powers
from app.vision.knowledge import Knowledge, knowledge_of

_MOST_TAKERS = 20


class TraitView(NamedTuple):
    attempt: Attempt
    odds: Odds


class EffectView(NamedTuple):
    name: str
    bonuses: tuple[Bonus, ...]
    turns: int | None
    invisible: bool
    against_one_foe: bool


class ItemView(NamedTuple):
    """All but its taint."""

    key: str
    name: str
    kind: ItemKind
    amount: int
    kilograms: float
    hands: int
    weapons: tuple[Weapon, ...]
    bonuses: tuple[Bonus, ...]
    loaded: int
    is_supply: bool
    is_body_part: bool
    least_strength: int
    entry: str


class ShownSheet(NamedTuple):
    """All that a reader gets of a sheet. A field that `Sheet` gains stays secret until it is listed here."""

    wild_card: bool
    rank: Rank
    traits: tuple[Trait, ...]
    size: int
    pace: int
    features: tuple[Feature, ...]
    gear: tuple[ItemView, ...]
    hands: tuple[str | None, str | None]
    wounds: int
    fatigue: int
    bennies: int
    shaken: bool
    posture: Posture
    health: Health
    injury: str
    injuries: tuple[InjuryView, ...]
    conditions: tuple[ConditionView, ...]
    effects: tuple[EffectView, ...]
    circumstances: tuple[str, ...]
    powers: tuple[Power, ...]
    power_points: int
    most_power_points: int
    notes: str
    """Empty for those who don't play the character."""
    ledger: Ledger | None
    """None for those who don't play the character."""


class OrdersView(NamedTuple):
    soak: Order
    reroll: Order
    recover: Order
    react: Order
    snake_eyes: Order | None
    reserve: int
    damage: Order | None
    card: Order | None
    """None, here and above, where the table's rules give no such choice."""


class ReadyFighter(NamedTuple):
    name: str
    best_skills: tuple[Trait, ...]
    gear_and_edges: tuple[str, ...]


@cache
def _ready_fighters(ruleset: Ruleset) -> tuple[ReadyFighter, ...]:
    sheets = {name: suited_to(sheet, House(ruleset=ruleset)) for name, sheet in PLAYERS_FIGHTERS.items()}
    return tuple(
        ReadyFighter(
            name,
            tuple(trait for trait in sheet.traits if trait.name not in ATTRIBUTES and trait.sides >= 8),
            (*(item.name for item in sheet.gear), *(feature.name for feature in sheet.features)),
        )
        for name, sheet in sheets.items()
    )


class Taker(NamedTuple):
    """Someone whom gear can be given to."""

    id: str
    name: str | None
    cell: str
    """Blank for a hero who is not in sight."""


class SheetView(NamedTuple):
    id: str
    name: str | None
    sheet: ShownSheet
    rolls: dict[str, TraitView]
    """For its traits, and the skills that it lacks."""
    parry: Modifiers
    toughness: Modifiers
    pace: Modifiers
    passive_notice: Modifiers
    running_die: int
    most_wounds: int
    load: Load
    too_heavy: tuple[str, ...]
    """The weapons that it lacks the Strength for."""
    mine: bool
    editable: bool
    is_gm: bool
    has_token: bool
    is_listed: bool
    """In the party or the cast."""
    has_player: bool
    open: bool
    unlocked: bool
    is_stand_in: bool
    """Nobody has given this token a sheet yet."""
    may_build: bool
    orders: OrdersView | None
    reacts: bool
    """It has an Edge that asks whether to react."""
    stock_gear: tuple[str, ...]
    creation: Creation | None
    xp: int | None
    """Only in Deluxe by the book."""
    powers: SheetPowers
    takers: tuple[Taker, ...]
    stash: tuple[LootItem, ...] | None
    weight_unit: str
    features: tuple[FeatureView, ...]
    controls: FeatureControls | None
    face: TokenFace
    identity: Identity | None
    """For the GM."""
    ready_fighters: tuple[ReadyFighter, ...]


class _SheetReader(NamedTuple):
    seat: Seat
    tokens: Mapping[str, Token] | None
    """Those that the seat sees. None for the GM, who reads every sheet in full wherever the tokens are."""

    @classmethod
    def of(cls, known: Knowledge) -> "_SheetReader":
        return cls(known.seat, None if known.is_gm else known.tokens)

    def sees(self, character_id: str) -> bool:
        return self.tokens is None or character_id in self.tokens

    def foes_seen(self, character: Character) -> tuple[str, ...]:
        """Of those over whom the character has an edge."""
        return tuple(effect.foe for effect in character.sheet.effects if effect.foe and self.sees(effect.foe))

    def may_read(self, character: Character) -> bool:
        return character.is_played_by(self.seat) or (
            character.open and (self.sees(character.id) or self.seat.id in character.watchers)
        )


def item_view(item: Item) -> ItemView:
    figures = item.count, item.kilograms, item.hands, item.weapons, item.bonuses, item.loaded
    return ItemView(
        item.key, item.name, item.kind, *figures, item.is_supply, item.is_body_part, item.least_strength, item.entry
    )


def _shown_sheet(character: Character, mine: bool, foes_seen: tuple[str, ...]) -> ShownSheet:
    sheet = character.sheet if mine else without_leadership(character.sheet)
    effects = tuple(
        EffectView(effect.name, effect.bonuses, effect.turns, effect.invisible, effect.foe is not None)
        for effect in sheet.effects
        if effect.condition is None
        # An edge over someone unseen would tell that they stood under the template.
        if effect.foe is None or effect.foe in foes_seen
    )
    return ShownSheet(
        wild_card=sheet.wild_card,
        rank=sheet.ledger.rank,
        traits=sheet.traits,
        size=sheet.size,
        pace=sheet.pace,
        features=sheet.features,
        gear=tuple(map(item_view, sheet.gear)),
        hands=sheet.hands,
        wounds=sheet.wounds,
        fatigue=sheet.fatigue,
        bennies=sheet.bennies,
        shaken=sheet.shaken,
        posture=sheet.posture,
        health=sheet.health,
        injury=sheet.injury,
        injuries=injury_views(sheet),
        conditions=condition_views(sheet),
        effects=effects,
        circumstances=sheet.circumstances,
        powers=sheet.powers,
        power_points=points_left(sheet),
        most_power_points=most_points(sheet),
        notes=sheet.notes if mine else "",
        ledger=sheet.ledger if mine else None,
    )


def _orders_view(orders: StandingOrders, sheet: Sheet, house: House) -> OrdersView:
    return OrdersView(
        soak=orders.soak,
        reroll=orders.reroll,
        recover=orders.recover,
        snake_eyes=orders.snake_eyes if house.snake_eyes_bought_off else None,
        react=orders.react,
        reserve=orders.reserve,
        damage=orders.damage if house.damage_rerolls or sheet.figure(DAMAGE_REROLLS) > 0 else None,
        card=orders.card if house.card_redraws else None,
    )


def _takers(state: State, known: Knowledge, giver: Character) -> tuple[Taker, ...]:
    near = _takers_in_sight(known, giver.id)
    listed = {one.id for one in near}
    heroes = (one for one in companions_of(state, known.seat, giver) if one.id not in listed)
    return (*near, *(Taker(one.id, one.name if one.name_known or known.is_gm else None, "") for one in heroes))


def _takers_in_sight(known: Knowledge, character_id: str) -> tuple[Taker, ...]:
    """The nearest first."""
    if (giver := known.tokens.get(character_id)) is None:
        return ()
    others = (one for one in known.tokens.values() if one.id != giver.id and not are_enemies(one, giver))
    nearest = nsmallest(_MOST_TAKERS, others, key=lambda one: (distance(one.square, giver.square), one.cell, one.id))
    return tuple(
        Taker(one.id, one.name if one.name_known or known.controls(one) else None, one.cell.name) for one in nearest
    )


def sheet_view(state: State, seat: Seat, character_id: str) -> SheetView | None:
    known, house = knowledge_of(state, seat), house_of(state)
    stored = state.find(Character, character_id)
    if not (stored or character_id in known.tokens):
        return None
    character, reader = character_of(state, character_id), _SheetReader.of(known)
    if not reader.may_read(character):
        return None
    sheet, mine = character.sheet_for(seat), character.is_played_by(seat)
    attempts = (
        derived.attempt(sheet, name, house) for name in (*(trait.name for trait in sheet.traits), *skills_of(house))
    )
    return SheetView(
        id=character.id,
        name=character.name if mine or character.name_known else None,
        sheet=_shown_sheet(character, character.is_played_by(reader.seat), reader.foes_seen(character)),
        rolls={attempt.trait: TraitView(attempt, odds_of(attempt, 4, dice_rules(house))) for attempt in attempts},
        parry=derived.parry(sheet, house=house),
        toughness=derived.toughness(sheet),
        pace=derived.pace(sheet, house),
        passive_notice=derived.passive_notice(sheet, house),
        most_wounds=derived.most_wounds(sheet, house),
        running_die=derived.running_die(sheet),
        too_heavy=tuple(item.name for item in sheet.gear if sheet.is_too_weak_for(item)),
        load=derived.load_of(sheet, house),
        mine=mine,
        editable=known.is_gm or (mine and character.unlocked),
        is_gm=known.is_gm,
        has_token=state.find(Token, character.id) is not None,
        is_listed=character.roster is not None,
        has_player=character.owner is not None,
        open=character.open,
        unlocked=mine and character.unlocked,
        creation=creation_of(sheet, house) if mine and stored and character.owner else None,
        xp=xp_of(sheet.ledger) if mine and house.ruleset is Ruleset.DELUXE else None,
        ready_fighters=_ready_fighters(house.ruleset),
        face=sheet_face(state, known, character),
        identity=identity_of(state, character) if known.is_gm else None,
        takers=_takers(state, known, character) if mine else (),
        stash=stash_view(state, seat, character),
        weight_unit=weight_unit(state),
        features=tuple(map(feature_view, sheet.features)),
        controls=feature_controls(state, known, character) if mine else None,
        powers=sheet_powers(state, known, character.id) if mine else SheetPowers(),
        is_stand_in=stored is None and mine,
        may_build=mine and not known.is_gm and may_build(state, seat),
        reacts=any(sheet.figure(figure) > 0 for figure in REACTIONS),
        stock_gear=tuple(item.name for item in gear_of(house)),
        orders=_orders_view(orders_of(state, character.id), sheet, house) if mine else None,
    )


def sheets_digest(state: State, known: Knowledge) -> str:
    """Changes with any sheet that the seat may read, so that the page asks again for the one that it shows."""
    parts = _sheet_digests(state, _SheetReader.of(known)) + sorted(
        repr(orders)
        for orders in state.every(StandingOrders)
        if exists(state, orders.id) and character_of(state, orders.id).is_played_by(known.seat)
    )
    parts += active_powers_digest(state, known)
    parts += [_described(build)] if (build := state.find(CharacterBuild, known.seat.id)) else []
    parts += (repr(stashes_open_to(state, known.seat)), weight_unit(state))
    parts += map(_described, own_entries(state, known.seat)) if known.seat.role is not Role.SPECTATOR else ()
    return blake2b(f"{_described(house_of(state))}{parts}".encode(), digest_size=6).hexdigest()


def _sheet_digests(state: State, reader: _SheetReader) -> list[str]:
    return sorted(
        _digest(one, one.is_played_by(reader.seat), reader.foes_seen(one)) + one.id
        for one in _open_or_own(state, reader.seat)
        if reader.may_read(one)
    )


@cached(lambda seat: seat.id, keeps_equal=True)
def _open_or_own(state: State, seat: Seat) -> list[Character]:
    return [one for one in state.by_id(Character).values() if one.open or one.is_played_by(seat)]


@cached_on_owner
def _digest(character: Character, mine: bool, foes_seen: tuple[str, ...]) -> str:
    shown = _shown_sheet(character, mine, foes_seen), character.open, mine and character.unlocked
    return blake2b(repr(shown).encode(), digest_size=6).hexdigest()


@cached_on_owner
def _described(thing: object) -> str:
    return blake2b(repr(thing).encode(), digest_size=6).hexdigest()
