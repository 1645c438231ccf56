"""Confirm, reopen, skip, flag, split and merge sentences."""

import time
from collections.abc import Iterable, Sequence

from app.workflow.annotation.decisions import Choice, record_acceptance
from app.workflow.annotation.link_editor import LinkEditor
from app.workflow.annotation.record_editor import RecordEditor, editing_record
from app.workflow.annotation.recut_suggestions import inherit_prediction
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.annotator_versions import versions_in
from app.workflow.core.assistance import UNAIDED_SOURCES
from app.workflow.core.change import Change
from app.workflow.core.confirmations import add_confirmations, withdraw_confirmations
from app.workflow.core.journal import Journal
from app.workflow.core.layers import ATTRIBUTES, Layer
from app.workflow.core.link_versions import LINK_LAYERS
from app.workflow.core.people import Role
from app.workflow.core.rows import (
    ConfirmationMode,
    Decision,
    FlagKind,
    Sentence,
    Values,
    overlapping,
    range_values,
    starting_within,
    text_key,
)
from app.workflow.suggestions.annotations import SentenceView
from cner_model.text import CnerError, Fragment
from cner_model.text.spans import trimmed
from db.tables.corpus import sentences
from db.tables.labelling import confirmations, sentence_flags


def confirm(
    session: AnnotationSession, views: Sequence[SentenceView], seconds: float | None = None
) -> Change:
    """Confirm sentences of one record in their open layers, accepting all that is suggested."""
    open_views = [view for view in views if not view.finished]
    if not open_views:
        return Change()
    record_id = open_views[0].sentence.record_id
    extent = Fragment(open_views[0].sentence.span.start, open_views[-1].sentence.span.end)
    with editing_record(session, "confirm", record_id) as editor:
        editor.journal.note_place(record_id, extent, seconds)
        links = LinkEditor(editor)
        # An earlier attempt may have been committed just before the connection was lost.
        open_views = [one for one in open_views if not links.has_confirmed(one, extent)]
        editor.edit_as_own(view.sentence for view in open_views if not view.confirmed)
        annotations = [one for view in open_views for one in view.annotations]
        for one in annotations:
            if one.suggested or one.proposed:
                row = editor.set_attributes(editor.own_row(one), one.proposed, one.proposed_by)
                links.note_end(one, row)
        values = (Choice.of_value(one, name) for one in annotations for name in one.proposed)
        record_acceptance(editor.journal, values)
        links.add(one for view in open_views for one in view.links if one.suggested)
        for view in open_views:
            is_blind = view.blind and _is_unaided(session, view)
            mode = ConfirmationMode.BLIND if is_blind else ConfirmationMode.ASSISTED
            _confirm_one(editor, links, view, mode)
    return editor.journal.change


def reject_suggestions(session: AnnotationSession, view: SentenceView) -> Change:
    """Reject all of a sentence's suggested entities, relations and codes."""
    with editing_record(session, "reject", view.sentence.record_id) as editor:
        for annotation in view.suggestions:
            editor.decide(annotation, Decision.REJECTED)
        links = LinkEditor(editor)
        for link in view.links:
            if link.suggested:
                links.remove(link)
    return editor.journal.change


def reopen(session: AnnotationSession, view: SentenceView) -> Change:
    """Make a confirmed sentence unconfirmed again in every layer, with its annotations kept."""
    sentence, me = view.sentence, session.annotator
    if view.colleague and me.role != Role.LEAD:
        raise CnerError(
            "{name} confirmed this sentence. Edit it to suggest a correction, or ask the lead.",
            name=view.colleague.name,
        )
    with editing_record(session, "reopen", sentence.record_id) as editor:
        links = LinkEditor(editor)
        for layer in LINK_LAYERS:
            links.copy_shown(layer, links.sentence_at(sentence.span.start), me.id)
        if view.colleague:
            versions = versions_in(editor.journal.connection, sentence.record_id, sentence.span)[0]
            editor.copy(editor.visibility.shown(versions, editor.text), sentence.span, me)
            withdraw_confirmations(editor.journal, sentence, editor.text)
        else:
            mine = confirmations.c.annotator_id == me.id
            withdraw_confirmations(editor.journal, sentence, editor.text, mine)
            if me.role == Role.LEAD and editor.visibility.sees_colleagues:
                # A colleague's relations, or a ruling on them, would outlast the lead's changes.
                withdraw_confirmations(editor.journal, sentence, editor.text, layers=LINK_LAYERS)
                for table in (layer.table for layer in LINK_LAYERS):
                    here = starting_within(table, sentence.record_id, sentence.span)
                    editor.journal.delete(table, here, table.c.annotator_id != me.id)
    return editor.journal.change


def skip(session: AnnotationSession, sentence: Sentence, seconds: float | None = None) -> Change:
    """Leave a sentence unconfirmed, and keep it out of this annotator's queue."""
    with session.operation("skip") as journal:
        journal.note_place(sentence.record_id, sentence.span, seconds)
        add_flag(journal, sentence, FlagKind.SKIP)
    return journal.change


