"""Write and delete large values in small pieces, so that no transaction is long."""

from collections.abc import Collection, Iterator, Mapping

from sqlalchemy import Connection, select

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.rows import Values
from db.tables.training import blobs

PIECE_BYTES = 512 * 1024


def write_blobs(writer: PacedWriter, owner_id: str, named: Mapping[str, bytes]) -> None:
    """Store named values under an owner, such as a model, in several short transactions."""
    for rows in _row_batches(owner_id, named):
        with writer.write() as connection:
            connection.execute(blobs.insert(), rows)


def insert_blobs(connection: Connection, owner_id: str, named: Mapping[str, bytes]) -> None:
    """Store named values in this transaction, for a project that nobody else has open yet."""
    for rows in _row_batches(owner_id, named):
        connection.execute(blobs.insert(), rows)


def _row_batches(owner_id: str, named: Mapping[str, bytes]) -> Iterator[list[Values]]:
    """Yield the rows for `blobs`, in batches of at most `PIECE_BYTES`."""
    batch: list[Values] = []
    for name, data in named.items():
        for position, start in enumerate(range(0, len(data), PIECE_BYTES)):
            piece = data[start : start + PIECE_BYTES]
            if sum(len(row["data"]) for row in batch) + len(piece) > PIECE_BYTES:
                yield batch
                batch = []
            batch.append({"owner_id": owner_id, "name": name, "position": position, "data": piece})
    if batch:
        yield batch


def delete_blobs(connection: Connection, owner_ids: Collection[str]) -> None:
    """Delete the owners' blobs in this transaction, for when record text must be removed."""
    connection.execute(blobs.delete().where(blobs.c.owner_id.in_(owner_ids)))


def delete_unused_blobs(writer: PacedWriter, owners_in_use: Collection[str]) -> None:
    """Delete the blobs of all other owners, a piece at a time.

    Only the running job may call this, because a job writes blobs before it stores their owner.
    """
    query = select(blobs.c.owner_id, blobs.c.position).where(blobs.c.owner_id.not_in(owners_in_use))
    with writer.project.read() as connection:
        unused = connection.execute(query.distinct()).all()
    for owner_id, position in unused:
        with writer.write() as connection:
            connection.execute(
                blobs.delete().where(blobs.c.owner_id == owner_id, blobs.c.position == position)
            )
