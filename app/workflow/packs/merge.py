"""Bring the work in annotators' packs back into the main project."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import Connection, select

from app.formats.core.problems import listed
from app.workflow.core.change import Change
from app.workflow.core.journal import Journal, operation
from app.workflow.core.pack_identity import refuse_in_pack
from app.workflow.core.people import Annotator, add_annotator, all_annotators
from app.workflow.core.project import Project
from app.workflow.core.relation_types import restore_relation_types
from app.workflow.packs.keys import as_original
from app.workflow.packs.receiving import PackMerger
from app.workflow.packs.returned_pack import ReturnedPack, reading_pack
from cner_model.text import CnerError, Message, Progress, no_progress
from db.tables.corpus import records
from db.tables.team import conflicts


@dataclass(frozen=True, slots=True)
class Merged:
    """The result of merging one pack."""

    path: Path
    annotator: str
    sentences: int
    questions: int
    removed_records: int
    """The number of purged records that have new work in the pack."""
    missing_records: Sequence[str]
    """The names of other records with work that the project lacks. The pack keeps that work."""
    is_foreign: bool
    """The pack was written from another project that has the same records."""
    conflicts: Sequence[tuple[str, int, int]]
    """This annotator's open conflicts, each as a record name, a start and an end."""

    def summary(self) -> Iterator[Message]:
        yield Message(
            "{file} from {name}. Sentences changed: {sentences}. New questions: {questions}.",
            file=self.path.name,
            name=self.annotator,
            sentences=self.sentences,
            questions=self.questions,
        )
        if self.is_foreign:
            yield Message(
                "This pack was written from another project. Its records were matched by name "
                "and text."
            )
        if self.missing_records:
            yield Message(
                "Not merged: the work on records that the project does not have ({count}): "
                "{names}. It stays in the pack. Import those records again, then merge again.",
                count=len(self.missing_records),
                names=listed(self.missing_records),
            )
        if self.removed_records:
            yield Message(
                "Purged records, whose work was left out: {count}. "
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
    project: Project, by: Annotator, paths: Sequence[Path], progress: Progress = no_progress
) -> tuple[list[Merged], Change]:
    """Merge all of the packs, or none if one is refused. The pack files are not changed."""
    with operation(project, by.id, "merge_packs") as journal:
        refuse_in_pack(journal.connection)
        merged = [_merge(journal, path, progress) for path in paths]
    return merged, journal.change


def _merge(journal: Journal, path: Path, progress: Progress) -> Merged:
    connection = journal.connection
    with reading_pack(path) as file, as_original(path, file, connection) as opened:
        pack = ReturnedPack(path, opened, connection)
        if pack.is_foreign and (lacking := pack.labels_missing_from(connection)):
            raise CnerError(
                "{file} is a pack of another project, and uses labels that this one lacks: "
                "{labels}. Nothing was merged. Open the project that it was made from, or add "
                "labels with those ids.",
                file=path,
                labels=listed([label.id for label in lacking]),
            )
        owner = pack.owner if pack.has_known_owner else _add_again(connection, pack.owner)
        merger = PackMerger(pack, connection)
        merger.receive(progress)
        if lost := pack.relation_types_missing_from(connection):
            restore_relation_types(connection, lost)
    if pack.unmerged.entries:
        pack.unmerged.append_to(connection)
        journal.note_unlogged_work()
    still_open = connection.execute(
        select(records.c.name, conflicts.c.start, conflicts.c.end)
        .select_from(conflicts.join(records))
        .where(conflicts.c.annotator_id == owner.id, ~conflicts.c.settled)
    )
    return Merged(
        path,
        owner.name,
        merger.sentences,
        merger.questions,
        pack.purged,
        pack.missing,
        pack.is_foreign,
        sorted(set(map(tuple, still_open))),
    )


def _add_again(connection: Connection, owner: Annotator) -> Annotator:
    """Add a pack's owner whom the project has lost, as by going back to a backup."""
    taken, name = {one.name.casefold() for one in all_annotators(connection)}, owner.name
    while name.casefold() in taken:
        name += "*"
    return add_annotator(connection, replace(owner, name=name))
