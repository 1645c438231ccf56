"""Read one annotator's queue, and lease the sentence that they work on."""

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
from app.workflow.queue.leases import LEASE_SECONDS, colleague_with_lease, drop_lease, put_lease
from app.workflow.queue.mixing import mixed
from app.workflow.queue.preferences import QueueMode, queue_mode
from app.workflow.queue.revisits import REVISIT_SHARE, recent_confirms, revisits
from app.workflow.queue.sources import ANYONE, QueueEntry, QueueSources
from cner_model.text import Message
from db.bulk import batches
from db.tables.corpus import records

_RECORDS = select(records.c.id, records.c.name, records.c.text).where(
    records.c.id.in_(bindparam("ids", expanding=True))
)


@dataclass(frozen=True, slots=True)
class QueueItem:
    """A sentence in the queue, with its text and the reason for its place."""

    sentence: Sentence
    record_name: str
    text: str
    score: float
    """The strategy's score, which never rises along the queue.

    A sentence that the strategy did not pick gets the score of its neighbour.
    """
    reason: Message


class Queue:
    """One annotator's queue of sentences.

    `upcoming` may be called from any thread, and the other methods from one thread at a time.
    Someone who works alone needs no lease, so for them nothing here writes to the project.
    """

    def __init__(self, project: Project, annotator: Annotator) -> None:
        self._project = project
        self._me = annotator.id
        self._leased: Sentence | None = None
        self._leased_at = 0.0

    def upcoming(self, count: int, excluding: Collection[str] = ()) -> list[QueueItem]:
        """Return the next `count` sentences, leaving out those whose ids are in `excluding`."""
        with self._project.read() as connection:
            return _head(connection, self._me, count, excluding)

    def take(self, excluding: Collection[str] = ()) -> QueueItem | None:
        """Return the next sentence and lease it, so that no colleague is given it."""
        with self._project.read() as connection:
            if _works_alone(connection):
                return next(iter(_head(connection, self._me, 1, excluding)), None)
        with self._project.write() as connection:
            item = next(iter(_head(connection, self._me, 1, excluding)), None)
            self._lease(connection, item.sentence if item else None)
        return item

    def hold(self, sentence: Sentence) -> str | None:
        """Lease a sentence that was opened directly. If a colleague has it, return their name."""
        if sentence == self._leased and not self._is_due():
            return None
        with self._project.read() as connection:
            if _works_alone(connection):
                return None
        with self._project.write() as connection:
            shared = connection.scalar(
                select(is_shared(records.c.id)).where(records.c.id == sentence.record_id)
            )
            colleague = None if shared else colleague_with_lease(connection, self._me, sentence)
            is_purged = shared is None
            self._lease(connection, None if colleague or is_purged else sentence)
        return colleague

    def renew(self) -> None:
        """Extend the lease if it is due. Call it at least once a minute."""
        if self._leased:
            self.hold(self._leased)

    def release(self) -> None:
        """Give up the lease."""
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


def _head(
    connection: Connection, me: str, count: int, excluding: Collection[str]
) -> list[QueueItem]:
    sources = QueueSources(connection, me, shared_time(connection), count + len(excluding))
    entries = list(islice(_each_once(_in_order(sources), excluding), count))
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
    assignees = sources.assignees()
    if assignees != [ANYONE]:
        yield from sources.independent()
    mode, ranking_id = queue_mode(sources.connection), active_model(sources.connection).ranking_id
    if mode == QueueMode.FINISH:
        # Ahead of the ranking, which does not know of the records begun since it was made.
        yield from _whole_records(sources, chain.from_iterable(map(sources.started, assignees)))
        yield from sources.skipped()
    picks = chain.from_iterable(_picks(sources, mode, ranking_id, one) for one in assignees)
    earlier = revisits(sources, ranking_id)
    if mode != QueueMode.SENTENCES:
        yield from chain(earlier, _whole_records(sources, picks))
    else:
        yield from mixed(picks, earlier, REVISIT_SHARE, recent_confirms(sources) if earlier else 0)


def _picks(
    sources: QueueSources, mode: QueueMode, ranking_id: str, assignee: str
) -> Iterator[QueueEntry]:
    """Yield the stored ranking, and then the sentences that it is too short or too old to have."""
    yield from sources.ranked(ranking_id, assignee)
    yield from sources.with_held_out(sources.unranked(assignee), assignee)
    if mode != QueueMode.SENTENCES:
        yield from sources.leftover(assignee)


def _whole_records(sources: QueueSources, picks: Iterable[QueueEntry]) -> Iterator[QueueEntry]:
    """Yield the rest of the record that was last worked on, and then each pick's whole record."""
    seen_records = set()
    if current := sources.last_record():
        seen_records.add(current)
        yield from sources.rest_of_record(current)
    for pick in picks:
        if pick.sentence.record_id not in seen_records:
            seen_records.add(pick.sentence.record_id)
            for entry in sources.rest_of_record(pick.sentence.record_id):
                is_pick = entry.sentence == pick.sentence
                yield entry._replace(reason=pick.reason) if is_pick else entry


def _each_once(entries: Iterable[QueueEntry], excluding: Collection[str]) -> Iterator[QueueEntry]:
    """Drop duplicate sentences, and the strategy's picks whose text has already come up."""
    ids, texts = set(excluding), set()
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
