"""The table's rules: its ruleset, every setting, and which of them are house rules laid over it."""

from functools import lru_cache
from typing import NamedTuple

from app.engine.hand_dice import HandDice
from app.engine.state import State
from app.game.characters.bennies import PoolUsers, bennies_in_pool, pool_of
from app.game.characters.edit_log import value_term
from app.game.characters.entities import house_of
from app.game.expedition.world import Expedition
from app.rules.house import House, Ruleset, setting_fields
from app.rules.rulesets import RULESET_NAMES, RULESETS
from app.rules.survival.rulings import Rulings
from app.views.characters.rule_topics import TOPICS, topic_of


class Setting(NamedTuple):
    name: str
    label: str
    value: bool | float | str
    low: float | None
    high: float | None
    default: bool | float | str
    """What the table's ruleset has."""

    @property
    def is_default(self) -> bool:
        return self.value == self.default

    @property
    def reading(self) -> str:
        return value_term(self.value)

    @property
    def default_reading(self) -> str:
        return value_term(self.default)


class RulesView(NamedTuple):
    """For any seat."""

    ruleset: Ruleset
    settings: tuple[Setting, ...]

    @property
    def name(self) -> str:
        return RULESET_NAMES[self.ruleset]

    @property
    def changed(self) -> list[Setting]:
        return [setting for setting in self.settings if not setting.is_default]

    @property
    def by_topic(self) -> list[tuple[str, list[Setting]]]:
        """Switches first, then figures."""
        ordered = sorted(self.settings, key=lambda one: one.low is not None)
        groups = ((topic, [one for one in ordered if topic_of(one.name) == topic]) for topic in TOPICS)
        return [(topic, settings) for topic, settings in groups if settings]


class PoolView(NamedTuple):
    bennies: int
    offered_to: PoolUsers


class RefereeSetup(NamedTuple):
    """For the GM alone."""

    hand_dice: tuple[int, ...]
    pool: PoolView | None
    has_game_nights: bool
    has_xp: bool


def rules_view(state: State) -> RulesView:
    house = house_of(state)
    return RulesView(house.ruleset, settings_of(house))


def referee_setup(state: State) -> RefereeSetup:
    dice, house = state.find(HandDice, HandDice.id), house_of(state)
    pool = PoolView(bennies_in_pool(state), pool_of(state).offered_to) if house.gm_pool else None
    has_game_nights = house.gm_pool or not (house.bennies_each_fight or house.ruleset is Ruleset.SURVIVAL)
    return RefereeSetup(dice.totals if dice else (), pool, has_game_nights, house.ruleset is Ruleset.DELUXE)


def rules_in_force(state: State) -> tuple[RulesView, tuple[Setting, ...]]:
    """For any seat: the table's rules, and the expedition's rulings if there is one."""
    expedition = state.find(Expedition, Expedition.id)
    return rules_view(state), settings_of(expedition.rulings) if expedition else ()


@lru_cache(64)
def settings_of(rules: House | Rulings) -> tuple[Setting, ...]:
    untouched = RULESETS[rules.ruleset] if isinstance(rules, House) else Rulings()
    return tuple(
        Setting(
            name=each.name,
            label=each.metadata["label"],
            value=getattr(rules, each.name),
            low=each.metadata.get("ge"),
            high=each.metadata.get("le"),
            default=getattr(untouched, each.name),
        )
        for each in setting_fields(rules)
    )
