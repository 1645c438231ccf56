"""Load the models in use for attributes, relations and codes.

They need only NumPy and take milliseconds for a sentence, so the window runs them itself. That
way they also suggest for the entities that an annotator has just made.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import Connection

from app.workflow.core.layers import ATTRIBUTES, CODES, RELATIONS
from app.workflow.core.project import Project
from app.workflow.models.tasks import LAYER_TASKS, by_task
from app.workflow.terminologies.stored import (
    StoredTerminology,
    list_terminologies,
    load_terminology,
)
from cner.store.models import ACTIVE_MODEL, read_weights
from cner_model.codes.terminology import Terminology
from cner_model.tagger import StoredModel
from cner_model.text.errors import DamagedModelError

if TYPE_CHECKING:
    from cner_model.attributes.model import AttributeModel
    from cner_model.codes.model import CodeModel, RankedConcept
    from cner_model.relations.model import RelationModel

Model = TypeVar("Model")

OFFERED_CODES = 5
_RANKINGS_KEPT = 20_000


@dataclass(frozen=True)
class LayerModels:
    """One set of loaded models."""

    ids: Mapping[str, str] = field(default_factory=dict)
    """The id of each trained model, by task."""
    stored_terminologies: tuple[StoredTerminology, ...] = ()
    terminologies: Sequence[Terminology] = ()
    attributes: "AttributeModel | None" = None
    relations: "RelationModel | None" = None
    codes: "CodeModel | None" = None
    is_loaded: bool = False
    """False until the project has first been looked at."""

    @cached_property
    def rank_codes(self) -> Callable[[str, str], Sequence["RankedConcept"]]:
        """A function that returns the best concepts for a term and its label, and keeps them."""

        @lru_cache(_RANKINGS_KEPT)
        def rank(term: str, label: str) -> Sequence["RankedConcept"]:
            if self.codes is None or not any(one.serves(label) for one in self.terminologies):
                return ()
            return self.codes.rank(term, label, self.terminologies, OFFERED_CODES)

        return rank


class LayerModelLoader:
    """Keeps the project's models loaded. Any thread may call `update`."""

    def __init__(self, project: Project) -> None:
        self.models = LayerModels()
        """The models as of the last `update`."""
        self._project = project
        self._updating = Lock()

    def update(self) -> bool:
        """Load what has changed, which can take seconds, and return whether anything had."""
        with self._updating:
            with self._project.read() as connection:
                ids = layer_model_ids(connection)
                stored = tuple(one for one in list_terminologies(connection) if one.labels)
            has_changed = (ids, stored) != (self.models.ids, self.models.stored_terminologies)
            if has_changed:
                self.models = self._load(ids, stored)
            elif not self.models.is_loaded:
                self.models = LayerModels(is_loaded=True)
            return has_changed

    def _load(self, ids: Mapping[str, str], stored: tuple[StoredTerminology, ...]) -> LayerModels:
        # Imported here, so that the window starts without numpy.
        from cner_model.codes.model import CodeModel
        from cner_model.continued.layers import load_attributes, load_relations

        old = self.models

        def model(task: str, kept: Model, load: Callable[[StoredModel], Model]) -> Model | None:
            if task not in ids or ids[task] == old.ids.get(task):
                return kept if task in ids else None
            try:
                return load(read_weights(self._project, ids[task]))
            except DamagedModelError:
                # The cues and the terminology's names still serve until the next retrain.
                return None

        terminologies = [load_terminology(self._project, one) for one in stored]
        codes = model(CODES.name, old.codes, CodeModel.load) or CodeModel()
        codes.prepare(terminologies)
        for terminology in terminologies:
            # The picker then opens without a wait.
            terminology.prepare()
        return LayerModels(
            ids,
            stored,
            terminologies,
            model(ATTRIBUTES.name, old.attributes, load_attributes),
            model(RELATIONS.name, old.relations, load_relations),
            codes,
            is_loaded=True,
        )


def layer_model_ids(connection: Connection) -> dict[str, str]:
    """Return the id of the model in use for each of `LAYER_TASKS` that has one."""
    active = by_task(connection, ACTIVE_MODEL)
    return {task: id_ for task in LAYER_TASKS if (id_ := active.get(task, {}).get("model_id"))}
