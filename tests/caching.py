"""Comparing what the caches give with the same worked out afresh."""

from dataclasses import replace

from app.engine import upkeep
from app.engine.caches import Memo
from app.live.audience import BoardAudience, ExpeditionAudience
from app.render.expedition_screen import EXPEDITION
from app.render.screen import BOARD
from app.views.whole import view_of
from app.vision.knowledge import knowledge_of


def board_and_sight(state, seat):
    """A view draws only remembered ground, so sight that is stale, and added nothing to memory, wouldn't show in it."""
    return view_of(state, seat), knowledge_of(state, seat).known_map.in_view


def check_caches(state, seats, view=board_and_sight):
    fresh = replace(state, memo=Memo())
    for seat in seats:
        assert view(state, seat) == view(fresh, seat), f"a cache is stale for {seat.name or seat.role}"
    for (function, _), entries in list(state.memo.entries.items()):
        for entry in entries if function is upkeep._is_idle.__wrapped__ else ():
            if entry.value and entry.holds_for(state):
                assert function(fresh, *entry.arguments), f"{entry.arguments[0].__name__} is skipped, but has work"


def check_screen(audience):
    """What its sections and layers were last drawn from is what its view holds now."""
    page = {BoardAudience: BOARD, ExpeditionAudience: EXPEDITION}.get(type(audience))
    assert not page or audience._inputs._taken == page.inputs(audience.view)._taken, "a section is stale"
