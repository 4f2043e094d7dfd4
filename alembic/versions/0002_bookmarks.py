"""How far each seat has followed its table."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "bookmark",
        sa.Column("table_id", sa.String, primary_key=True),
        sa.Column("seat", sa.String, primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
    )
