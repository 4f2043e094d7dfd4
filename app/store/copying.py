"""Moving to another database."""

from sqlalchemy import Engine, func, insert, select
from sqlmodel import SQLModel

from app.store.database import writing
from app.store.rows import PictureRow, TableRow


class NotEmptyError(ValueError):
    pass


def copy_database(source: Engine, target: Engine, *, replacing: bool = False) -> int:
    """Every row or none. Returns the number of game tables."""
    count = select(func.count()).select_from(TableRow)
    with source.connect() as reading, writing(target) as written:
        if written.scalar(count) and not replacing:
            raise NotEmptyError("the new database already holds tables")
        # Python's driver starts no transaction for reads, and each would see a later moment.
        reading.exec_driver_sql("BEGIN")
        for kind in SQLModel.metadata.sorted_tables:
            written.execute(kind.delete())
            at_once = 8 if kind.name == PictureRow.__tablename__ else 500
            for rows in reading.execution_options(yield_per=at_once).execute(select(kind)).mappings().partitions():
                written.execute(insert(kind), [dict(row) for row in rows])
        return written.execute(count).scalar_one()
