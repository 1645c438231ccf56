"""Find text across the project."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from sqlalchemy import ColumnElement, bindparam, exists, select

from app.workflow.annotation.search_pattern import SearchPattern
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.annotator_versions import SentenceVersions, is_waiting, versions_of_records
from app.workflow.core.rows import (
    AnyRow,
    Sentence,
)
from app.workflow.core.visibility import Visibility, sees_colleagues
from cner_model.text import Entity, Fragment, Fragments
from cner_model.text.spans import covers
from db.bulk import batches
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences, entities

_RECORDS_PER_BATCH = 25
_RECORDS = (
    select(records.c.id, records.c.name, records.c.text)
    .add_columns(sees_colleagues(records.c.id, bindparam("me")).label("sees"))
    .where(records.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(records.c.position)
)
_MAY_BE_SEARCHED = ~is_waiting(records.c.id)


class Unlabelled(Enum):
    """The value of `SearchQuery.label` that asks for text without an entity."""

    ONLY = auto()


@dataclass(frozen=True, slots=True)
class SearchQuery:
    """What to search for. A field that is left at its default matches everything."""

    text: str = ""
    """Matched ignoring case. If empty, the hits are a label's entities, or sentences."""
    label: str | Unlabelled | None = None
    confirmed: bool | None = None
    is_regex: bool = False
    """Whether the text is a regular expression."""
    attribute: tuple[str, str] | None = None
    """The name and value that the entities must have. An empty value finds those without one."""

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.label or self.attribute) and self.confirmed is None


@dataclass(frozen=True, slots=True)
class SearchHit:
    """A match of a search, with its sentence."""

    record_name: str
    sentence: Sentence
    sentence_text: str
    confirmed: bool
    fragments: Fragments
    """Empty when the hit is the whole sentence."""
    entity: Entity | None = None
    """The entity on exactly these fragments."""
    inside: Entity | None = None
    """If there is no such entity, a longer one that contains the fragments."""


def search(session: AnnotationSession, query: SearchQuery) -> Iterator[list[SearchHit]]:
    """Yield the hits in reading order, in batches that are quick to find and may be empty."""
    wanted = query.text.strip()
    pattern = SearchPattern(wanted, query.is_regex)
    labels = _wanted_labels(session, query)
    with session.project.read() as connection:
        candidates = (
            select(records.c.id)
            .where(*_record_conditions(query, labels))
            .order_by(records.c.position)
        )
        ids = connection.scalars(candidates).all()
    for batch in batches(ids, _RECORDS_PER_BATCH):
        with session.project.read() as connection:
            rows = connection.execute(_RECORDS, {"ids": batch, "me": session.annotator.id}).all()
        # Matching may be slow, and must not hold up writers.
        matches = pattern.matches([row.text if wanted else "" for row in rows])
        matched = [pair for pair in zip(rows, matches, strict=True) if pair[1] or not wanted]
        with session.project.read() as connection:
            versions = versions_of_records(connection, [row.id for row, _ in matched])
        yield [
            hit
            for row, spans in matched
            for one in versions.get(row.id, ())
            for hit in _hits(
                row, one, Visibility(session.annotator, row.sees), query, labels, spans
            )
        ]


def _wanted_labels(session: AnnotationSession, query: SearchQuery) -> set[str] | None:
    """Return the ids of the labels whose entities are the hits, or None if the hits are text."""
    chosen = {query.label} if isinstance(query.label, str) else None
    if query.attribute is None:
        return chosen
    having = {
        label.id
        for label in session.labels
        if any(one.name == query.attribute[0] for one in label.attributes)
    }
    return having & (chosen or set()) if query.label else having


def _record_conditions(
    query: SearchQuery, labels: set[str] | None
) -> Iterator[ColumnElement[bool]]:
    """Yield conditions that every record with a hit meets, so that few records are read."""
    yield _MAY_BE_SEARCHED
    if (wanted := query.text.strip()) and not query.is_regex:
        # Letters become wildcards where the two databases would treat their case differently.
        plain = "".join(
            "_" if char in "%_\\" or (char.lower() != char.upper() and not char.isascii()) else char
            for char in wanted
        )
        has_case = plain.lower() != plain.upper()
        yield (records.c.text.ilike if has_case else records.c.text.like)(f"%{plain}%")
    if labels is not None:
        yield exists().where(entities.c.record_id == records.c.id, entities.c.label_id.in_(labels))
    if query.confirmed:
        yield exists().where(
            sentences.c.record_id == records.c.id,
            confirmed_sentences.c.sentence_id == sentences.c.id,
        )


def _hits(
    record: AnyRow,
    versions: SentenceVersions,
    visibility: Visibility,
    query: SearchQuery,
    labels: set[str] | None,
    matches: Sequence[Fragment],
) -> list[SearchHit]:
    text, sentence = record.text, versions.sentence
    first, last = (bisect_left(matches, (edge,)) for edge in sentence.span)
    found = matches[first:last]
    if matches and not found:
        return []
    version = visibility.shown(versions, text)
    whole = SearchHit(record.name, sentence, sentence.span.of(text), version.mode is not None, ())
    if query.confirmed not in (None, whole.confirmed):
        return []
    shown = version.entities
    if labels is not None:
        name, value = query.attribute or ("", "")
        return [
            replace(whole, fragments=entity.fragments, entity=entity)
            for entity in shown
            if entity.label in labels
            and entity.attributes.get(name, "") == value
            and (not found or any(covers(entity.fragments, span) for span in found))
        ]
    if not found:
        return [] if query.label and shown else [whole]
    hits = [_hit_at(whole, span, shown) for span in found]
    return [hit for hit in hits if not (query.label and (hit.entity or hit.inside))]


def _hit_at(whole: SearchHit, span: Fragment, shown: Sequence[Entity]) -> SearchHit:
    containing = [entity for entity in shown if covers(entity.fragments, span)]
    exact = next((entity for entity in containing if entity.fragments == (span,)), None)
    inside = containing[0] if containing and not exact else None
    return replace(whole, fragments=(span,), entity=exact, inside=inside)
