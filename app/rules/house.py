"""A table's rules: the ruleset that it chose, and every figure and ruling. The defaults are the arena's."""

from dataclasses import Field, dataclass, field, fields
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeVar

from app.rules.words import T_

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T")


def setting(default: T, label: str, low: float = 0, high: float = 20) -> T:
    """`low` and `high` bound a number. Pydantic reads `ge` and `le` from a field's metadata, wherever it loads one."""
    bounds = {"ge": low, "le": high} if type(default) in (int, float) else {}
    return field(default=default, metadata={"label": label, **bounds})


def setting_fields(rules: "DataclassInstance") -> list[Field[Any]]:
    return [each for each in fields(rules) if "label" in each.metadata]


class Edition(StrEnum):
    DELUXE = "deluxe"
    ADVENTURE = "adventure"


class Ruleset(StrEnum):
    ARENA = "arena"
    SURVIVAL = "survival"
    DELUXE = "deluxe"
    ADVENTURE = "adventure"

    @property
    def edition(self) -> Edition:
        """The arena and the survival crawl are house rules over Deluxe."""
        return Edition.ADVENTURE if self is Ruleset.ADVENTURE else Edition.DELUXE

    @property
    def is_by_the_book(self) -> bool:
        return self in (Ruleset.DELUXE, Ruleset.ADVENTURE)


class Soaking(StrEnum):
    AGAIN = "again"
    WORSE_REROLLS = "worse_rerolls"
    AGAIN_WITH_REROLLS = "again_with_rerolls"
    ONCE = "once"


SOAKINGS = {
    Soaking.AGAIN: T_("Further Soaks add up"),
    Soaking.WORSE_REROLLS: T_("Rerolls at a worse penalty"),
    Soaking.AGAIN_WITH_REROLLS: T_("Further Soaks and rerolls"),
    Soaking.ONCE: T_("Once, and it clears Shaken"),
}


