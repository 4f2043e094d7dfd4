"""Where a table's notices go. Addresses are secrets, so they are no part of the state, its history or an archive."""

from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from hashlib import blake2b

from sqlalchemy import ColumnElement, Connection, Engine, delete, insert, update
from sqlmodel import col, select

from app.store.database import writing
from app.store.rows import ChannelRow, LinkRow, NoticeRow, TableRow


class Reach(StrEnum):
    SEAT = "seat"
    """Only that seat reads it, so it may hold all that the seat knows."""
    GROUP = "group"
    """Everyone reads it. A table has one for each service."""
    MENTION = "mention"
    """A seat's name in that service's group: it is told, there, of the calls that everyone knows of."""


@dataclass(frozen=True, kw_only=True)
class Channel:
    table_id: str
    service: str
    reach: Reach
    seat: str = ""
    """Empty for a group."""
    address: str = field(repr=False)
    """In the service's own form. Empty once the service has said that a group is gone."""
    language: str
    scope: str = "turn"
    """For a group: `turn` or `round`."""
    position: int = 0
    """How far it has been told: a change's number for a seat, and `views.table.posts.position_after` for a group."""
    parts_sent: int = 0
    """A checksum of them, while a message of several parts is unfinished; else 0."""
    tried: float | None = None
    problem: str = ""
    """Why the last try failed; empty if it worked."""

    @property
    def id(self) -> str:
        """Linking the same place again replaces its channel."""
        parts = (self.table_id, self.service, self.reach, self.seat, self.address if self.reach == Reach.SEAT else "")
        return blake2b("\n".join(parts).encode(), digest_size=12).hexdigest()


class Channels:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def _found(self, *conditions: ColumnElement[bool]) -> list[Channel]:
        with self._engine.connect() as connection:
            rows = connection.execute(select(ChannelRow).where(*conditions).order_by(col(ChannelRow.id))).mappings()
            fields = ({name: value for name, value in row.items() if name != "id"} for row in rows)
            return [replace(Channel(**one), reach=Reach(one["reach"])) for one in fields]

    def of_table(self, table: str) -> list[Channel]:
        return self._found(col(ChannelRow.table_id) == table)

    def at_address(self, service: str, address: str) -> list[Channel]:
        return self._found(col(ChannelRow.service) == service, col(ChannelRow.address) == address)

    def put(self, channel: Channel) -> bool:
        """False if its table has been deleted, or its seat's link revoked, meanwhile."""
        links = select(LinkRow.key).where(LinkRow.table_id == channel.table_id, LinkRow.seat == channel.seat)
        owner = links if channel.seat else select(TableRow.id).where(TableRow.id == channel.table_id)
        with writing(self._engine) as connection:
            if connection.execute(owner.with_for_update()).first() is None:
                return False
            remove_channels(connection, col(ChannelRow.id) == channel.id)
            connection.execute(insert(ChannelRow), {"id": channel.id, **asdict(channel)})
        return True

    def edit(self, channel: Channel, **fields: object) -> None:
        """Does nothing if the channel has been given another address meanwhile."""
        same = col(ChannelRow.id) == channel.id, col(ChannelRow.address) == channel.address
        with writing(self._engine) as connection:
            connection.execute(update(ChannelRow).where(*same).values(fields))

    def remove(self, *channels: Channel) -> None:
        with writing(self._engine) as connection:
            remove_channels(connection, col(ChannelRow.id).in_([channel.id for channel in channels]))


def remove_channels(connection: Connection, *conditions: ColumnElement[bool]) -> None:
    """With whatever was waiting to go there."""
    connection.execute(delete(NoticeRow).where(col(NoticeRow.channel).in_(select(ChannelRow.id).where(*conditions))))
    connection.execute(delete(ChannelRow).where(*conditions))
