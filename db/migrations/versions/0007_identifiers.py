"""Add the tables of identifiers, and the keys of de-identified packs."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "identifiers",
        *_text("id", "record_id"),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("start", "end")),
        *_text("annotator_id", "source"),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("import_id", sa.Text(), nullable=True),
        *_text("kind", "verdict"),
        *_keys("identifiers"),
    )
    op.create_index("ix_identifiers_record_id_start", "identifiers", ["record_id", "start"])
    op.create_table(
        "identifier_checks",
        *_text("id", "record_id", "annotator_id"),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("import_id", sa.Text(), nullable=True),
        *_keys("identifier_checks"),
    )
    op.create_index("ix_identifier_checks_record_id", "identifier_checks", ["record_id"])
    op.create_table(
        "identifier_scans",
        *_text("record_id"),
        sa.Column("model_id", sa.Text(), nullable=True),
        *(sa.Column(name, sa.JSON(), nullable=False) for name in ("found", "from_columns")),
        sa.PrimaryKeyConstraint("record_id", name="pk_identifier_scans"),
        _record_key("identifier_scans"),
    )
    op.create_table(
        "identifier_models",
        *_text("model_id", "name"),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("model_id", "name", name="pk_identifier_models"),
    )
    op.create_table(
        "pack_keys",
        *_text("id", "text_digest", "patient_digest"),
        sa.Column("moves", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_pack_keys"),
    )


def _text(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def _keys(table: str) -> list[sa.Constraint]:
    return [
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        _record_key(table),
        sa.ForeignKeyConstraint(["annotator_id"], ["annotators.id"], f"fk_{table}_annotator_id"),
    ]


def _record_key(table: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_record_id"
    return sa.ForeignKeyConstraint(["record_id"], ["records.id"], name, ondelete="CASCADE")
