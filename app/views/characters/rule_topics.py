"""The headings under which a table's settings are shown."""

from app.rules.words import N_

OTHER = N_("Other rules")
_SETTINGS = {
    N_("Dice"): "aces_once wide_criticals snake_eyes_stand snake_eyes_bought_off ties_are_rerolled",
    N_("Bennies"): "bennies bennies_each_fight gm_pool gm_bennies jokers_wild damage_rerolls card_redraws",
    N_("Turns and actions"): "action_cards extras_share_cards most_actions multi_action actions_repeat",
    N_("Movement and load"): """split_moves running_is_free run_penalty least_run standing_is_an_action standing_cells
        crouching_cells crawl_cells crawling_costs_double load_slows load_factor brawny_load_factor worst_load""",
    N_("Attacks and cover"): """light_cover medium_cover heavy_cover near_total_cover posture_stacks posture_distance
        prone_cover prone_in_blasts dim_penalty dark_penalty pitch_penalty unarmed_bonus most_gang_up""",
    N_("Manoeuvres and weapons"): """full_defense defend_bonus desperate_attack extreme_range bystanders burst_bonus
        improvised_penalty size_adds_reach""",
    N_("Stealth and searching"): """passive_notice search_is_free hiding_bonus hiding_adds_damage hiding_lasts_the_turn
        hiding_helps_shots hiding_helps_wills hiding_gives_the_drop instinct_foils_searches""",
    N_("Tests and grappling"): "voice_range wills_cover_an_area holder_resists_escape",
    N_("Wounds and healing"): "soaking injury_table low_total_kills bleeding_opens_rounds patients_wounds_count no_kit",
    N_("Powers"): "paying_short harm_disrupts maintained_from_casting maintaining_penalty recharge_per_hour",
    N_("Creation and Advances"): """creation_attributes creation_skills strict_advances advance_points edge_price
        skill_price attribute_price starting_money""",
}
TOPICS = (*_SETTINGS, OTHER)
_TOPIC_OF = {name: topic for topic, names in _SETTINGS.items() for name in names.split()}


def topic_of(setting: str) -> str:
    return _TOPIC_OF.get(setting, OTHER)
