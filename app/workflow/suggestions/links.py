"""Merge the relations and codes that recommenders suggest with those that are stored."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from app.workflow.core.layers import CODES, RELATIONS
from app.workflow.core.link_versions import ShownLink
from app.workflow.core.rows import Provenance, pack_fragments
from app.workflow.models.layer_models import OFFERED_CODES
from app.workflow.suggestions.annotations import (
    Annotation,
    CodeView,
    RelationView,
    stored_annotation,
)
from app.workflow.suggestions.context import SentenceBatch
from cner_model.text import Fragment, Link

AnnotationsById = Mapping[str, Annotation]


@dataclass(frozen=True, slots=True)
class SuggestedLink:
    """A recommender's relation or code. Its arguments are the ids of shown entities."""

    link: Link
    source: str
    model_id: str | None

    def ends(self, entities: AnnotationsById) -> list[Annotation]:
        """Return its entities, or nothing if one of them is no longer shown."""
        ids = [entity_id for _, entity_id in self.link.arguments]
        return [entities[one] for one in ids] if all(one in entities for one in ids) else []


def relations_in(
    batch: SentenceBatch,
    span: Fragment,
    entities: AnnotationsById,
    suggested: Iterable[SuggestedLink],
) -> tuple[RelationView, ...]:
    """Return the stored relations with an end in the sentence, and the wanted suggestions."""
    found = [
        RelationView(link.row["id"], link.row["type"], head, tail, link.row["source"], False)
        for link in _touching(batch.relations, span)
        for head, tail in [_ends(link, entities)]
    ]
    seen = {one.key for one in found}
    # A person who has linked two entities has said how they are related.
    decided = {one.pair for one in found if one.source == Provenance.PERSON}
    for one in suggested:
        if len(ends := one.ends(entities)) != 2:
            continue
        places = " ".join(pack_fragments(end.entity.fragments) for end in ends)
        link, (head, tail) = one.link, ends
        stable_id = f"{link.type} {head.entity.label} {tail.entity.label} {places}"
        new = RelationView(
            stable_id, link.type, head, tail, one.source, True, link.confidence, one.model_id
        )
        is_new = new.key not in seen and new.pair not in decided
        if is_new and not batch.has_rejected(RELATIONS, head.entity, new.choice):
            seen.add(new.key)
            found.append(new)
    return tuple(sorted(found, key=lambda one: (one.extent, one.head.entity.extent, one.type)))


def codes_in(
    batch: SentenceBatch,
    span: Fragment,
    entities: AnnotationsById,
    suggested: Iterable[SuggestedLink],
) -> tuple[CodeView, ...]:
    """Return the stored codes of the sentence's entities, and the wanted suggestions."""
    found = [
        CodeView(row["id"], entity, row["code"], row["name"], row["source"], False)
        for link in _touching(batch.codes, span)
        for row, [entity] in [(link.row, _ends(link, entities))]
    ]
    seen = {one.key for one in found}
    for new in _suggested_codes(entities, suggested):
        if new.key not in seen and not batch.has_rejected(CODES, new.entity.entity, new.choice):
            seen.add(new.key)
            found.append(new)
    return tuple(sorted(found, key=lambda one: one.entity.entity.extent))


def code_options(
    entities: AnnotationsById, offered: Iterable[SuggestedLink]
) -> tuple[CodeView, ...]:
    """Return the first few distinct codes that are offered for each entity."""
    by_entity: defaultdict[str, dict[Hashable, CodeView]] = defaultdict(dict)
    for one in _suggested_codes(entities, offered):
        by_entity[one.entity.entity.id].setdefault(one.key, one)
    return tuple(one for found in by_entity.values() for one in [*found.values()][:OFFERED_CODES])


def _suggested_codes(
    entities: AnnotationsById, suggested: Iterable[SuggestedLink]
) -> Iterator[CodeView]:
    for one in suggested:
        link = one.link
        for end in one.ends(entities):
            stable_id = f"{link.value} {end.entity.label} {pack_fragments(end.entity.fragments)}"
            yield CodeView(
                stable_id,
                end,
                link.value,
                link.text,
                one.source,
                True,
                link.confidence,
                one.model_id,
            )


def _touching(links: Iterable[ShownLink], span: Fragment) -> Iterator[ShownLink]:
    return (link for link in links if any(span.start <= end.start < span.end for end in link.ends))


def _ends(link: ShownLink, entities: AnnotationsById) -> list[Annotation]:
    return [entities.get(row.id) or stored_annotation(row) for row in link.ends]
