"""Train the model that ranks concepts."""

from collections.abc import Iterable, Sequence

from cner_model.codes.model import CodeModel
from cner_model.codes.terminology import Terminology, folded
from cner_model.text import Progress, Record, no_progress
from cner_model.text.links import codes_of
from cner_model.text.passages import confirmed_entities


def train_codes(
    records: Iterable[Record],
    terminologies: Sequence[Terminology],
    progress: Progress = no_progress,
) -> CodeModel:
    """Train on records whose `confirmed` ranges are those confirmed for codes."""
    coded = {}
    for record in records:
        codes = codes_of(record)
        for entity in confirmed_entities(record):
            if entity.id in codes:
                coded[folded(entity.surface(record.text, ""))] = codes[entity.id]
    return CodeModel(coded)
