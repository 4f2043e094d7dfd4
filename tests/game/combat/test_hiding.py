import pytest

from tests.game.combat.pit import HIT, MISS, NOOK, RAISE, SCRATCH, SNAKE_EYES, VIEWPOINTS, Pit, walled_pit
from tests.playing import refused


def lurking(corners=3, *, notice=6, **rules):
    pit = walled_pit(**rules)
    anna = pit.hero("Anna", NOOK, "Pistol", Shooting=6, Stealth=6, Taunt=6)
    boris = pit.rival("Boris", VIEWPOINTS[corners], "Bow", "Arrow", Notice=notice, Shooting=6)
    pit.start()
    return pit, anna, boris


def hidden(**rules):
    """Anna rolled 3, which makes 7 behind heavy cover. It is Boris's turn."""
    pit, anna, boris = lurking(**rules)
    anna.do("hide", 3, 1)
    anna.do("end_turn")
    return pit, anna, boris


def total_to_find(pit):
    return [watcher.total for watcher in pit.gm.view.gm.hiders[0].watchers]


@pytest.mark.rule("A74")
@pytest.mark.parametrize(("sides", "passive"), [(4, 4), (6, 5), (8, 6), (10, 7), (12, 8)])
def test_passive_notice_is_two_and_half_the_skill(sides, passive):
    assert Pit().hero("Anna", "A0", Notice=sides).figure("passive_notice") == passive


@pytest.mark.rule("A74")
def test_passive_notice_takes_standing_modifiers_but_not_a_joker():
    pit = Pit()
    anna = pit.hero("Anna", "A0", "Alertness")
    pit.start("★")
    anna.edit(wounds=1)
    assert anna.figure("passive_notice") == 6
    anna.edit("remove_from_sheet", part="traits", name="Notice")
    assert anna.figure("passive_notice") == 3


@pytest.mark.rule("A75")
@pytest.mark.parametrize("corners", [3, 4])
def test_hiding_needs_heavy_cover_from_every_enemy_and_posture_is_no_cover(corners):
    pit, anna, _ = lurking(corners)
    lookout = pit.extra("Lookout", VIEWPOINTS[2])
    anna.do("set_posture", posture="prone")
    with refused("needs_cover"):
        anna.do("hide", confirmed=True)
    lookout.edit(health="incapacitated")
    anna.do("hide", HIT)
    assert anna.is_hiding


def test_the_gm_may_let_lighter_cover_do():
    pit, anna, _ = lurking(2)
    with refused("needs_cover"):
        anna.do("hide", by=pit.gm)
    anna.do("hide", HIT, by=pit.gm, confirmed=True)
    assert total_to_find(pit) == [7]


@pytest.mark.rule("A76")
@pytest.mark.parametrize(("face", "hides"), [(3, False), (4, True)])
def test_stealth_plus_four_must_meet_the_highest_passive_notice(face, hides):
    pit, anna, _ = lurking()
    pit.extra("Lookout", VIEWPOINTS[4], Notice=12)
    anna.do("hide", face, 1)
    assert anna.is_hiding == hides


@pytest.mark.rule("A76")
def test_snake_eyes_never_hide():
    _, anna, _ = lurking(notice=4)
    anna.do("hide", SNAKE_EYES)
    assert not anna.is_hiding


@pytest.mark.parametrize(("lighting", "bonus"), [("dim", 1), ("dark", 2), ("pitch", 4)])
def test_poor_light_helps_stealth(lighting, bonus):
    pit, anna, _ = lurking()
    pit.gm.do("edit_scene", lighting=lighting)
    anna.do("hide", 3, 1)
    assert total_to_find(pit) == [7 + bonus]


def test_crawling_helps_stealth_by_two_and_running_hinders_it_by_two():
    pit, anna, _ = lurking(4)
    anna.do("set_posture", posture="prone")
    anna.move("L3")
    anna.do("hide", 3, 1)
    assert total_to_find(pit) == [9]
    pit, anna, _ = lurking(4)
    anna.declare("run", "hide")
    anna.do("run", 1)
    anna.do("hide", HIT)
    assert total_to_find(pit) == [5]


