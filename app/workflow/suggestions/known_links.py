"""Suggest the relations and codes that are already known for a sentence.

They come from the version that was sent back, from an identical sentence, from an imported file,
or, in a pack, from the project's models.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, select

from app.workflow.core.layers import ATTRIBUTES, CODES, RELATIONS
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.core.placed_links import PlacedLink
from app.workflow.core.rows import in_bound_range
from app.workflow.suggestions.context import SentenceBatch, SentenceContext
from app.workflow.suggestions.imported import FILE
from app.workflow.suggestions.merging import SuggestionSet
from app.workflow.suggestions.model import MODEL
from app.workflow.suggestions.recommender import Recommender
from app.workflow.suggestions.repeats import REPEAT, TwinLinks, twin_links
from app.workflow.suggestions.sent_back import SENT_BACK, links_to_check
from app.workflow.suggestions.source import SuggestionSource
from cner.store.labels import load_relation_types
from cner_model.text import Entity, Fragments, Label, Link
from cner_model.text.links import Concept, Relation
from db.tables.labelling import link_suggestions

_STORED = (
    select(link_suggestions).where(in_bound_range(link_suggestions)).order_by(link_suggestions.c.id)
)


class KnownLinkRecommender(Recommender):
    """Puts known relations, codes and values on the shown entities that are in their places."""

    sources = ()

    def configure(self, connection: Connection, labels: Sequence[Label]) -> None:
        self._types = {one.id: one for one in load_relation_types(connection)}
        self._values = {
            (label.id, attribute.name, value)
            for label in labels
            for attribute in label.attributes
            for value in attribute.values
        }

    def recommend(self, context: SentenceContext, suggestions: SuggestionSet) -> None:
        if not suggestions.shown:
            return
        sentence = context.sentence
        if any(layer in suggestions.open_layers for layer in LINK_LAYERS):
            self._add(SENT_BACK, context.read(links_to_check, sentence), suggestions)
            twin = context.read(_twin_in_batch, sentence.text_key)
            for layer, links in twin.by_layer.items():
                self._add(REPEAT, [one.shifted(sentence.span.start) for one in links], suggestions)
                suggestions.settle(
                    layer, (one.shifted(sentence.span.start) for one in twin.entities)
                )
        stored = [one for one in context.read(_stored) if one.extent.overlaps(sentence.span)]
        self._add(FILE, [one for one in stored if not one.model_id], suggestions)
        self._add(MODEL, [one for one in stored if one.model_id], suggestions)

    def _add(
        self, source: SuggestionSource, links: Sequence[PlacedLink], suggestions: SuggestionSet
    ) -> None:
        by_layer = defaultdict(list)
        for link in links:
            by_layer[link.layer].append(link)
        placed: dict[Fragments, list[Entity]] = defaultdict(list)
        near = suggestions.neighbours if by_layer[RELATIONS.name] else ()
        for annotation in (*suggestions.shown, *near) if links else ():
            placed[annotation.entity.fragments].append(annotation.entity)
        if found := by_layer[RELATIONS.name]:
            suggestions.add_relations(source, self._relations(found, placed), found[0].model_id)
        if found := by_layer[CODES.name]:
            for add, is_option in ((suggestions.add_codes, False), (suggestions.offer_codes, True)):
                codes = (
                    Concept(one.value, one.name).as_link("", entity.id, one.confidence)
                    for one in found
                    for entity in placed[one.ends[0]][:1]
                    if one.is_option == is_option
                )
                add(source, codes, found[0].model_id)
        if found := by_layer[ATTRIBUTES.name]:
            self._propose(source, found, suggestions)

    def _relations(
        self, links: Iterable[PlacedLink], placed: dict[Fragments, list[Entity]]
    ) -> list[Link]:
        return [
            Relation(link.value, head.id, tail.id, link.confidence).as_link("")
            for link in links
            if link.value in self._types
            for head in placed[link.ends[0]]
            for tail in placed[link.ends[1]]
            if head is not tail and self._types[link.value].joins(head.label, tail.label)
        ]

    def _propose(
        self, source: SuggestionSource, links: Sequence[PlacedLink], suggestions: SuggestionSet
    ) -> None:
        fitting = [
            [
                link
                for link in links
                if link.ends[0] == one.entity.fragments
                and (one.entity.label, link.name, link.value) in self._values
            ]
            for one in suggestions.shown
        ]
        suggestions.propose(
            source,
            [{one.name: one.value for one in found} for found in fitting],
            [{one.name: one.confidence for one in found if one.confidence} for found in fitting],
        )


def _stored(batch: SentenceBatch) -> list[PlacedLink]:
    return list(map(PlacedLink.from_row, batch.connection.execute(_STORED, batch.parameters)))


def _twin_in_batch(batch: SentenceBatch, text_key: int) -> TwinLinks:
    return twin_links(batch.connection, text_key)