@dataclass(frozen=True)
class House:
    soaking: Soaking = setting(Soaking.AGAIN, T_("Soaking"))
    posture_stacks: bool = setting(True, T_("Being crouched or prone stacks with cover"))
    search_is_free: bool = setting(True, T_("Searching for the hidden is a free action"))
    hiding_adds_damage: bool = setting(False, T_("The bonus for hiding adds to damage too"))
    hiding_lasts_the_turn: bool = setting(False, T_("The bonus for hiding lasts the whole turn"))
    hiding_helps_shots: bool = setting(True, T_("The bonus for hiding helps ranged attacks too"))
    passive_notice: bool = setting(True, T_("Hiding is against passive Notice, not an opposed roll"))
    strict_advances: bool = setting(
        True, T_("Points saved from a lower Rank can't buy a higher Rank's Edges, and each skill step costs more")
    )
    standing_is_an_action: bool = setting(True, T_("Standing up is an action"))
    snake_eyes_stand: bool = setting(True, T_("Snake eyes can't be rerolled"))
    ties_are_rerolled: bool = setting(True, T_("Tied opposed rolls are rerolled"))
    action_cards: bool = setting(True, T_("Action cards set the order"))
    bennies_each_fight: bool = setting(True, T_("Bennies return at each fight"))
    load_slows: bool = setting(True, T_("Encumbrance lowers Pace and running"))
    standing_cells: int = setting(2, T_("Cells of Pace to stand up"))
    crouching_cells: int = setting(1, T_("Cells of Pace to crouch or rise"))
    crawl_cells: int = setting(2, T_("Cells in a crawl"), 1)
    posture_distance: int = setting(4, T_("Distance from which being crouched or prone protects from shots"))
    most_actions: int = setting(3, T_("Actions in a turn"), 1, 9)
    multi_action: int = setting(2, T_("Penalty for each further action"))
    run_penalty: int = setting(0, T_("Penalty on the running die for each other action"))
    least_run: int = setting(1, T_("Cells that a run always gains"))
    light_cover: int = setting(1, T_("Light cover"))
    medium_cover: int = setting(2, T_("Medium cover"))
    heavy_cover: int = setting(4, T_("Heavy cover"))
    hiding_bonus: int = setting(4, T_("Bonus for attacking from hiding"))
    unarmed_bonus: int = setting(2, T_("Bonus against an unarmed defender"))
    most_gang_up: int = setting(4, T_("Largest gang-up bonus"))
    voice_range: int = setting(2, T_("Range of Taunt and Intimidation: the Smarts or Spirit die times"), 1)
    bennies: int = setting(3, T_("A Wild Card's Bennies"))
    load_factor: float = setting(2.5, T_("Load limit in kg: the Strength die times"), 0.5)
    brawny_load_factor: float = setting(4.0, T_("Load limit with Brawny: the Strength die times"), 0.5)
    worst_load: int = setting(2, T_("Largest encumbrance penalty"))
    advance_points: int = setting(2, T_("Points in an Advance"), 1)
    edge_price: int = setting(2, T_("Price of an Edge"), 1)
    skill_price: int = setting(2, T_("Price of a new skill"), 1)
    attribute_price: int = setting(2, T_("Price of an attribute step"), 1)
    # Later fields go below, as programs may pass the ones above by position.
    hiding_helps_wills: bool = setting(True, T_("The bonus for hiding helps tests of will too"))
    instinct_foils_searches: bool = setting(True, T_("Killer Instinct wins a tie against someone searching for you"))
    extras_share_cards: bool = setting(False, T_("Copies of one Extra share a card"))
    full_defense: bool = setting(True, T_("Full Defense is allowed"))
    desperate_attack: bool = setting(False, T_("Desperate Attacks are allowed"))
    extreme_range: bool = setting(False, T_("An aimed shot carries to Extreme range"))
    bystanders: bool = setting(False, T_("A bad miss hits a bystander"))
    hiding_gives_the_drop: bool = setting(False, T_("An attack from hiding has the Drop"))
    size_adds_reach: bool = setting(False, T_("Large creatures reach further"))
    near_total_cover: int = setting(6, T_("Near-total cover"))
    prone_cover: int = setting(2, T_("Penalty for shooting at someone prone"))
    prone_in_blasts: int = setting(0, T_("Area damage that lying prone takes off"))
    dim_penalty: int = setting(1, T_("Penalty in dim light"))
    dark_penalty: int = setting(2, T_("Penalty in the dark"))
    pitch_penalty: int = setting(4, T_("Penalty in pitch darkness"))
    defend_bonus: int = setting(2, T_("Parry gained by Defending"))
    burst_bonus: int = setting(2, T_("Bonus for a three-round burst"))
    improvised_penalty: int = setting(1, T_("Penalty for an improvised weapon"))
    wills_cover_an_area: bool = setting(True, T_("A test of will reaches everyone under a small template"))
    injury_table: bool = setting(False, T_("Injuries are rolled on the table, and have their effects"))
    low_total_kills: bool = setting(True, T_("An Incapacitation roll of 1 or less kills, not only a Critical Failure"))
    bleeding_opens_rounds: bool = setting(False, T_("Bleeding Out is rolled as the round begins, with no card"))
    holder_resists_escape: bool = setting(True, T_("Breaking out of a hold is an opposed roll"))
    patients_wounds_count: bool = setting(True, T_("The patient's Wounds count against a Healing roll"))
    no_kit: int = setting(2, T_("Penalty for Healing without a kit"))
    aces_once: bool = setting(True, T_("A die aces only once"))
    wide_criticals: bool = setting(False, T_("Extras and multi-die attacks can get a Critical Failure too"))
    snake_eyes_bought_off: bool = setting(True, T_("A Benny turns snake eyes into a plain failure"))
    gm_pool: bool = setting(False, T_("The GM has a pool of Bennies, one for each player"))
    gm_bennies: int = setting(2, T_("With a pool, the Bennies of a GM's Wild Card"))
    jokers_wild: bool = setting(False, T_("Joker's Wild: a Joker brings its side Bennies"))
    damage_rerolls: bool = setting(False, T_("A Benny may reroll damage"))
    card_redraws: bool = setting(False, T_("A Benny may draw another action card"))
    actions_repeat: bool = setting(False, T_("An action may be repeated in a turn"))
    running_is_free: bool = setting(False, T_("Running is a free action, with the same penalty"))
    split_moves: bool = setting(False, T_("A move may go on after an action"))
    crawling_costs_double: bool = setting(False, T_("Crawling costs double, and has no other limit"))
    creation_attributes: int = setting(5, T_("Attribute points of a new character"))
    creation_skills: int = setting(15, T_("Skill points of a new character"), 0, 40)
    paying_short: bool = setting(False, T_("A power can be cast with too few Power Points, at −1 for each"))
    harm_disrupts: bool = setting(True, T_("A hurt caster rolls to keep maintained powers"))
    maintained_from_casting: bool = setting(False, T_("A power counts as maintained from the moment it is cast"))
    maintaining_penalty: int = setting(1, T_("Penalty on casting for each maintained power"))
    recharge_per_hour: int = setting(1, T_("Power Points regained in an hour"))
    ruleset: Ruleset = Ruleset.ARENA
    """What the other fields started from. It is no setting, as choosing another resets them all."""
    starting_money: int = setting(500, T_("Dollars that a new character starts with"), 0, 100_000)
    stair_height: int = setting(1, T_("Highest step that needs no climbing, in cells"))
    climb_cost: int = setting(2, T_("Cells of Pace for each cell climbed"), 1)
    climbs_always_rolled: bool = setting(True, T_("Climbing is rolled outside fights too"))
    failed_climbs_fall: bool = setting(False, T_("Any failed climb is a fall, not only a disastrous one"))
    cells_per_fall_die: int = setting(2, T_("Cells fallen for each d6+1 of damage"), 1)
    most_fall_dice: int = setting(10, T_("Most dice of damage from a fall"), 1)
    falls_knock_prone: bool = setting(True, T_("A fall leaves its victim prone"))

    @property
    def edition(self) -> Edition:
        return self.ruleset.edition

    @property
    def is_adventure(self) -> bool:
        return self.ruleset is Ruleset.ADVENTURE

    @property
    def counts_inches(self) -> bool:
        """The books put neighbours 1″ apart. The arena and the crawl count the cells between, so theirs are at 0."""
        return self.ruleset.is_by_the_book

    def distance(self, gap: int) -> int:
        """What these rules call a gap of that many empty cells. Listed ranges are in this measure."""
        return gap + self.counts_inches

    def widest_gap(self, listed_range: int) -> int:
        """The most empty cells that a range crosses. A range of 0 is a touch."""
        return max(0, listed_range - self.counts_inches)

    def inches(self, gap: int) -> int | None:
        return self.distance(gap) if self.counts_inches else None

    def cover_value(self, hidden_corners: int) -> int:
        return (0, self.light_cover, self.medium_cover, self.heavy_cover, self.heavy_cover)[hidden_corners]


EARLIER_ARENA = House(hiding_helps_wills=False, instinct_foils_searches=False)
"""The defaults before format 3, which a table from then keeps."""