@pytest.mark.rule("A77", "A81")
@pytest.mark.parametrize(("faces", "found"), [((5, 1), False), ((6, 1, 1), True)])
def test_a_search_finds_by_equalling_the_recorded_total(faces, found):
    pit, anna, boris = hidden()
    assert total_to_find(pit) == [7]
    boris.do("search", faces)
    assert (anna.is_hiding, "Anna" in boris.person.sees) == (not found, found)


@pytest.mark.rule("A81")
@pytest.mark.parametrize(("foils", "face", "found"), [(True, 1, False), (True, 2, True), (False, 1, True)])
def test_a_search_has_to_beat_a_hider_with_killer_instinct(foils, face, found):
    pit, anna, boris = hidden(instinct_foils_searches=foils)
    anna.edit("set_feature", name="Killer Instinct")
    assert total_to_find(pit) == [7 + foils]
    boris.do("search", 6, face, 1)
    assert anna.is_hiding != found


@pytest.mark.parametrize("instinct", [False, True])
def test_an_opposed_roll_to_hide_is_lost_on_a_tie_but_for_killer_instinct(instinct):
    _, anna, _ = lurking(passive_notice=False)
    if instinct:
        anna.edit("set_feature", name="Killer Instinct")
    anna.do("hide", (3, 1), (6, 1, 1))
    assert anna.is_hiding == instinct


@pytest.mark.rule("A78")
def test_hiding_is_an_action():
    pit, anna, _ = lurking()
    anna.do("act", action="other")
    anna.do("hide", HIT)
    assert total_to_find(pit) == [7]
    with refused("locked"):
        anna.do("act", action="other")


def ambush(**rules):
    """Two attacks. The first is at −2 for that, and hits."""
    pit, anna, boris = hidden(**rules)
    boris.do("end_turn")
    anna.edit("set_item", name="Pistol", count=2)
    anna.edit("set_hands", item="Pistol", hand="off")
    anna.edit("set_feature", name="Ambidextrous")
    anna.declare("attack", "attack")
    boris.edit("set_feature", name="Thick hide", to="Toughness", value=9)
    return pit, anna, boris


def hiding_bonus(roll):
    return sum(modifier.value for modifier in roll.modifiers if modifier.label == "From hiding")


@pytest.mark.rule("A79")
@pytest.mark.parametrize(
    ("rules", "bonuses"),
    [({}, [4, 0, 0]), ({"hiding_adds_damage": True}, [4, 4, 0]), ({"hiding_lasts_the_turn": True}, [4, 0, 4])],
)
def test_hiding_gives_four_to_hit_on_the_first_attack(rules, bonuses):
    pit, anna, boris = ambush(**rules)
    first = anna.attack(boris, HIT, SCRATCH).roll
    damage, second = pit.last("takes damage").roll, anna.attack(boris, SNAKE_EYES).roll
    assert [hiding_bonus(roll) for roll in (first, damage, second)] == bonuses


@pytest.mark.rule("A80")
def test_hiding_ends_for_everyone_when_one_enemy_gets_a_clear_view():
    pit, anna, boris = hidden()
    other = pit.hero("Vera", "A3", side="team3")
    boris.move(VIEWPOINTS[1])
    assert anna.is_hiding
    boris.move(VIEWPOINTS[0])
    assert "Anna" in other.person.sees


@pytest.mark.rule("A80")
def test_a_clear_view_on_the_way_is_enough_and_the_hider_is_warned():
    _, anna, boris = hidden()
    boris.do("end_turn")
    with refused("loses_hiding"):
        anna.move(NOOK, via=["L7"])
    anna.move(NOOK, via=["L7"], confirmed=True)
    assert (anna.cell, anna.is_hiding) == (NOOK, False)


@pytest.mark.rule("A81")
def test_a_search_is_free_and_once_in_one_s_own_turn():
    _, anna, boris = hidden()
    with refused("not_your_turn"):
        anna.do("search")
    boris.do("search", 6, 1, 1)
    with refused("repeated"):
        boris.do("search")
    assert boris.attack(anna, HIT).roll.total == 5 - 4


