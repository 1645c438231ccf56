"""Label, set attributes on or send back chosen search hits, each in one undoable step."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import groupby

from sqlalchemy import select

from app.workflow.annotation.record_editor import RecordEditor
from app.workflow.annotation.search import SearchHit
from app.workflow.annotation.sentences import add_flag
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.change import Change
from app.workflow.core.confirmations import withdraw_confirmations
from app.workflow.core.rows import (
    FlagKind,
    Provenance,
    bound_range,
    in_bound_range,
    sentence_from,
)
from app.workflow.core.visibility import Visibility
from app.workflow.suggestions.annotations import Annotation
from cner_model.text import Entity, Message, Progress, no_progress
from db.tables.corpus import sentences

_SENTENCES = select(sentences).where(in_bound_range(sentences))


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


def set_attribute_of_hits(
    session: AnnotationSession,
    hits: Sequence[SearchHit],
    attribute: tuple[str, str],
    progress: Progress = no_progress,
) -> Change:
    """Set an attribute on the hits that are entities whose label allows the value, or unset it."""
    stage, done = Message("Setting the attribute"), 0
    chosen = hits_allowing(session, hits, attribute)
    texts = _texts(session, chosen)
    with session.operation("set_attribute_of_hits") as journal:
        for record_id, group in groupby(chosen, key=lambda hit: hit.sentence.record_id):
            editor = RecordEditor(session, journal, record_id, texts[record_id])
            for entity in filter(None, (hit.entity for hit in group)):
                progress(stage, done := done + 1, len(chosen))
                if entity.attributes.get(attribute[0], "") != attribute[1]:
                    stored = Annotation(record_id, entity, Provenance.PERSON, suggested=False)
                    editor.set_attributes(editor.own_row(stored), dict([attribute]))
    return journal.change


def hits_allowing(
    session: AnnotationSession, hits: Sequence[SearchHit], attribute: tuple[str, str]
) -> list[SearchHit]:
    """Return the hits that are entities whose label has this attribute and value."""
    name, value = attribute
    labels = {
        label.id
        for label in session.labels
        if any(one.name == name and value in ("", *one.values) for one in label.attributes)
    }
    return [hit for hit in hits if hit.entity and hit.entity.label in labels]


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
