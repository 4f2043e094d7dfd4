"""Selectors with which Chromium restyles the whole page whenever any of it changes, as it does all through a drag."""

import re
from pathlib import Path

import pytest

STYLES = Path(__file__).parents[2] / "static" / "css"
ALWAYS_SLOW = r"\* [+~] \*|(body|#map-area|#board|#camera|#tokens)\S*:has|(html|:root)\S*:has(?!-child)"


def without_brackets(selector):
    """`:is()` and `:where()` stand as a class if each of their choices names something."""

    def inside(found):
        name, choices = found.groups()
        if name in ("is", "where"):
            return ".named" if all(map(names_its_subject, choices.split(","))) else ":any"
        return ":has-child" if name == "has" and choices.startswith(">") else f":{name}"

    selector = re.sub(r"\[[^]]*]", ".attribute", selector)
    while "(" in selector:
        selector = re.sub(r":([\w-]+)\(([^()]*)\)", inside, selector)
    return selector


def names_its_subject(selector):
    return bool(re.search(r"^[a-z]|[.#]", re.split(r"[\s>+~]+", selector.strip())[-1]))


def slow_selectors(css):
    for selectors in re.findall(r"(?:^|(?<=[{};]))\s*([^@{};\s][^{};]*){", re.sub(r"/\*.*?\*/", "", css, flags=re.S)):
        for selector in map(str.strip, without_brackets(selectors).split(",")):
            follows_has = re.search(r":has\S* ", selector)
            if re.search(ALWAYS_SLOW, selector) or (follows_has and not names_its_subject(selector)):
                yield selector


@pytest.mark.parametrize(
    ("selector", "is_slow"),
    [
        (".prose > * + *", True),
        ("#dock:has(.a, .b) .turn > *", True),
        ("body:has(#panel[data-open]) :is(#dock > :not(#company), header)", True),
        (".prompt:has(.bennies) .report > :first-child", True),
        ("body:has(#panel[data-open]) #dock", True),
        ("html:has([data-clean])", True),
        ("html:has(> [data-clean])", False),
        ("#dock:has(#bar *) :is(#turn, [name])", False),
        (".extras:not(:has(*))", False),
    ],
)
def test_slow_selectors_are_told_from_quick_ones(selector, is_slow):
    assert any(slow_selectors(f"a {{ top: 0; }} @media (hover) {{\n{selector} {{ top: 0; }} }}")) == is_slow


def test_no_selector_makes_a_change_restyle_the_whole_page():
    assert [(path.name, one) for path in STYLES.rglob("*.css") for one in slow_selectors(path.read_text("utf-8"))] == []
