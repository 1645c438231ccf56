"""Put suggestions into a pack, in place of the model. A suggestion is only offsets and a label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import Connection, exists, select

from app.workflow.core.gold import bare_record
from app.workflow.core.people import Annotator
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, Values, index_of, rows_of, sentence_from
from app.workflow.core.visibility import Visibility
from app.workflow.jobs.tagging_process import tag_in_process
from app.workflow.models.active import active_model
from app.workflow.models.tasks import ENTITY_TASK
from app.workflow.packs.layer_suggestions import add_layer_suggestions
from cner_model.text import CnerError, Fragment, Message, Passage, Progress
from db.bulk import batches, insert_all
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences, link_suggestions, suggestions
from db.tables.team import assignments
from db.tables.training import predictions

_IS_CONFIRMED = exists().where(confirmed_sentences.c.sentence_id == sentences.c.id)


@dataclass(frozen=True, slots=True)
class _Sentence:
    text_key: int
    passage: Passage
    span: Fragment
    is_open: bool
    is_blind: bool


def copy_suggestions(
    project: Project, pack: Connection, owner: Annotator, progress: Progress
) -> Message | None:
    """Add suggestions to a pack that has its records. If some are missing, return the reason."""
    by_record = dict(_assigned_sentences(pack, owner))
    assisted = [one for found in by_record.values() for one in found if not one.is_blind]
    with project.read() as source:
        active = active_model(source)
        stored = _stored_predictions(source, {one.text_key for one in assisted}, active.round)
        for record_id, found in by_record.items():
            _copy_imported(source, pack, record_id, found)
    untagged = {
        one.text_key: one.passage
        for one in assisted
        if one.is_open and stored.get(one.text_key, {}).get("model_id") != active.model_id
    }
    problem = None
    if untagged and active.model_id:
        try:
            for row in tag_in_process(project.location, active.model_id, untagged, progress):
                stored[row["text_key"]] = row
        except CnerError as error:
            problem = Message(
                "Some sentences have no suggestions from the model. {cause}", cause=error.message
            )
    elif untagged:
        problem = Message("The project has no model yet, so the pack has no suggestions from one.")
    insert_all(pack, predictions, (row | {"round": 0} for row in stored.values()))
    add_layer_suggestions(project, pack, owner, by_record, progress)
    return problem


def _assigned_sentences(
    pack: Connection, owner: Annotator
) -> Iterator[tuple[str, list[_Sentence]]]:
    rows = pack.execute(
        select(sentences, _IS_CONFIRMED.label("confirmed"))
        .join(assignments, assignments.c.record_id == sentences.c.record_id)
        .where(assignments.c.annotator_id == owner.id)
        .order_by(sentences.c.record_id, sentences.c.start)
    ).all()
    for record_id, of_record in groupby(rows, key=lambda row: row.record_id):
        yield record_id, list(_sentences_of(pack, owner, record_id, list(of_record)))


def _sentences_of(
    pack: Connection, owner: Annotator, record_id: str, rows: Sequence[AnyRow]
) -> Iterator[_Sentence]:
    record = bare_record(pack.execute(select(records).where(records.c.id == record_id)).one())
    visibility = Visibility.of(pack, owner, record_id)
    for row in rows:
        span = Fragment(row.start, row.end)
        passage = Passage(span.of(record.text), (), record.section_at(span.start))
        is_blind = visibility.blindness(sentence_from(row)) is not None
        yield _Sentence(row.text_key, passage, span, not row.confirmed, is_blind)


def _stored_predictions(source: Connection, keys: set[int], last_round: int) -> dict[int, Values]:
    """Return the prediction that the project shows for each text: that of the highest round."""
    return {
        row["text_key"]: row
        for batch in batches(keys, 500)
        for row in rows_of(
            source,
            predictions,
            predictions.c.task == ENTITY_TASK,
            predictions.c.text_key.in_(batch),
            predictions.c.round <= last_round,
        )
    }


def _copy_imported(
    source: Connection, pack: Connection, record_id: str, found: Sequence[_Sentence]
) -> None:
    spans = [one.span for one in found]
    rows = rows_of(source, suggestions, suggestions.c.record_id == record_id)
    insert_all(
        pack,
        suggestions,
        (row for row in rows if not found[index_of(spans, row["start"])].is_blind),
    )
    for row in rows_of(source, link_suggestions, link_suggestions.c.record_id == record_id):
        if not any(found[index_of(spans, at)].is_blind for at in (row["start"], row["end"] - 1)):
            pack.execute(link_suggestions.insert(), row)
