"""The constants and open rulings of an expedition, and how it sets the shared rules of a fight."""

from dataclasses import dataclass
from enum import StrEnum

from app.rules.house import House, Ruleset, Soaking, setting
from app.rules.words import T_

SURVIVAL_HOUSE = House(
    ruleset=Ruleset.SURVIVAL,
    soaking=Soaking.ONCE,
    hiding_adds_damage=True,
    hiding_helps_shots=False,
    hiding_helps_wills=False,
    passive_notice=False,
    strict_advances=False,
    standing_is_an_action=False,
    snake_eyes_stand=False,
    ties_are_rerolled=False,
    action_cards=False,
    bennies_each_fight=False,
    load_slows=False,
    most_actions=9,
    run_penalty=2,
    least_run=0,
    worst_load=3,
)


class Butchering(StrEnum):
    PLAIN_DIE = "plain_die"
    TRAIT_ROLL = "trait_roll"
    DIE_SIZE = "die_size"


class Racing(StrEnum):
    RUNNING_DIE = "running_die"
    WITH_PACE = "with_pace"
    AGILITY = "agility"


CHOICES = {
    "butchering": {
        Butchering.PLAIN_DIE: T_("One plain Survival die"),
        Butchering.TRAIT_ROLL: T_("A Survival roll"),
        Butchering.DIE_SIZE: T_("The size of the Survival die"),
    },
    "racing": {
        Racing.RUNNING_DIE: T_("The running die"),
        Racing.WITH_PACE: T_("The running die plus Pace"),
        Racing.AGILITY: T_("An Agility roll"),
    },
}


@dataclass(frozen=True)
class Rulings:
    enemies_act_alone: bool = setting(True, T_("Enemies take their turns without the GM"))
    players_first: bool = setting(True, T_("Players act first in an open fight"))
    one_clock: bool = setting(False, T_("One clock: nobody runs ahead of the others"))
    rest_nets: bool = setting(False, T_("Sleepiness still gains 1 in an hour of rest or sleep"))
    ailments_stack: bool = setting(True, T_("Poison and disease add to other fatigue"))
    any_dying_kills: bool = setting(True, T_("A failed poison or disease roll kills anyone Dying"))
    medkit_penalties_add: bool = setting(False, T_("No medkit also takes −2 for no supplies"))
    running_hampers: bool = setting(True, T_("Running puts a penalty on other actions too"))
    butchering: Butchering = setting(Butchering.PLAIN_DIE, T_("Meat from a corpse"))
    racing: Racing = setting(Racing.RUNNING_DIE, T_("Run, in a chase"))
    hunger_limit: int = setting(24, T_("Hunger for each fatigue level"), 1, 200)
    thirst_limit: int = setting(12, T_("Thirst for each fatigue level"), 1, 200)
    sleepiness_limit: int = setting(24, T_("Sleepiness for each fatigue level"), 1, 200)
    radiation_limit: int = setting(24, T_("Radiation for each fatigue level"), 1, 200)
    food_portion: int = setting(100, T_("Grams of food for a point of hunger"), 1, 2000)
    water_portion: int = setting(100, T_("Millilitres of water for a point of thirst"), 1, 2000)
    rest_relief: int = setting(1, T_("Sleepiness lost in an hour of rest"))
    sleep_relief: int = setting(2, T_("Sleepiness lost in an hour of sleep"), 1)
    poison_hours: int = setting(1, T_("Hours between poison rolls"), 1, 200)
    disease_hours: int = setting(12, T_("Hours between disease rolls"), 1, 200)
    disease_penalty: int = setting(2, T_("Penalty on a disease roll"))
    disease_raises: int = setting(2, T_("Raises that cure a disease"), 1, 4)
    travel_hours: int = setting(1, T_("Hours to travel"), 1)
    search_hours: int = setting(1, T_("Hours to search"))
    fire_hours: int = setting(1, T_("Hours to light a fire"))
    cooking_hours: int = setting(1, T_("Hours to cook"))
    healing_hours: int = setting(1, T_("Hours to heal"))
    mending_hours: int = setting(120, T_("Hours between rolls for natural healing"), 1, 999)
    no_lighter: int = setting(6, T_("Penalty with no lighter"))
    only_flammable: int = setting(3, T_("The same with something flammable"))
    no_medkit: int = setting(4, T_("Penalty with no medkit"))
    no_pick: int = setting(4, T_("Penalty with no lockpick"))
    distraction_step: int = setting(2, T_("Step of a distraction, and of its repeats"))
    most_distraction: int = setting(6, T_("Largest distraction, and penalty on its repeats"))
    anomaly_by_notice: int = setting(4, T_("Penalty to cross an anomaly by Notice"))
    anomaly_by_agility: int = setting(6, T_("Penalty to cross an anomaly by Agility"))
    anomaly_lore: int = setting(2, T_("Help from each level of success in studying it"))
    anomaly_dice: int = setting(2, T_("An anomaly's damage, in d10"), 1, 9)
    opening_distance: int = setting(30, T_("Metres at which a fight opens"), 1, 200)
    most_winded: int = setting(3, T_("Largest penalty for being winded"))
    winded_hours: int = setting(1, T_("Hours that it lasts"), 1)
    # Later fields go below, as programs may pass the ones above by position.
    creeping_gives_the_drop: bool = setting(True, T_("Whoever creeps up on an enemy has the Drop"))
    asks_about_allies: bool = setting(False, T_("The GM says whether a blast catches each ally"))
