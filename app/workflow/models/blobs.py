"""Large values, written, read and deleted a piece at a time."""

from collections.abc import Collection, Iterator, Mapping

from sqlalchemy import Connection, select

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.rows import Values
from db.tables.training import blobs

PIECE_BYTES = 512 * 1024


def write_blobs(writer: PacedWriter, owner_id: str, named: Mapping[str, bytes]) -> None:
    for rows in in_pieces(owner_id, named):
        with writer.write() as connection:
            connection.execute(blobs.insert(), rows)


def in_pieces(owner_id: str, named: Mapping[str, bytes]) -> Iterator[list[Values]]:
    """The rows, in lots that hold no more than a piece between them."""
    lot: list[Values] = []
    for name, data in named.items():
        for position, start in enumerate(range(0, len(data), PIECE_BYTES)):
            piece = data[start : start + PIECE_BYTES]
            if sum(len(row["data"]) for row in lot) + len(piece) > PIECE_BYTES:
                yield lot
                lot = []
            lot.append({"owner_id": owner_id, "name": name, "position": position, "data": piece})
    if lot:
        yield lot


def delete_blobs(connection: Connection, owner_ids: Collection[str]) -> None:
    """At once, for when text must go from the project."""
    connection.execute(blobs.delete().where(blobs.c.owner_id.in_(owner_ids)))


def sweep_blobs(writer: PacedWriter, owners_in_use: Collection[str]) -> None:
    """Only the holder of the running job may: nobody else has pieces that await an owner."""
    query = select(blobs.c.owner_id, blobs.c.position).where(blobs.c.owner_id.not_in(owners_in_use))
    with writer.project.read() as connection:
        unused = connection.execute(query.distinct()).all()
    for owner_id, position in unused:
        with writer.write() as connection:
            connection.execute(
                blobs.delete().where(blobs.c.owner_id == owner_id, blobs.c.position == position)
            )
