"""The rules that a table may start from. Any setting can then be changed, as a house rule laid over them."""

from dataclasses import replace

from app.rules.house import House, Ruleset, Soaking
from app.rules.survival.rulings import SURVIVAL_HOUSE
from app.rules.words import T_

RULESET_NAMES = {
    Ruleset.ADVENTURE: T_("Adventure Edition"),
    Ruleset.DELUXE: T_("Deluxe"),
    Ruleset.ARENA: T_("The arena's house rules"),
    Ruleset.SURVIVAL: T_("The expedition's house rules"),
}
CHOOSABLE = (Ruleset.ADVENTURE, Ruleset.DELUXE, Ruleset.ARENA)
"""An expedition brings its own."""

DELUXE = House(
    ruleset=Ruleset.DELUXE,
    soaking=Soaking.ONCE,
    posture_stacks=False,
    passive_notice=False,
    strict_advances=False,
    standing_is_an_action=False,
    snake_eyes_stand=False,
    bennies_each_fight=False,
    load_slows=False,
    most_actions=9,
    worst_load=3,
    posture_distance=3,
    bystanders=True,
    hiding_gives_the_drop=True,
    wills_cover_an_area=False,
    ties_are_rerolled=False,
    injury_table=True,
    bleeding_opens_rounds=True,
    aces_once=False,
    snake_eyes_bought_off=False,
    gm_pool=True,
    extras_share_cards=True,
    split_moves=True,
    crouching_cells=0,
    load_factor=2.27,
    brawny_load_factor=3.63,
)
ADVENTURE = replace(
    DELUXE,
    ruleset=Ruleset.ADVENTURE,
    wide_criticals=True,
    snake_eyes_stand=True,
    jokers_wild=True,
    damage_rerolls=True,
    card_redraws=True,
    actions_repeat=True,
    running_is_free=True,
    crawling_costs_double=True,
    load_slows=True,
    worst_load=2,
    creation_skills=12,
    skill_price=1,
    most_actions=3,
    light_cover=2,
    medium_cover=4,
    heavy_cover=6,
    near_total_cover=8,
    prone_cover=4,
    prone_in_blasts=4,
    dim_penalty=2,
    dark_penalty=4,
    pitch_penalty=6,
    defend_bonus=4,
    full_defense=False,
    desperate_attack=True,
    extreme_range=True,
    size_adds_reach=True,
    burst_bonus=1,
    improvised_penalty=2,
    low_total_kills=False,
    bleeding_opens_rounds=False,
    patients_wounds_count=False,
    no_kit=1,
    paying_short=True,
    harm_disrupts=False,
    maintained_from_casting=True,
    maintaining_penalty=0,
    recharge_per_hour=5,
)
RULESETS = {house.ruleset: house for house in (House(), SURVIVAL_HOUSE, DELUXE, ADVENTURE)}
