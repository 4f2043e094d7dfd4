import ast
import re
from string import Formatter

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from app.render.language import CATALOGUES, catalogue_of
from app.render.plurals import fill
from app.resources import TEMPLATES


def used_messages():
    sources = ((CATALOGUES.parents[1], "**.py", "python"), (TEMPLATES, "**.html", "jinja2"))
    return list(
        dict.fromkeys(
            message
            for folder, pattern, method in sources
            for _, _, message, _, _ in extract_from_dir(
                folder, [(pattern, method)], {pattern: {"silent": "false"}}, DEFAULT_KEYWORDS | {"T_": None}
            )
        )
    )


@pytest.fixture(scope="module")
def russian():
    return {message.id: message.string for message in catalogue_of("ru") if message.id}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_message_is_translated_and_every_translation_is_used(russian):
    assert set(used_messages()) == set(russian)


def test_translations_keep_their_placeholders_and_have_three_plural_forms(russian):
    for english, translated in russian.items():
        is_plural = isinstance(english, tuple)
        forms = translated if is_plural else [translated]
        assert len(forms) == (3 if is_plural else 1), english
        for form in forms:
            assert form, english
            assert placeholders(form) == placeholders(english[-1] if is_plural else english), english


def test_a_count_has_two_forms_in_english_and_three_in_russian(russian):
    def forms(text):
        return {spec.count("|") + 1 for _, _, spec, _ in Formatter().parse(text) if spec and "|" in spec}

    for english, translated in russian.items():
        if isinstance(english, str):
            assert (forms(english) <= {2}, forms(translated) <= {3}) == (True, True), english


@pytest.mark.parametrize(
    ("count", "english", "in_russian"),
    [
        (0, "0 Wounds", "0 ран"),
        (1, "1 Wound", "1 рану"),
        (3, "3 Wounds", "3 раны"),
        (11, "11 Wounds", "11 ран"),
        (21, "21 Wounds", "21 рану"),
    ],
)
def test_a_count_takes_the_form_of_its_number(count, english, in_russian):
    details = {"who": "{a|b} #", "count": count}
    assert fill("en", "{who}: {count:# Wound|# Wounds}", details) == f"{{a|b}} #: {english}"
    assert fill("ru", "{who}: {count:# рану|# раны|# ран}", details) == f"{{a|b}} #: {in_russian}"


def test_every_term_is_known_from_the_start_and_not_only_once_its_rule_has_run():
    late = [
        f"{path.name}:{call.lineno}"
        for path in CATALOGUES.parents[1].rglob("*.py")
        for function in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        for call in ast.walk(function)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "T_"
    ]
    assert late == []


def test_russian_writes_dice_with_a_latin_d_and_range_as_the_players_do(russian):
    """Range is «дальность». Players do call the Edge Extraction «Разрыв дистанции», which is about no range."""
    wrong = r"(?<![а-я])к[\d{]|(?<![Рр]азрыв )[Дд]истанци"
    assert [text for text in russian.values() if re.search(wrong, str(text))] == []
