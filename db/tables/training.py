"""The tables of jobs, models, predictions and the queue."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, LargeBinary, Table, Text

from db.tables.base import annotator_column, id_column, metadata, part_of, range_columns


def _task_column(*, primary_key: bool = False) -> Column[str]:
    """Make the column that says what a model predicts."""
    return Column("task", Text, nullable=False, server_default="entities", primary_key=primary_key)


jobs = Table(
    "jobs",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("request", JSON, nullable=False),
    # The process that runs it, which others presume dead after `expires_at`.
    Column("holder", Text),
    Column("expires_at", Double),
    # The stage while it runs, and the outcome afterwards.
    Column("message", JSON(none_as_null=True)),
    Column("done", Integer, nullable=False, default=0),
    Column("total", Integer, nullable=False, default=0),
    Column("at", Double, nullable=False),
    _task_column(),
    sqlite_autoincrement=True,
)

models = Table(
    "models",
    metadata,
    id_column(),
    Column("number", Integer, nullable=False),
    # When its training sentences were read. It was not trained on any later label.
    Column("read_at", Double, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("recipe", JSON, nullable=False),
    Column("trained_on", JSON, nullable=False),
    Column("continued", Boolean, nullable=False),
    Column("promoted", Boolean, nullable=False),
    # False once an old model's blobs are deleted to save space. Its row and scores stay.
    Column("kept", Boolean, nullable=False),
    Column("calibration", JSON, nullable=False),
    _task_column(),
)

scores = Table(
    "scores",
    metadata,
    part_of("model_id", "models", primary_key=True),
    Column("split", Text, primary_key=True),
    Column("figures", JSON, nullable=False),
)

# Weights and caches, in pieces small enough to write without making an annotator wait.
# The owner is a model or a cache. Blobs without an owner were left by a job that died.
blobs = Table(
    "blobs",
    metadata,
    Column("owner_id", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("data", LargeBinary, nullable=False),
)

# A sentence uses its row from the highest round that has been published.
predictions = Table(
    "predictions",
    metadata,
    _task_column(primary_key=True),
    Column("text_key", BigInteger, primary_key=True, autoincrement=False),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("model_id", Text, nullable=False),
    # How uncertain the prediction is, for ranking.
    Column("doubt", LargeBinary, nullable=False),
    Column("entities", JSON, nullable=False),
    Column("entropy", LargeBinary, nullable=False),
    # True if the strong model made it.
    Column("with_encoder", Boolean),
)

# A cache for the texts that models are trained and scored on. It is as confidential as they are.
encoder_states = Table(
    "encoder_states",
    metadata,
    Column("text_key", BigInteger, primary_key=True, autoincrement=False),
    # The checksum of the pretrained encoder.
    Column("encoder", Text, nullable=False),
    Column("states", LargeBinary, nullable=False),
)

queue_entries = Table(
    "queue_entries",
    metadata,
    Column("ranking_id", Text, primary_key=True),
    # The annotator whose assigned records were ranked; empty for unassigned records.
    Column("audience", Text, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    # No foreign key: an entry whose sentence was deleted is skipped, and undo may restore it.
    Column("sentence_id", Text, nullable=False),
    Column("score", Double),
    Column("reason", JSON, nullable=False),
)

# What each annotator is working on, which the queue gives to nobody else.
leases = Table(
    "leases",
    metadata,
    annotator_column(primary_key=True),
    *range_columns(),
    Column("text_key", BigInteger, nullable=False),
    Column("expires_at", Double, nullable=False),
)
