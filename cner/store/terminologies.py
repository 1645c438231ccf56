"""Read the project's terminologies."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import JSON, Connection, LargeBinary, column, inspect, select, table

from cner.store.database import Readable
from cner.store.labels import current_label_ids
from cner_model.codes.terminology import Terminology
from cner_model.text import CnerError

_TERMINOLOGIES = table(
    "terminologies",
    *map(column, ("id", "name", "size")),
    column("labels", JSON),
    column("concepts", LargeBinary),
)
_BY_NAME = select(*_TERMINOLOGIES.c["id", "name", "labels", "size"]).order_by("name")


@dataclass(frozen=True, slots=True)
class StoredTerminology:
    """A terminology of the project, without its concepts."""

    id: str
    """It changes whenever the concepts do."""
    name: str
    """The prefix of its codes, as in `ICD10:R51`."""
    labels: tuple[str, ...]
    """The ids of the labels whose entities take its codes."""
    size: int
    """The number of concepts."""


def list_terminologies(connection: Connection) -> list[StoredTerminology]:
    """Return the terminologies in order of name, with the current label ids."""
    rows = connection.execute(_BY_NAME).all()
    label_ids = current_label_ids(connection) if rows else {}
    return [
        StoredTerminology(
            row.id,
            row.name,
            tuple(dict.fromkeys(label_ids[one] for one in row.labels if one in label_ids)),
            row.size,
        )
        for row in rows
    ]


def pack_rows(rows: Sequence[tuple[str, str]]) -> bytes:
    """Compress pairs of a code and a name, so that 50,000 are stored in one short transaction."""
    return zlib.compress(json.dumps(rows, ensure_ascii=False).encode())


def read_terminology(project: Readable, stored: StoredTerminology) -> Terminology:
    """Read a terminology's concepts. There are none if it has been removed meanwhile."""
    query = select(_TERMINOLOGIES.c.concepts).where(_TERMINOLOGIES.c.id == stored.id)
    with project.read() as connection:
        packed = connection.scalar(query)
    try:
        rows = json.loads(zlib.decompress(packed)) if packed else []
        return Terminology(stored.name, rows, stored.labels)
    except (zlib.error, ValueError, TypeError):
        raise CnerError(
            "The terminology {name} is damaged. Add it again from its file.", name=stored.name
        ) from None


def load_terminologies(project: Readable) -> list[Terminology]:
    """Read the terminologies that serve some label. A project of an earlier version has none."""
    with project.read() as connection:
        has_table = inspect(connection).has_table(_TERMINOLOGIES.name)
        stored = list_terminologies(connection) if has_table else []
    return [read_terminology(project, one) for one in stored if one.labels]
