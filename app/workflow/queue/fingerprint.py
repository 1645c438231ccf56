"""Tell whether the project has changed since its predictions and ranking were made."""

import json
from dataclasses import astuple, dataclass

from sqlalchemy import Connection, func, select

from app.workflow.queue.preferences import queue_preferences
from db.tables.corpus import sentences
from db.tables.labelling import confirmed_sentences
from db.tables.team import assignments

RERANK_EVERY = 100


@dataclass(frozen=True, slots=True)
class ProjectFingerprint:
    """A summary of the data that predictions and the ranking are made from.

    It is built from row counts, so it notices imports, merges, undo and purges alike.
    """

    corpus: str
    confirmed: int
    queueing: str

    @classmethod
    def read(cls, connection: Connection) -> "ProjectFingerprint":
        facts = (
            select(sentences.c.split, func.count()).group_by(sentences.c.split),
            select(func.max(sentences.c.id)),
            select(assignments.c.blind, func.count(), func.max(assignments.c.id)).group_by(
                assignments.c.blind
            ),
        )
        corpus = [sorted(map(tuple, connection.execute(query))) for query in facts]
        confirmed = connection.scalar(select(func.count()).select_from(confirmed_sentences))
        return cls(str(corpus), confirmed or 0, json.dumps(astuple(queue_preferences(connection))))

    def for_tagging(self, model_id: str) -> str:
        """Return a value that changes when sentences may need new predictions."""
        return f"{model_id} {self.corpus}"

    def for_ranking(self, model_id: str) -> str:
        """Return a value that changes when the queue should be ranked again."""
        return f"{model_id} {self.corpus} {self.confirmed // RERANK_EVERY} {self.queueing}"
