"""The tables of the event log, which undo, the audit trail and the time reports read."""

from sqlalchemy import JSON, Column, Double, Index, Integer, Table, Text

from db.tables.base import annotator_column, metadata, part_of

events = Table(
    "events",
    metadata,
    # The order of events in this project. Only `id` stays the same in a pack.
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    annotator_column(),
    Column("operation", Text, nullable=False),
    Column("state", Text, nullable=False),
    # For an undo or redo, the event that it acts on.
    Column("target_id", Text),
    Column("record_id", Text),
    Column("start", Integer),
    Column("end", Integer),
    Column("active_seconds", Double),
    Column("at", Double, nullable=False),
    Index(None, "annotator_id", "state", "number"),
    sqlite_autoincrement=True,
)

# The rows that an event touched, whole, before and after.
changes = Table(
    "changes",
    metadata,
    part_of("event_id", "events", primary_key=True),
    Column("step", Integer, primary_key=True, autoincrement=False),
    Column("table_name", Text, nullable=False),
    Column("row_id", Text, nullable=False, index=True),
    Column("record_id", Text, index=True),
    Column("before", JSON(none_as_null=True)),
    Column("after", JSON(none_as_null=True)),
)
