"""Comparing what the caches give with the same worked out afresh."""

from dataclasses import replace

from app.engine.caches import Memo
from app.views.whole import view_of
from app.vision.knowledge import knowledge_of


def board_and_sight(state, seat):
    """A view draws only remembered ground, so sight that is stale, and added nothing to memory, wouldn't show in it."""
    return view_of(state, seat), knowledge_of(state, seat).known_map.in_view


def check_caches(state, seats, view=board_and_sight):
    fresh = replace(state, memo=Memo())
    for seat in seats:
        assert view(state, seat) == view(fresh, seat), f"a cache is stale for {seat.name or seat.role}"
