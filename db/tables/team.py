"""Who labels what."""

from sqlalchemy import Boolean, Column, Table, UniqueConstraint

from db.tables.base import annotator_column, id_column, metadata, part_of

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
