"""Remove records for good: from the project, its history, its models and its backups."""

import re
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from sqlalchemy import Connection, select, union

from app.formats import Notice
from app.formats.core.problems import listed
from app.workflow.core.change import Change
from app.workflow.core.journal import operation
from app.workflow.core.layers import ANNOTATION_TABLES
from app.workflow.core.layers.identifiers import IDENTIFIER_TABLES
from app.workflow.core.pack_identity import packed_for, refuse_in_pack
from app.workflow.core.project import Project
from app.workflow.core.purged import PurgedTexts
from app.workflow.core.running_import import refuse_during_import
from app.workflow.files.backups import backup_folder
from app.workflow.files.copies import connected
from app.workflow.import_export.staging import discard_hidden_rows, discard_interrupted_import
from app.workflow.import_export.summaries import Summary
from app.workflow.maintenance.erasing import erase_records, models_of_removed_text
from app.workflow.models.registry import current_version, discard_versions
from app.workflow.training.invalidation import retrain_in_place_of
from cner.store.database import Database
from cner.store.location import Location
from cner.store.settings import LANGUAGE
from cner_model.tagger import TrainConfig
from cner_model.text import Cancelled, CnerError, Message, Progress, Record, no_progress
from db import schema
from db.bulk import batches
from db.tables.corpus import imports, records
from db.tables.labelling import confirmations, link_suggestions, suggestions
from db.tables.training import models

_TEXTS = select(records.c.id, records.c.name, records.c.text, records.c.patient)
_COPY_SUFFIX = re.compile(r"(~[0-9a-f]{8}|@[0-9+-]+)+$")
"""What an import adds to a name that is taken, and an export to the name of a passage."""


@dataclass(frozen=True, slots=True)
class Purge:
    """What a purge removed, and what may still hold the text."""

    names: tuple[str, ...]
    """The records that were named, and their copies."""
    similar: tuple[str, ...]
    """Records that stay, though they have a purged record's name or text."""
    models: tuple[int, ...]
    """The numbers of the deleted model versions."""
    config: TrainConfig | None
    """The settings of the model in use, if it was deleted. A training job is then queued."""
    backups: int
    """How many backups the records were removed from."""
    unchanged_backups: tuple[Path, ...]
    """The backups that could not be opened or written."""
    annotators: tuple[str, ...]
    """The annotators whose packs have contained the records."""
    change: Change


def purge_records(
    project: Project, annotator_id: str, names: Sequence[str], progress: Progress = no_progress
) -> Purge:
    """Remove the named records and their copies from the project, its models and its backups."""
    discard_interrupted_import(project)
    purged, only_in_backups = PurgedTexts(), _only_in_backups(project, names)
    with operation(project, annotator_id, "purge", undoable=False) as journal:
        connection = journal.connection
        refuse_in_pack(connection)
        refuse_during_import(connection)
        chosen, similar = _with_copies(connection, names, only_in_backups, purged)
        people, in_use = packed_for(connection, chosen), current_version(connection)
        numbers = _erase(connection, chosen, purged)
        journal.note_unlogged_work()
        config = in_use.config if in_use and in_use.number in numbers else None
    cleaned, unchanged = _purge_backups(project, purged, similar, progress)
    return Purge(
        tuple(dict.fromkeys([*chosen.values(), *names])),
        tuple(similar.values()),
        numbers,
        config,
        cleaned,
        unchanged,
        tuple(people),
        journal.change,
    )


def purge_models(project: Project, annotator_id: str, numbers: Sequence[int]) -> Change:
    """Delete the weights and vocabulary of these versions. Their scores stay."""
    with operation(project, annotator_id, "purge_models", undoable=False) as journal:
        connection = journal.connection
        kept = dict(
            connection.execute(select(models.c.number, models.c.id).where(models.c.kept)).all()
        )
        if missing := sorted(set(numbers) - kept.keys()):
            raise CnerError(
                "The project keeps no model version {numbers}.", numbers=listed(missing)
            )
        discard_versions(connection, [kept[number] for number in numbers])
        journal.note_unlogged_work()
    return journal.change


def purge_copy(path: Path, purged: PurgedTexts, spared: Collection[str]) -> int:
    """Remove the purged texts from a backup, and return the number of records removed.

    The records whose ids are in `spared` are kept.
    """
    with closing(Database(Location.parse(path))) as database:
        if schema.is_outdated(database):
            schema.upgrade(database)
        copy = Project(database)
        discard_hidden_rows(copy)
        with copy.write() as connection:
            rows = connection.execute(_TEXTS)
            chosen = {
                row.id: row.name
                for row in (rows if purged else ())
                if row.id not in spared and purged.contains(row.text, row.patient)
            }
            rows.close()
            purged.store(connection)
            if chosen:
                _erase(connection, chosen, purged)
    return len(chosen)


def _only_in_backups(project: Project, names: Sequence[str]) -> list[Record]:
    """Return the named records that the project no longer has, as after an undone import."""
    with project.read() as connection:
        present = set(connection.scalars(select(records.c.name).where(records.c.name.in_(names))))
    found = []
    for name, backup in product(set(names) - present, _backups(project)):
        with suppress(CnerError, sqlite3.Error), connected(backup) as copy:
            rows = copy.execute("SELECT text, patient FROM records WHERE name = ?", [name])
            found += [Record(name, text, patient=patient) for text, patient in rows]
    return found


