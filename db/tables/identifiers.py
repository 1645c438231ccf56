"""The tables of what identifies a patient. They hold offsets into the records, and never values."""

from sqlalchemy import JSON, Column, Double, Index, LargeBinary, Table, Text

from db.tables.base import (
    annotation_columns,
    annotator_column,
    id_column,
    import_column,
    metadata,
    part_of,
    text_column,
)

# What people have said about a range: that it is an identifier, or that it is none.
identifiers = Table(
    "identifiers",
    metadata,
    *annotation_columns(),
    Column("kind", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Index(None, "record_id", "start"),
)

# Each says that a person has read a whole record for identifiers.
identifier_checks = Table(
    "identifier_checks",
    metadata,
    id_column(),
    part_of("record_id", "records"),
    annotator_column(),
    Column("at", Double, nullable=False),
    import_column(),
    Index(None, "record_id"),
)

# What the program found in a record, as lists of a start, an end and a kind.
identifier_scans = Table(
    "identifier_scans",
    metadata,
    part_of("record_id", "records", primary_key=True),
    # The model that helped: empty if none did, and null until the record has been scanned.
    Column("model_id", Text),
    Column("found", JSON, nullable=False),
    # Where the values of the imported table's personal columns occur.
    Column("from_columns", JSON, nullable=False),
)

# The parts of the one model that has learnt from people's marks.
identifier_models = Table(
    "identifier_models",
    metadata,
    Column("model_id", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# How a record was rewritten for a de-identified pack. No foreign key: a pack may outlast it.
pack_keys = Table(
    "pack_keys",
    metadata,
    # A digest of the record's id and its text in the pack.
    id_column(),
    # Of the original, as in `purged_texts`.
    Column("text_digest", Text, nullable=False),
    text_column("patient_digest"),
    Column("moves", JSON, nullable=False),
)
