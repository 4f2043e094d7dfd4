"""A record of the imports that are under way. What killed ones have left so far is removed."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "unfinished_import",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("table_id", sa.String, nullable=False),
        sa.Column("pictures", sa.String, nullable=False),
        sa.Column("seat", sa.String, nullable=False),
        sa.Column("command_id", sa.String),
        sa.Column("command_digest", sa.String),
        sa.Column("started", sa.Float, nullable=False),
    )
    for table in ("change", "picture"):
        op.execute(f"DELETE FROM {table} WHERE table_id NOT IN (SELECT id FROM game_table)")
