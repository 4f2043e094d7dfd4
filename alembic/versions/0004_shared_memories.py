"""Format 2, in which a side's remembered ground may stand for its players'.

No row changes. The revision is what makes an older Cornerwise refuse the database, and not blank those players' maps.
"""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
