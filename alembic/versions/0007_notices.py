"""Notices: their channels and outbox, how long each seat has been awaited, and who is looking at a page."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _required(kind: type[sa.types.TypeEngine], names: str) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name in names.split()]


def upgrade() -> None:
    op.create_table(
        "channel",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("table_id", sa.String, nullable=False, index=True),
        *_required(sa.String, "service reach seat address language scope problem"),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("parts_sent", sa.Integer, nullable=False),
        sa.Column("tried", sa.Float),
    )
    op.create_table(
        "notice",
        sa.Column("channel", sa.String, primary_key=True),
        *_required(sa.String, "table_id kind calls claim"),
        *_required(sa.Float, "created due held_until"),
        *_required(sa.Integer, "attempts version"),
    )
    op.create_table(
        "wait",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("table_id", sa.String, nullable=False, index=True),
        *_required(sa.String, "seat call"),
        sa.Column("since", sa.Float, nullable=False),
        sa.Column("remind_at", sa.Float),
        sa.Column("play_at", sa.Float),
    )
    op.create_table(
        "look",
        *(sa.Column(name, sa.String, primary_key=True) for name in ("table_id", "seat", "tab")),
        sa.Column("until", sa.Float, nullable=False),
    )
