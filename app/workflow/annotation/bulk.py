"""Confirm in bulk the sentences that are identical to confirmed ones."""

from functools import cache, partial
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, bindparam, exists, func, select

from app.workflow.annotation.link_editor import link_content
from app.workflow.annotation.sentences import confirm_sentence
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.annotator_versions import is_waiting
from app.workflow.core.change import Change
from app.workflow.core.layers import ENTITY_LAYERS
from app.workflow.core.rows import ConfirmationMode, entity_values, ownership_values, sentence_from
from app.workflow.suggestions.repeats import REPEAT, twin_entities, twin_links
from cner_model.text import Message, Progress, no_progress
from db.tables.corpus import records, sentences
from db.tables.labelling import (
    confirmed_sentences,
    decisions,
    entities,
    sentence_flags,
    suggestions,
)
from db.tables.team import assignments

_KEY_SLICE = 2**64 // 128


def count_repeats(session: AnnotationSession) -> int:
    """Count the untouched sentences that repeat a confirmed one.

    It uses short reads, because on SQLite an edit cannot commit during a read.
    """
    in_slice = sentences.c.text_key.between(bindparam("least"), bindparam("most"))
    repeats = _untouched_repeats(session.annotator.id).where(in_slice).subquery()
    counted, total = select(func.count()).select_from(repeats), 0
    for least in range(-(2**63), 2**63, _KEY_SLICE):
        with session.project.read() as connection:
            keys = {"least": least, "most": least + _KEY_SLICE - 1}
            total += connection.scalars(counted, keys).one()
    return total


def confirm_repeats(session: AnnotationSession, progress: Progress = no_progress) -> Change:
    """Copy the gold annotations to each untouched repeat and confirm it, as one undoable step.

    Held-out, blind and shared sentences are left for a person to read.
    """
    me, stage = session.annotator.id, Message("Confirming repeated sentences")
    in_use = session.layer_settings.layers
    layers = [one for one in in_use if one in ENTITY_LAYERS]
    with session.operation("confirm_repeats") as journal:
        connection = journal.connection
        twin_of = cache(partial(twin_entities, connection))
        links_of = cache(partial(twin_links, connection))
        found = connection.execute(_untouched_repeats(me).order_by(sentences.c.record_id)).all()
        record_id, text = "", ""
        for done, sentence in enumerate(map(sentence_from, found)):
            progress(stage, done, len(found))
            if (twin := twin_of(sentence.text_key)) is None:
                continue
            if sentence.record_id != record_id:
                record_id = sentence.record_id
                text = connection.scalars(
                    select(records.c.text).where(records.c.id == record_id)
                ).one()
            rows = {
                entity.fragments: journal.insert(
                    entities,
                    entity_values(
                        record_id, text, me, entity.shifted(sentence.span.start), REPEAT.name
                    ),
                )
                for entity in twin
            }
            known = links_of(sentence.text_key).by_layer if len(layers) < len(in_use) else {}
            for layer, links in known.items():
                journal.insert_all(
                    layer.table,
                    [
                        link_content(layer, [rows[end] for end in one.ends], one.value, one.name)
                        | ownership_values(record_id, me, REPEAT.name)
                        for one in links
                    ],
                )
            done_layers = [*layers, *(one for one in known if one in in_use)]
            confirm_sentence(journal, sentence, ConfirmationMode.BULK, done_layers)
    return journal.change


def _untouched_repeats(annotator_id: str) -> Select[*tuple[Any, ...]]:
    def has_rows(table: Table) -> ColumnElement[bool]:
        return exists().where(
            table.c.record_id == sentences.c.record_id,
            table.c.start < sentences.c.end,
            table.c.end > sentences.c.start,
        )

    twin, twin_done = sentences.alias(), confirmed_sentences.alias()
    return select(sentences).where(
        # With NOT IN, SQLite uses the index on text keys rather than the one on splits.
        sentences.c.split.not_in(("dev", "test")),
        ~exists().where(confirmed_sentences.c.sentence_id == sentences.c.id),
        exists().where(
            twin_done.c.text_key == sentences.c.text_key,
            twin.c.id == twin_done.c.sentence_id,
            twin.c.split.not_in(("dev", "test")),
            ~is_waiting(twin.c.record_id),
        ),
        ~exists().where(
            assignments.c.record_id == sentences.c.record_id,
            assignments.c.blind | (assignments.c.annotator_id != annotator_id),
        ),
        *(~has_rows(table) for table in (entities, decisions, sentence_flags, suggestions)),
    )
