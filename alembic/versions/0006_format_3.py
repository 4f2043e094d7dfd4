"""Format 3. `app.store.upgrading` rewrites the tables' rows, in this same transaction.

The revision is what makes an older Cornerwise refuse the database.
"""

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    pass
