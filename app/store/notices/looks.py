"""Which seats have the table in a visible tab, on any server."""

from sqlalchemy import Engine, delete, func
from sqlmodel import col, select

from app.store.database import upsert, writing
from app.store.rows import LookRow

_KEPT_SECONDS = 3600


class Looks:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def put(self, table: str, seat: str, tab: str, until: float) -> None:
        row = upsert(self._engine, LookRow)
        row = row.values(table_id=table, seat=seat, tab=tab, until=until)
        old = col(LookRow.table_id) == table, col(LookRow.seat) == seat, col(LookRow.until) < until - _KEPT_SECONDS
        with writing(self._engine) as connection:
            connection.execute(delete(LookRow).where(*old))
            connection.execute(
                row.on_conflict_do_update(index_elements=["table_id", "seat", "tab"], set_={"until": until})
            )

    def until(self, table: str, seat: str) -> float:
        """When the seat last looked, or a moment to come if it is looking now."""
        latest = select(func.max(LookRow.until)).where(LookRow.table_id == table, LookRow.seat == seat)
        with self._engine.connect() as connection:
            return float(connection.scalar(latest) or 0)
