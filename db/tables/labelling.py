"""The tables of annotations, confirmations, decisions and sentence flags."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Table, Text

from db.tables.base import (
    annotation_columns,
    annotator_column,
    entity_columns,
    id_column,
    import_column,
    layer_column,
    mention_columns,
    metadata,
    part_of,
    range_columns,
    text_column,
)

entities = Table(
    "entities",
    metadata,
    *annotation_columns(),
    *mention_columns(),
    # The key by which other occurrences are recognised; empty for a discontiguous entity.
    text_column("term"),
    # An empty value records that a proposed value was rejected.
    Column("attributes", JSON, nullable=False),
    # The source of each value, by the attribute's name.
    Column("attribute_sources", JSON, nullable=False, server_default="{}"),
    text_column("note"),
    Column("model_id", Text),
    # A person chose the label or the fragments, rather than accepting or importing them.
    Column("by_hand", Boolean, nullable=False),
    # The colleague's entity that this one began as a copy of.
    Column("copy_of", Text),
    Index(None, "record_id", "start", "end"),
)

# The range of a relation or a code is derived: it spans its entities.
relations = Table(
    "relations",
    metadata,
    *annotation_columns(),
    *entity_columns("head_id", "tail_id"),
    Column("type", Text, nullable=False),
    text_column("head_role"),
    text_column("tail_role"),
    text_column("note"),
    Index(None, "record_id", "start"),
)

codes = Table(
    "codes",
    metadata,
    *annotation_columns(),
    *entity_columns("entity_id"),
    Column("type", Text, nullable=False),
    # With its terminology, as in `ICD10:R51`.
    text_column("code"),
    text_column("name"),
    Index(None, "record_id", "start"),
)

# Events, equivalences, and whatever else files say about entities or about other annotations.
links = Table(
    "links",
    metadata,
    *annotation_columns(),
    Column("kind", Text, nullable=False),
    Column("type", Text, nullable=False),
    # Pairs of a role and the id of an annotation in any layer.
    Column("arguments", JSON, nullable=False),
    text_column("value"),
    text_column("text"),
    Index(None, "record_id", "start"),
)

# Each says that one annotator's annotations of one layer are complete in a range.
confirmations = Table(
    "confirmations",
    metadata,
    id_column(),
    *range_columns(),
    annotator_column(),
    layer_column(),
    Column("how", Text, nullable=False),
    Column("at", Double, nullable=False),
    import_column(),
    Index(None, "record_id", "start", "end"),
)

# The sentences whose entities are confirmed. Derived, so that queries need no range arithmetic.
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

# Suggestions that were imported for review. The model's own are in `predictions`.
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

# Relations and codes that were imported for review, and in a pack the models' suggestions.
link_suggestions = Table(
    "link_suggestions",
    metadata,
    id_column(),
    *range_columns(),
    Column("layer", Text, nullable=False),
    # The fragments of each entity, with a tab between two.
    Column("ends", Text, nullable=False),
    Column("value", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("confidence", Double),
    Column("is_option", Boolean, nullable=False),
    Column("model_id", Text),
    import_column(),
    Index(None, "record_id", "start"),
)

decisions = Table(
    "decisions",
    metadata,
    id_column(),
    *range_columns(),
    annotator_column(),
    layer_column(),
    *mention_columns(),
    text_column("term"),
    # In other layers, the value, relation or code of that entity which was decided on.
    Column("choice", Text, nullable=False, server_default=""),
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
sentence_flags = Table(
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
