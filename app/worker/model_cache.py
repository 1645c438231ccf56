"""The project's models, ready to tag."""

from app.workflow.core.project import Project
from app.workflow.models.registry import ModelVersion
from cner.store.labels import current_label_ids
from cner.store.models import read_weights
from cner_model.catalogue import load_tagger
from cner_model.serving import ServingTagger
from cner_model.tagger import Tagger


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
