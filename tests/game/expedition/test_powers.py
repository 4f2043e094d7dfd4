from app.rules.catalogue.powers import POWERS
from app.rules.house import Edition
from app.rules.powers.points import points_left
from tests.game.expedition.test_fights import open_fight
from tests.playing import refused


def knowing(*ids):
    return {"powers": tuple(POWERS[one].power(Edition.DELUXE) for one in ids), "extra_power_points": 10}


def offered(options):
    return {option.name: [target.name for target in option.targets] for option in options}


def test_the_strip_offers_the_powers_that_make_sense_on_a_line_and_are_in_range(crawl, ann):
    crawl.alter(ann.who, **knowing("bolt", "smite", "entangle", "barrier", "teleport", "light_darkness", "puppet"))
    (beast,) = open_fight(crawl, ann, gap=10)
    assert offered(ann.explorer_view.strip.options[0].castings) == {"Bolt": ["Beast 00"], "Smite": ["Ann"]}
    with refused("needs_board"):
        ann.do("cast", token=ann.who, power="Barrier")
    with crawl.dice(5, 2, 3, 3):
        ann.do("cast", token=ann.who, power="Bolt", target=beast)
    assert (crawl.sheet(beast).shaken, points_left(crawl.sheet(ann.who))) == (True, 9)


def test_a_closed_sheet_changes_nothing_that_the_strip_offers(crawl, ann):
    crawl.alter(ann.who, **knowing("bolt", "entangle", "healing"))
    (beast,) = open_fight(crawl, ann, gap=0)
    before = ann.explorer_view.strip.options[0].castings
    for edge in ("Dodge", "Arcane Resistance", "Block"):
        crawl.gm.do("set_feature", character=beast, name=edge)
    assert ann.explorer_view.strip.options[0].castings == before


def test_the_dice_say_how_many_a_template_catches_on_a_line(crawl, ann):
    crawl.alter(ann.who, **knowing("slumber"))
    beasts = open_fight(crawl, ann, count=4, gap=5)
    with crawl.dice(5, 2, 1, 1, 2, 2):
        ann.do("cast", token=ann.who, power="Slumber", target=beasts[2])
    asleep = [beast for beast in beasts if crawl.sheet(beast).effects]
    assert (len(asleep), beasts[2] in asleep) == (2, True)


def test_a_blast_on_a_line_is_any_blast(crawl, ann):
    crawl.alter(ann.who, **knowing("blast"))
    (beast,) = open_fight(crawl, ann, gap=20)
    with crawl.dice(5, 2, 1, 1, 3, 3):
        ann.do("cast", token=ann.who, power="Blast", target=beast)
    assert crawl.sheet(beast).shaken


def test_between_fights_a_caster_helps_her_party_and_its_hours_end_powers_and_return_points(crawl):
    ann, bob = crawl.pair()
    stranger = crawl.hero("Cid", "D")
    crawl.alter(ann.who, **knowing("armor", "bolt"))
    with refused("not_found"):
        ann.do("cast", token=ann.who, power="Armor", target=stranger.who)
    with refused("needs_fight"):
        ann.do("cast", token=ann.who, power="Bolt", target=bob.who)
    with crawl.dice(5, 2):
        ann.do("cast", token=ann.who, power="Armor", target=bob.who)
    assert [effect.name for effect in crawl.sheet(bob.who).effects] == ["Armor"]
    ann.act("rest")
    assert (crawl.sheet(bob.who).effects, points_left(crawl.sheet(ann.who))) == ((), 9)
