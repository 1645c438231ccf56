"""Keep pretrained embeddings in the project between retrains."""

from collections.abc import Iterator, Mapping, MutableMapping

from sqlalchemy import Connection

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.models.blobs import delete_blobs, write_blobs
from app.workflow.models.registry import SEEN_DATA, seen_data_of
from app.workflow.models.seen_data import SeenData
from app.workflow.models.tasks import by_task, for_task
from cner.store.models import read_blob
from cner.store.settings import Setting
from db.ids import new_id

_OWNERS: Setting[Mapping[str, str]] = Setting("caches", {})
_CONTENT = "content"


class StoredCache(MutableMapping[str, bytes]):
    """A task's cache, stored as blobs in the project.

    An entry made from text that has since been held out or removed counts as missing.
    """

    def __init__(self, writer: PacedWriter, task: str, allowed: SeenData) -> None:
        self._writer = writer
        self._setting = for_task(_OWNERS, task)
        self._allowed = allowed
        with writer.project.read() as connection:
            stored = self._setting.get(connection)
        self._owners = {
            key: owner
            for key, owner in stored.items()
            if seen_data_of(writer.project, owner).is_within(allowed)
        }

    def __getitem__(self, key: str) -> bytes:
        return read_blob(self._writer.project, self._owners[key], _CONTENT)

    def __setitem__(self, key: str, value: bytes) -> None:
        owner = new_id()
        write_blobs(self._writer, owner, {SEEN_DATA: self._allowed.to_bytes(), _CONTENT: value})
        self._owners[key] = owner
        self._save()

    def __delitem__(self, key: str) -> None:
        del self._owners[key]
        self._save()

    def __iter__(self) -> Iterator[str]:
        return iter(self._owners)

    def __len__(self) -> int:
        return len(self._owners)

    def _save(self) -> None:
        with self._writer.write() as connection:
            self._setting.set(connection, self._owners)


def cache_owners(connection: Connection) -> list[str]:
    """Return the blob owner ids of every task's cache entries."""
    return [owner for owners in by_task(connection, _OWNERS).values() for owner in owners.values()]


def clear_cache(connection: Connection) -> None:
    delete_blobs(connection, cache_owners(connection))
    for task in by_task(connection, _OWNERS):
        for_task(_OWNERS, task).clear(connection)
