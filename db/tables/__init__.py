"""The schema. A change here needs a migration in `db/migrations/versions`."""

from db.tables import corpus, history, identifiers, labelling, review, team, training
from db.tables.base import metadata

__all__ = [
    "corpus",
    "history",
    "identifiers",
    "labelling",
    "metadata",
    "review",
    "team",
    "training",
]
