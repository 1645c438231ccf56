"""Add the cache of the encoder's states, and mark the predictions that were made with them."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "encoder_states",
        sa.Column("text_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("encoder", sa.Text(), nullable=False),
        sa.Column("states", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("text_key", name="pk_encoder_states"),
    )
    op.add_column("predictions", sa.Column("with_encoder", sa.Boolean(), nullable=True))
