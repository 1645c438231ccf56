"""Build the views of sentences: their entities and, unless they are blind, suggestions."""

from collections.abc import Sequence

from sqlalchemy import Connection

from app.workflow.core.annotator_versions import SentenceVersions
from app.workflow.core.people import Annotator
from app.workflow.core.rows import Sentence
from app.workflow.core.visibility import Blindness
from app.workflow.suggestions.annotations import SentenceView, stored_annotations
from app.workflow.suggestions.context import Reads, SentenceBatch, SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.model import prediction_for
from app.workflow.suggestions.registry import RECOMMENDERS, suggestion_sources
from cner_model.text import Label, Language


class SentenceViewBuilder:
    """Builds views by running one annotator's recommenders, except on blind sentences."""

    def __init__(self, annotator: Annotator, language: Language) -> None:
        self._recommenders = [recommender(annotator.id, language) for recommender in RECOMMENDERS]
        self._sources = suggestion_sources()
        self._focus: Sentence | None = None
        self._focus_reads: Reads = {}
        self.assisted: set[Sentence] = set()
        """The sentences that have been in focus with suggestions on."""

    def configure(self, connection: Connection, labels: Sequence[Label]) -> None:
        for recommender in self._recommenders:
            recommender.configure(connection, labels)

    def focus(self, sentence: Sentence | None) -> None:
        if sentence != self._focus:
            self._focus = sentence
            self.renew_focus()

    def renew_focus(self) -> None:
        """Let the recommenders read the project again for the sentence in focus."""
        self._focus_reads = {}

    def build(self, batch: SentenceBatch, hide_suggestions: bool) -> list[SentenceView]:
        """Return a view of each sentence in the batch."""
        for recommender in self._recommenders:
            recommender.catch_up(batch.connection, wait_for_own_edit=bool(self._focus_reads))
        chosen = Blindness.CHOSEN if hide_suggestions else None
        return [
            self._view(batch, versions, batch.visibility.blindness(versions.sentence) or chosen)
            for versions in batch.sentences
        ]

    def _view(
        self, batch: SentenceBatch, versions: SentenceVersions, blindness: Blindness | None
    ) -> SentenceView:
        sentence, in_focus = versions.sentence, versions.sentence == self._focus
        version = batch.visibility.shown(versions, batch.text)
        context = SentenceContext(batch, versions, self._focus_reads if in_focus else {})
        if blindness or version.mode:
            annotations = stored_annotations(version)
        else:
            suggestions = SuggestionSet(context, version, self._sources)
            for recommender in self._recommenders:
                recommender.recommend(context, suggestions)
            annotations = suggestions.shown
        if in_focus and not blindness:
            self.assisted.add(sentence)
        prediction = None if blindness else prediction_for(context)
        annotations.sort(
            key=lambda one: (one.entity.extent, one.entity.fragments, one.entity.label)
        )
        return SentenceView(
            sentence,
            tuple(annotations),
            confirmed=version.mode is not None,
            colleague=None if version.annotator == batch.visibility.viewer else version.annotator,
            blindness=blindness,
            flags=batch.flags_on(sentence),
            entropy=prediction.entropy if prediction else (),
        )
