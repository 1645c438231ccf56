"""Keep suggestions when a sentence is split or joined in a pack, which has no model."""

from collections.abc import Sequence

from sqlalchemy import Connection

from app.workflow.core.pack_identity import is_pack
from app.workflow.core.rows import Values, text_key
from app.workflow.models.active import active_model
from app.workflow.models.predictions import (
    prediction_values,
    published_predictions,
    write_predictions,
)
from cner_model.tagger import Prediction
from cner_model.text import Entity, Fragment


def inherit_prediction(
    connection: Connection, text: str, old: Sequence[Values], span: Fragment
) -> None:
    """Give a new sentence the predicted entities of the old sentences that lie within it."""
    active = active_model(connection)
    if active.model_id or not is_pack(connection):
        return
    key = text_key(span.of(text))
    stored = published_predictions(connection, {key, *(row["text_key"] for row in old)})
    if not stored or key in stored:
        return
    inside: list[Entity] = []
    entropy: dict[int, float] = {}
    for row in old:
        if prediction := stored.get(row["text_key"]):
            placed = (entity.shifted(row["start"]) for entity in prediction.entities)
            inside += (one.shifted(-span.start) for one in placed if span.contains(one.extent))
            entropy.update(enumerate(prediction.entropy, row["start"]))
    inherited = Prediction(tuple(inside), [entropy.get(at, 0.0) for at in range(*span)], 0.0)
    model_id = next(iter(stored.values())).model_id
    write_predictions(connection, [prediction_values(key, active.round, model_id, inherited)])
