"""The tables of assignments, packed records and merge conflicts."""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Table, UniqueConstraint

from db.tables.base import (
    annotator_column,
    id_column,
    layer_column,
    metadata,
    part_of,
    range_columns,
)

# A record with several assignments is labelled independently by each person.
assignments = Table(
    "assignments",
    metadata,
    id_column(),
    part_of("record_id", "records"),
    annotator_column(),
    Column("blind", Boolean, nullable=False),
    UniqueConstraint("record_id", "annotator_id"),
)

# Every record that has gone out in someone's pack, and may still be in a copy of it.
packed_records = Table(
    "packed_records",
    metadata,
    part_of("record_id", "records", primary_key=True),
    annotator_column(primary_key=True),
    Column("at", Double, nullable=False),
)

# A version of one layer of a sentence that a merge set aside for adjudication.
conflicts = Table(
    "conflicts",
    metadata,
    id_column(),
    *range_columns(),
    annotator_column(),
    layer_column(),
    # Whole rows. Their labels may since have been merged or deleted.
    Column("annotations", JSON, nullable=False),
    Column("confirmations", JSON, nullable=False),
    Column("settled", Boolean, nullable=False),
    Index(None, "record_id"),
)
