"""Settings. Each is also the environment variable `CORNERWISE_<NAME>`."""

import re
import secrets
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL


def _email_address(typed: str) -> str:
    address = re.sub(r"(?i)^mailto:", "", typed.strip())
    if not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", address):
        raise ValueError("give an email address, at which push services can reach the host")
    return address


def _bot_token(typed: str) -> str:
    token = typed.strip(" \t\r\n\ufeff\"'").removeprefix("bot")
    if not re.fullmatch(r"\d{5,20}:[\w-]{20,100}", token, re.ASCII):
        raise ValueError("give the token as @BotFather sent it: digits, a colon, and some 35 letters and digits")
    return token


class ServerSettings(BaseSettings):
    # An error must not repeat a mistyped token or password.
    model_config = SettingsConfigDict(env_prefix="CORNERWISE_", env_ignore_empty=True, hide_input_in_errors=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("cornerwise", appauthor=False))
    database: str | None = None
    host_key: str | None = None
    commands_per_second: float = Field(50, gt=0)
    idle_seconds: float = Field(600, ge=1)
    seat_share: float = Field(0.25, gt=0, le=2)
    push_contact: Annotated[str, BeforeValidator(_email_address)] | None = None
    telegram_token: Annotated[SecretStr, BeforeValidator(_bot_token)] | None = None

    @property
    def sqlite_file(self) -> Path:
        return self.data / "cornerwise.db"

    @property
    def backups(self) -> Path:
        return self.data / "backups"

    def database_url(self) -> str:
        if self.database:
            return self.database
        self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        return URL.create("sqlite", database=str(self.sqlite_file)).render_as_string()

    def resolve_host_key(self) -> str:
        """The given key, or one that is made at first start and kept in the data folder."""
        if self.host_key:
            return self.host_key
        self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = self.data / "host-key"
        file.touch(mode=0o600)
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe(24))
        return file.read_text().strip()
