"""The model's readings of sentences, stored once for each distinct text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from app.workflow.labels import current_label_ids
from app.workflow.rows import Values, pack_fragments, unpack_fragments
from app.workflow.training.publication import publication
from cner_model.tagger import Tagging
from cner_model.text import Entity
from db.tables.training import models, predictions

_STEPS_PER_NAT = 100


@dataclass(frozen=True, slots=True)
class Prediction:
    model_id: str
    knows_until: float
    """The model has seen no label that was made after this time."""
    entities: tuple[Entity, ...]
    """Their offsets count from the sentence's start."""
    entropy: Sequence[float]


def prediction_values(
    text_key: int, round_number: int, model_id: str, tagging: Tagging, doubt: bytes = b""
) -> Values:
    return {
        "text_key": text_key,
        "round": round_number,
        "model_id": model_id,
        "doubt": doubt,
        "entities": [
            [entity.label, pack_fragments(entity.fragments), round(entity.confidence or 0.0, 4)]
            for entity in tagging.entities
        ],
        "entropy": bytes([min(255, round(nats * _STEPS_PER_NAT)) for nats in tagging.entropy]),
    }


def published_predictions(connection: Connection, keys: Collection[int]) -> dict[int, Prediction]:
    rows = connection.execute(
        select(predictions, models.c.read_at)
        .outerjoin(models, models.c.id == predictions.c.model_id)
        .where(predictions.c.text_key.in_(keys))
        .where(predictions.c.round <= publication(connection).round)
        .order_by(predictions.c.round)
    ).all()
    label_ids = current_label_ids(connection) if rows else {}
    return {
        row.text_key: Prediction(
            row.model_id,
            row.read_at or 0.0,
            tuple(
                Entity(label_ids[label], unpack_fragments(fragments), confidence=confidence)
                for label, fragments, confidence in row.entities
                if label in label_ids
            ),
            [step / _STEPS_PER_NAT for step in row.entropy],
        )
        for row in rows
    }
