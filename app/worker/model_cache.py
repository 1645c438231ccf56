"""Load the project's models, and keep them in memory between jobs."""

from app.workflow.core.project import Project
from app.workflow.models.layer_models import LayerModelLoader
from app.workflow.models.registry import ModelVersion
from cner.store.labels import current_label_ids
from cner.store.models import read_weights
from cner_model.catalogue import load_tagger
from cner_model.encoders.cache import MemoryCache
from cner_model.serving import CalibratedTagger
from cner_model.tagger import Tagger
from cner_model.text import no_progress


class ModelCache:
    """Keeps each task's last model in memory, so that the next job need not load it."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.layers = LayerModelLoader(project)
        self._loaded: dict[str, tuple[str, Tagger]] = {}

    def put(self, version: ModelVersion, tagger: Tagger) -> None:
        # The tagger outlives its job, and so must not write or report through that job.
        self._loaded[version.task] = version.id, tagger.with_cache(MemoryCache(), no_progress)

    def tagger(self, version: ModelVersion) -> CalibratedTagger:
        """Return the version's tagger, with calibration and the current label ids applied."""
        model_id, tagger = self._loaded.get(version.task, ("", None))
        if tagger is None or model_id != version.id:
            tagger = load_tagger(read_weights(self.project, version.id))
            self.put(version, tagger)
        with self.project.read() as connection:
            label_ids = current_label_ids(connection)
        return CalibratedTagger(tagger, version.calibration, label_ids)
