"""Large values, written, read and deleted a piece at a time."""

from collections.abc import Collection, Iterator
from itertools import count

from sqlalchemy import Connection, select

from app.workflow.project import Project
from app.workflow.rows import Values
from app.workflow.training.pacing import PacedWriter
from db.bulk import batches
from db.tables.training import blobs

PIECE_BYTES = 512 * 1024


def pieces_of(owner_id: str, name: str, data: bytes) -> Iterator[Values]:
    for position, start in enumerate(range(0, len(data) or 1, PIECE_BYTES)):
        piece = data[start : start + PIECE_BYTES]
        yield {"owner_id": owner_id, "name": name, "position": position, "data": piece}


def write_blob(writer: PacedWriter, owner_id: str, name: str, data: bytes) -> None:
    for piece in pieces_of(owner_id, name, data):
        with writer.write() as connection:
            connection.execute(blobs.insert(), piece)


def read_blob(project: Project, owner_id: str, name: str) -> bytes:
    """Empty if there is none."""
    query = select(blobs.c.data).where(blobs.c.owner_id == owner_id, blobs.c.name == name)
    pieces = []
    for position in count():
        with project.read() as connection:
            piece = connection.scalar(query.where(blobs.c.position == position))
        if not isinstance(piece, bytes):
            break
        pieces.append(piece)
    return b"".join(pieces)


def delete_blobs(connection: Connection, owner_ids: Collection[str]) -> None:
    """At once, for when text must go from the project."""
    connection.execute(blobs.delete().where(blobs.c.owner_id.in_(owner_ids)))


def sweep_blobs(writer: PacedWriter, owners_in_use: Collection[str]) -> None:
    """Only the holder of the running job may: nobody else has pieces that await an owner."""
    key = (blobs.c.owner_id, blobs.c.name, blobs.c.position)
    with writer.project.read() as connection:
        unused = connection.execute(select(*key).where(key[0].not_in(owners_in_use))).all()
    for pieces in batches(unused, 2):
        with writer.write() as connection:
            for piece in pieces:
                same = (column == value for column, value in zip(key, piece, strict=True))
                connection.execute(blobs.delete().where(*same))