def test_a_table_may_make_the_search_an_action():
    pit, anna, boris = hidden(search_is_free=False)
    boris.declare("search", "attack")
    boris.do("search", 6, 2, 1)
    assert (pit.last("searches").roll.total, anna.is_hiding) == (6, True)


@pytest.mark.rule("A82")
def test_each_enemy_s_total_follows_their_own_view_and_a_drop_alone_reveals_nothing():
    pit, anna, boris = hidden(notice=10)
    pit.extra("Lookout", VIEWPOINTS[4])
    boris.move(VIEWPOINTS[2])
    assert total_to_find(pit) == [5, 7]
    boris.move(VIEWPOINTS[1])
    assert (total_to_find(pit), anna.is_hiding) == ([4, 7], True)
    boris.do("search", 4, 1)
    assert not anna.is_hiding


@pytest.mark.rule("A83")
@pytest.mark.parametrize(
    ("command", "fields", "faces", "rules", "bonus"),
    [
        ("attack", {}, SNAKE_EYES, {}, 4),
        ("test_will", {"skill": "Taunt"}, (*MISS, *RAISE), {}, 4),
        ("test_will", {"skill": "Taunt"}, (*MISS, *HIT), {"hiding_helps_wills": False}, 0),
        ("trick", {"attribute": "Smarts"}, (*MISS, *HIT), {}, 0),
    ],
)
def test_any_aggression_ends_hiding_and_all_but_a_trick_gains_by_it(command, fields, faces, rules, bonus):
    pit, anna, boris = hidden(**rules)
    boris.do("end_turn")
    if not bonus:
        with refused("loses_hiding"):
            anna.do(command, target=boris.id, **fields)
    anna.do(command, faces, target=boris.id, confirmed=not bonus, **fields)
    rolls = [report.roll for report in pit.reports() if report.roll]
    assert (anna.is_hiding, sum(map(hiding_bonus, rolls))) == (False, bonus)


@pytest.mark.rule("A79")
@pytest.mark.parametrize(("lasts", "second"), [(False, 0), (True, 4)])
def test_a_test_of_will_shows_the_bonus_for_hiding_and_uses_it_up(lasts, second):
    pit, anna, boris = hidden(hiding_lasts_the_turn=lasts)
    boris.do("end_turn")
    anna.declare("taunt", "attack")
    assert anna.modifiers(boris, how="Taunt") == {"Multi-action": -2, "From hiding": 4}
    anna.do("test_will", MISS, RAISE, skill="Taunt", target=boris.id)
    assert pit.last("test of will").roll.total == 2 - 2 + 4
    assert hiding_bonus(anna.attack(boris, SNAKE_EYES).roll) == second


@pytest.mark.rule("A84")
def test_running_ends_hiding_and_walking_does_not():
    _, anna, boris = hidden()
    boris.do("end_turn")
    anna.move("L1")
    with refused("loses_hiding"):
        anna.do("run")
    assert anna.is_hiding
    anna.do("run", 1, confirmed=True)
    assert "Anna" in boris.person.sees


@pytest.mark.rule("A85")
def test_enemies_and_spectators_keep_only_the_place_where_a_hider_was_last_seen():
    pit, anna, boris = hidden()
    friend = pit.hero("Vera", "Z0")
    with refused("not_found"):
        boris.attack(anna)
    boris.do("end_turn")
    friend.do("end_turn")
    anna.move("M1")
    for person in (boris.person, pit.spectator):
        assert "Anna" not in person.sees
        assert [(marker.face.name, marker.cell.name) for marker in person.view.last_seen] == [("Anna", NOOK)]
    assert ("Anna" in friend.person.sees, friend.person.view.last_seen) == (True, ())


def test_the_gm_is_warned_before_a_monster_attacks_what_it_cannot_see():
    pit, anna, _ = lurking()
    thug = pit.extra("Thug", "A7", "Bow", "Arrow")
    anna.do("hide", HIT)
    pit.gm.do("give_turn", token=thug.id)
    with refused("target_hiding"):
        thug.attack(anna)


