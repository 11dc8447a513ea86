"""GMs, campaigns, seats, tokens, moves and files."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _campaign(primary_key: bool = True) -> sa.Column[str]:
    return sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id"), primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "gms",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "folded_name")),
        sa.Column("revoked", sa.Boolean, nullable=False),
        sa.UniqueConstraint("folded_name", name="one_gm_a_name"),
    )
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "game", "created")),
        sa.Column("archived", sa.Boolean, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("owner", sa.Text, sa.ForeignKey("gms.id")),
    )
    op.create_table(
        "seats",
        _campaign(),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("is_gm", sa.Boolean, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
    )
    op.create_table(
        "tokens",
        sa.Column("hash", sa.Text, primary_key=True),
        _campaign(primary_key=False),
        sa.Column("seat", sa.Text),
        sa.Column("expires", sa.Text),
        sa.Column("gm", sa.Text, sa.ForeignKey("gms.id")),
    )
    op.create_table(
        "moves",
        _campaign(),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("key", sa.Text),
        sa.Column("fingerprint", sa.Text),
        sa.UniqueConstraint("campaign", "key", name="one_move_a_key"),
    )
    op.create_table(
        "files",
        _campaign(),
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
