"""A trained model as the project uses it: with today's labels and calibrated confidence."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from cner_model.calibration import Calibration
from cner_model.tagger import Prediction, StoredModel, Tagger
from cner_model.text import Entity, Passage


@dataclass(eq=False)
class ServingTagger(Tagger):
    raw: Tagger
    calibration: Calibration
    label_ids: Mapping[str, str]
    """From every id that a label has or had to its id today."""

    def __post_init__(self) -> None:
        self.language = self.raw.language

    def tag(self, passages: Sequence[Passage]) -> list[Prediction]:
        return [replace(one, entities=self._served(one.entities)) for one in self.raw.tag(passages)]

    def store(self) -> StoredModel:
        return self.raw.store()

    def _served(self, entities: Sequence[Entity]) -> tuple[Entity, ...]:
        calibrated = (
            Entity(one.label, one.fragments, confidence=self.calibration(one.confidence or 0.0))
            for one in entities
        )
        return with_current_labels(calibrated, self.label_ids)


def with_current_labels(
    entities: Iterable[Entity], label_ids: Mapping[str, str]
) -> tuple[Entity, ...]:
    """Give entities today's label ids. Those of a removed label go, and two may become one."""
    return tuple(
        dict.fromkeys(
            one if label == one.label else replace(one, label=label)
            for one in entities
            if (label := label_ids.get(one.label))
        )
    )