def _backups(project: Project) -> list[Path]:
    path = project.location.path
    return sorted(backup_folder(path).rglob("*.cner")) if path else []


def _with_copies(
    connection: Connection,
    names: Sequence[str],
    only_in_backups: Sequence[Record],
    purged: PurgedTexts,
) -> tuple[dict[str, str], dict[str, str]]:
    """Return the names, by id, of the records to purge and of similar ones, and fill `purged`.

    A copy has both the name and the text of a purged record. A record with only one of the two may
    be another patient's.
    """
    rows = connection.execute(select(records).where(records.c.name.in_(names))).all()
    named = [*only_in_backups, *(Record(row.name, row.text, patient=row.patient) for row in rows)]
    if missing := sorted(set(names) - {row.name for row in named}):
        raise CnerError(
            "The project has no record called {names}. Nothing was purged.", names=listed(missing)
        )
    for record in named:
        purged.add(record.text, record.patient)
        purged.add_sentences(record.name, record.text, LANGUAGE.get(connection))
    texts = {_COPY_SUFFIX.sub("", row.name): row.text for row in named}
    chosen, similar, passages = {row.id: row.name for row in rows}, {}, []
    for row in connection.execute(_TEXTS):
        whole = texts.get(_COPY_SUFFIX.sub("", row.name))
        has_text = purged.contains(row.text, row.patient)
        is_passage = whole and "@" in row.name and all(map(whole.__contains__, row.text.split()))
        if whole is not None and (has_text or is_passage):
            chosen[row.id] = row.name
            passages.append(row)
        elif row.id not in chosen and (whole is not None or has_text):
            similar[row.id] = row.name
    for row in passages:
        purged.add(row.text, row.patient)
    return chosen, similar


def _erase(connection: Connection, chosen: dict[str, str], purged: PurgedTexts) -> tuple[int, ...]:
    """Delete the records and the models that read them, and return those models' numbers."""
    purged.store(connection)
    for ids in batches(chosen, 500):
        # A file is often named after its patient.
        sources = union(
            select(records.c.import_id).where(records.c.id.in_(ids)),
            *(
                select(table.c.import_id).where(table.c.record_id.in_(ids))
                for table in (
                    *ANNOTATION_TABLES,
                    *IDENTIFIER_TABLES,
                    confirmations,
                    suggestions,
                    link_suggestions,
                )
            ),
        )
        connection.execute(imports.update().where(imports.c.id.in_(sources)).values(source=""))
        erase_records(connection, records.c.id.in_(ids))
    for row in connection.execute(select(imports)).all():
        if any(name in row.source for name in chosen.values() if len(name) > 1):
            connection.execute(imports.update().where(imports.c.id == row.id).values(source=""))
    model_ids = models_of_removed_text(connection)
    retrain_in_place_of(connection, model_ids)
    discard_versions(connection, model_ids)
    numbers = select(models.c.number).where(models.c.id.in_(model_ids)).order_by(models.c.number)
    return tuple(connection.scalars(numbers))


def _purge_backups(
    project: Project, purged: PurgedTexts, spared: Collection[str], progress: Progress
) -> tuple[int, tuple[Path, ...]]:
    """Purge the project's backups. Return how many changed, and those that could not be."""
    backups = _backups(project)
    cleaned, unchanged = 0, []
    for done, backup in enumerate(backups):
        # The records are gone from the project, so stopping now would leave the purge half done.
        with suppress(Cancelled):
            progress(Message("Removing the records from the backups"), done, len(backups))
        try:
            if _contains_purged(backup, purged):
                cleaned += bool(purge_copy(backup, purged, spared))
        except (CnerError, sqlite3.Error):
            unchanged.append(backup)
    return cleaned, tuple(unchanged)


def _contains_purged(backup: Path, purged: PurgedTexts) -> bool:
    """Return whether a backup has a purged text.

    It does not migrate the backup, so one from an earlier version is changed only if it has to be.
    """
    with connected(backup) as connection:
        rows = connection.execute("SELECT text, patient FROM records")
        return any(purged.contains(text, patient) for text, patient in rows)


def purge_summary(purge: Purge) -> Summary:
    headline = Message(
        "Removed from the project and its history ({n:,}): {names}.",
        n=len(purge.names),
        names=listed(purge.names),
    )
    warnings = (Notice(what, needs_attention=True) for what in _remaining_copies(purge))
    return Summary(headline, [*warnings, *map(Notice, _also_removed(purge))])


def _also_removed(purge: Purge) -> Iterator[Message]:
    if purge.backups:
        yield Message("Also removed from the project's backups ({n}).", n=purge.backups)
    if purge.models:
        yield Message(
            "The model versions that had read this text were deleted: {numbers}.",
            numbers=", ".join(map(str, purge.models)),
        )


def _remaining_copies(purge: Purge) -> Iterator[Message]:
    if purge.similar:
        yield Message(
            "These records have the same name or the same text, and were kept: {names}. "
            "Purge them too if they are the same patient's.",
            names=listed(purge.similar, 30),
        )
    if purge.unchanged_backups:
        yield Message(
            "These backups could not be changed and may still hold the text. Delete them:\n{paths}",
            paths="\n".join(map(str, purge.unchanged_backups)),
        )
    if purge.annotators:
        yield Message(
            "The packs of these annotators hold the text until you refresh them: {names}.",
            names=", ".join(purge.annotators),
        )
    yield Message("Earlier exports, and copies or backups kept elsewhere, are unchanged.")
