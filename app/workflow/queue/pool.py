"""Read every sentence of the project, with what training and ranking need to know about it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from app.workflow.core.annotator_versions import is_in_force, is_waiting
from app.workflow.core.gold import bare_record
from app.workflow.core.project import Project
from app.workflow.core.rows import AnyRow, FlagKind, Sentence
from app.workflow.queue.conditions import on_sentence
from app.workflow.queue.fingerprint import ProjectFingerprint
from app.workflow.queue.sources import ANYONE
from cner_model.text import Fragment, Message, Passage, Progress
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences, sentence_flags
from db.tables.team import assignments

_SENTENCES_PER_READ = 1000
_COLUMNS = ("record_id", "id", "start", "end", "text_key", "split", "draw")
_SKIPPED_TEXTS = select(sentences.c.text_key).where(
    on_sentence(sentence_flags), sentence_flags.c.kind == FlagKind.SKIP.value
)


class PoolSentence(NamedTuple):
    """A sentence with its text and its labelling state."""

    sentence: Sentence
    passage: Passage
    draw: int
    is_open: bool
    """True if someone still has to confirm it."""
    is_labelled: bool
    """True if it is confirmed and can be trained on."""
    assignee: str | None
    """The annotator whose ranking it belongs in, or `ANYONE`.

    None if it is not ranked, because its text was skipped or its record is labelled whole.
    """


@dataclass(frozen=True, slots=True)
class Pool:
    """All the project's sentences, and the state of the project when they were read."""

    sentences: Sequence[PoolSentence]
    """The sentences by record, in reading order."""
    fingerprint: ProjectFingerprint
    """Taken before the sentences are read, so that a change meanwhile causes another refresh."""


def read_pool(project: Project, progress: Progress) -> Pool:
    """Read the pool in short transactions, so that annotators can go on editing."""
    with project.read() as connection:
        fingerprint = ProjectFingerprint.read(connection)
    with project.read() as connection:
        sizes = connection.execute(
            select(sentences.c.record_id, func.count())
            .group_by(sentences.c.record_id)
            .order_by(sentences.c.record_id)
        ).all()
        skipped = set(connection.scalars(_SKIPPED_TEXTS))
    stage, total = Message("Reading sentences"), sum(size for _, size in sizes)
    pool: list[PoolSentence] = []
    for ids in _record_batches(sizes):
        progress(stage, len(pool), total)
        with project.read() as connection:
            read = _RecordRows.of(connection, ids)
        pool += read.sentences(skipped)
    return Pool(pool, fingerprint)


def _record_batches(sizes: Sequence[AnyRow]) -> Iterator[list[str]]:
    ids, total = [], 0
    for record_id, size in sizes:
        ids.append(record_id)
        total += size
        if total >= _SENTENCES_PER_READ:
            yield ids
            ids, total = [], 0
    if ids:
        yield ids


@dataclass(frozen=True, slots=True)
class _RecordRows:
    """The rows of a group of records, read in one transaction."""

    records: dict[str, AnyRow]
    assigned: defaultdict[str, list[AnyRow]]
    rows: Sequence[AnyRow]

    @classmethod
    def of(cls, connection: Connection, ids: list[str]) -> "_RecordRows":
        assigned = defaultdict(list)
        for row in connection.execute(select(assignments).where(assignments.c.record_id.in_(ids))):
            assigned[row.record_id].append(row)
        found = connection.execute(
            select(records, is_waiting(records.c.id).label("waiting")).where(records.c.id.in_(ids))
        )
        by_id = {row.id: row for row in found}
        rows = connection.execute(
            select(*(sentences.c[name] for name in _COLUMNS), confirmed_sentences.c.annotator_id)
            .outerjoin(
                confirmed_sentences,
                (confirmed_sentences.c.sentence_id == sentences.c.id)
                & is_in_force(confirmed_sentences),
            )
            .where(sentences.c.record_id.in_(ids))
            .order_by(sentences.c.record_id, sentences.c.start)
        ).all()
        return cls(by_id, assigned, rows)

    def sentences(self, skipped: set[int]) -> Iterator[PoolSentence]:
        for record_id, rows in groupby(self.rows, key=itemgetter(0)):
            yield from self._of_record(self.records[record_id], rows, skipped)

    def _of_record(
        self, stored: AnyRow, rows: Iterator[AnyRow], skipped: set[int]
    ) -> Iterator[PoolSentence]:
        record, assigned = bare_record(stored), self.assigned[stored.id]
        is_whole = len(assigned) > 1 or any(one.blind for one in assigned)
        assignee = None if is_whole else next((one.annotator_id for one in assigned), ANYONE)
        # Rows are unpacked by position, which for a large pool is much faster than by name.
        is_usable, text = not stored.waiting, record.text
        for fields, copies in groupby(rows, key=itemgetter(slice(len(_COLUMNS)))):
            record_id, sentence_id, start, end, key, split, draw = fields
            done_by = [row[-1] for row in copies if row[-1]]
            is_awaited = is_whole and any(one.annotator_id not in done_by for one in assigned)
            yield PoolSentence(
                Sentence(sentence_id, record_id, Fragment(start, end), key, split),
                Passage(text[start:end], (), record.section_at(start)),
                draw,
                is_awaited or not done_by,
                bool(done_by) and split == "train" and is_usable,
                None if split == "train" and key in skipped else assignee,
            )
