"""The models' predictions, stored once for each task and distinct sentence text."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import BigInteger, Connection, bindparam, literal, select, tuple_
from sqlalchemy.dialects import sqlite

from app.workflow.core.project import Project
from app.workflow.core.rows import Values, pack_fragments, unpack_fragments
from app.workflow.models.active import active_model
from app.workflow.models.tasks import ENTITY_TASK
from cner.store.labels import current_label_ids
from cner_model.serving import with_current_labels
from cner_model.tagger import Prediction
from cner_model.text import Entity
from db.bulk import insert_all
from db.tables.training import models, predictions

_STEPS_PER_NAT = 100
_MOST_NATS = 255 / _STEPS_PER_NAT
_PUBLISHED = (
    select(predictions, models.c.read_at)
    .outerjoin(models, models.c.id == predictions.c.model_id)
    .where(predictions.c.task == bindparam("task"))
    .where(predictions.c.text_key.in_(bindparam("keys", expanding=True)))
    .where(predictions.c.round <= bindparam("round"))
    .order_by(predictions.c.round)
)
_DELETE_REPLACED = predictions.delete().where(
    predictions.c.task == bindparam("of_task"),
    predictions.c.text_key.in_(bindparam("keys", expanding=True)),
    predictions.c.round >= bindparam("oldest"),
)
_in_column_order = itemgetter(*predictions.c.keys())
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True, slots=True)
class StoredPrediction:
    """A model's entities and uncertainty for one sentence text."""

    model_id: str
    trained_at: float
    """The model has seen no label that was made after this time."""
    entities: tuple[Entity, ...]
    """Their offsets count from the sentence's start."""
    entropy: Sequence[float]


class StoredUncertainty(NamedTuple):
    """The key of a stored prediction, and its uncertainty."""

    text_key: int
    round: int
    model_id: str
    packed: bytes
    """An `Uncertainty` as bytes, which the queue's strategies rank by."""


def prediction_values(
    text_key: int,
    round_number: int,
    model_id: str,
    prediction: Prediction,
    uncertainty: bytes = b"",
    task: str = ENTITY_TASK,
) -> Values:
    """Return the row of `predictions` that stores a prediction."""
    return {
        "task": task,
        "text_key": text_key,
        "round": round_number,
        "model_id": model_id,
        "doubt": uncertainty,
        "with_encoder": False,
        "entities": [
            [entity.label, pack_fragments(entity.fragments), round(entity.confidence or 0.0, 4)]
            for entity in prediction.entities
        ],
        "entropy": bytes(
            [
                round(nats * _STEPS_PER_NAT) if nats < _MOST_NATS else 255
                for nats in prediction.entropy
            ]
        ),
    }


def published_predictions(
    connection: Connection, keys: Collection[int], task: str = ENTITY_TASK
) -> dict[int, StoredPrediction]:
    """Return the latest published prediction for each text key, with the current label ids."""
    wanted = {"task": task, "keys": list(keys), "round": active_model(connection, task).round}
    rows = connection.execute(_PUBLISHED, wanted).all()
    label_ids = current_label_ids(connection) if rows else {}
    return {
        row.text_key: StoredPrediction(
            row.model_id,
            row.read_at or 0.0,
            with_current_labels(
                (
                    Entity(label, unpack_fragments(fragments), confidence=confidence)
                    for label, fragments, confidence in row.entities
                ),
                label_ids,
            ),
            [step / _STEPS_PER_NAT for step in row.entropy],
        )
        for row in rows
    }


def write_predictions(connection: Connection, rows: Sequence[Values]) -> None:
    """Store rows of one task and round. They replace older ones once that round is published."""
    task, round_number = rows[0]["task"], rows[0]["round"]
    oldest = 0 if round_number <= active_model(connection, task).round else round_number
    keys = [row["text_key"] for row in rows]
    connection.execute(_DELETE_REPLACED, {"of_task": task, "keys": keys, "oldest": oldest})
    if connection.dialect.name == "sqlite":
        # Without SQLAlchemy's handling of each row, a short transaction stores twice as many.
        connection.exec_driver_sql(
            _sqlite_insert(),
            [_in_column_order(row | {"entities": _to_json(row["entities"])}) for row in rows],
        )
    else:
        insert_all(connection, predictions, rows)


@cache
def _sqlite_insert() -> str:
    return str(predictions.insert().compile(dialect=sqlite.dialect()))


def stored_uncertainties(project: Project, task: str) -> Iterator[StoredUncertainty]:
    """Yield the uncertainties of a task's predictions, published or not, by text key and round."""
    key = predictions.c.text_key, predictions.c.round
    page = select(*key, predictions.c.model_id, predictions.c.doubt)
    page = page.where(predictions.c.task == task).order_by(*key).limit(2000)
    rest = page
    while True:
        with project.read() as connection:
            rows = connection.execute(rest).all()
        if not rows:
            return
        yield from map(StoredUncertainty._make, rows)
        rest = page.where(tuple_(*key) > tuple_(literal(rows[-1][0], BigInteger), rows[-1][1]))


def delete_predictions(
    connection: Connection, unwanted: Sequence[StoredUncertainty], task: str
) -> None:
    connection.execute(
        predictions.delete().where(
            predictions.c.task == task,
            predictions.c.text_key == bindparam("key"),
            predictions.c.round == bindparam("number"),
        ),
        [{"key": one.text_key, "number": one.round} for one in unwanted],
    )
