"""Give jobs, models and predictions a task. All earlier ones are about entities."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table in ("jobs", "models", "predictions"):
        op.add_column(
            table, sa.Column("task", sa.Text(), nullable=False, server_default="entities")
        )
    with op.batch_alter_table("predictions") as predictions:
        predictions.drop_constraint("pk_predictions", type_="primary")
        predictions.create_primary_key("pk_predictions", ["task", "text_key", "round"])
