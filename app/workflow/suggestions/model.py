"""Suggest the model's predictions, which the worker has stored."""

from app.workflow.models.predictions import StoredPrediction, published_predictions
from app.workflow.suggestions.context import SentenceBatch, SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.source import SuggestionSource
from cner_model.text import Message

MODEL = SuggestionSource(
    name="model",
    description=Message("Model's suggestion"),
    history=Message("from the model's suggestion"),
    report_title=Message("The model"),
)


class ModelRecommender(Recommender):
    """Suggests the entities of the sentence's stored prediction."""

    sources = (MODEL,)

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        if prediction := prediction_for(context):
            start = context.sentence.span.start
            placed = (entity.shifted(start) for entity in prediction.entities)
            suggestions.add(MODEL, placed, prediction.model_id)


def prediction_for(context: SentenceContext) -> StoredPrediction | None:
    """Return the sentence's prediction, or None if no model has tagged it."""
    return context.read(_predictions).get(context.sentence.text_key)


def _predictions(batch: SentenceBatch) -> dict[int, StoredPrediction]:
    keys = {versions.sentence.text_key for versions in batch.sentences}
    return published_predictions(batch.connection, keys)
