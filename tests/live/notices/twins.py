"""What the twin games compare of notices."""

from app.engine.state import State
from app.live.notices.news import news_of


def queued(before, change, seat):
    """All that a change queues for the seat's private channels and for a group, in which everyone's pings are seen."""
    news = news_of(before, change, before.after(change))
    return [part for part in (news.private.get(seat), news.public, news.group) if part]


def queued_since(game, number, seat):
    """For each change past that one which queues anything."""
    state, found = State(), []
    for change in game.history:
        found += filter(None, [change.number > number and queued(state, change, seat)])
        state = state.after(change)
    return found
