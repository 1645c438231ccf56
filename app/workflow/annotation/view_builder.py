"""Build the views of sentences: their annotations and, unless they are blind, suggestions."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from app.workflow.core.annotator_versions import AnnotatorVersion, SentenceVersions
from app.workflow.core.layers import ENTITIES, ENTITY_LAYERS, Layer
from app.workflow.core.layers_in_use import LayerSettings
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.core.people import Annotator
from app.workflow.core.rows import Sentence
from app.workflow.core.visibility import Blindness
from app.workflow.models.layer_models import LayerModels
from app.workflow.suggestions.annotations import SentenceView
from app.workflow.suggestions.context import Reads, SentenceBatch, SentenceContext
from app.workflow.suggestions.links import code_options, codes_in, relations_in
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
        self.settings = LayerSettings()
        self.assisted: set[Sentence] = set()
        """The sentences that have been in focus with suggestions on."""

    def configure(self, connection: Connection, labels: Sequence[Label]) -> None:
        self.settings = LayerSettings.read(connection)
        for recommender in self._recommenders:
            recommender.configure(connection, labels)

    def focus(self, sentence: Sentence | None) -> None:
        if sentence != self._focus:
            self._focus = sentence
            self.renew_focus()

    def renew_focus(self) -> None:
        """Let the recommenders read the project again for the sentence in focus."""
        self._focus_reads = {}

    def build(
        self, batch: SentenceBatch, models: LayerModels, hide_suggestions: bool
    ) -> list[SentenceView]:
        """Return a view of each sentence in the batch."""
        for recommender in self._recommenders:
            recommender.layer_models = models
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
        unconfirmed = self._unconfirmed_layers(batch, versions, version)
        suggestions = SuggestionSet(context, version, self._sources, unconfirmed)
        if unconfirmed and not blindness:
            for recommender in self._recommenders:
                recommender.recommend(context, suggestions)
        if in_focus and not blindness:
            self.assisted.add(sentence)
        prediction = None if blindness else prediction_for(context)
        annotations = sorted(
            suggestions.shown,
            key=lambda one: (one.entity.extent, one.entity.fragments, one.entity.label),
        )
        here = {one.entity.id: one for one in annotations}
        near = suggestions.neighbours if suggestions.relations else ()
        ends = {one.entity.id: one for one in near} | here
        view = SentenceView(
            sentence,
            tuple(annotations),
            confirmed=version.mode is not None,
            colleague=None if version.annotator == batch.visibility.viewer else version.annotator,
            blindness=blindness,
            flags=batch.flags_on(sentence),
            entropy=prediction.entropy if prediction else (),
            relations=relations_in(batch, sentence.span, ends, suggestions.relations),
            codes=codes_in(batch, sentence.span, here, suggestions.codes),
            code_options=code_options(here, suggestions.code_options),
            open_layers=unconfirmed,
        )
        return view if self._has_work(view) else replace(view, open_layers=())

    def _unconfirmed_layers(
        self, batch: SentenceBatch, versions: SentenceVersions, version: AnnotatorVersion
    ) -> tuple[Layer, ...]:
        """Return the layers that take suggestions. Attributes alone reopen no sentence."""
        if version.mode is None:
            return tuple(self.settings.layers)
        later = [
            layer
            for layer in self.settings.layers
            if layer in LINK_LAYERS and not batch.reader.confirmed_by(layer, versions)
        ]
        with_entities = [
            layer
            for layer in self.settings.layers
            if later
            and layer in ENTITY_LAYERS
            and version.annotator.id not in versions.modes(layer, batch.text)
        ]
        return (*with_entities, *later) if version.rows else ()

    def _has_work(self, view: SentenceView) -> bool:
        """Return whether an open layer has annotations in the sentence, or could have."""
        labels = [one.entity.label for one in view.annotations]
        present = dict(zip(LINK_LAYERS, (view.relations, view.codes), strict=True))
        return any(
            layer is ENTITIES or present.get(layer) or self.settings.applies(layer, labels)
            for layer in view.open_layers
        )
