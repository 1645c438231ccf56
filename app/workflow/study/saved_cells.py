"""Keep a table's cells beside its file, so that its columns can be checked on another day.

Patients are kept as the checksums of their records, without ids, metadata or sentences.
"""

import hashlib
import json
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

from app.disk.atomic import atomic_file
from app.workflow.import_export.summaries import Summary
from app.workflow.study.checks.notes import options_from, stored_options
from app.workflow.study.columns import Column
from app.workflow.study.table import Patient
from app.workflow.study.writing import TableRequest, WrittenTable
from cner_model.text import CnerError, Message


def save_cells(table: WrittenTable) -> None:
    request = table.request
    places = {column: place for place, column in enumerate(table.columns)}
    stored = {
        "table": _file_checksum(request.out),
        "paths": [str(path.absolute()) for path in request.paths],
        "reading": stored_options(request.reading),
        "columns": [
            (one.heading, one.kind, one.members, list(one.words), list(one.labels), one.patients)
            for one in table.columns
        ],
        "patients": [
            (
                one.records,
                [(places[key], bits) for key, bits in one.mentioned.items() if key in places],
            )
            for one in table.patients
        ],
    }
    with atomic_file(_cells_file(request.out)) as file:
        file.write_bytes(zlib.compress(json.dumps(stored).encode(), 1))


def load_table(out: Path) -> WrittenTable:
    """Return the cells of a table that `save_cells` was given, if its file is unchanged."""
    try:
        stored = json.loads(zlib.decompress(_cells_file(out).read_bytes()))
        if stored["table"] == _file_checksum(out):
            return _table_from(stored, out)
    except (OSError, zlib.error):
        pass
    raise CnerError(
        "{out} was not made in this window, or has been changed or moved since. Make it again.",
        out=out,
    )


def _table_from(stored: dict[str, Any], out: Path) -> WrittenTable:
    columns = [
        Column(heading, kind, tuple(members), set(words), set(labels), Counter(counts))
        for heading, kind, members, words, labels, counts in stored["columns"]
    ]
    patients = [
        Patient("", records, mentioned={columns[place]: bits for place, bits in cells})
        for records, cells in stored["patients"]
    ]
    request = TableRequest(out, list(map(Path, stored["paths"])), options_from(stored["reading"]))
    headline = Message(
        "{out}. Patients: {patients:,}. Concepts: {concepts:,}.",
        out=out,
        patients=len(patients),
        concepts=len(columns),
    )
    return WrittenTable(request, Summary(headline), patients, columns)


def _cells_file(out: Path) -> Path:
    return out.with_name(f".{out.name}.cells")


def _file_checksum(out: Path) -> str:
    with out.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
