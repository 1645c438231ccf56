"""Keep each batch's predictions beside the output, so that a stopped run can resume."""

import hashlib
import json
import shutil
import zlib
from collections.abc import Sequence
from pathlib import Path

from app.disk.atomic import atomic_file
from app.workflow.prediction.batches import annotations_json
from cner_model.text import Record


class SavedResults:
    """A folder of predictions, each named by a checksum of the models and the batch.

    It holds offsets, labels and codes, and no text. Results of other models or of changed notes
    are never found, so they need no other check.
    """

    def __init__(self, out: Path, models: bytes) -> None:
        out = out.resolve()
        self._folder = out.with_name(f".{out.name}.resume")
        self._models = hashlib.sha256(models)

    def key_of(self, batch: Sequence[Record]) -> str:
        given = [(one.text, one.sections, one.confirmed, annotations_json(one)) for one in batch]
        checksum = self._models.copy()
        checksum.update(json.dumps(given).encode())
        return checksum.hexdigest()[:32]

    def get(self, key: str) -> bytes | None:
        try:
            return zlib.decompress((self._folder / key).read_bytes())
        except (OSError, zlib.error):
            return None

    def put(self, key: str, result: bytes) -> None:
        with atomic_file(self._folder / key) as file:
            file.write_bytes(zlib.compress(result, 1))

    def delete(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
