"""Browser profiles that are wiped and used again. A new one costs as much as a short test."""

from collections import defaultdict
from contextlib import suppress

from playwright.sync_api import Error

from tests.browser.screens import NO_HINTS, Screen

_MOST_IDLE = 4
_LASTING = ("add_init_script", "emulate_media", "expose_function", "on", "once", "route_web_socket")
"""What can't be taken back from a page. A profile on which a test has called one of these is not used again."""


class Profile:
    def __init__(self, browser, device):
        self.device = device
        self.screens = {}
        self.context = browser.new_context(**device)
        self.context.add_init_script(NO_HINTS)
        # Tabs that a page opens are watched too.
        self.context.on("page", self._screen_of)
        self.screen = self._screen_of(self.context.new_page())
        self._is_altered = False
        for name in _LASTING:
            setattr(self.screen.page, name, self._altering(getattr(self.screen.page, name)))

    def _screen_of(self, page):
        if page not in self.screens:
            self.screens[page] = Screen(page)
        return self.screens[page]

    def _altering(self, method):
        def call(*arguments, **options):
            self._is_altered = True
            return method(*arguments, **options)

        return call

    @property
    def errors(self):
        return [error for screen in self.screens.values() for error in screen.errors]

    def wipe(self, origin):
        """Whether it is now as good as new, but for its cache of what `origin` has served."""
        page = self.screen.page
        is_usual = self.context.pages == [page] and page.viewport_size == self.device["viewport"]
        if self._is_altered or not is_usual or not page.url.startswith(f"{origin}/"):
            return False
        # The page saves its drafts as it is left, so storage is cleared from another one.
        page.unroute_all(behavior="ignoreErrors")
        self.context.set_offline(False)
        page.goto(f"{origin}/healthz")
        page.mouse.move(0, 0)
        page.mouse.up()
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.context.clear_cookies()
        self.screen.errors.clear()
        return True


class Profiles:
    def __init__(self, browser):
        self._browser = browser
        self._idle = defaultdict(list)

    def take(self, device):
        idle = self._idle[repr(device)]
        return idle.pop() if idle else Profile(self._browser, device)

    def give_back(self, profile, origin):
        idle = self._idle[repr(profile.device)]
        with suppress(Error):
            if len(idle) < _MOST_IDLE and profile.wipe(origin):
                idle.append(profile)
                return
        profile.context.close()
