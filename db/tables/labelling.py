"""What people have said about the texts."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Table, Text

from db.tables.base import (
    annotator_column,
    id_column,
    import_column,
    mention_columns,
    metadata,
    part_of,
    range_columns,
    text_column,
)

entities = Table(
    "entities",
    metadata,
    id_column(),
    *range_columns(),
    annotator_column(),
    *mention_columns(),
    # How the entity recurs as a term; empty for a discontiguous one.
    text_column("term"),
    # An empty value records that a proposed one was turned down.
    Column("attributes", JSON, nullable=False),
    text_column("note"),
    Column("source", Text, nullable=False),
    Column("model_id", Text),
    # A person chose the label or the fragments, rather than accepting or importing them.
    Column("by_hand", Boolean, nullable=False),
    # The colleague's entity that this one began as a copy of.
    Column("copy_of", Text),
    Column("at", Double, nullable=False),
    import_column(),
    Index(None, "record_id", "start", "end"),
)

links = Table(
    "links",
    metadata,
    id_column(),
    part_of("record_id", "records"),
    annotator_column(),
    Column("kind", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("arguments", JSON, nullable=False),
    text_column("value"),
    text_column("text"),
    import_column(),
    Index(None, "record_id"),
)

confirmations = Table(
    "confirmations",
    metadata,
    id_column(),
    *range_columns(),
    annotator_column(),
    Column("how", Text, nullable=False),
    Column("at", Double, nullable=False),
    import_column(),
    Index(None, "record_id", "start", "end"),
)

# Derived from confirmations and sentences, so that queries need no range arithmetic.
confirmed_sentences = Table(
    "confirmed_sentences",
    metadata,
    part_of("sentence_id", "sentences", primary_key=True),
    annotator_column(primary_key=True),
    Column("text_key", BigInteger, nullable=False),
    Column("how", Text, nullable=False),
    Column("at", Double, nullable=False),
    # Hides the row while that import runs, and means nothing afterwards.
    import_column(),
    Index(None, "text_key", "at"),
)

# Imported for review. The model's own suggestions are in `predictions`.
suggestions = Table(
    "suggestions",
    metadata,
    id_column(),
    *range_columns(),
    *mention_columns(),
    Column("attributes", JSON, nullable=False),
    text_column("note"),
    Column("confidence", Double),
    import_column(),
    Index(None, "record_id", "start"),
)

decisions = Table(
    "decisions",
    metadata,
    id_column(),
    *range_columns(),
    annotator_column(),
    *mention_columns(),
    text_column("term"),
    Column("verdict", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("model_id", Text),
    Column("confidence", Double),
    Column("at", Double, nullable=False),
    Index(None, "record_id", "start"),
)

muted_terms = Table(
    "muted_terms",
    metadata,
    id_column(),
    annotator_column(),
    Column("term", Text, nullable=False),
)

# Skips, questions for the lead, and requests to check a sentence again.
marks = Table(
    "marks",
    metadata,
    id_column(),
    *range_columns(),
    annotator_column(),
    Column("kind", Text, nullable=False),
    text_column("text"),
    text_column("answer"),
    Column("at", Double, nullable=False),
    Index(None, "record_id", "start"),
)
