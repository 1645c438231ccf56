"""Suggest codes: those that the same term has elsewhere, or else the model's."""

from collections.abc import Sequence

from sqlalchemy import Connection

from app.workflow.core.layers import CODES
from app.workflow.models.layer_models import OFFERED_CODES, LayerModels
from app.workflow.suggestions.code_memory import CodeMemory
from app.workflow.suggestions.context import SentenceContext
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.model import MODEL
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.source import SuggestionSource
from app.workflow.terminologies.stored import list_terminologies
from cner_model.codes.terminology import Concept
from cner_model.text import Entity, Label, Language, Message

CODED = SuggestionSource(
    name="coded",
    description=Message("Suggested: coded so elsewhere"),
    history=Message("from the same words elsewhere"),
    tag=Message("seen"),
    report_title=Message("Terms coded before"),
    overrules_models=True,
)
TERMINOLOGY = SuggestionSource(
    name="terminology",
    description=Message("Suggested by its name in the terminology"),
    history=Message("from the terminology"),
    report_title=Message("Names in the terminology"),
)


class CodeRecommender(Recommender):
    """Suggests codes for the entities shown, and offers the best few candidates on keys."""

    sources = (CODED, TERMINOLOGY)

    def __init__(self, annotator_id: str, language: Language) -> None:
        super().__init__(annotator_id, language)
        self._memory = CodeMemory(annotator_id)
        self._labels_of: dict[str, tuple[str, ...]] = {}

    def configure(self, connection: Connection, labels: Sequence[Label]) -> None:
        self._labels_of = {one.name: one.labels for one in list_terminologies(connection)}

    def catch_up(self, connection: Connection, *, wait_for_own_edit: bool) -> None:
        if self._labels_of:
            self._memory.catch_up(connection, wait_for_own_edit=wait_for_own_edit)

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        if CODES not in suggestions.open_layers:
            return
        models = self.models_for(context)
        for entity in (one.entity for one in suggestions.shown):
            if any(entity.label in labels for labels in self._labels_of.values()):
                self._code(entity, entity.surface(context.text, ""), models, suggestions)

    def _fits(self, concept: Concept, label: str, models: LayerModels) -> bool:
        """Return whether the label takes the code, and its terminology's edition still has it."""
        editions = (one for one in models.terminologies if one.name == concept.system)
        is_listed = all(one.get(concept.code) for one in editions)
        return is_listed and label in self._labels_of.get(concept.system, ())

    def _code(
        self, entity: Entity, term: str, models: LayerModels, suggestions: SuggestionSet
    ) -> None:
        codings = [
            fitting
            for coding in self._memory.codings(term, entity.id)
            if (fitting := [one for one in coding if self._fits(one, entity.label, models)])
        ]
        known = {one.code: one for coding in reversed(codings) for one in coding}
        remembered = list(dict.fromkeys(known[one.code] for coding in codings for one in coding))
        if codings:
            suggestions.add_codes(CODED, (one.as_link("", entity.id) for one in codings[0]))
            offered = remembered[:OFFERED_CODES]
            suggestions.offer_codes(CODED, (one.as_link("", entity.id) for one in offered))
        model_id = models.ids.get(CODES.name)
        source = MODEL if model_id else TERMINOLOGY
        ranked = [
            (one.concept.as_link("", entity.id, one.confidence), one.is_proposed)
            for one in models.rank_codes(term, entity.label)
            if one.concept.code not in known
        ]
        suggestions.add_codes(source, (link for link, proposed in ranked if proposed), model_id)
        further = ranked[: max(0, OFFERED_CODES - len(remembered))]
        suggestions.offer_codes(source, (link for link, _ in further), model_id)
