"""Give the models of attributes, relations and codes one interface, with a project's settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from app.workflow.core.layers import ATTRIBUTES, RELATIONS, Layer
from app.workflow.core.project import Project
from app.workflow.terminologies.stored import list_terminologies, load_terminology
from cner.store.labels import load_cues, load_labels, load_relation_types
from cner_model.attributes.cues import CueReader
from cner_model.codes.model import CodeModel
from cner_model.continued.layers import load_attributes, load_relations
from cner_model.labelling import LayerPredictor
from cner_model.tagger import StoredModel
from cner_model.text import Progress, Record


class LayerModel(Protocol):
    """What the worker needs of a trained model besides its predictions."""

    def store(self) -> StoredModel: ...


@dataclass(frozen=True, slots=True)
class LayerLearner:
    """The functions that train, load and apply one layer's model."""

    train: Callable[[Sequence[Record], Progress], LayerModel]
    load: Callable[[StoredModel], LayerModel]
    predictor: Callable[[Any], LayerPredictor]
    """Returns what applies a model to the entities of records."""


def learner_for(project: Project, layer: Layer) -> LayerLearner:
    if layer is ATTRIBUTES:
        return _attribute_learner(project)
    return _relation_learner(project) if layer is RELATIONS else _code_learner(project)


def _attribute_learner(project: Project) -> LayerLearner:
    from cner_model.attributes.training import train_attributes

    language = project.language
    with project.read() as connection:
        cues = CueReader(load_cues(connection, language), load_labels(connection), language)

    return LayerLearner(
        lambda records, progress: train_attributes(records, cues, language, progress),
        load_attributes,
        lambda model: LayerPredictor(language, cues=cues, attributes=model),
    )


def _relation_learner(project: Project) -> LayerLearner:
    from cner_model.relations.training import train_relations

    with project.read() as connection:
        types = load_relation_types(connection)

    return LayerLearner(
        lambda records, progress: train_relations(records, progress),
        load_relations,
        lambda model: LayerPredictor(project.language, relation_types=types, relations=model),
    )


def _code_learner(project: Project) -> LayerLearner:
    from cner_model.codes.training import train_codes

    with project.read() as connection:
        stored = list_terminologies(connection)
    terminologies = [load_terminology(project, one) for one in stored if one.labels]

    return LayerLearner(
        lambda records, progress: train_codes(records, terminologies, progress),
        CodeModel.load,
        lambda model: LayerPredictor(project.language, terminologies=terminologies, codes=model),
    )
