"""The schema. A change here needs a migration in `db/migrations/versions`."""

from db.tables import corpus, history, labelling, review, team, training
from db.tables.base import metadata

__all__ = ["corpus", "history", "labelling", "metadata", "review", "team", "training"]
