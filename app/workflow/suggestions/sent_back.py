"""Suggest the annotations that a sentence had when the lead sent it back."""

from app.workflow.core.annotator_versions import AnnotatorVersion
from app.workflow.core.layers import Layer
from app.workflow.core.link_versions import LINK_LAYERS, LinkReader, ShownLink
from app.workflow.core.people import ADJUDICATION
from app.workflow.core.placed_links import PlacedLink
from app.workflow.core.rows import FlagKind, Sentence
from app.workflow.core.visibility import Visibility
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


def links_to_check(batch: SentenceBatch, sentence: Sentence) -> list[PlacedLink]:
    """Return the relations and codes that a sentence had when it was sent back."""
    found: dict[Layer, list[ShownLink]] = {}
    for version in _versions_to_check(batch, sentence):
        as_theirs = Visibility(version.annotator, sees_colleagues=False)
        reader = LinkReader(batch.connection, as_theirs, sentence.record_id, batch.text)
        for layer in LINK_LAYERS:
            found[layer] = found.get(layer) or reader.links(layer, sentence.span)
    return [PlacedLink.of_shown(link) for links in found.values() for link in links]


def _entities_to_check(batch: SentenceBatch, sentence: Sentence) -> list[Entity] | None:
    return next((list(one.entities) for one in _versions_to_check(batch, sentence)), None)


def _versions_to_check(batch: SentenceBatch, sentence: Sentence) -> list[AnnotatorVersion]:
    """Return colleagues' versions of a sentence that was sent back, the adjudicated one first."""
    is_sent_back = any(flag.kind == FlagKind.RECHECK for flag in batch.flags_on(sentence))
    if not (is_sent_back and batch.visibility.sees_colleagues):
        return []
    versions = next(one for one in batch.sentences if one.sentence == sentence)
    others = (
        version
        for version in versions.by_annotator.values()
        if version.annotator != batch.visibility.viewer
    )
    return sorted(others, key=lambda version: version.annotator != ADJUDICATION)
