"""Write one annotator's records to a pack, or refresh an existing pack."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import Connection, literal, select

from app.disk.atomic import atomic_file
from app.formats import Notice
from app.formats.core.problems import listed
from app.workflow.core.labels import add_labels
from app.workflow.core.pack_identity import HANDED_IN, PACK_OWNER, refuse_in_pack
from app.workflow.core.people import ADJUDICATION, Annotator, Role, add_annotator
from app.workflow.core.project import Project
from app.workflow.core.relation_types import restore_relation_types
from app.workflow.files.window_lock import WindowLock
from app.workflow.identifiers.deidentifier import Deidentification
from app.workflow.identifiers.presence import admitted
from app.workflow.maintenance.copying import filling
from app.workflow.packs.contents import copy_share
from app.workflow.packs.deidentifying import write_deidentified
from app.workflow.packs.identifiers import copy_identifiers
from app.workflow.packs.keys import as_original, deidentification_of
from app.workflow.packs.log import PackLog
from app.workflow.packs.moved_rows import pack_in_memory
from app.workflow.packs.receiving import PackMerger
from app.workflow.packs.returned_pack import ReturnedPack, reading_pack
from app.workflow.packs.suggestions import copy_suggestions
from app.workflow.packs.vocabulary import RecordTexts, fill_attributes
from cner.store.labels import load_labels
from cner.store.location import Location
from cner_model.text import CnerError, Message, Progress, no_progress
from db.bulk import batches
from db.tables.corpus import records
from db.tables.team import assignments, packed_records


@dataclass(frozen=True, slots=True)
class Packed:
    """The result of writing or refreshing a pack."""

    path: Path
    annotator: str
    records: int
    refreshed: bool
    unmerged: int
    """The number of sentences with work that is only in the pack."""
    withheld_values: Sequence[str]
    """The attribute values that were left out, because they come from other records."""
    missing_suggestions: Message | None
    """Why the model's suggestions are missing, if they are."""
    notices: Sequence[Notice] = ()
    """What de-identification did."""

    def summary(self) -> Iterator[Message]:
        named = {"file": self.path, "name": self.annotator, "records": self.records}
        if self.refreshed:
            yield Message("Refreshed {file} for {name}. Records: {records}.", **named)
        else:
            yield Message("Wrote {file} for {name}. Records: {records}.", **named)
        if self.unmerged:
            yield Message("Sentences with unmerged work, all kept: {count}.", count=self.unmerged)
        if self.withheld_values:
            yield Message(
                "Attribute values left out, because they were imported with other records and "
                "may identify them: {values}. If {name} needs one, write it in a label's "
                "guideline and refresh the pack.",
                values=listed(self.withheld_values),
                name=self.annotator,
            )
        if self.missing_suggestions:
            yield self.missing_suggestions
        yield from (notice.message for notice in self.notices)


def write_pack(
    project: Project,
    path: Path,
    annotator: Annotator | None,
    progress: Progress = no_progress,
    deidentify: Deidentification | None = None,
) -> Packed:
    """Write a new pack, or refresh the one at `path`, for which `annotator` may be None.

    A refresh builds a new file, so nothing remains of a record that was purged or taken back. It is
    refused unless all the unmerged work, other than on purged records, can be carried over. A pack
    that was de-identified stays so.
    """
    if path.is_dir():
        raise CnerError("{file} is a folder. Name the pack's file, such as an.cner.", file=path)
    with project.read() as connection:
        refuse_in_pack(connection)
    # A window locks the file that a link leads to.
    file = path.expanduser().resolve()
    with (
        ExitStack() as locks,
        atomic_file(file, project.location.path or "private") as temporary,
        ExitStack() as reading,
    ):
        opened = None
        if file.exists():
            locks.enter_context(WindowLock(file))
            opened = reading.enter_context(reading_pack(file))
        how = deidentify or (deidentification_of(opened) if opened else None)
        # A pack that is to be de-identified is first put together where no disk keeps a trace.
        with pack_in_memory() if how else filling(Location.parse(temporary)) as pack:
            with project.read() as source:
                old = None
                if opened:
                    original = reading.enter_context(as_original(path, opened, source))
                    old = ReturnedPack(path, original, source)
                owner = _owner(path, annotator, old)
                record_ids, notices = _record_ids(source, owner, old, how)
                kept, withheld = _fill(source, pack, owner, record_ids, old, not how, progress)
            problem = copy_suggestions(project, pack, owner, progress)
            if how:
                notices.append(write_deidentified(project, pack, temporary, how, progress))
        _note_packed(project, owner, record_ids)
    count = len(record_ids)
    return Packed(path, owner.name, count, old is not None, kept, withheld, problem, notices)


