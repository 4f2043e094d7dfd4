import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.screens import DESKTOP, Screen, launch


@pytest.fixture(scope="session")
def browser():
    # The shell is the same engine with no window around it, and runs these tests sooner.
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not program:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        chromium = launch(playwright, program)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Gives each person a browser profile of their own. An error on any of their pages fails the test."""
    contexts, screens = [], {}

    def screen_of(page):
        if page not in screens:
            screens[page] = Screen(page)
        return screens[page]

    def open_screen(link, device=DESKTOP, *, live=True):
        context = browser.new_context(**device)
        contexts.append(context)
        # Tabs that a page opens are watched too.
        context.on("page", screen_of)
        screen = screen_of(context.new_page())
        screen.page.goto(link)
        return screen.wait_until_live() if live else screen

    yield open_screen
    for context in contexts:
        context.close()
    assert [error for screen in screens.values() for error in screen.errors] == []
