"""Merge what the recommenders suggest for one sentence, and leave out what is not wanted."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from app.workflow.core.annotator_versions import AnnotatorVersion
from app.workflow.core.layers import ATTRIBUTES, CODES, ENTITIES, RELATIONS, Layer
from app.workflow.core.rows import pack_fragments
from app.workflow.suggestions.annotations import Annotation, stored_annotations
from app.workflow.suggestions.context import SentenceContext
from app.workflow.suggestions.links import SuggestedLink
from app.workflow.suggestions.source import SuggestionSource
from cner_model.text import Entity, Fragment, Link, Mention
from cner_model.text.spans import covers

NEIGHBOUR_REACH = 120
"""A suggested relation may reach a sentence within this many characters."""


class SuggestionSet:
    """The suggestions for one sentence, which each recommender adds to in turn.

    Rejections and muted terms are applied here, so no recommender needs to check them.
    """

    def __init__(
        self,
        context: SentenceContext,
        version: AnnotatorVersion,
        sources: Mapping[str, SuggestionSource],
        open_layers: Collection[Layer],
    ) -> None:
        self.open_layers = open_layers
        """The project's layers that are not confirmed here. Only they take suggestions."""
        self._span = context.sentence.span
        self._batch = context.batch
        self._record_id = context.sentence.record_id
        self._sources = sources
        self._own = stored_annotations(version)
        self._decided_values = {row.id: row.attributes for row in version.rows}
        self._is_complete = ENTITIES not in open_layers
        self.shown = list(self._own)
        """The annotator's entities, and the suggestions that they will see."""
        self.candidates: list[Annotation] = []
        """All suggestions so far. Hidden ones count, so rejecting one does not reveal another."""
        self.relations: list[SuggestedLink] = []
        self.codes: list[SuggestedLink] = []
        self.code_options: list[SuggestedLink] = []
        self._settled: dict[Layer, set[str]] = {}

    @cached_property
    def neighbours(self) -> list[Annotation]:
        """The stored entities of the nearby sentences that are not blind, in no set order."""
        batch, (start, end) = self._batch, self._span
        near = Fragment(max(0, start - NEIGHBOUR_REACH), end + NEIGHBOUR_REACH)
        return [
            annotation
            for versions in batch.reader.sentences_in(near, read_ahead=0)
            if versions.sentence.span != self._span
            and not batch.visibility.blindness(versions.sentence)
            for annotation in stored_annotations(batch.visibility.shown(versions, batch.text))
        ]

    def add_relations(
        self, source: SuggestionSource, links: Iterable[Link], model_id: str | None = None
    ) -> None:
        """Suggest relations, each from its first argument to its second.

        One end must be in `shown`, and the other there or in `neighbours`. The first source to
        suggest a relation between two entities decides how they are related.
        """
        if RELATIONS not in self.open_layers:
            return
        here = {one.entity.id for one in self.shown}
        earlier = {_targets(one.link) for one in self.relations}
        self.relations += [
            SuggestedLink(link, source.name, model_id)
            for link in links
            if _targets(link) & here
            and _targets(link) not in earlier
            and not _targets(link) <= self._settled.get(RELATIONS, set())
        ]

    def add_codes(
        self, source: SuggestionSource, links: Iterable[Link], model_id: str | None = None
    ) -> None:
        """Suggest codes for those entities in `shown` to which no earlier source gave any."""
        if CODES not in self.open_layers:
            return
        new = [link for link in links if not _targets(link) <= self._settled.get(CODES, set())]
        if source.overrules_models:
            coded = set(map(_targets, new))
            self.codes = [
                one for one in self.codes if not (one.model_id and _targets(one.link) in coded)
            ]
        earlier = {_targets(one.link) for one in self.codes}
        wanted = (link for link in new if _targets(link) not in earlier)
        self.codes += [SuggestedLink(link, source.name, model_id) for link in wanted]

    def settle(self, layer: Layer, entities: Iterable[Entity]) -> None:
        """Take no further relations or codes among these entities, which a person has confirmed."""
        known = {(one.label, one.fragments) for one in entities}
        shown = (one.entity for one in self.shown)
        self._settled[layer] = {one.id for one in shown if (one.label, one.fragments) in known}

    def offer_codes(
        self, source: SuggestionSource, links: Iterable[Link], model_id: str | None = None
    ) -> None:
        """Offer codes on keys, each entity's best first. Enter does not accept them."""
        self.code_options += [SuggestedLink(link, source.name, model_id) for link in links]

    def is_open_to(self, source: SuggestionSource) -> bool:
        """Return whether the source may still add suggestions.

        Nothing is added to a complete labelling, and one is not mixed with earlier suggestions.
        """
        return not (self._is_complete or (source.is_complete and self.candidates))

    def add(
        self, source: SuggestionSource, entities: Iterable[Entity], model_id: str | None = None
    ) -> None:
        """Suggest the entities, except where an earlier call has suggested the same mention."""
        if not self.is_open_to(source):
            return
        earlier = [one.entity for one in self.candidates]
        for entity in entities:
            if not any(displaces(other, entity) for other in earlier):
                self.insert(source, entity, model_id)
        self._is_complete = source.is_complete

    def insert(
        self,
        source: SuggestionSource,
        entity: Entity,
        model_id: str | None = None,
        replacing: Collection[Annotation] = (),
    ) -> None:
        """Suggest one entity without checking for conflicts, which the caller has resolved."""
        if self._is_complete:
            return
        if replacing:
            replaced = {one.entity.id for one in replacing}
            self.candidates = [one for one in self.candidates if one.entity.id not in replaced]
            self.shown = [one for one in self.shown if one.entity.id not in replaced]
        stable_id = f"{entity.label} {pack_fragments(entity.fragments)}"
        suggestion = Annotation(
            self._record_id, replace(entity, id=stable_id), source.name, True, model_id
        )
        self.candidates.append(suggestion)
        if self.is_wanted(source, entity):
            self.shown.append(suggestion)

    def is_wanted(self, source: SuggestionSource, entity: Entity) -> bool:
        """Return False if the annotator rejected the entity, muted its text or labelled it."""
        batch, mention = self._batch, Mention(entity.label, entity.fragments)
        if mention in batch.rejected:
            return False
        if source.can_be_muted and entity.surface(batch.text).lower() in batch.muted:
            return False
        return not any(
            displaces(own.entity, entity)
            # A source may nest its own suggestions; accepting one must not hide the others.
            and (own.source != source.name or (own.entity.label, own.entity.fragments) == mention)
            for own in self._own
        )

    def propose(
        self,
        source: SuggestionSource,
        values: Sequence[Mapping[str, str]],
        confidences: Sequence[Mapping[str, float]] | None = None,
    ) -> None:
        """Propose attribute values, given one mapping for each annotation in `shown`.

        An attribute that is already set, refused or proposed is left as it is.
        """
        if ATTRIBUTES not in self.open_layers:
            return
        for index, (annotation, new) in enumerate(zip(self.shown, values, strict=True)):
            origin = self._sources.get(annotation.source)
            # A person who left an attribute unset in a complete labelling meant it.
            if not new or (origin and origin.is_complete):
                continue
            decided = self._decided_values.get(annotation.entity.id, annotation.entity.attributes)
            names = [name for name in new if name not in {*decided, *annotation.proposed}]
            known = confidences[index] if confidences else {}
            sure = {name: known[name] for name in names if name in known}
            self.shown[index] = replace(
                annotation,
                proposed={**annotation.proposed, **{name: new[name] for name in names}},
                proposed_by={**annotation.proposed_by, **dict.fromkeys(names, source.name)},
                proposed_confidence={**annotation.proposed_confidence, **sure},
            )


def displaces(entity: Entity, other: Entity) -> bool:
    """Return whether two entities compete for one mention, rather than merely overlap."""
    if entity.fragments == other.fragments:
        return True
    if entity.label != other.label or not entity.extent.overlaps(other.extent):
        return False
    both_contiguous = len(entity.fragments) == len(other.fragments) == 1
    return both_contiguous or _covers_all(entity, other) or _covers_all(other, entity)


def _targets(link: Link) -> frozenset[str]:
    return frozenset(entity_id for _, entity_id in link.arguments)


def _covers_all(outer: Entity, inner: Entity) -> bool:
    return all(covers(outer.fragments, fragment) for fragment in inner.fragments)
