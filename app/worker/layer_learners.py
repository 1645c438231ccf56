"""Give the models of attributes, relations and codes one interface, with a project's settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from app.workflow.core.layers import ATTRIBUTES, RELATIONS, Layer
from app.workflow.core.project import Project
from app.workflow.terminologies.stored import list_terminologies, load_terminology
from cner.store.labels import load_cues, load_labels, load_relation_types
from cner_model.attributes.cues import CueReader
from cner_model.attributes.model import AttributeModel
from cner_model.codes.model import CodeModel
from cner_model.relations.model import RelationModel
from cner_model.tagger import StoredModel
from cner_model.text import Entity, Progress, Record
from cner_model.text.passages import starting_in
from cner_model.text.sentences import split_sentences


class LayerModel(Protocol):
    """What the worker needs of a trained model besides its predictions."""

    def store(self) -> StoredModel: ...


@dataclass(frozen=True, slots=True)
class LayerLearner:
    """The functions that train, load and apply one layer's model."""

    train: Callable[[Sequence[Record], Progress], LayerModel]
    load: Callable[[StoredModel], LayerModel]
    predict: Callable[[Any, Record], Record]
    """Returns the record with the model's annotations of the layer on its own entities."""


def learner_for(project: Project, layer: Layer) -> LayerLearner:
    if layer is ATTRIBUTES:
        return _attribute_learner(project)
    return _relation_learner(project) if layer is RELATIONS else _code_learner(project)


def _attribute_learner(project: Project) -> LayerLearner:
    from cner_model.attributes.training import train_attributes

    language = project.language
    with project.read() as connection:
        cues = CueReader(load_cues(connection, language), load_labels(connection), language)

    def predict(model: AttributeModel, record: Record) -> Record:
        entities: list[Entity] = []
        for span in split_sentences(record.text, language):
            if shown := starting_in(record.entities, span):
                choices = model.predict(record.text, span, shown, cues)
                entities += (
                    replace(entity, attributes={k: one.value for k, one in of.items() if one.value})
                    for entity, of in zip(shown, choices, strict=True)
                )
        return replace(record, entities=tuple(entities))

    return LayerLearner(
        lambda records, progress: train_attributes(records, cues, language, progress),
        AttributeModel.load,
        predict,
    )


def _relation_learner(project: Project) -> LayerLearner:
    from cner_model.relations.training import train_relations

    with project.read() as connection:
        types = load_relation_types(connection)

    def predict(model: RelationModel, record: Record) -> Record:
        found = model.predict(record.text, record.entities, types)
        return replace(record, links=tuple(one.as_link("") for one in found))

    return LayerLearner(
        lambda records, progress: train_relations(records, project.language, progress),
        RelationModel.load,
        predict,
    )


def _code_learner(project: Project) -> LayerLearner:
    from cner_model.codes.training import train_codes

    with project.read() as connection:
        stored = list_terminologies(connection)
    terminologies = [load_terminology(project, one) for one in stored if one.labels]

    def predict(model: CodeModel, record: Record) -> Record:
        links = (
            one.concept.as_link("", entity.id)
            for entity in record.entities
            for one in model.rank(entity.surface(record.text, ""), entity.label, terminologies)
            if one.is_proposed
        )
        return replace(record, links=tuple(links))

    return LayerLearner(
        lambda records, progress: train_codes(records, terminologies, progress),
        CodeModel.load,
        predict,
    )
