"""Write one annotator's share as a project file of its own, or bring such a file up to date."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import Connection, literal, select

from app.workflow.labels import add_labels, current_label_ids, load_labels
from app.workflow.people import ADJUDICATION, Annotator, Role, add_annotator, people
from app.workflow.project import PROJECT_ID, Project, open_project
from app.workflow.safety.snapshot import appearing_whole
from app.workflow.safety.window_lock import WindowLock
from app.workflow.team.copying import filling
from app.workflow.team.merging import reading_pack
from app.workflow.team.pack_contents import copy_share
from app.workflow.team.pack_identity import PACK_OWNER, refuse_in_pack
from app.workflow.team.pack_log import PackLog, existing_records
from app.workflow.team.receiving import Receiver
from app.workflow.training.weights import copy_current_model
from cner_model.text import CnerError, Message, Progress, unwatched
from db.bulk import batches
from db.location import Location
from db.tables.corpus import records
from db.tables.labelling import entities
from db.tables.team import assignments, packed_records


@dataclass(frozen=True, slots=True)
class Packed:
    path: Path
    annotator: str
    records: int
    refreshed: bool
    unmerged: int
    """The sentences whose work is in the pack alone."""
    has_model: bool

    def summary(self) -> Iterator[Message]:
        named = {"file": self.path, "name": self.annotator, "records": self.records}
        if self.refreshed:
            yield Message("Refreshed {file} for {name}. Records: {records}.", **named)
        else:
            yield Message("Wrote {file} for {name}. Records: {records}.", **named)
        if self.unmerged:
            yield Message("Sentences with unmerged work, all kept: {count}.", count=self.unmerged)
        if not self.has_model:
            yield Message("The project has no model yet, so the pack has none.")


def write_pack(
    project: Project, path: Path, annotator: Annotator | None, progress: Progress = unwatched
) -> Packed:
    """An existing pack names its own annotator, and keeps its unmerged work.

    A refresh builds the file anew, so nothing lingers of a record that was purged or taken back.
    """
    if path.is_dir():
        raise CnerError("{file} is a folder. Name the pack's file, such as an.cner.", file=path)
    with project.read() as connection:
        refuse_in_pack(connection)
        project_id, known = PROJECT_ID.get(connection), people(connection)
    with (
        ExitStack() as locks,
        appearing_whole(path, project.location.path) as draft,
        ExitStack() as reading,
    ):
        old, owner = None, None
        if path.exists():
            locks.enter_context(WindowLock(path))
            old, owner = reading.enter_context(reading_pack(path, project_id))
        owner = _owner(path, annotator, owner, known)
        with filling(Location.parse(draft)) as pack:
            with project.read() as source:
                record_ids, unmerged = _share(source, owner, old)
                # In a pack nobody leads: a change of labels there could not be merged.
                for one in (ADJUDICATION, replace(owner, role=Role.ANNOTATOR)):
                    add_annotator(pack, one)
                copy_share(source, pack, owner, record_ids, progress)
            PACK_OWNER.set(pack, owner.id)
            kept = _keep_work(old, unmerged, owner, record_ids, pack, progress) if old else 0
        with open_project(draft) as written:
            has_model = copy_current_model(project, written) is not None
        _note_packed(project, owner, record_ids)
    return Packed(path, owner.name, len(record_ids), old is not None, kept, has_model)


def _owner(
    path: Path, asked: Annotator | None, found: Annotator | None, known: Sequence[Annotator]
) -> Annotator:
    if asked and found and asked.id != found.id:
        raise CnerError(
            "{file} is the pack of {owner}, and was left as it is. Choose another file for {name}.",
            file=path,
            owner=found.name,
            name=asked.name,
        )
    owner = asked or found
    if owner is None:
        raise CnerError("{file} does not exist yet. Say whose pack it is to be.", file=path)
    for person in known:
        if person.id == owner.id:
            return person
    raise CnerError(
        "{name} is no longer in the project. Merge {file} first.", name=owner.name, file=path
    )


def _share(
    source: Connection, owner: Annotator, old: Connection | None
) -> tuple[set[str], PackLog]:
    """The records assigned, and those that hold unmerged work unless they were purged."""
    mine = select(assignments.c.record_id).where(assignments.c.annotator_id == owner.id)
    assigned = set(source.scalars(mine))
    if old is None and not assigned:
        raise CnerError("{name} has no records to pack. Assign some first.", name=owner.name)
    unmerged = PackLog.unmerged(old, source, owner.id) if old else PackLog([])
    record_ids = assigned | existing_records(source, unmerged.record_ids)
    return record_ids, unmerged.within(record_ids)


def _keep_work(
    old: Connection,
    unmerged: PackLog,
    owner: Annotator,
    record_ids: Collection[str],
    pack: Connection,
    progress: Progress,
) -> int:
    # A label that the project has deleted stays for as long as unmerged work may use it.
    touched = unmerged.record_ids
    in_use = {
        row.label_id
        for row in old.execute(select(entities.c.label_id, entities.c.record_id).distinct())
        if row.record_id in touched
    } - current_label_ids(pack).keys()
    add_labels(pack, [label for label in load_labels(old) if label.id in in_use])
    receiver = Receiver(old, unmerged, owner.id, pack)
    receiver.receive(progress, prevail=True)
    # Merged events stay too: they count as new again if the project returns to a backup.
    PackLog.read(old).within(record_ids).append_to(pack)
    return receiver.sentences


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
