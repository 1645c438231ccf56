"""The tables of the project's settings, annotators, labels and texts."""

from sqlalchemy import JSON, BigInteger, Column, Double, Index, Integer, LargeBinary, Table, Text

from db.tables.base import (
    annotator_column,
    id_column,
    import_column,
    label_column,
    metadata,
    range_columns,
    text_column,
)

settings = Table("settings", metadata, id_column(), Column("value", JSON, nullable=False))

annotators = Table(
    "annotators",
    metadata,
    id_column(),
    Column("name", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
)

labels = Table(
    "labels",
    metadata,
    id_column(),
    Column("name", Text, nullable=False),
    text_column("colour"),
    text_column("key"),
    text_column("guideline"),
    Column("attributes", JSON, nullable=False),
    Column("position", Integer, nullable=False),
)

# Ids of merged labels, which older models and packs still use.
label_aliases = Table("label_aliases", metadata, id_column(), label_column())

dictionary = Table(
    "dictionary",
    metadata,
    id_column(),
    Column("term", Text, nullable=False, unique=True),
    label_column(),
    import_column(),
)

terminologies = Table(
    "terminologies",
    metadata,
    id_column(),
    Column("name", Text, nullable=False, unique=True),
    # The ids of the labels whose entities take its codes.
    Column("labels", JSON, nullable=False),
    Column("size", Integer, nullable=False),
    # Compressed JSON. Last, so that SQLite reads the other columns without walking it.
    Column("concepts", LargeBinary, nullable=False),
)

imports = Table(
    "imports",
    metadata,
    id_column(),
    annotator_column(),
    Column("at", Double, nullable=False),
    text_column("source"),
)

records = Table(
    "records",
    metadata,
    id_column(),
    Column("name", Text, nullable=False, unique=True),
    Column("position", Integer, nullable=False, index=True),
    Column("split", Text),
    text_column("patient"),
    import_column(),
    Column("sections", JSON, nullable=False),
    Column("metadata", JSON, nullable=False),
    # Last, so that SQLite reads the other columns without walking a long text.
    Column("text", Text, nullable=False),
)

# Lets a purge outlast a restore or another import. Neither digest can be guessed without the text.
purged_texts = Table(
    "purged_texts",
    metadata,
    Column("text_digest", Text, primary_key=True),
    # Of the patient id together with the text; empty if the record had no patient.
    Column("patient_digest", Text, primary_key=True),
)

sentences = Table(
    "sentences",
    metadata,
    id_column(),
    *range_columns(),
    # Equal for sentences with the same text.
    Column("text_key", BigInteger, nullable=False, index=True),
    # A stable pseudo-random number, from which `split` is derived unless the record has one.
    Column("draw", Integer, nullable=False),
    Column("split", Text, nullable=False),
    Index(None, "record_id", "start", "end"),
    Index(None, "split", "record_id"),
)
