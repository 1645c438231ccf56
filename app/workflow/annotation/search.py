"""Find text across the project, and act on chosen hits in one step."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, partial
from itertools import groupby

from sqlalchemy import ColumnElement, bindparam, exists, select

from app.workflow.annotation.record_editor import RecordEditor
from app.workflow.annotation.search_pattern import SearchPattern
from app.workflow.annotation.sentences import add_flag
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.annotator_versions import SentenceVersions, is_waiting, versions_of_records
from app.workflow.core.change import Change
from app.workflow.core.confirmations import withdraw_confirmations
from app.workflow.core.rows import (
    AnyRow,
    FlagKind,
    Provenance,
    Sentence,
    bound_range,
    in_bound_range,
    sentence_from,
)
from app.workflow.core.visibility import Visibility, sees_colleagues
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Entity, Fragment, Fragments, Message, Progress, no_progress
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
_SENTENCES = select(sentences).where(in_bound_range(sentences))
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

    @property
    def is_empty(self) -> bool:
        return not self.text and self.label is None and self.confirmed is None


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
    with session.project.read() as connection:
        candidates = (
            select(records.c.id).where(*_record_conditions(query)).order_by(records.c.position)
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
            for hit in _hits(row, one, Visibility(session.annotator, row.sees), query, spans)
        ]


def label_hits(
    session: AnnotationSession,
    hits: Sequence[SearchHit],
    label: str,
    progress: Progress = no_progress,
) -> Change:
    """Relabel the hits that are entities, and label the others unless their sentence is blind."""
    stage, done = Message("Labelling"), 0
    texts = _texts(session, hits)
    with session.operation("label_hits") as journal:
        for record_id, group in groupby(hits, key=lambda hit: hit.sentence.record_id):
            editor = RecordEditor(session, journal, record_id, texts[record_id])
            for hit in group:
                progress(stage, done := done + 1, len(hits))
                if hit.entity:
                    row = editor.own_row(
                        Annotation(record_id, hit.entity, Provenance.PERSON, suggested=False)
                    )
                    editor.alter(row, label, hit.fragments)
                elif hit.fragments and not _is_blind(editor, hit):
                    editor.add(Entity(label, hit.fragments))
    return journal.change


def send_back(
    session: AnnotationSession,
    hits: Sequence[SearchHit],
    reason: str,
    progress: Progress = no_progress,
) -> Change:
    """Reopen the hits' confirmed sentences for another check, keeping their entities."""
    chosen = dict.fromkeys(hit.sentence for hit in hits if hit.confirmed)
    stage, texts = Message("Sending back"), _texts(session, hits)
    with session.operation("send_back") as journal:
        for done, sentence in enumerate(chosen):
            progress(stage, done, len(chosen))
            withdraw_confirmations(journal, sentence, texts[sentence.record_id])
            add_flag(journal, sentence, FlagKind.RECHECK, reason.strip())
    return journal.change


def count_blind(session: AnnotationSession, hits: Sequence[SearchHit]) -> int:
    """Count the hits that `label_hits` skips because their sentences are labelled blind."""
    with session.project.read() as connection:
        visibility = cache(partial(Visibility.of, connection, session.annotator))
        bare = (hit.sentence for hit in hits if hit.fragments and not hit.entity)
        return sum(bool(visibility(one.record_id).blindness(one)) for one in bare)


def _is_blind(editor: RecordEditor, hit: SearchHit) -> bool:
    # The record may have joined the test set since the search.
    where = bound_range(hit.sentence.record_id, hit.sentence.span)
    rows = editor.journal.connection.execute(_SENTENCES, where)
    return any(editor.visibility.blindness(sentence_from(row)) for row in rows.all())


def _texts(session: AnnotationSession, hits: Sequence[SearchHit]) -> dict[str, str]:
    return {one: session.text(one) for one in {hit.sentence.record_id for hit in hits}}


def _record_conditions(query: SearchQuery) -> Iterator[ColumnElement[bool]]:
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
    if isinstance(query.label, str):
        yield exists().where(
            entities.c.record_id == records.c.id, entities.c.label_id == query.label
        )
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
    if isinstance(query.label, str):
        return [
            replace(whole, fragments=entity.fragments, entity=entity)
            for entity in shown
            if entity.label == query.label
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
