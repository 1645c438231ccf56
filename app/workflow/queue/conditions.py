"""SQL conditions for which sentences an annotator may be given.

The parameter `me` is the annotator's id, and `now` is the database's time.
"""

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
from db.tables.labelling import confirmed_sentences, sentence_flags
from db.tables.team import assignments
from db.tables.training import leases

ME: BindParameter[str] = bindparam("me", type_=Text)


def on_sentence(ranges: FromClause, sentence: FromClause = sentences) -> ColumnElement[bool]:
    """Return the condition that a row of `ranges` overlaps the sentence."""
    return (
        (ranges.c.record_id == sentence.c.record_id)
        & (ranges.c.start < sentence.c.end)
        & (ranges.c.end > sentence.c.start)
    )


_done, _twin, _flag = confirmed_sentences.alias(), sentences.alias(), sentence_flags.alias()
_its_assignments = exists().where(assignments.c.record_id == sentences.c.record_id)
_my_records = select(assignments.c.record_id).where(assignments.c.annotator_id == ME)
_colleagues_leases = exists().where(
    leases.c.annotator_id != ME, leases.c.expires_at > bindparam("now")
)
_sets_aside = (_flag.c.annotator_id == ME) & (
    (_flag.c.kind == FlagKind.SKIP.value)
    | ((_flag.c.kind == FlagKind.QUESTION.value) & (_flag.c.answer == ""))
)

_IS_BLIND_OR_SHARED = assignments.c.blind | is_shared(assignments.c.record_id)
"""The assignment is blind or shared: its annotator labels all of it, whatever others have done."""

IS_CONFIRMED = exists().where(_done.c.sentence_id == sentences.c.id, is_in_force(_done))
IS_CONFIRMED_BY_ME = IS_CONFIRMED.where(_done.c.annotator_id == ME)
IS_UNASSIGNED = ~_its_assignments
IS_MINE = sentences.c.record_id.in_(_my_records)
IS_MINE_INDEPENDENTLY = sentences.c.record_id.in_(_my_records.where(_IS_BLIND_OR_SHARED))
IS_ALLOWED = IS_UNASSIGNED | _its_assignments.where(assignments.c.annotator_id == ME)
IS_LEASED = _colleagues_leases.where(on_sentence(leases))
IS_SET_ASIDE = exists().where(on_sentence(_flag), _sets_aside)
"""The annotator skipped the sentence, or is waiting for the answer to a question about it."""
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
        select(_twin.c.text_key).where(on_sentence(_flag, _twin), _sets_aside)
    ),
)
"""The same text is confirmed for training, leased to a colleague, or set aside by the annotator."""
