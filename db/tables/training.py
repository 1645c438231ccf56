"""Models and what they say."""

from sqlalchemy import JSON, BigInteger, Column, Double, Integer, LargeBinary, Table, Text

from db.tables.base import id_column, metadata

models = Table(
    "models",
    metadata,
    id_column(),
    # When its training sentences were read: it knows no later label.
    Column("read_at", Double, nullable=False),
    Column("description", JSON, nullable=False),
)

# A sentence shows its row of the highest round that has been published.
predictions = Table(
    "predictions",
    metadata,
    Column("text_key", BigInteger, primary_key=True, autoincrement=False),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("model_id", Text, nullable=False),
    Column("entities", JSON, nullable=False),
    Column("entropy", LargeBinary, nullable=False),
)
