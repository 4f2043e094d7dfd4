"""What the twin games compare of notices."""

from types import SimpleNamespace

from app.engine.state import State
from app.live.history import History
from app.live.notices.news import news_of
from app.live.notices.telegram.seat_replies import SeatReplies
from app.rules.words import Refusal


def bot_replies(game, person, since, *typed, language="en"):
    """The text and buttons of all that the seat's chat can be sent or ask for, and whether a picture goes with it."""
    tables = SimpleNamespace(
        change=lambda table, number: game.history[number - 1],
        changes=lambda table, after, up_to: game.history[after:up_to],
    )
    replies = SeatReplies(History("table", tables, lambda: None), game.state, person.seat, language)
    found = [
        replies.briefing(since),
        replies.needs_picture(since),
        replies.sheets(),
        replies.pack(),
        replies.manoeuvres(),
    ]
    for text in typed:
        try:
            found.append(replies.reading(text))
        except Refusal as refusal:
            found.append(refusal.reason)
    return found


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
