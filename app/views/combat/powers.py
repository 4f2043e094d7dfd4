"""A caster's points and powers, for whoever plays them, and what can be cast where there is no map."""

from collections.abc import Container, Iterator
from contextlib import suppress
from typing import NamedTuple

from app.engine.draft import Dependencies, Draft
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.bennies import bennies_of
from app.game.characters.entities import Character, character_of, exists, house_of
from app.game.characters.own_entries import own_entries
from app.game.combat.line.space import line_of
from app.game.combat.powers.casting import CastPower, companions
from app.game.combat.powers.entities import ActivePower, held_by
from app.game.combat.powers.learning import may_learn
from app.rules import traits
from app.rules.catalogue.powers import POWERS
from app.rules.dice import Attempt
from app.rules.editions.skills import skills_of
from app.rules.figures import powers as figures
from app.rules.powers.casting import use_name
from app.rules.powers.parts import Power, PowerAction, PowerUse
from app.rules.powers.points import most_points, points_left
from app.rules.words import Refusal
from app.vision.knowledge import Knowledge


class ActivePowerView(NamedTuple):
    id: str
    name: str
    trait: str
    rounds: int
    upkeep: int | None
    """The price of keeping it up."""
    targets: tuple[str | None, ...]
    """The names of those who are in sight."""


class CasterView(NamedTuple):
    id: str
    points: int
    most_points: int
    powers: tuple[Power, ...]
    active: tuple[ActivePowerView, ...]
    may_spend_benny: bool
    may_drain_soul: bool
    drains_by_roll: bool
    may_repel_evil: bool
    may_harden_fists: bool


class CastingTarget(NamedTuple):
    id: str
    name: str
    attempt: Attempt
    chance: float
    """Of casting it with no modifier bought."""


class CastingOption(NamedTuple):
    name: str
    note: str
    use: PowerUse
    targets: tuple[CastingTarget, ...]
    traits: tuple[str, ...]
    """To choose from, for a power that changes a die."""


class SheetPowers(NamedTuple):
    caster: CasterView | None = None
    options: tuple[CastingOption, ...] = ()
    learnable: tuple[str, ...] = ()


def _active_view(state: State, seat: Seat, power: ActivePower, seen: Container[str] | None) -> ActivePowerView:
    upkeep = power.upkeep(house_of(state))
    targets = (character_of(state, key) for key in power.targets if key != power.caster and exists(state, key))
    names = (
        one.name if one.name_known or one.is_played_by(seat) else None
        for one in targets
        if seen is None or one.id in seen or seat.id in one.watchers
    )
    spell = power.spell
    return ActivePowerView(power.id, spell.name, spell.trait, power.rounds, upkeep and upkeep[0], tuple(names))


def caster_view(state: State, seat: Seat, who: str, seen: Container[str] | None) -> CasterView | None:
    """`seen` are the tokens in the seat's sight, or None for all."""
    sheet, house = character_of(state, who).sheet, house_of(state)
    if not (sheet.powers or most_points(sheet)):
        return None
    points, is_spent = points_left(sheet), points_left(sheet) < most_points(sheet)
    return CasterView(
        id=who,
        points=points,
        most_points=most_points(sheet),
        powers=sheet.powers,
        active=tuple(_active_view(state, seat, power, seen) for power in held_by(state, who)),
        may_spend_benny=is_spent and house.is_adventure and bennies_of(state, who) > 0,
        may_drain_soul=is_spent and sheet.figure(figures.SOUL_DRAIN) > 0,
        drains_by_roll=not house.is_adventure,
        may_repel_evil=points > 0 and sheet.figure(figures.REPELS_EVIL) > 0,
        may_harden_fists=points > 0 and sheet.figure(figures.PIERCING_FISTS) > 0,
    )


def traits_to_change(state: State, who: str) -> tuple[str, ...]:
    """Not the target's own skills, which a closed sheet keeps to itself."""
    own = (trait.name for trait in character_of(state, who).sheet.traits)
    return tuple(
        dict.fromkeys((*traits.ATTRIBUTES, traits.FIGHTING, traits.SHOOTING, *own, *skills_of(house_of(state))))
    )


def _targets(state: State, seat: Seat, who: str, name: str, use: PowerUse) -> Iterator[CastingTarget]:
    if line := line_of(state, who):
        caster = line.fighter(who)
        allies = sorted((one.id for one in line.fight.combatants if one.hostile == caster.hostile), key=who.__ne__)
        foes = [one.id for one in line.opponents(caster)]
        present = foes if use.harmful else foes + allies if use.action is PowerAction.DISPEL else allies
    else:
        present = [one.id for one in companions(state, character_of(state, who))]
    for target in present:
        with suppress(Refusal):
            command = CastPower(token=who, power=name, target=target, trait=traits.VIGOR)
            casting = command.plan(Draft(state, seat, Dependencies())).casting
            if not (casting.obstacle or casting.lack_of_points):
                yield CastingTarget(target, character_of(state, target).name, casting.attempt, casting.odds.success)


def casting_options(state: State, seat: Seat, who: str) -> tuple[CastingOption, ...]:
    """For a caster with no token: the powers that can be paid for, and have a target in range."""
    options = (
        CastingOption(
            use_name(power, use),
            power.note,
            use,
            tuple(_targets(state, seat, who, use_name(power, use), use)),
            traits_to_change(state, who) if use.action is PowerAction.TRAIT_STEPS else (),
        )
        for power in character_of(state, who).sheet.powers
        for use in power.uses
    )
    return tuple(option for option in options if option.targets)


def _learnable(state: State, seat: Seat, character: Character) -> tuple[str, ...]:
    sheet, is_free = character.sheet, seat.role is Role.GM or character.unlocked
    if not (is_free or may_learn(sheet)):
        return ()
    built_in = (entry.power(house_of(state).edition) for entry in POWERS.values())
    own = (entry.power for entry in own_entries(state, seat) if entry.power)
    known = {power.name for power in sheet.powers}
    allowed = (power for power in (*built_in, *own) if is_free or power.rank <= sheet.ledger.rank)
    return tuple(power.name for power in allowed if power.name not in known)


def sheet_powers(state: State, known: Knowledge, who: str) -> SheetPowers:
    """For a seat that plays the character."""
    seat = known.seat
    return SheetPowers(
        caster_view(state, seat, who, None if known.is_gm else known.tokens),
        () if state.find(Token, who) else casting_options(state, seat, who),
        _learnable(state, seat, character_of(state, who)),
    )


def active_powers_digest(state: State, known: Knowledge) -> list[str]:
    casters = sorted({power.caster for power in state.every(ActivePower) if power.is_held})
    own = (who for who in casters if exists(state, who) and character_of(state, who).is_played_by(known.seat))
    views = (caster_view(state, known.seat, who, None if known.is_gm else known.tokens) for who in own)
    return [repr(view.active) for view in views if view]
