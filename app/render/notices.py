"""A notice's words, as plain text."""

from collections.abc import Sequence

from app.render.labels import CALLS
from app.render.language import translate
from app.rules.words import N_
from app.views.table.notices import Call

_MOST_NAMES = 5


def calls_text(language: str, calls: Sequence[Call], *, is_reminder: bool = False) -> str:
    """The most pressing kind of call, with everyone whom it is for: “Your turn: Anna, Wolf”."""
    names = list(dict.fromkeys(call.name for call in calls if call.kind is calls[0].kind and call.name))
    listed = ", ".join(names[:_MOST_NAMES]) + "…" * (len(names) > _MOST_NAMES)
    text = ": ".join(filter(None, (translate(language, CALLS[calls[0].kind]), listed)))
    return translate(language, N_("A reminder. {call}"), {"call": text}) if is_reminder else text


def greeting_text(language: str, table: str) -> str:
    return translate(language, N_("News of “{table}” will come here."), {"table": table})
