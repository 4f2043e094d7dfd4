"""The database's tables. A change here needs a migration in `alembic/versions`."""

from sqlalchemy import BigInteger, Dialect, String, TypeDecorator, UniqueConstraint
from sqlmodel import Field, SQLModel


class SafeText(TypeDecorator[str]):
    """Text from outside. PostgreSQL's can't hold a NUL."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\N{SYMBOL FOR NULL}")


class TableRow(SQLModel, table=True):
    """A table exists once this row does; its pictures and history are written first."""

    __tablename__ = "game_table"
    id: str = Field(primary_key=True, sa_type=SafeText)
    name: str = Field(sa_type=SafeText)
    created: float


class EntityRow(SQLModel, table=True):
    """The current state."""

    __tablename__ = "entity"
    table_id: str = Field(primary_key=True)
    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    data: bytes


class ChangeRow(SQLModel, table=True):
    """The history. The primary key is what stops two writers from both making a table's next change."""

    __tablename__ = "change"
    __table_args__ = (UniqueConstraint("table_id", "seat", "command_id", name="one_change_a_command"),)
    table_id: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    seat: str = Field(sa_type=SafeText)
    command_id: str | None = Field(None, sa_type=SafeText)
    data: bytes
    """zlib-compressed JSON."""


class LinkRow(SQLModel, table=True):
    __tablename__ = "link"
    __table_args__ = (UniqueConstraint("table_id", "seat", name="one_link_a_seat"),)
    key: str = Field(primary_key=True)
    table_id: str
    seat: str


class BookmarkRow(SQLModel, table=True):
    __tablename__ = "bookmark"
    table_id: str = Field(primary_key=True)
    seat: str = Field(primary_key=True)
    number: int


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"
    table_id: str = Field(primary_key=True)
    name: str = Field(primary_key=True, sa_type=SafeText)
    part: int = Field(primary_key=True)
    """A big picture is kept in parts, so that writing it never holds the write lock for long."""
    data: bytes


class UnfinishedImportRow(SQLModel, table=True):
    """An import that has begun to write."""

    __tablename__ = "unfinished_import"
    id: str = Field(primary_key=True)
    table_id: str
    pictures: str
    """The names, between spaces, of those that it adds to a table that already exists."""
    seat: str
    command_id: str | None = Field(None, sa_type=SafeText)
    """Of the command that will name those pictures."""
    command_digest: str | None = None
    """Tells that command from another with its id: an earlier try of the upload, or the page calling it off."""
    started: float


class NoteRow(SQLModel, table=True):
    __tablename__ = "note"
    name: str = Field(primary_key=True, sa_type=SafeText)
    text: str
    expires: float | None = None


class ChannelRow(SQLModel, table=True):
    """`app.store.notices.channels.Channel` explains the fields."""

    __tablename__ = "channel"
    id: str = Field(primary_key=True)
    table_id: str = Field(index=True)
    service: str
    reach: str
    seat: str
    address: str = Field(sa_type=SafeText)
    language: str
    scope: str
    position: int = Field(sa_type=BigInteger)
    parts_sent: int
    tried: float | None = None
    problem: str


class NoticeRow(SQLModel, table=True):
    __tablename__ = "notice"
    channel: str = Field(primary_key=True)
    table_id: str
    kind: str
    calls: str
    created: float
    due: float
    held_until: float = 0
    """The end of a server's claim on it, or of the pause after a failure."""
    claim: str = ""
    attempts: int = 0
    version: int = 0
    """Goes up when more news is added to it."""


class WaitRow(SQLModel, table=True):
    __tablename__ = "wait"
    id: str = Field(primary_key=True)
    table_id: str = Field(index=True)
    seat: str
    call: str
    since: float
    remind_at: float | None = None
    play_at: float | None = None


class LookRow(SQLModel, table=True):
    __tablename__ = "look"
    table_id: str = Field(primary_key=True)
    seat: str = Field(primary_key=True)
    tab: str = Field(primary_key=True, sa_type=SafeText)
    until: float
