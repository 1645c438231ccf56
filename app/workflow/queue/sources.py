"""The queries that the queue is put together from. Each runs only when its entries are needed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, exists, func, select

from app.workflow.core.coverage import CONFIRMS_ENTITIES
from app.workflow.core.journal import EventState
from app.workflow.core.pack_identity import is_pack
from app.workflow.core.rows import AnyRow, FlagKind, Sentence, sentence_from
from app.workflow.core.splits import DEV_SHARE
from app.workflow.core.stored_messages import message_from
from app.workflow.queue import conditions
from app.workflow.queue.conditions import ME, on_sentence
from app.workflow.queue.mixing import mixed
from app.workflow.queue.preferences import FINISHING_SINCE
from cner_model.text import Message
from db.tables.corpus import sentences
from db.tables.history import changes, events
from db.tables.labelling import confirmations, confirmed_sentences, sentence_flags
from db.tables.team import assignments
from db.tables.training import queue_entries

ANYONE = ""
"""The assignee of records that are not assigned to anyone."""
TEST_SHARE = 0.2

Query = Select[*tuple[Any, ...]]


class QueueEntry(NamedTuple):
    """A sentence in the queue, and why it is there."""

    sentence: Sentence
    reason: Message
    score: float | None = None
    """The strategy's score, or None if the strategy did not pick the sentence."""


def _first(*where: ColumnElement[bool]) -> Query:
    return select(sentences).where(*where).limit(bindparam("limit"))


_IN_READING_ORDER = (sentences.c.record_id, sentences.c.start)
_IS_TRAINING = sentences.c.split.not_in(["dev", "test"])
# The order depends on more than the text, so that identical sentences are drawn independently.
_SHUFFLED = func.abs(sentences.c.text_key % 9973 + sentences.c.draw + 31 * sentences.c.start) % 9973
_IS_STILL_MINE_TO_DO = (conditions.IS_MINE_INDEPENDENTLY & ~conditions.IS_CONFIRMED_BY_ME) | (
    ~conditions.IS_CONFIRMED & conditions.IS_ALLOWED & ~conditions.IS_LEASED
)

_RECHECKS = _first(
    on_sentence(sentence_flags),
    sentence_flags.c.kind == FlagKind.RECHECK.value,
    _IS_STILL_MINE_TO_DO,
    ~conditions.IS_SET_ASIDE,
).order_by(sentence_flags.c.at, sentences.c.start)
_later_skip = sentence_flags.alias()
_ANSWERED = _first(
    on_sentence(sentence_flags),
    sentence_flags.c.annotator_id == ME,
    sentence_flags.c.answer != "",
    _IS_STILL_MINE_TO_DO,
    # Only a skip that came after the answer keeps the sentence away.
    ~exists().where(
        on_sentence(_later_skip),
        _later_skip.c.annotator_id == ME,
        _later_skip.c.kind == FlagKind.SKIP.value,
        ~exists()
        .where(changes.c.row_id == sentence_flags.c.id, events.c.id == changes.c.event_id)
        .where(events.c.at > _later_skip.c.at)
        .correlate(sentence_flags, _later_skip),
    ),
)
_HAS_ASSIGNMENTS = select(exists().where(assignments.c.annotator_id == ME))
_INDEPENDENT = _first(
    conditions.IS_MINE_INDEPENDENTLY, ~conditions.IS_CONFIRMED_BY_ME, ~conditions.IS_SET_ASIDE
).order_by(*_IN_READING_ORDER)
_PACKED = _first(conditions.IS_MINE, ~conditions.IS_CONFIRMED, ~conditions.IS_SET_ASIDE).order_by(
    *_IN_READING_ORDER
)
_LAST_RECORD = (
    select(events.c.record_id)
    .where(events.c.annotator_id == ME, events.c.state == EventState.DONE.value)
    .where(events.c.operation.in_(["confirm", "skip"]))
    .order_by(events.c.number.desc())
    .limit(1)
)
_REST_OF_RECORD = _first(
    sentences.c.record_id == bindparam("record"), conditions.IS_FREE, conditions.IS_ALLOWED
).order_by(sentences.c.start)
_RANKED = (
    _first(sentences.c.id == queue_entries.c.sentence_id, conditions.IS_FREE, conditions.IS_ALLOWED)
    .add_columns(queue_entries.c.score, queue_entries.c.reason)
    .where(queue_entries.c.ranking_id == bindparam("ranking"))
    .where(queue_entries.c.audience == bindparam("assignee"))
    .where(queue_entries.c.score.is_(None) | (_IS_TRAINING & ~conditions.IS_REDUNDANT))
    .order_by(queue_entries.c.position)
)
_IS_STARTED = sentences.c.record_id.in_(select(confirmations.c.record_id).where(CONFIRMS_ENTITIES))
_SKIPPED_BEFORE_FINISHING = _first(
    on_sentence(sentence_flags),
    sentence_flags.c.annotator_id == ME,
    sentence_flags.c.kind == FlagKind.SKIP.value,
    sentence_flags.c.at < bindparam("since"),
    _IS_STARTED,
    _IS_STILL_MINE_TO_DO,
).order_by(*_IN_READING_ORDER)
_CONFIRMED = select(func.count()).select_from(confirmed_sentences)


