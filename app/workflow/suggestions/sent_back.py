"""Suggest the entities that a sentence had when the lead sent it back."""

from app.workflow.core.people import ADJUDICATION
from app.workflow.core.rows import FlagKind, Sentence
from app.workflow.suggestions.context import SentenceBatch, SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.source import SuggestionSource
from cner_model.text import Entity, Message

SENT_BACK = SuggestionSource(
    name="recheck",
    description=Message("Sent back to be checked again"),
    history=Message("from the version that was sent back"),
    tag=Message("check"),
    is_complete=True,
    can_be_muted=False,
)


class SentBackRecommender(Recommender):
    """Suggests the entities of a sentence that was sent back, preferring adjudicated ones."""

    sources = (SENT_BACK,)

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        if (entities := context.read(_entities_to_check, context.sentence)) is not None:
            suggestions.add(SENT_BACK, entities)


def _entities_to_check(batch: SentenceBatch, sentence: Sentence) -> list[Entity] | None:
    is_sent_back = any(flag.kind == FlagKind.RECHECK for flag in batch.flags_on(sentence))
    if not (is_sent_back and batch.visibility.sees_colleagues):
        return None
    versions = next(one for one in batch.sentences if one.sentence == sentence)
    others = [
        version
        for version in versions.by_annotator.values()
        if version.annotator != batch.visibility.viewer
    ]
    if not others:
        return None
    return list(max(others, key=lambda version: version.annotator == ADJUDICATION).entities)
