"""One annotator's queue."""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from sqlalchemy import Connection, bindparam, select

from app.workflow.core.annotator_versions import is_shared
from app.workflow.core.clock import shared_time
from app.workflow.core.people import Annotator, people
from app.workflow.core.project import Project
from app.workflow.core.rows import Sentence
from app.workflow.models.active import active_model
from app.workflow.queue.leases import LEASE_SECONDS, drop_lease, other_holder, put_lease
from app.workflow.queue.preferences import QueueMode, queue_mode
from app.workflow.queue.sources import ANYONE, QueueEntry, QueueSources
from cner_model.text import Message
from db.bulk import batches
from db.tables.corpus import records

_RECORDS = select(records.c.id, records.c.name, records.c.text).where(
    records.c.id.in_(bindparam("ids", expanding=True))
)


@dataclass(frozen=True, slots=True)
class QueueItem:
    sentence: Sentence
    record_name: str
    text: str
    score: float
    """The strategy's, which never rises; a sentence placed by a rule takes its neighbour's."""
    reason: Message


class Queue:
    """`upcoming` may be called from any thread; the rest from one at a time.

    Someone who works alone needs no lease, so then nothing here writes.
    """

    def __init__(self, project: Project, annotator: Annotator) -> None:
        self._project = project
        self._me = annotator.id
        self._leased: Sentence | None = None
        self._leased_at = 0.0

    def upcoming(self, count: int, passing: Collection[str] = ()) -> list[QueueItem]:
        """The head of the queue, leaving out the sentences whose ids are in `passing`."""
        with self._project.read() as connection:
            return _head(connection, self._me, count, passing)

    def take(self, passing: Collection[str] = ()) -> QueueItem | None:
        """The next sentence, which no colleague gets until this annotator moves on."""
        with self._project.read() as connection:
            if _works_alone(connection):
                return next(iter(_head(connection, self._me, 1, passing)), None)
        with self._project.write() as connection:
            item = next(iter(_head(connection, self._me, 1, passing)), None)
            self._lease(connection, item.sentence if item else None)
        return item

    def hold(self, sentence: Sentence) -> str | None:
        """Lease a sentence reached by another way; if a colleague has it, return their name."""
        if sentence == self._leased and not self._is_due():
            return None
        with self._project.read() as connection:
            if _works_alone(connection):
                return None
        with self._project.write() as connection:
            shared = connection.scalar(
                select(is_shared(records.c.id)).where(records.c.id == sentence.record_id)
            )
            colleague = None if shared else other_holder(connection, self._me, sentence)
            is_purged = shared is None
            self._lease(connection, None if colleague or is_purged else sentence)
        return colleague

    def renew(self) -> None:
        """Call it at least once a minute while the sentence is on screen. It seldom writes."""
        if self._leased:
            self.hold(self._leased)

    def release(self) -> None:
        if self._leased:
            with self._project.write() as connection:
                self._lease(connection, None)

    def _is_due(self) -> bool:
        return abs(time.time() - self._leased_at) > LEASE_SECONDS / 3

    def _lease(self, connection: Connection, sentence: Sentence | None) -> None:
        if sentence is None:
            drop_lease(connection, self._me)
        else:
            put_lease(connection, self._me, sentence, queue_mode(connection) != QueueMode.SENTENCES)
        self._leased, self._leased_at = sentence, time.time()


def _works_alone(connection: Connection) -> bool:
    return len(people(connection)) < 2


def _head(connection: Connection, me: str, count: int, passing: Collection[str]) -> list[QueueItem]:
    sources = QueueSources(connection, me, shared_time(connection), count + len(passing))
    entries = list(islice(_each_once(_in_order(sources), passing), count))
    found = {
        row.id: row
        for ids in batches({entry.sentence.record_id for entry in entries}, 500)
        for row in connection.execute(_RECORDS, {"ids": ids})
    }
    return [
        QueueItem(sentence, row.name, sentence.span.of(row.text), score, reason)
        for (sentence, reason, _), score in zip(entries, _falling_scores(entries), strict=True)
        for row in [found[sentence.record_id]]
    ]


def _in_order(sources: QueueSources) -> Iterator[QueueEntry]:
    yield from sources.rechecks()
    yield from sources.answered()
    audiences = sources.audiences()
    if audiences != [ANYONE]:
        yield from sources.independent()
    mode, ranking_id = queue_mode(sources.connection), active_model(sources.connection).ranking_id
    if mode == QueueMode.FINISH:
        # Ahead of the ranking, which does not know of the records begun since it was made.
        yield from _whole_records(sources, chain.from_iterable(map(sources.started, audiences)))
        yield from sources.skipped()
    picks = chain.from_iterable(_picks(sources, mode, ranking_id, one) for one in audiences)
    yield from picks if mode == QueueMode.SENTENCES else _whole_records(sources, picks)


def _picks(
    sources: QueueSources, mode: QueueMode, ranking_id: str, audience: str
) -> Iterator[QueueEntry]:
    """The ranking, and then whatever it lacks: it covers only the head, and may be stale."""
    yield from sources.ranked(ranking_id, audience)
    yield from sources.with_held_out(sources.unranked(audience), audience)
    if mode != QueueMode.SENTENCES:
        yield from sources.leftover(audience)


def _whole_records(sources: QueueSources, picks: Iterable[QueueEntry]) -> Iterator[QueueEntry]:
    served = set()
    if in_hand := sources.last_record():
        served.add(in_hand)
        yield from sources.rest_of_record(in_hand)
    for pick in picks:
        if pick.sentence.record_id not in served:
            served.add(pick.sentence.record_id)
            for entry in sources.rest_of_record(pick.sentence.record_id):
                is_pick = entry.sentence == pick.sentence
                yield entry._replace(reason=pick.reason) if is_pick else entry


def _each_once(entries: Iterable[QueueEntry], passing: Collection[str]) -> Iterator[QueueEntry]:
    ids, texts = set(passing), set()
    for entry in entries:
        sentence, is_picked = entry.sentence, entry.score is not None
        if sentence.id not in ids and not (is_picked and sentence.text_key in texts):
            yield entry
        ids.add(sentence.id)
        if sentence.split == "train":
            texts.add(sentence.text_key)


def _falling_scores(entries: Sequence[QueueEntry]) -> Iterator[float]:
    score = next((entry.score for entry in entries if entry.score is not None), 0.0)
    for entry in entries:
        score = score if entry.score is None else min(score, entry.score)
        yield score
