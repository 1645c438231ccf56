"""Wrap a trained model so that it gives the current label ids and calibrated confidences."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from cner_model.calibration import Calibration
from cner_model.encoders.cache import StateCache
from cner_model.tagger import Prediction, StoredModel, Tagger
from cner_model.text import Entity, Passage, Progress


@dataclass(eq=False)
class CalibratedTagger(Tagger):
    """A tagger that calibrates another's confidences and maps its labels to the current ids."""

    raw: Tagger
    calibration: Calibration
    label_ids: Mapping[str, str]
    """Maps every id that a label has or once had to its current id."""

    def __post_init__(self) -> None:
        self.language = self.raw.language

    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        return [
            replace(one, entities=self._adjusted(one.entities)) for one in self.raw.tag(passages)
        ]

    def store(self) -> StoredModel:
        return self.raw.store()

    def fast(self) -> "CalibratedTagger":
        return replace(self, raw=self.raw.fast())

    def with_cache(self, cache: StateCache, progress: Progress) -> "CalibratedTagger":
        return replace(self, raw=self.raw.with_cache(cache, progress))

    def _adjusted(self, entities: Sequence[Entity]) -> tuple[Entity, ...]:
        calibrated = (
            Entity(one.label, one.fragments, confidence=self.calibration(one.confidence or 0.0))
            for one in entities
        )
        return with_current_labels(calibrated, self.label_ids)


def with_current_labels(
    entities: Iterable[Entity], label_ids: Mapping[str, str]
) -> tuple[Entity, ...]:
    """Return the entities with their current label ids.

    Entities of a removed label are dropped, and so are duplicates that a merge of labels creates.
    """
    return tuple(
        dict.fromkeys(
            one if label == one.label else replace(one, label=label)
            for one in entities
            if (label := label_ids.get(one.label))
        )
    )
