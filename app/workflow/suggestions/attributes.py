"""Propose attribute values from the model, or from cues such as 无 before a symptom."""

from collections.abc import Sequence

from sqlalchemy import Connection

from app.workflow.core.layers import ATTRIBUTES
from app.workflow.suggestions.context import SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.model import MODEL
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.source import SuggestionSource
from cner.store.labels import load_cues
from cner_model.attributes.cues import CueReader
from cner_model.text import Entity, Label, Message

CUE = SuggestionSource(
    name="cue",
    description=Message("A value with ? is proposed from nearby words."),
    history=Message("from nearby words"),
    report_title=Message("Cues"),
)


class AttributeRecommender(Recommender):
    """Proposes attribute values for the entities and suggestions that are shown."""

    sources = (CUE,)

    def configure(self, connection: Connection, labels: Sequence[Label]) -> None:
        self._reader = CueReader(load_cues(connection, self.language), labels, self.language)
        self._values = {
            (label.id, attribute.name, value)
            for label in labels
            for attribute in label.attributes
            for value in attribute.values
        }

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        entities = [annotation.entity for annotation in suggestions.shown]
        if not entities or ATTRIBUTES not in suggestions.open_layers:
            return
        text, span, model = context.text, context.sentence.span, self.models_for(context).attributes
        if model is None:
            suggestions.propose(CUE, self._reader.propose(text, span, entities))
            return
        choices = [
            {name: one for name, one in of_entity.items() if self._allows(entity, name, one.value)}
            for entity, of_entity in zip(
                entities, model.predict(text, span, entities, self._reader), strict=True
            )
        ]
        confidences = [
            {name: one.confidence for name, one in chosen.items() if one.confidence is not None}
            for chosen in choices
        ]
        values = [{name: one.value for name, one in chosen.items()} for chosen in choices]
        learned = [
            {name: own[name] for name in sure}
            for own, sure in zip(values, confidences, strict=True)
        ]
        suggestions.propose(MODEL, learned, confidences)
        suggestions.propose(CUE, values)

    def _allows(self, entity: Entity, name: str, value: str) -> bool:
        """Return whether the label has this value. The model may know one that was deleted."""
        return (entity.label, name, value) in self._values
