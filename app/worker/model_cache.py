"""The project's models, ready to tag."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from app.workflow.core.labels import current_label_ids
from app.workflow.core.project import Project
from app.workflow.models.calibration import Calibration
from app.workflow.models.predictions import under_todays_labels
from app.workflow.models.registry import ModelVersion, current_version
from app.workflow.models.weights import read_weights
from cner_model.catalogue import load_tagger
from cner_model.tagger import Prediction, StoredModel, Tagger
from cner_model.text import CnerError, Entity, Passage


@dataclass(eq=False)
class ServingTagger(Tagger):
    """A model under today's labels, with calibrated confidence."""

    raw: Tagger
    calibration: Calibration
    label_ids: Mapping[str, str]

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
        return under_todays_labels(calibrated, self.label_ids)


class ModelCache:
    """Keeps the last model in memory, so that a retrain or a refresh need not load it again."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._loaded: dict[str, Tagger] = {}

    def put(self, model_id: str, tagger: Tagger) -> None:
        self._loaded = {model_id: tagger}

    def serving(self, version: ModelVersion) -> ServingTagger:
        if version.id not in self._loaded:
            self.put(version.id, load_tagger(read_weights(self.project, version.id)))
        with self.project.read() as connection:
            label_ids = current_label_ids(connection)
        return ServingTagger(self._loaded[version.id], version.calibration, label_ids)

    def current(self) -> ServingTagger:
        with self.project.read() as connection:
            version = current_version(connection)
        if version is None:
            raise CnerError(
                "{project} has no model yet. Confirm or import some labelled sentences, and run "
                "`cner train`.",
                project=self.project.location,
            )
        return self.serving(version)
