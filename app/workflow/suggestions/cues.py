"""Propose attribute values from cues, such as 无 before a symptom."""

from collections.abc import Sequence

from sqlalchemy import Connection

from app.workflow.suggestions.context import SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.source import SuggestionSource
from cner.store.labels import load_cues
from cner_model.attributes.cues import CueReader
from cner_model.text import Label, Message

CUE = SuggestionSource(
    name="cue",
    description=Message("A value with ? is proposed from nearby words."),
    history=Message("from nearby words"),
)


class CueRecommender(Recommender):
    """Proposes attribute values for the entities and suggestions that are shown."""

    sources = (CUE,)

    def configure(self, connection: Connection, labels: Sequence[Label]) -> None:
        self._reader = CueReader(load_cues(connection, self.language), labels, self.language)

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        entities = [annotation.entity for annotation in suggestions.shown]
        values = self._reader.propose(context.text, context.sentence.span, entities)
        suggestions.propose(CUE, values)
