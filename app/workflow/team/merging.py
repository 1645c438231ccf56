"""Bring the work in annotators' packs back into the main project."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import Connection, select

from app.workflow.journal import Change, Journal, operation
from app.workflow.people import Annotator, add_annotator, all_annotators
from app.workflow.project import PROJECT_ID, Project, open_project
from app.workflow.team.pack_identity import PACK_OWNER, refuse_in_pack
from app.workflow.team.pack_log import PackLog, existing_records
from app.workflow.team.receiving import Receiver
from cner_model.text import CnerError, Message, Progress, unwatched
from db.tables.corpus import records
from db.tables.team import conflicts


@dataclass(frozen=True, slots=True)
class Merged:
    path: Path
    annotator: str
    sentences: int
    questions: int
    removed_records: int
    """Records with new work in the pack that the project no longer holds."""
    conflicts: Sequence[tuple[str, int, int]]
    """All of this annotator's that are open: the record's name, the start and the end."""

    def summary(self) -> Iterator[Message]:
        yield Message(
            "{file} from {name}. Sentences changed: {sentences}. New questions: {questions}.",
            file=self.path.name,
            name=self.annotator,
            sentences=self.sentences,
            questions=self.questions,
        )
        if self.removed_records:
            yield Message(
                "Records removed from the project, whose work was left out: {count}. "
                "Refresh the pack to remove them there too.",
                count=self.removed_records,
            )
        for name, start, end in self.conflicts:
            yield Message(
                "Conflict in {record} at {start}-{end}. Every version was kept for adjudication.",
                record=name,
                start=start,
                end=end,
            )


def merge_packs(
    project: Project, by: Annotator, paths: Sequence[Path], progress: Progress = unwatched
) -> tuple[list[Merged], Change]:
    """All of them or none. The packs are only read."""
    with operation(project, by.id, "merge_packs") as journal:
        refuse_in_pack(journal.connection)
        merged = [_merge(journal, path, progress) for path in paths]
    return merged, journal.change


@contextmanager
def reading_pack(path: Path, project_id: str) -> Iterator[tuple[Connection, Annotator]]:
    """A view of one of this project's packs, and its owner as the pack knows them."""
    with open_project(path) as pack, pack.read() as connection:
        owner_id = PACK_OWNER.get(connection)
        if not owner_id:
            raise CnerError(
                "{file} is a whole project, not a pack, and was left as it is. "
                "Choose another file.",
                file=path,
            )
        if PROJECT_ID.get(connection) != project_id:
            raise CnerError(
                "{file} is a pack of another project, and was left as it is. "
                "Open the project that it was made from.",
                file=path,
            )
        yield connection, next(one for one in all_annotators(connection) if one.id == owner_id)


def _merge(journal: Journal, path: Path, progress: Progress) -> Merged:
    connection = journal.connection
    with reading_pack(path, PROJECT_ID.get(connection)) as (pack, owner):
        owner = _known_as(connection, owner)
        whole = PackLog.unmerged(pack, connection, owner.id)
        log = whole.within(existing_records(connection, whole.record_ids))
        receiver = Receiver(pack, log, owner.id, connection)
        receiver.receive(progress)
    if log.entries:
        log.append_to(connection)
        journal.note_unlogged_work()
    still_open = connection.execute(
        select(records.c.name, conflicts.c.start, conflicts.c.end)
        .select_from(conflicts.join(records))
        .where(conflicts.c.annotator_id == owner.id, ~conflicts.c.settled)
    )
    return Merged(
        path,
        owner.name,
        receiver.sentences,
        receiver.questions,
        len(whole.record_ids - log.record_ids),
        sorted(set(map(tuple, still_open))),
    )


def _known_as(connection: Connection, owner: Annotator) -> Annotator:
    """A project that was restored from an old backup may lack the pack's owner."""
    known = {one.id: one for one in all_annotators(connection)}
    if owner.id in known:
        return known[owner.id]
    taken, name = {one.name.casefold() for one in known.values()}, owner.name
    while name.casefold() in taken:
        name += "*"
    return add_annotator(connection, replace(owner, name=name))
