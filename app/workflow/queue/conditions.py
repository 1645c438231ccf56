"""Which sentences may go to whom, in SQL. `me` is an annotator's id, and `now` the shared time."""

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    FromClause,
    Text,
    bindparam,
    exists,
    or_,
    select,
)

from app.workflow.core.annotator_versions import is_in_force, is_shared, is_waiting
from app.workflow.core.rows import FlagKind
from db.tables.corpus import sentences
from db.tables.labelling import confirmed_sentences, marks
from db.tables.team import assignments
from db.tables.training import leases

ME: BindParameter[str] = bindparam("me", type_=Text)


def on_sentence(ranges: FromClause, sentence: FromClause = sentences) -> ColumnElement[bool]:
    return (
        (ranges.c.record_id == sentence.c.record_id)
        & (ranges.c.start < sentence.c.end)
        & (ranges.c.end > sentence.c.start)
    )


_done, _twin, _mark = confirmed_sentences.alias(), sentences.alias(), marks.alias()
_its_assignments = exists().where(assignments.c.record_id == sentences.c.record_id)
_my_records = select(assignments.c.record_id).where(assignments.c.annotator_id == ME)
_colleagues_leases = exists().where(
    leases.c.annotator_id != ME, leases.c.expires_at > bindparam("now")
)
_is_my_pause = (_mark.c.annotator_id == ME) & (
    (_mark.c.kind == FlagKind.SKIP.value)
    | ((_mark.c.kind == FlagKind.QUESTION.value) & (_mark.c.answer == ""))
)

IS_INDEPENDENT_SHARE = assignments.c.blind | is_shared(assignments.c.record_id)
"""Of an assignment: its annotator labels the whole record, whatever others have done."""

IS_CONFIRMED = exists().where(_done.c.sentence_id == sentences.c.id, is_in_force(_done))
IS_CONFIRMED_BY_ME = IS_CONFIRMED.where(_done.c.annotator_id == ME)
IS_UNASSIGNED = ~_its_assignments
IS_MINE = sentences.c.record_id.in_(_my_records)
IS_MINE_INDEPENDENTLY = sentences.c.record_id.in_(_my_records.where(IS_INDEPENDENT_SHARE))
IS_ALLOWED = IS_UNASSIGNED | _its_assignments.where(assignments.c.annotator_id == ME)
IS_LEASED = _colleagues_leases.where(on_sentence(leases))
IS_SET_ASIDE = exists().where(on_sentence(_mark), _is_my_pause)
"""Skipped by me, or waiting for the answer to my question."""
IS_FREE = ~IS_CONFIRMED & ~IS_SET_ASIDE & ~IS_LEASED

IS_REDUNDANT = or_(
    exists().where(
        _done.c.text_key == sentences.c.text_key,
        _twin.c.id == _done.c.sentence_id,
        _twin.c.split.not_in(["dev", "test"]),
        ~is_waiting(_twin.c.record_id),
    ),
    _colleagues_leases.where(leases.c.text_key == sentences.c.text_key),
    sentences.c.text_key.in_(
        select(_twin.c.text_key).where(on_sentence(_mark, _twin), _is_my_pause)
    ),
)
"""The same text is confirmed for training, is in a colleague's hands, or was set aside by me."""
