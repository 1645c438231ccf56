"""Suggest the relations that the model finds among the entities shown and their neighbours."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from app.workflow.core.layers import RELATIONS
from app.workflow.core.rows import Sentence
from app.workflow.suggestions.context import SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.model import MODEL
from app.workflow.suggestions.recommender import Recommender
from cner.store.labels import load_relation_types
from cner_model.text import Entity, Label
from cner_model.text.links import Relation

_SENTENCES_KEPT = 200


class _Prediction(NamedTuple):
    """The relations that a model found in a sentence, and the entities that it was given."""

    model_id: str
    entities: Mapping[str, Entity]
    relations: Sequence[Relation]


class RelationRecommender(Recommender):
    """Runs the relation model on each sentence, so that it follows every edit of the entities.

    For a hurried batch it repeats its last prediction for the entities that are still there.
    """

    sources = ()

    def configure(self, connection: Connection, labels: Sequence[Label]) -> None:
        self._types = load_relation_types(connection)
        self._last: dict[Sentence, _Prediction] = {}

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        models = self.models_for(context)
        if not (models.relations and RELATIONS in suggestions.open_layers and suggestions.shown):
            return
        entities = {
            one.entity.id: one.entity for one in (*suggestions.shown, *suggestions.neighbours)
        }
        model_id, last = models.ids[RELATIONS.name], self._last.get(context.sentence)
        is_usable = last and last.model_id == model_id
        if not (last and is_usable and (context.batch.is_hurried or last.entities == entities)):
            found = models.relations.predict(
                context.text, list(entities.values()), self._types, context.sentence.span
            )
            if len(self._last) > _SENTENCES_KEPT:
                self._last.clear()
            last = self._last[context.sentence] = _Prediction(model_id, entities, list(found))
        links = (one.as_link("") for one in _on_entities(last, entities.values()))
        suggestions.add_relations(MODEL, links, model_id)


def _on_entities(prediction: _Prediction, entities: Iterable[Entity]) -> Iterator[Relation]:
    """Yield the relations whose ends still exist. Accepting an entity gives it a new id."""
    ids = {(one.label, one.fragments): one.id for one in entities}
    for relation in prediction.relations:
        ends = prediction.entities[relation.head], prediction.entities[relation.tail]
        head, tail = (ids.get((end.label, end.fragments)) for end in ends)
        if head and tail:
            yield relation._replace(head=head, tail=tail)
