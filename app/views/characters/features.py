"""A sheet's Edges, Hindrances and abilities: what may be added, ticked and used."""

from typing import NamedTuple

from app.engine.state import State
from app.game.characters.entities import Character, house_of
from app.game.characters.own_entries import own_entries
from app.game.combat.edges.allies import benny_takers, card_takers
from app.game.combat.entities import fight_around
from app.rules.cards import card_name
from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.on_sheets import features_of
from app.rules.catalogue.rolls import circumstances_to_tick
from app.rules.figures.edges import INSPIRES, PICKS_UP_SKILLS
from app.rules.powers.parts import Power
from app.rules.sheet import Bonus, Feature
from app.vision.knowledge import Knowledge

_MOST_TAKERS = 20


class FeatureView(NamedTuple):
    feature: Feature
    spelt_out: tuple[Bonus, ...]
    """The bonuses that the catalogue's note doesn't already tell."""


class AllyView(NamedTuple):
    id: str
    name: str | None
    cell: str


class OwnEntryView(NamedTuple):
    id: str
    name: str
    feature: Feature | None
    power: Power | None
    is_item: bool
    secret: bool


class FeatureControls(NamedTuple):
    """For those who play the character."""

    pickable: tuple[Feature, ...]
    own_entries: tuple[OwnEntryView, ...]
    circumstances: dict[str, bool]
    benny_takers: tuple[AllyView, ...]
    spare_cards: dict[int, str]
    card_takers: tuple[AllyView, ...]
    may_inspire: bool
    may_pick_up: bool


def feature_view(feature: Feature) -> FeatureView:
    entry = CATALOGUE.get(feature.id)
    told = entry.feature(feature.edition, feature.level, feature.detail).bonuses if entry else ()
    return FeatureView(feature, tuple(bonus for bonus in feature.bonuses if bonus not in told))


def _ally_views(known: Knowledge, allies: list[Character]) -> tuple[AllyView, ...]:
    return tuple(
        AllyView(
            one.id,
            one.name if one.name_known or one.is_played_by(known.seat) else None,
            known.tokens[one.id].cell.name if one.id in known.tokens else "",
        )
        for one in allies[:_MOST_TAKERS]
    )


def feature_controls(state: State, known: Knowledge, character: Character) -> FeatureControls:
    sheet, fight = character.sheet, fight_around(state, character.id)
    combatant = fight.combatant(character.id) if fight else None
    return FeatureControls(
        pickable=features_of(house_of(state).edition),
        own_entries=tuple(
            OwnEntryView(one.id, one.name, one.feature, one.power, one.item is not None, one.secret)
            for one in own_entries(state, known.seat)
        ),
        circumstances={one: one in sheet.circumstances for one in circumstances_to_tick(sheet)},
        benny_takers=_ally_views(known, benny_takers(state, known, character.id)),
        spare_cards={card: card_name(card) for card in (combatant.spare_cards if combatant else ())},
        card_takers=_ally_views(known, card_takers(state, known, character.id)),
        may_inspire=fight is not None and sheet.figure(INSPIRES) > 0,
        may_pick_up=sheet.figure(PICKS_UP_SKILLS) > 0,
    )
