"""People who write to the bot of a `PostGame`."""

from copy import deepcopy
from dataclasses import replace

from app.live.notices.telegram.api import TELEGRAM
from app.live.notices.telegram.linking import deep_link
from tests.live.notices.telegram.mock_bot_api import USERNAME


def code_for(game, person, language="en", **options):
    if not game.mock.telegram.menus:
        game.poll()
    link = deep_link(game.notifier.services[TELEGRAM], game.live_table, person.id, language, **options)
    address, _, code = link.partition("=")
    assert address == f"https://t.me/{USERNAME}?{'startgroup' if 'scope' in options else 'start'}"
    assert len(code) <= 64
    return code


def with_dice(game, chance):
    game.live_table._dependencies = replace(game.live_table._dependencies, chance=chance)


class Phone:
    """One chat. A negative id is a group's."""

    def __init__(self, game, chat, language="en"):
        self.game, self.api, self.chat, self.language = game, game.mock.telegram, chat, language
        self.last_update = None

    @classmethod
    def of(cls, game, person, chat, language="en"):
        phone = cls(game, chat, language)
        phone.type(f"/start {code_for(game, person, language)}")
        return phone

    @property
    def shown(self):
        return self.api.chats[self.chat]

    @property
    def last(self):
        """As it is now, so that its buttons can be pressed after they have been taken away."""
        return deepcopy(self.shown[-1])

    def _answer_to(self, **update):
        seen, self.last_update = len(self.shown), self.api.arrive(**update)
        self.game.poll()
        written = "\n".join(one.text for one in self.shown[seen:])
        assert "/look to see how things stand" not in written, "the bot failed"
        return written

    def type(self, text):
        return self.send(text=text)

    def send(self, **content):
        return self._answer_to(message=self.api.message(self.chat, self.language, **content))

    def press(self, label, shown=None):
        """The first button that begins so. Gives what the bot wrote, or else what it flashed."""
        shown = shown or self.last
        found = [data for text, data in shown.buttons.items() if text.startswith(label)]
        assert found, f"{label} is not among {list(shown.buttons)}"
        press = self.api.press(self.chat, shown, found[0])
        written = self._answer_to(callback_query=press)
        assert self.api.toasts[press["id"]] is not None, "a press was left spinning"
        return written or self.api.toasts[press["id"]]
