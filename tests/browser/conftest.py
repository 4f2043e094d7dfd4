import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.profiles import Profiles
from tests.browser.screens import CHEAP_PAINTING, DESKTOP, launch


@pytest.fixture(scope="package")
def browser():
    """It ends with this folder's tests, as Playwright keeps a loop running that would break `asyncio.run`."""
    # The shell is the same engine with no window around it, and runs these tests sooner.
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not program:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        chromium = launch(playwright, program, CHEAP_PAINTING)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def profiles(browser):
    return Profiles(browser)


@pytest.fixture
def visit(request, profiles, server):
    """Gives each person a browser profile of their own. An error on any of their pages fails the test."""
    taken, failures = [], request.session.testsfailed

    def open_screen(link, device=DESKTOP, *, live=True):
        taken.append(profile := profiles.take(device))
        profile.screen.page.goto(link)
        return profile.screen.wait_until_live() if live else profile.screen

    yield open_screen
    errors = [error for profile in taken for error in profile.errors]
    for profile in taken:
        if errors or request.session.testsfailed > failures:
            profile.context.close()
        else:
            profiles.give_back(profile, server.url)
    assert errors == []
