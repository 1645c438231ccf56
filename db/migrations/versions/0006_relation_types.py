"""Let a decision name a value, a relation or a code, and define the types of imported relations."""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_JOINED_LABELS = sa.text(
    "SELECT DISTINCT type, head_role, tail_role, head.label_id, tail.label_id FROM relations "
    "JOIN entities head ON head.id = head_id JOIN entities tail ON tail.id = tail_id"
)


def upgrade() -> None:
    connection = op.get_bind()
    op.add_column("decisions", sa.Column("choice", sa.Text, nullable=False, server_default=""))
    heads, tails = defaultdict(set), defaultdict(set)
    for name, head_role, tail_role, *labels in connection.execute(_JOINED_LABELS):
        head, tail = labels[:: -1 if tail_role < head_role else 1]
        heads[name].add(head)
        tails[name].add(tail)
    types = [
        {"id": name, "name": name, "heads": sorted(heads[name]), "tails": sorted(tails[name])}
        | {"guideline": ""}
        for name in sorted(heads)
    ]
    if types:
        settings = sa.table("settings", sa.column("id"), sa.column("value", sa.JSON))
        connection.execute(settings.insert(), {"id": "relation_types", "value": types})
