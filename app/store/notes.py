"""What the servers of one database agree on: the host key, Web Push's keys, each import's progress, a bot's records."""

import time

from sqlalchemy import Engine, delete
from sqlmodel import Session, col

from app.store.database import upsert, writing
from app.store.rows import NoteRow


class ServerNotes:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def get(self, name: str) -> str | None:
        with Session(self._engine) as session:
            row = session.get(NoteRow, name)
            return row.text if row and (row.expires is None or row.expires > time.time()) else None

    def put(self, name: str, text: str, seconds: float) -> None:
        fields = {"text": text, "expires": time.time() + seconds}
        with writing(self._engine) as connection:
            connection.execute(delete(NoteRow).where(col(NoteRow.expires) < time.time()))
            note = upsert(self._engine, NoteRow).values(name=name, **fields)
            connection.execute(note.on_conflict_do_update(index_elements=["name"], set_=fields))

    def take(self, name: str) -> str | None:
        """Removes the note. Of several who ask at once, one gets it."""
        taking = delete(NoteRow).where(col(NoteRow.name) == name, col(NoteRow.expires) > time.time())
        with writing(self._engine) as connection:
            return connection.scalar(taking.returning(col(NoteRow.text)))

    def lease(self, name: str, holder: str, seconds: float) -> bool:
        """Takes or renews it for that long, unless another holds it."""
        fields = {"text": holder, "expires": time.time() + seconds}
        is_free = (col(NoteRow.text) == holder) | (col(NoteRow.expires) <= time.time())
        note = upsert(self._engine, NoteRow).values(name=name, **fields)
        taking = note.on_conflict_do_update(index_elements=["name"], set_=fields, where=is_free)
        with writing(self._engine) as connection:
            return connection.scalar(taking.returning(col(NoteRow.name))) is not None

    def agree(self, name: str, offer: str) -> str:
        """The first offer that any server made."""
        with writing(self._engine) as connection:
            connection.execute(upsert(self._engine, NoteRow).values(name=name, text=offer).on_conflict_do_nothing())
        return self.get(name) or offer
