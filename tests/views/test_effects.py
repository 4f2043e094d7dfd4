"""Dice, shots and outcomes: what plays, that it plays once, and that it tells nothing more than the log and board."""

import re

from app.live.audience import audience_for
from app.render.screen import Reader, contents
from app.views.table.effects import Harm, effects_between
from tests.game.combat.pit import HIT, MISS, RAISE, Pit, duel, two_d6


def seen_by(person, action):
    before = person.view
    action()
    return effects_between(before, person.view)


def sent_to(person, pit, action):
    """The effects' markup in the messages of that seat's page."""
    state, since = pit.state, len(pit.history)
    audience = audience_for(Reader("en", "place"), state, person.seat)
    action()
    messages = ""
    for change in pit.history[since:]:
        state = state.after(change)
        messages += audience.advance(state, change)
    assert "#effects" not in audience.whole()
    return "".join(re.findall(r'<hx-partial hx-target="#effects".*?</hx-partial>', messages, re.DOTALL))


def harms(effects):
    return [(one.square.cell.name, one.harm, one.wounds) for one in effects.outcomes]


def test_a_shot_throws_the_servers_dice_flies_and_raises_its_outcome():
    pit, anna, boris = duel("Bow", "Arrow", cell="F0", Shooting=6)
    effects = seen_by(pit.gm, lambda: anna.attack(boris, RAISE, (4, 4, 5)))
    assert [[die.faces for die in one.roll.dice] for one in effects.rolls] == [[(6, 5), (1,)], [(4,), (4,), (5,)]]
    assert [(one.start.cell.name, one.end.cell.name, one.is_melee) for one in effects.shots] == [("A0", "F0", False)]
    assert harms(effects) == [("F0", Harm.WOUNDED, 2)]


def test_a_miss_rises_once_and_not_again_on_undo_or_redo():
    pit, anna, boris = duel("Short sword")
    effects = seen_by(anna.person, lambda: anna.attack(boris, MISS))
    assert (harms(effects), effects.shots[0].is_melee) == ([("B0", Harm.MISS, 0)], True)
    for person in (pit.gm, anna.person, boris.person, pit.spectator):
        for reversal in ("undo", "redo"):
            assert sent_to(person, pit, lambda reversal=reversal: pit.gm.do(reversal)) == ""


def test_a_blast_flashes_but_a_template_laid_by_hand_does_not():
    pit, anna, _ = duel("Fire bomb", cell="Z0", Throwing=6)
    assert seen_by(pit.gm, lambda: pit.gm.do("place_template", shape="large", at=[9, 9])) is None
    assert len(seen_by(pit.gm, lambda: anna.do("attack", HIT, at="4,4")).blasts) == 1


def test_a_blast_that_waited_for_a_reroll_flashes_when_it_lands():
    pit, anna, _ = duel("Fire bomb", cell="Z0", bennies=1, Throwing=6)
    assert "blast" not in sent_to(pit.spectator, pit, lambda: anna.do("attack", HIT, at="4,4"))
    assert "blast" in sent_to(pit.spectator, pit, lambda: anna.answer("accept"))
    assert [sent_to(pit.spectator, pit, lambda kind=kind: pit.gm.do(kind)) for kind in ("undo", "redo")] == ["", ""]


def test_cards_flip_when_a_round_is_dealt():
    pit, anna, boris = duel()
    assert seen_by(anna.person, lambda: anna.do("end_turn")) is None
    assert set(seen_by(anna.person, lambda: boris.do("end_turn")).dealt) == {anna.id, boris.id}
    assert seen_by(anna.person, lambda: pit.gm.do("undo")) is None


def test_twelve_attacks_show_their_totals_and_one_outcome():
    pit = Pit()
    pit.hero("Anna", "A0")
    for row in range(12):
        pit.extra(f"Orc {row + 1}", f"H{row}", "Bow", "Arrow", Shooting=6)
    pit.gm.do("choose_rules", rules="deluxe", confirmed=True)
    pit.start("2♣", "K♠")
    html = sent_to(pit.gm, pit, lambda: pit.rolling([2] * 12, lambda: pit.gm.do("all_attack")))
    assert [html.count(f'class="{name}') for name in ("throw brief", "face", "shot", "rising")] == [12, 0, 12, 1]
    assert set(re.findall(r'class="name">([^<]*)', html)) == {f"Orc {number}" for number in range(1, 13)}


def test_the_log_counts_raises_past_the_first():
    pit, anna, _ = duel()
    for bonus in (0, 4, 8, 12):
        pit.gm.do("roll", roll=f"s6+{bonus}", by_hand=[5, 1])
    log = contents(Reader("en", "place"), anna.person.view)["log"]
    assert re.findall(r'class="outcome \w+">([^<]*)', log)[-4:] == ["Success", "Raise", "Raise ×2", "Raise ×3"]


def test_a_shot_from_an_unseen_attacker_has_no_origin_and_no_dice():
    def told(cell, faces):
        pit = Pit()
        anna, sniper = pit.hero("Anna", "A5"), pit.extra("Sniper", cell, "Bow", "Arrow", hidden=True, Shooting=6)
        return sent_to(anna.person, pit, lambda: sniper.attack(anna, faces))

    assert told("K5", 2) == told("C9", 3)
    assert re.findall(r'class="(shot|throw|rising miss)', told("K5", 2)) == ["rising miss"]


def test_a_shot_does_not_tell_which_of_two_strangers_or_namesakes_made_it():
    def told(who, name_known):
        pit = Pit()
        anna, orcs = pit.hero("Anna", "A5"), [pit.extra("Orc", at, "Bow", "Arrow", Shooting=6) for at in ("F2", "F8")]
        pit.gm.do("edit_tokens", tokens=[orc.id for orc in orcs], name_known=name_known)
        return sent_to(anna.person, pit, lambda: orcs[who].attack(anna, 2))

    assert told(0, True) == told(1, True) != ""
    assert told(0, False) == told(1, False) != ""


def test_a_closed_sheets_wounds_do_not_rise():
    def told(wounds, damage):
        pit = Pit()
        anna, ogre = pit.hero("Anna", "A0", "Bow", "Arrow", Shooting=6), pit.extra("Ogre", "F0")
        ogre.edit(wild_card=True, wounds=wounds, bennies=0)
        return harms(seen_by(anna.person, lambda: anna.attack(ogre, HIT, two_d6(damage))))

    assert told(0, 9) == told(0, 13) == [("F0", Harm.WOUNDED, 0)]
    assert told(1, 9) == told(2, 9)


def test_a_secret_roll_is_silent_for_its_roller_and_nothing_for_the_others():
    pit, anna, boris = duel()

    def roll():
        pit.rolling([3], lambda: anna.person.do("roll", roll="d8", secret=True))

    assert sent_to(boris.person, pit, roll) == sent_to(pit.spectator, pit, roll) == ""
    assert "data-secret" in sent_to(anna.person, pit, roll)
