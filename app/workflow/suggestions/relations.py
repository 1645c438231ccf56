"""Suggest the relations that the model finds among the entities shown and their neighbours."""

from collections.abc import Sequence

from sqlalchemy import Connection

from app.workflow.core.layers import RELATIONS
from app.workflow.suggestions.context import SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.model import MODEL
from app.workflow.suggestions.recommender import Recommender
from cner.store.labels import load_relation_types
from cner_model.text import Label


class RelationRecommender(Recommender):
    """Runs the relation model on each sentence, so that it follows every edit of the entities."""

    sources = ()

    def configure(self, connection: Connection, labels: Sequence[Label]) -> None:
        self._types = load_relation_types(connection)

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        models = self.models_for(context)
        if models.relations and RELATIONS in suggestions.open_layers and suggestions.shown:
            entities = [one.entity for one in (*suggestions.shown, *suggestions.neighbours)]
            found = models.relations.predict(
                context.text, entities, self._types, context.sentence.span
            )
            links = (one.as_link("") for one in found)
            suggestions.add_relations(MODEL, links, models.ids[RELATIONS.name])
