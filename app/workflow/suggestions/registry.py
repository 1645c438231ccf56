"""The table of recommenders."""

from app.workflow.suggestions.attributes import AttributeRecommender
from app.workflow.suggestions.codes import CodeRecommender
from app.workflow.suggestions.imported import ImportedRecommender
from app.workflow.suggestions.known_links import KnownLinkRecommender
from app.workflow.suggestions.model import ModelRecommender
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.relations import RelationRecommender
from app.workflow.suggestions.repeats import RepeatRecommender
from app.workflow.suggestions.sent_back import SentBackRecommender
from app.workflow.suggestions.source import SuggestionSource
from app.workflow.suggestions.terms import TermRecommender
from cner_model.text import Message

RECOMMENDERS: list[type[Recommender]] = [
    SentBackRecommender,
    ImportedRecommender,
    RepeatRecommender,
    ModelRecommender,
    TermRecommender,
    KnownLinkRecommender,
    AttributeRecommender,
    RelationRecommender,
    CodeRecommender,
]
"""The recommenders in order of priority. Those that need the entities come last."""


def suggestion_sources() -> dict[str, SuggestionSource]:
    """Return every recommender's sources by name, in order of priority."""
    return {source.name: source for recommender in RECOMMENDERS for source in recommender.sources}


def source_named(name: str) -> SuggestionSource:
    """Return the source with this stored name, or a generic one if its recommender is gone."""
    return suggestion_sources().get(name) or SuggestionSource(
        name=name, description=Message("Suggested"), history=Message("from a suggestion")
    )
