"""Store terminologies, which are tables of codes and names."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "terminologies",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("labels", sa.JSON(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("concepts", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_terminologies"),
        sa.UniqueConstraint("name", name="uq_terminologies_name"),
    )
