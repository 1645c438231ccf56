"""Suggest the entities that were imported from a file for review."""

from dataclasses import replace

from sqlalchemy import select

from app.workflow.core.rows import entity_from, in_bound_range
from app.workflow.suggestions.context import SentenceBatch, SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.source import SuggestionSource
from cner_model.text import Entity, Message
from cner_model.text.spans import trimmed
from db.tables import labelling

FILE = SuggestionSource(
    name="file",
    description=Message("Suggested by an imported file"),
    history=Message("from an imported suggestion"),
    tag=Message("file"),
    report_title=Message("Imported files"),
    can_be_muted=False,
)

_IN_RANGE = select(labelling.suggestions).where(in_bound_range(labelling.suggestions))


class ImportedRecommender(Recommender):
    """Suggests the entities that an import stored as suggestions."""

    sources = (FILE,)

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        start, end = context.sentence.span
        imported = context.read(_imported_entities)
        suggestions.add(FILE, (entity for at, entity in imported if start <= at < end))


def _imported_entities(batch: SentenceBatch) -> list[tuple[int, Entity]]:
    """Return the batch's imported entities, each with the offset that decides its sentence.

    An entity that starts between two sentences belongs to the second.
    """
    return [
        (
            trimmed(batch.text, (row.start, row.end)).start,
            replace(entity_from(row), confidence=row.confidence),
        )
        for row in batch.connection.execute(_IN_RANGE, batch.parameters)
    ]