def flag(session: AnnotationSession, sentence: Sentence, question: str) -> Change:
    """Ask the lead about a sentence, replacing this annotator's earlier question about it."""
    with session.operation("flag") as journal:
        add_flag(journal, sentence, FlagKind.QUESTION, question.strip())
    return journal.change


def answer(session: AnnotationSession, flag_id: str, text: str) -> Change:
    """Store the lead's answer to the question on a flagged sentence."""
    with session.operation("answer") as journal:
        for row in journal.rows(sentence_flags, sentence_flags.c.id == flag_id):
            journal.update(sentence_flags, row, answer=text.strip())
    return journal.change


def remove_flag(session: AnnotationSession, flag_id: str) -> Change:
    with session.operation("remove_mark") as journal:
        journal.delete(sentence_flags, sentence_flags.c.id == flag_id)
    return journal.change


def split_sentence(session: AnnotationSession, sentence: Sentence, offset: int) -> Change:
    text, (start, end) = session.text(sentence.record_id), sentence.span
    if not start < offset < end:
        return Change()
    with session.operation("split_sentence") as journal:
        for row in journal.rows(
            sentences, overlapping(sentences, sentence.record_id, sentence.span)
        ):
            if row["start"] < offset < row["end"]:
                _recut(journal, text, [row], [(row["start"], offset), (offset, row["end"])])
    return journal.change


def merge_with_next(session: AnnotationSession, sentence: Sentence) -> Change:
    """Merge a sentence with the next one. The result is confirmed only if both were."""
    text = session.text(sentence.record_id)
    following = trimmed(text, (sentence.span.end, len(text)))
    if following.start == following.end:
        return Change()
    with session.operation("merge_sentences") as journal:
        reach = Fragment(sentence.span.start, following.start + 1)
        rows = journal.rows(sentences, overlapping(sentences, sentence.record_id, reach))
        rows.sort(key=lambda row: row["start"])
        _recut(journal, text, rows, [(rows[0]["start"], rows[-1]["end"])])
    return journal.change


def confirm_sentence(
    journal: Journal, sentence: Sentence, mode: ConfirmationMode, layers: Iterable[Layer]
) -> None:
    """Confirm a sentence, and remove the annotator's skip and any request to check it again."""
    record_id, me = sentence.record_id, journal.annotator_id
    add_confirmations(journal, sentence, me, mode, layers)
    my_skip = (sentence_flags.c.kind == FlagKind.SKIP.value) & (sentence_flags.c.annotator_id == me)
    resolved = my_skip | (sentence_flags.c.kind == FlagKind.RECHECK.value)
    journal.delete(sentence_flags, overlapping(sentence_flags, record_id, sentence.span), resolved)


def add_flag(journal: Journal, sentence: Sentence, kind: FlagKind, text: str = "") -> None:
    """Flag a sentence, replacing the annotator's earlier flag of the same kind."""
    journal.delete(
        sentence_flags,
        overlapping(sentence_flags, sentence.record_id, sentence.span),
        sentence_flags.c.annotator_id == journal.annotator_id,
        sentence_flags.c.kind == kind.value,
    )
    row = {"annotator_id": journal.annotator_id, "kind": kind.value, "text": text, "answer": ""}
    journal.insert(
        sentence_flags, range_values(sentence.record_id, sentence.span) | row | {"at": time.time()}
    )


def _confirm_one(
    editor: RecordEditor, links: LinkEditor, view: SentenceView, mode: ConfirmationMode
) -> None:
    """Confirm the open layers of a sentence whose suggestions have been stored."""
    journal, sentence, layers = editor.journal, view.sentence, list(view.open_layers)
    versions = links.sentence_at(sentence.span.start)
    for layer in LINK_LAYERS:
        # The drafts of a colleague who confirmed the entities were shown, so they are adopted.
        if view.colleague and layer in layers:
            links.owner(layer, versions)
    if view.colleague and ATTRIBUTES in layers:
        layers.remove(ATTRIBUTES)
        owner = editor.owner_at(sentence.span.start)
        add_confirmations(journal, sentence, owner.id, mode, [ATTRIBUTES])
    me = journal.annotator_id
    due = [one for one in layers if me not in versions.modes(one, editor.text)]
    confirm_sentence(journal, sentence, mode, due)


def _is_unaided(session: AnnotationSession, view: SentenceView) -> bool:
    sources = [one.source for one in view.annotations] + [one.source for one in view.links]
    return not session.was_assisted(view.sentence) and set(UNAIDED_SOURCES).issuperset(sources)


def _recut(journal: Journal, text: str, old: list[Values], new: list[tuple[int, int]]) -> None:
    journal.delete(sentences, sentences.c.id.in_([row["id"] for row in old]))
    for span in (trimmed(text, piece) for piece in new):
        fresh = range_values(old[0]["record_id"], span) | {"text_key": text_key(span.of(text))}
        journal.insert(sentences, old[0] | fresh)
        inherit_prediction(journal.connection, text, old, span)