def _owner(path: Path, asked: Annotator | None, old: ReturnedPack | None) -> Annotator:
    """Return the pack's owner. Raise if the existing pack must not be replaced."""
    if old is None:
        if asked is None:
            raise CnerError("{file} does not exist yet. Say whose pack it is to be.", file=path)
        return asked
    if asked and asked.id != old.owner.id:
        raise CnerError(
            "{file} is the pack of {owner}, and was left as it is. Choose another file for {name}.",
            file=path,
            owner=old.owner.name,
            name=asked.name,
        )
    if old.missing:
        raise CnerError(
            "{file} was left as it is, because it holds work on records that the project does "
            "not have ({count}): {names}. Import those records again, and merge the pack. To go "
            "on without them, merge it, and write {name} a pack under another file name.",
            file=path,
            count=len(old.missing),
            names=listed(old.missing),
            name=old.owner.name,
        )
    if old.is_foreign and old.unmerged.entries:
        raise CnerError(
            "{file} is a pack of another project with the same records, and was left as it is. "
            "If its work belongs here, merge it first. Otherwise choose another file.",
            file=path,
        )
    if not old.has_known_owner:
        raise CnerError(
            "{name} is no longer in the project. Merge {file} first.",
            name=old.owner.name,
            file=path,
        )
    return old.owner


def _record_ids(
    source: Connection, owner: Annotator, old: ReturnedPack | None, how: Deidentification | None
) -> tuple[set[str], list[Notice]]:
    """Return the ids of the records assigned, and of those that hold unmerged work.

    The notices name the unchecked records of a de-identified pack.
    """
    mine = select(assignments.c.record_id).where(assignments.c.annotator_id == owner.id)
    assigned = set(source.scalars(mine))
    if old is None and not assigned:
        raise CnerError("{name} has no records to pack. Assign some first.", name=owner.name)
    kept, notices = admitted(source, assigned, how) if how else (list(assigned), [])
    return {*kept, *(old.unmerged.record_ids if old else ())}, notices


def _fill(
    source: Connection,
    pack: Connection,
    owner: Annotator,
    record_ids: Collection[str],
    old: ReturnedPack | None,
    with_identifiers: bool,
    progress: Progress,
) -> tuple[int, list[str]]:
    """Fill a new pack.

    Return the number of sentences with unmerged work, and the attribute values left out.
    """
    PACK_OWNER.set(pack, owner.id)
    merged = PackLog.of_annotator(source, owner.id)
    HANDED_IN.set(pack, sorted({*merged.event_ids, *(old.event_ids if old else ())}))
    # A pack has no lead, because a change to the labels there could not be merged.
    for one in (ADJUDICATION, replace(owner, role=Role.ANNOTATOR)):
        add_annotator(pack, one)
    labels, record_texts, kept = load_labels(source), RecordTexts.of(source, record_ids), 0
    copy_share(source, pack, owner, record_ids, record_texts, progress)
    copy_identifiers(source, pack, owner, record_ids, places=with_identifiers)
    # Merged events are copied too, because they are new again if the project is restored.
    merged.within(record_ids, record_texts).append_to(pack)
    if old:
        # A label that the project has deleted stays for as long as unmerged work may use it.
        deleted = old.labels_missing_from(pack)
        add_labels(pack, [replace(label, attributes=()) for label in deleted])
        labels += deleted
        if lost := old.relation_types_missing_from(pack):
            restore_relation_types(pack, lost)
        merger = PackMerger(old, pack)
        merger.receive(progress, pack_wins=True)
        kept = merger.sentences
        old.unmerged.within(record_ids, record_texts).append_to(pack)
    return kept, fill_attributes(source, pack, labels, record_texts)


def _note_packed(project: Project, owner: Annotator, record_ids: Collection[str]) -> None:
    mine = packed_records.c.annotator_id == owner.id
    rows = select(records.c.id, literal(owner.id), literal(time.time()))
    with project.write() as connection:
        for batch in batches(record_ids, 500):
            again = packed_records.c.record_id.in_(batch)
            connection.execute(packed_records.delete().where(mine, again))
            present = rows.where(records.c.id.in_(batch))
            connection.execute(
                packed_records.insert().from_select(packed_records.c.keys(), present)
            )
