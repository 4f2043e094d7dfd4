"""Counting all that is carried or lies about, to see that play neither doubles nor loses any of it."""

from collections import Counter

from app.engine.log import LogLine
from app.game.characters.entities import Character
from app.game.expedition.world import LooseItem

_GLOW = "glow", ""
_USED_UP_BY = {"food": {"EATS", "feeds"}, "water": {"DRINKS", "gives_drink"}, "flammable": {"KINDLES"}}
_SPENT_IN_ATTACKS = ("Cartridge", "Arrow", "Crossbow bolt", "Fire bomb")


def belongings_in(state):
    """By kind and name. A loaded round counts as ammunition."""
    found = Counter()
    carried = (item for character in state.every(Character) for item in character.sheet.gear)
    for item in (*carried, *(loose.item for loose in state.every(LooseItem))):
        found.update({(item.kind, item.name): item.count, _GLOW: item.taint.glow})
        found.update({("gear", weapon.ammunition): item.loaded for weapon in item.weapons if weapon.magazine})
    return found


def check_nothing_is_doubled_or_lost(before, game):
    """Whatever the last change added or used up, its log has to account for."""
    after = belongings_in(game.state)
    reports = [line.report for _, line in game.history[-1].edits if isinstance(line, LogLine) and line.report]
    deeds = {report.deed.partition(".")[2] for report in reports}
    meat = sum(report.number for report in reports if report.deed.endswith("BUTCHERS"))
    assert after - before == +Counter({("food", "Meat"): meat})
    for kind, name in before - after:
        is_spent = name in _SPENT_IN_ATTACKS and any("ATTACK" in deed.upper() for deed in deeds)
        assert is_spent or deeds & _USED_UP_BY.get(kind, set()), (kind, name, deeds)
