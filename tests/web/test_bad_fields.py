"""Every field of every command, with every kind of wrong value."""

import ast
import re
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import pytest
from pydantic import ValidationError

import app
from app.engine.invalid_fields import Invalid, refusal_for
from app.game.characters.house_rules import with_setting
from app.game.commands import parse_command
from app.render.environment import explain
from app.render.field_labels import FIELD_LABELS
from app.rules.house import House
from app.rules.words import Refusal
from app.web.routes.api_docs import COMMANDS

# No Latin letters, so that any in a Russian message can only be the validator's or a field's name.
WRONG = ["", " ", "ъ", "ъ" * 20_001, "1,5", 1.5, 0, -(10**9), 10**9, 10**400, None, [], [[]], ["ъ"], [1] * 3001, {}]


def errors_of(attempt, *arguments):
    try:
        with suppress(Refusal):
            attempt(*arguments)
    except ValidationError as error:
        return error.errors()
    return []


def every_error():
    for kind, command in COMMANDS.items():
        for name in command.model_fields.keys() - {"type"}:
            for value in WRONG:
                errors = errors_of(parse_command, {"type": kind, name: value})
                yield from [error for error in errors if name in error["loc"][1:]][:3]
        yield from errors_of(parse_command, {"type": kind})
    for setting in fields(House):
        for value in ("ъ", 1.5, -99, 999):
            yield from errors_of(with_setting, House(), setting.name, value)


def test_no_validators_words_and_no_fields_name_reach_a_person():
    reasons = set()
    for error in every_error():
        refusal = refusal_for(error)
        reasons.add(refusal.reason)
        # What was sent may be quoted, and so may an example of a cell.
        russian = explain("ru", refusal).replace(f"«{refusal.details.get('typed')}»", "").replace("C4", "")
        assert not re.search("[A-Za-z]", russian), (error["loc"], russian)
        assert error["msg"] not in explain("en", refusal)
    assert reasons >= set(Invalid) - {Invalid.UNKNOWN_COMMAND, Invalid.ANOTHERS_STEP, Invalid.UNREADABLE}


def test_every_field_that_a_refusal_quotes_has_a_label():
    quoted = {
        keyword.value.value
        for path in Path(app.__file__).parent.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call) and call.args and ast.unparse(call.args[0]).startswith("Reason.")
        for keyword in call.keywords
        if keyword.arg == "field" and isinstance(keyword.value, ast.Constant)
    }
    assert "name" in quoted
    assert quoted <= FIELD_LABELS.keys()


@pytest.mark.parametrize(
    ("command", "code", "field", "message"),
    [
        (
            {"type": "add_token", "name": "Orc", "cell": "A0", "size": "big"},
            *("bad_field", "size", "Size: “big” is not a whole number. Type one in digits, such as 3."),
        ),
        (
            {"type": "set_rule", "rule": "light_cover", "value": "25"},
            *("out_of_range", "value", "25 is too much. The most is 20."),
        ),
        (
            {"type": "say", "text": "x" * 2001},
            "too_long",
            "text",
            "Text: Too long. The limit is 2000 characters.",
        ),
        ({"type": "juggle"}, "bad_field", "type", "There is no such command."),
    ],
)
def test_a_person_gets_words_and_a_program_gets_the_field_too(server, command, code, field, message):
    gm = server.table()
    answer = gm.post("/api/commands", json=command)
    assert (answer.json(), answer.headers["x-field"]) == ({"code": code, "message": message}, field)
    toast = server.http.post("/ui/command", data=command, headers=gm.headers | {"hx-request": "true"})
    assert message in toast.text


def test_a_request_that_cannot_be_read_is_refused_in_the_readers_language(server):
    answer = server.http.put("/api/view", headers={"accept-language": "ru"}).json()
    assert answer == {"code": "bad_request", "message": explain("ru", Refusal(Invalid.UNREADABLE))}
