from typing import get_args

from app.engine import limits
from app.game.commands import AnyCommand
from app.resources import TEMPLATES
from app.web.settings import ServerSettings

REFERENCE = (TEMPLATES.parent / "docs/reference.md").read_text()


def test_every_setting_is_documented():
    assert [name for name in ServerSettings.model_fields if f"`CORNERWISE_{name.upper()}`" not in REFERENCE] == []


def test_every_command_is_listed():
    names = [command.model_fields["type"].default for command in get_args(get_args(AnyCommand)[0])]
    assert [name for name in names if f"`{name}`" not in REFERENCE] == []


def test_every_limit_is_stated():
    stated = REFERENCE.partition("## Limits")[2].replace(",", "").split()
    assert [name for name, value in vars(limits).items() if name.isupper() and str(value) not in stated] == []
