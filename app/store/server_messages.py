"""What servers that share PostgreSQL tell each other, by LISTEN and NOTIFY. Any of it may be lost."""

import logging
import threading
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from typing import TYPE_CHECKING, cast

from pydantic import BaseModel, ValidationError
from sqlalchemy import Engine, func, select
from sqlalchemy.exc import SQLAlchemyError

if TYPE_CHECKING:
    import psycopg

logger = logging.getLogger(__name__)
CHANNEL = "cornerwise"
_RETRY_SECONDS = 0.5


class ServerMessage(BaseModel):
    table: str
    number: int | None = None
    """Of a change that was saved. A bulletin that names only the table says that it was deleted."""
    server: str = ""
    present: Mapping[str, int] | None = None
    """How many sockets each seat has on that server."""
    ping: str = ""
    """A ping's change, as JSON. It is saved nowhere."""

    @property
    def text(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class ServerChannel:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._stopping = threading.Event()

    def publish(self, message: ServerMessage) -> None:
        with suppress(SQLAlchemyError), self._engine.begin() as connection:
            connection.execute(select(func.pg_notify(CHANNEL, message.text)))

    def follow(self, hear: Callable[[ServerMessage | None], object]) -> None:
        """Calls `hear` from a thread of its own: with None whenever something may have been missed."""
        threading.Thread(target=self._follow, args=(hear,), daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _follow(self, hear: Callable[[ServerMessage | None], object]) -> None:
        # Late, as a server on SQLite has no use for its memory.
        import psycopg

        is_lost = False
        while not self._stopping.is_set():
            try:
                with closing(self._connect()) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    is_lost = False
                    hear(None)
                    self._listen(connection, hear)
            except psycopg.Error as error:
                if not is_lost:
                    logger.warning("The database can't be reached: %s", error)
                is_lost = True
                self._stopping.wait(_RETRY_SECONDS)

    def _connect(self) -> "psycopg.Connection":
        arguments, options = self._engine.dialect.create_connect_args(self._engine.url)
        return cast("psycopg.Connection", self._engine.dialect.connect(*arguments, **options, autocommit=True))

    def _listen(self, connection: "psycopg.Connection", hear: Callable[[ServerMessage | None], object]) -> None:
        while not self._stopping.is_set():
            for notice in connection.notifies(timeout=_RETRY_SECONDS):
                with suppress(ValidationError):
                    hear(ServerMessage.model_validate_json(notice.payload))
