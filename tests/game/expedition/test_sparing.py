"""An explorer whom the GM spares a death by a meter or an illness."""

import pytest

from app.engine.codec import dump_entity, kind_of, load_entity
from app.game.expedition.world import Expedition
from app.rules.sheet import Health
from app.rules.survival.rulings import Rulings


def spare(crawl, hero, **meters):
    hero.set(**meters)
    crawl.decide("spare")


@pytest.mark.parametrize(("meter", "limit"), [("thirst", 12), ("hunger", 24), ("radiation", 24)])
def test_the_spared_are_back_at_the_start_of_dying_and_outlive_the_hour(crawl, meter, limit):
    ann, bob = crawl.pair()
    spare(crawl, bob, **{meter: 4 * limit + 2})
    assert (getattr(bob.body, meter), bob.sheet.health) == (3 * limit, Health.INCAPACITATED)
    ann.act("rest", hours=11)
    assert (ann.clock, crawl.selection.prompts, bob.sheet.health) == (11, (), Health.INCAPACITATED)


def test_the_spared_face_death_again_if_nobody_helps(crawl):
    ann, bob = crawl.pair()
    spare(crawl, bob, thirst=48)
    ann.act("rest", hours=12)
    crawl.decide("confirm_death")
    assert bob.sheet.health is Health.DEAD


def test_healing_brings_the_spared_round_and_may_be_tried_again(crawl):
    ann, bob = crawl.pair()
    crawl.thing(ann, "medkit")
    spare(crawl, bob, thirst=48)
    for face, health in ((3, Health.INCAPACITATED), (4, Health.FIT)):
        assert [patient.name for patient in ann.explorer_view.camp.patients] == ["Bob"]
        with crawl.dice(face, 2):
            ann.act("treat_wounds", patient=bob.who)
        assert bob.sheet.health is health
    assert "Bob comes round." in ann.journal
    bob.act("consume", thing=crawl.thing(bob, "water", amount=4000))
    assert (bob.body.thirst, ann.explorer_view.camp.patients) == (0, ())


def test_the_spared_come_round_once_no_longer_dying_but_not_after_a_later_fall(crawl, ann):
    spare(crawl, ann, thirst=48)
    ann.set(thirst=35)
    assert ann.sheet.health is Health.FIT
    crawl.alter(ann.who, health=Health.INCAPACITATED, wounds=3)
    ann.set(thirst=0)
    assert ann.sheet.health is Health.INCAPACITATED


def test_water_does_not_raise_someone_who_had_fallen_to_wounds(crawl, ann):
    crawl.alter(ann.who, health=Health.INCAPACITATED, wounds=3)
    spare(crawl, ann, thirst=48)
    ann.set(thirst=0)
    assert ann.sheet.health is Health.INCAPACITATED


def test_sparing_ends_the_poison_that_would_have_killed(crawl):
    ann, bob = crawl.pair()
    bob.catch("poison", level=3)
    ann.act("rest")
    crawl.decide("spare")
    assert (bob.body.poison, bob.sheet.health) == (None, Health.INCAPACITATED)
    ann.act("rest")
    assert (crawl.selection.prompts, bob.sheet.health) == ((), Health.FIT)


@pytest.mark.parametrize(("thirst", "to_next"), [(0, 12), (36, 12), (47, 1), (48, 0), (55, 0)])
def test_a_gauge_shows_no_threshold_past_the_end(ann, thirst, to_next):
    ann.set(thirst=thirst)
    assert ann.explorer_view.me.gauges[1].to_next == to_next


def test_every_ruling_is_stored_so_that_a_new_default_changes_no_running_table():
    stored = dump_entity(Expedition()).decode()
    assert [name for name in vars(Rulings()) if f'"{name}"' not in stored] == []
    gentle = stored.replace('stack":true', 'stack":false').replace('kills":true', 'kills":false')
    rulings = load_entity(kind_of(Expedition()), gentle.encode()).rulings
    assert rulings == Rulings(ailments_stack=False, any_dying_kills=False) != Rulings()