@dataclass(frozen=True, slots=True)
class _AssigneeQueries:
    """The queries over one assignee's records."""

    dev: Query
    test: Query
    started: Query
    unranked: Query
    leftover: Query

    @classmethod
    def where(cls, belongs: ColumnElement[bool]) -> "_AssigneeQueries":
        free = _first(belongs, conditions.IS_FREE)
        distinct = (
            free.with_only_columns(func.min(sentences.c.id))
            .where(_IS_TRAINING, ~conditions.IS_REDUNDANT)
            .group_by(sentences.c.text_key)
            .order_by(sentences.c.text_key)
            .correlate(None)
        )
        return cls(
            free.where(sentences.c.split == "dev").order_by(_SHUFFLED, sentences.c.id),
            free.where(sentences.c.split == "test").order_by(*_IN_READING_ORDER),
            free.where(_IS_STARTED).order_by(*_IN_READING_ORDER),
            select(sentences).where(sentences.c.id.in_(distinct)).order_by(sentences.c.text_key),
            free.order_by(*_IN_READING_ORDER),
        )


_MINE = _AssigneeQueries.where(conditions.IS_MINE)
_ANYONES = _AssigneeQueries.where(conditions.IS_UNASSIGNED)


@dataclass(frozen=True, slots=True)
class QueueSources:
    """The sources of one annotator's queue entries, within one transaction."""

    connection: Connection
    me: str
    now: float
    limit: int
    """The most entries that one source gives."""

    def assignees(self) -> list[str]:
        """Return the assignees whose records this annotator may label, their own id first."""
        has_own = self.connection.scalar(_HAS_ASSIGNMENTS, {"me": self.me})
        return [self.me, ANYONE] if has_own else [ANYONE]

    def rechecks(self) -> Iterator[QueueEntry]:
        return self.entries(_RECHECKS, Message("The lead sent it back for another look"))

    def answered(self) -> Iterator[QueueEntry]:
        return self.entries(_ANSWERED, Message("The lead has answered your question"))

    def independent(self) -> Iterator[QueueEntry]:
        """Yield the sentences of the annotator's blind and shared assignments, in reading order.

        A pack cannot tell which of its records are shared, so there all of them are included.
        """
        query = _PACKED if is_pack(self.connection) else _INDEPENDENT
        return self.entries(query, Message("Assigned to you, to label in full on your own"))

    def last_record(self) -> str | None:
        """Return the id of the record where the annotator last confirmed or skipped a sentence."""
        record_id: str | None = self.connection.scalar(_LAST_RECORD, {"me": self.me})
        return record_id

    def rest_of_record(self, record_id: str) -> Iterator[QueueEntry]:
        return self.entries(_REST_OF_RECORD, _completes_record(), record=record_id)

    def ranked(self, ranking_id: str, assignee: str) -> Iterator[QueueEntry]:
        for row in self._rows(_RANKED, ranking=ranking_id, assignee=assignee):
            yield QueueEntry(sentence_from(row), message_from(row.reason), row.score)

    def started(self, assignee: str) -> Iterator[QueueEntry]:
        return self.entries(_queries(assignee).started, _completes_record())

    def skipped(self) -> Iterator[QueueEntry]:
        """Yield the sentences of started records that were skipped before the mode `FINISH` began.

        A sentence that is skipped again therefore does not come back a second time.
        """
        reason = Message("You skipped it, and its record cannot be finished without it")
        since = FINISHING_SINCE.get(self.connection)
        return self.entries(_SKIPPED_BEFORE_FINISHING, reason, since=since)

    def unranked(self, assignee: str) -> Iterator[QueueEntry]:
        """Yield one open training sentence for each distinct text, in an arbitrary order."""
        for entry in self.entries(_queries(assignee).unranked, Message("Picked at random")):
            yield entry._replace(score=0.0)

    def leftover(self, assignee: str) -> Iterator[QueueEntry]:
        """Yield every open sentence, including repeats, which are needed to finish records."""
        return self.entries(_queries(assignee).leftover, _completes_record())

    def with_held_out(self, training: Iterator[QueueEntry], assignee: str) -> Iterator[QueueEntry]:
        """Mix test and dev sentences into the training sentences, each at its share."""
        done = self.connection.scalar(_CONFIRMED) or 0
        queries = _queries(assignee)
        test = self.entries(queries.test, Message("In the test set"))
        dev = self.entries(queries.dev, Message("Drawn at random, to score the model fairly"))
        share = DEV_SHARE.get(self.connection)
        yield from mixed(mixed(training, test, TEST_SHARE, done), dev, share, done)

    def entries(self, query: Query, reason: Message, **values: object) -> Iterator[QueueEntry]:
        """Yield a query's sentences. It is given `me`, `now` and `limit` besides `values`."""
        for row in self._rows(query, **values):
            yield QueueEntry(sentence_from(row), reason)

    def _rows(self, query: Query, **values: object) -> list[AnyRow]:
        common = {"me": self.me, "now": self.now, "limit": self.limit}
        return list(self.connection.execute(query, common | values))


def _queries(assignee: str) -> _AssigneeQueries:
    return _ANYONES if assignee == ANYONE else _MINE


def _completes_record() -> Message:
    return Message("It helps to complete its record")
