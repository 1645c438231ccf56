"""Train the model that predicts attribute values."""

from collections.abc import Iterable

from cner_model.attributes.cues import CueReader
from cner_model.attributes.model import AttributeModel
from cner_model.text import Language, Progress, Record, no_progress


def train_attributes(
    records: Iterable[Record],
    cues: CueReader,
    language: Language,
    progress: Progress = no_progress,
) -> AttributeModel:
    """Train on records whose `confirmed` ranges are those confirmed for attributes."""
    return AttributeModel()
