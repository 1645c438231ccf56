"""Remember purged texts, and which running import confirmed a sentence."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "purged_texts",
        sa.Column("text_digest", sa.Text(), nullable=False),
        sa.Column("patient_digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("text_digest", "patient_digest", name="pk_purged_texts"),
    )
    op.add_column("confirmed_sentences", sa.Column("import_id", sa.Text(), nullable=True))
