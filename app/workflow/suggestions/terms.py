"""Suggest the terms that people have labelled, and those of the dictionary.

Both kinds are placed in one pass, longest first, and never inside or across another entity. A term
that was labelled by hand after the model was trained corrects the model. Older ones are left to
the model, which judges them in context. The dictionary fills the gaps that the model leaves.
"""

from collections.abc import Sequence

from sqlalchemy import Connection

from app.workflow.core.rows import term_of
from app.workflow.identifiers.stored import lies_in, read_identifiers
from app.workflow.suggestions.annotations import Annotation
from app.workflow.suggestions.context import SentenceBatch, SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.model import MODEL, prediction_for
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.source import SuggestionSource
from app.workflow.suggestions.term_memory import TermMemory
from cner_model.identifiers import Identifier
from cner_model.text import Entity, Fragment, Language, Message

TERM = SuggestionSource(
    name="term",
    description=Message("Suggested: labelled so elsewhere"),
    history=Message("from the same words elsewhere"),
    tag=Message("seen"),
    report_title=Message("Terms seen before"),
)
DICTIONARY = SuggestionSource(
    name="dictionary",
    description=Message("Suggested by the dictionary"),
    history=Message("from the dictionary"),
    tag=Message("dict"),
    report_title=Message("The dictionary"),
)


class TermRecommender(Recommender):
    """Suggests labelled terms and dictionary terms, and corrects the model with recent ones."""

    sources = (TERM, DICTIONARY)

    def __init__(self, annotator_id: str, language: Language) -> None:
        super().__init__(annotator_id, language)
        self._terms = TermMemory(annotator_id, language, [one.name for one in self.sources])

    def catch_up(self, connection: Connection, *, wait_for_own_edit: bool) -> None:
        self._terms.catch_up(connection, wait_for_own_edit=wait_for_own_edit)

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        text, prediction = context.text, prediction_for(context)
        trained_at = prediction.trained_at if prediction else 0.0
        taken = [
            one.entity
            for one in suggestions.shown
            if not (one.suggested and one.source == MODEL.name)
        ]
        for match in self._terms.matches(text, context.sentence.span):
            if any(_blocks(other, match.span) for other in taken):
                continue
            if lies_in(match.span, context.read(_identifiers, context.sentence.record_id)):
                continue
            source = TERM if match.is_labelled else DICTIONARY
            entity = Entity(match.label, (match.span,))
            conflicts = [
                one
                for one in suggestions.candidates
                if one.source == MODEL.name and _blocks(one.entity, match.span)
            ]
            corrects_model = (
                match.labelled_at > trained_at
                and suggestions.is_wanted(source, entity)
                and self._outranks(match.span, conflicts, text)
            )
            fills_gaps = prediction is None or self._terms.is_listed(match.span.of(text))
            if corrects_model or (fills_gaps and not conflicts):
                suggestions.insert(source, entity, replacing=conflicts)
                # A rejected match is placed too, so that rejecting 头痛 does not uncover 头.
                taken.append(entity)

    def _outranks(self, span: Fragment, conflicts: Sequence[Annotation], text: str) -> bool:
        """Return whether a new term may replace all the model's entities that conflict with it.

        It replaces shorter entities inside its span, and a wrong label on exactly its span.
        """
        labels = self._terms.labels_of(term_of(text, (span,)))
        return all(
            span.contains(conflict.entity.extent)
            and not (conflict.entity.fragments == (span,) and conflict.entity.label in labels)
            for conflict in conflicts
        )


def _identifiers(batch: SentenceBatch, record_id: str) -> list[Identifier]:
    return [one for record in read_identifiers(batch.connection, [record_id]) for one in record.all]


def _blocks(entity: Entity, span: Fragment) -> bool:
    """Return whether the entity prevents a term from being suggested at the span."""
    if len(entity.fragments) == 1:
        return entity.extent.overlaps(span)
    # 皮肤粗糙 may share its head with 皮肤…苍白, but 苍白 alone is part of that entity.
    return any(
        fragment.contains(span) or (fragment.overlaps(span) and not span.contains(fragment))
        for fragment in entity.fragments
    )
