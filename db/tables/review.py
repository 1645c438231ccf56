"""The tables of likely labelling errors, and of those that the lead has dismissed.

A `labelling` is a hash of a sentence's text and entities, so a row stops applying once they are
edited.
"""

from sqlalchemy import JSON, BigInteger, Column, Double, Table

from db.tables.base import annotator_column, id_column, metadata, part_of, range_columns

disagreements = Table(
    "disagreements",
    metadata,
    id_column(),
    part_of("record_id", "records"),
    Column("labelling", BigInteger, nullable=False),
    Column("confidence", Double, nullable=False),
    # Pairs of a label and fragments, which count from the sentence's start.
    Column("found", JSON, nullable=False),
    Column("expected", JSON, nullable=False),
)

dismissals = Table(
    "dismissals",
    metadata,
    id_column(),
    *range_columns(),
    annotator_column(),
    Column("labelling", BigInteger, nullable=False),
)