@pytest.mark.rule("A86")
def test_the_invisible_hide_in_the_open_until_they_attack_and_may_hide_again():
    pit, anna, boris = lurking(0)
    anna.do("set_effect", 3, 1, name="Veil", invisible=True, turns=4, by=pit.gm)
    assert (total_to_find(pit), "Anna" in boris.person.sees) == ([7], False)
    pit.next_turn_of(anna)
    assert hiding_bonus(anna.attack(boris, SNAKE_EYES).roll) == 4
    assert boris.modifiers(anna) == {"Invisible target": -4}
    pit.next_turn_of(anna)
    anna.do("hide", 3, 1)
    pit.next_turn_of(anna)
    assert anna.is_hiding
    pit.next_turn_of(anna)
    assert (anna.effects, anna.is_hiding) == ([], False)


@pytest.mark.rule("A86")
def test_turning_invisible_rolls_stealth_once_and_is_no_action():
    pit, anna, boris = lurking(0)
    anna.do("set_effect", 3, 1, name="Veil", invisible=True, by=pit.gm)
    assert (total_to_find(pit), anna.person.view.turn.slots) == ([7], ())
    assert (len(pit.reports("tries to hide", anna.person)), pit.reports("tries to hide", boris.person)) == (1, [])
    assert anna.attack(boris, SNAKE_EYES).roll.total == 1 + 4
    anna.edit("set_effect", name="Veil", invisible=True, turns=3)
    anna.edit("remove_from_sheet", part="effects", name="Veil")
    pit.gm.do("undo")
    assert (anna.sheet.is_invisible, anna.is_hiding) == (True, False)


@pytest.mark.rule("A86")
def test_someone_who_turns_invisible_and_fails_at_stealth_is_still_placed():
    pit, anna, boris = lurking(0, notice=12)
    anna.do("set_effect", 3, 1, name="Veil", invisible=True, by=pit.gm)
    assert (anna.is_hiding, boris.modifiers(anna)) == (False, {"Invisible target": -4})


@pytest.mark.rule("A87")
@pytest.mark.parametrize("invisible", [False, True])
def test_neither_hiding_nor_invisibility_stops_a_blast_or_a_taunt(invisible):
    pit, anna, boris = hidden()
    anna.edit("set_effect", name="Veil", invisible=invisible)
    boris.equipped(["Fire bomb"], {"Throwing": 6, "Taunt": 6}, 0)
    boris.declare("attack", "taunt")
    boris.do("attack", (6, 6, 1), MISS, (4, 5), at=[12, 6])
    assert anna.sheet.wounds == 1
    anna.edit(shaken=False)
    boris.do("test_will", (6, 6, 1), MISS, skill="Taunt", at=[12, 5])
    assert (anna.sheet.shaken, anna.is_hiding) == (True, True)
    assert {report.actor for report in pit.reports(to=boris.person)[-2:]} == {"Boris"}


@pytest.mark.parametrize(("notice", "hides"), [(6, True), (7, False)])
def test_without_passive_notice_hiding_is_opposed_and_a_tie_goes_against_the_player(notice, hides):
    pit, anna, boris = lurking(notice=8, passive_notice=False)
    anna.do("hide", 3, 1, notice, 1)
    assert ("Anna" not in boris.person.sees) == hides
    assert (len(pit.reports("rolls")), pit.reports("rolls", to=anna.person)) == (1, [])


def test_the_bonus_for_hiding_can_be_kept_to_melee():
    pit, anna, boris = hidden(hiding_helps_shots=False)
    pit.next_turn_of(anna)
    assert "From hiding" not in anna.modifiers(boris, how="main:Shooting")
    assert anna.modifiers(boris, how="main:Fighting")["From hiding"] == 4


@pytest.mark.parametrize("has_a_question", [False, True])
def test_stepping_in_on_a_hiders_turn_goes_next_whatever_the_hider_is_asked(has_a_question):
    pit, anna, boris = hidden()
    boris.do("hold")
    pit.next_turn_of(anna)
    if has_a_question:
        anna.edit(bennies=1)
        anna.do("search", 2, 1)
    assert bool(anna.person.view.prompts) == has_a_question
    boris.do("step_in")
    assert (pit.current, boris.person.view.log[-1].report.deed_code) == ("Anna", "goes_next")
