"""The statements of every change. With cold processor caches, building one anew costs more than running it."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Dialect
from sqlalchemy.sql.dml import UpdateBase

Row = Mapping[str, object]


@lru_cache(32)
def _prepared(statement: UpdateBase, dialect: Dialect, names: tuple[str, ...]) -> tuple[str, Callable[[Row], Any]]:
    """Its SQL, and what turns a row into the driver's parameters."""
    compiled = statement.compile(dialect=dialect, column_keys=list(names))
    converters = [
        (name, compiled.binds[name].type.dialect_impl(dialect).bind_processor(dialect))
        for name in compiled.positiontup or names
    ]

    def parameters(row: Row) -> Any:
        values = {name: convert(row[name]) if convert else row[name] for name, convert in converters}
        return tuple(values.values()) if compiled.positional else values

    return compiled.string, parameters


def run_prepared(connection: Connection, statement: UpdateBase, rows: Sequence[Row]) -> None:
    """The statement must be a constant that takes each of a row's values once, and no other."""
    sql, parameters = _prepared(statement, connection.dialect, tuple(rows[0]))
    connection.exec_driver_sql(sql, [parameters(row) for row in rows])
