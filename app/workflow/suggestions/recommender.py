"""The interface that every recommender implements."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from sqlalchemy import Connection

from app.workflow.models.layer_models import LayerModels
from app.workflow.suggestions.context import SentenceBatch, SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.source import SuggestionSource
from cner_model.text import Label, Language


class Recommender(ABC):
    """Suggests annotations. Each annotator's session has its own instance.

    To add one, subclass this and list it in `registry.RECOMMENDERS`. It need not look at
    blindness, rejections or muted terms, which are applied for it. It may suggest only the labels
    that `configure` was given, because no other can be accepted.
    """

    sources: ClassVar[Sequence[SuggestionSource]]

    def __init__(self, annotator_id: str, language: Language) -> None:
        self.annotator_id = annotator_id
        self.language = language
        self.layer_models = LayerModels()
        """The loaded models of attributes, relations and codes. The session renews them."""

    def models_for(self, context: SentenceContext) -> LayerModels:
        """Return the layers' models. The sentence in focus keeps those that it was opened with.

        It takes them up at once if they were still being loaded, or the terminologies changed.
        """
        models = self.layer_models
        return context.read(self._latest_models, models.is_loaded, models.stored_terminologies)

    def _latest_models(self, batch: SentenceBatch, *basis: object) -> LayerModels:
        return self.layer_models

    def configure(self, connection: Connection, labels: Sequence[Label]) -> None:  # noqa: B027
        """Read settings. It is called first, and whenever labels or settings may have changed."""

    def catch_up(self, connection: Connection, *, wait_for_own_edit: bool) -> None:  # noqa: B027
        """Update what is kept in memory. It is called before each batch of sentences.

        With `wait_for_own_edit`, a sentence is in focus, and colleagues' work must not change its
        suggestions until the annotator next does something.
        """

    @abstractmethod
    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        """Add to what the earlier recommenders have suggested for an unconfirmed sentence.

        A key press waits for this. Query the project through `context.read`.
        """
