"""Tell whether the project has changed since its predictions and ranking were made."""

import json
from dataclasses import astuple, dataclass

from sqlalchemy import Connection, func, select

from app.workflow.core.layers import CODES, RELATIONS
from app.workflow.core.layers_in_use import LayerSettings
from app.workflow.models.layer_models import layer_model_ids
from app.workflow.queue.preferences import queue_preferences
from app.workflow.queue.revisits import has_link_layers
from app.workflow.terminologies.stored import list_terminologies
from db.tables.corpus import sentences
from db.tables.labelling import confirmations, confirmed_sentences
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
    layers: str
    """Empty unless the project has relations, codes, or a model of attributes."""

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
        queueing = json.dumps(astuple(queue_preferences(connection)))
        return cls(str(corpus), confirmed or 0, queueing, _layers(connection))

    def for_tagging(self, model_id: str) -> str:
        """Return a value that changes when sentences may need new predictions."""
        return f"{model_id} {self.corpus}"

    def for_ranking(self, model_id: str) -> str:
        """Return a value that changes when the queue should be ranked again."""
        progress = self.confirmed // RERANK_EVERY
        return f"{model_id} {self.corpus} {progress} {self.queueing}{self.layers}"


def _layers(connection: Connection) -> str:
    settings, facts = LayerSettings.read(connection), [*layer_model_ids(connection).values()]
    if has_link_layers(settings):
        linked = confirmations.c.layer.in_([RELATIONS.name, CODES.name])
        confirmed = connection.scalar(select(func.count()).where(linked)) or 0
        joins = [(one.heads, one.tails) for one in settings.relation_types]
        coded = [(one.id, one.labels) for one in list_terminologies(connection)]
        facts.append(f"{confirmed // RERANK_EVERY} {joins} {coded}")
    return "".join(f" {fact}" for fact in facts)
