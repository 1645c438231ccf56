"""Keep how each record was rewritten for a de-identified pack, and undo that when it returns.

The keys stay in the project. They hold offsets and digests, and none of a record's words.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from sqlalchemy import Connection, select

from app.formats.core.problems import listed
from app.workflow.core.project import PROJECT_ID
from app.workflow.core.purged import Fingerprint, PurgedTexts
from app.workflow.core.rows import Values, rows_of
from app.workflow.identifiers.deidentifier import Deidentification
from app.workflow.identifiers.rewriting import Moves
from app.workflow.packs.moved_rows import NewText, copy_rewritten, moved, pack_in_memory
from cner.store.settings import Setting
from cner_model.identifiers import Style
from cner_model.text import CnerError, Fragment
from db.tables import metadata
from db.tables.corpus import records
from db.tables.identifiers import pack_keys

WRITTEN_WORDS = ("note", "text", "answer")
"""The columns in which people write freely."""
SHARED_WORDS = ("attributes", "attribute_sources", "type", "value", "choice", "code", "name")
"""The columns whose words are chosen from the labels or a terminology, or were imported."""

_HOW: Setting[Values | None] = Setting("deidentified", None)


@dataclass(frozen=True, slots=True)
class PackKey:
    """How one record was rewritten."""

    original: Fingerprint
    moves: Moves
    cells: set[str] = field(default_factory=set)
    """A `digest` of each note or other value that was rewritten, with what it became."""


def digest(*values: object) -> str:
    return sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


def deidentification_of(pack: Connection) -> Deidentification | None:
    stored = _HOW.get(pack)
    return Deidentification(Style(stored["style"]), stored["unchecked"]) if stored else None


def note_deidentification(pack: Connection, how: Deidentification) -> None:
    _HOW.set(pack, {"style": how.style.value, "unchecked": how.unchecked})


def store_keys(project: Connection, keys: Iterable[tuple[str, PackKey]]) -> None:
    """Store keys by id. Earlier ones stay, because an old copy of a pack may still come back."""
    for key_id, key in keys:
        earlier = _read_key(project, key_id)
        cells = sorted(key.cells | (earlier.cells if earlier else set()))
        moves = {"old": key.moves.old, "new": key.moves.new, "cells": cells}
        project.execute(pack_keys.delete().where(pack_keys.c.id == key_id))
        project.execute(pack_keys.insert(), {"id": key_id, "moves": moves} | key.original._asdict())


@contextmanager
def as_original(path: Path, pack: Connection, project: Connection) -> Iterator[Connection]:
    """Yield the pack as it would be had it never been de-identified. The file is not changed."""
    if deidentification_of(pack) is None:
        yield pack
        return
    originals = _Originals(path, pack, project)
    with pack_in_memory() as restored:
        copy_rewritten(pack, restored, originals.row)
        originals.purged.store(restored)
        yield restored


class _Originals:
    """Finds the project's records behind a pack's, and gives each row its original form."""

    def __init__(self, path: Path, pack: Connection, project: Connection) -> None:
        self._project = project
        self._keys: dict[str, PackKey] = {}
        self._texts: dict[str, NewText] = {}
        self.purged = PurgedTexts()
        """The purged records, by their text in the pack."""
        purged, lost = set(PurgedTexts.read(project)), []
        for row in rows_of(pack, records):
            key = _read_key(project, digest(row["id"], row["text"]))
            if key is None:
                lost.append(row["name"])
            elif original := self._original(row, key):
                self._keys[row["id"]] = key
                self._texts[row["id"]] = NewText(original, key.moves.reversed())
            elif key.original in purged:
                self.purged.add(row["text"], row["patient"])
        if lost and PROJECT_ID.get(pack) == PROJECT_ID.get(project):
            raise CnerError(
                "{file} is de-identified, and this copy of the project lacks the key to its "
                "records ({names}). It was left as it is. Open the copy that wrote the pack.",
                file=path,
                names=listed(lost),
            )

    def row(self, table_name: str, row: Values) -> Values:
        row = moved(table_name, row, self._texts)
        key = self._keys.get(row.get("record_id", ""))
        if not (key and key.cells and "id" in row):
            return row
        table = metadata.tables[table_name]
        stored = next(iter(rows_of(self._project, table, table.c.id == row["id"])), {})
        return row | {
            column: stored[column]
            for column in stored.keys() & {*WRITTEN_WORDS, *SHARED_WORDS}
            if digest(stored[column], row[column]) in key.cells
        }

    def _original(self, row: Values, key: PackKey) -> Values | None:
        """Return the record's own columns. It has another id if it was imported again."""
        growth = key.moves.new[-1].end - key.moves.old[-1].end if key.moves.old else 0
        found = rows_of(self._project, records, records.c.id == row["id"]) or rows_of(
            self._project, records, records.c.id.in_(self._ids_by_text.get(key.original, []))
        )
        for one in found:
            if len(one["text"]) + growth == len(row["text"]):
                return {name: one[name] for name in ("name", "patient", "text")}
        return None

    @cached_property
    def _ids_by_text(self) -> dict[Fingerprint, list[str]]:
        ids: dict[Fingerprint, list[str]] = {}
        for row in self._project.execute(select(records.c.id, records.c.text, records.c.patient)):
            ids.setdefault(Fingerprint.of(row.text, row.patient), []).append(row.id)
        return ids


def _read_key(project: Connection, key_id: str) -> PackKey | None:
    row = project.execute(select(pack_keys).where(pack_keys.c.id == key_id)).first()
    if row is None:
        return None
    old, new = (tuple(Fragment(*span) for span in row.moves[side]) for side in ("old", "new"))
    original = Fingerprint(row.text_digest, row.patient_digest)
    return PackKey(original, Moves(old, new), set(row.moves["cells"]))
