"""Keep suggested relations, codes and attribute values, for imports and packs."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "link_suggestions",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("record_id", sa.Text(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("end", sa.Integer(), nullable=False),
        sa.Column("layer", sa.Text(), nullable=False),
        sa.Column("ends", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Double()),
        sa.Column("is_option", sa.Boolean(), nullable=False),
        sa.Column("model_id", sa.Text()),
        sa.Column("import_id", sa.Text()),
        sa.ForeignKeyConstraint(
            ["record_id"], ["records.id"], "fk_link_suggestions_record_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_link_suggestions"),
    )
    op.create_index(
        "ix_link_suggestions_record_id_start", "link_suggestions", ["record_id", "start"]
    )
