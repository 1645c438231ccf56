"""`train`, `dev` and `test` files, as the formats with a token a line keep them."""

import re
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from app.formats.core.writing import new_text_file
from cner_model.text import Record, Split

SCHEME_TAGS = {
    "biohd1234": re.compile(r"O|(H|D[1-4])?[BI]-[^|\s]+"),
    "multi-label": re.compile(r"(O|[BIGC]-[^|\s]+)(\|(O|[BIGC]-[^|\s]+))*"),
}
"""What a tag looks like in each of our own schemes."""

_SPLITS: dict[str, Split] = {"train": "train", "dev": "dev", "valid": "dev", "test": "test"}


def split_of(path: Path) -> Split | None:
    return _SPLITS.get(path.name.partition(".")[0].lower())


class SplitFiles(ExitStack):
    def __init__(self, folder: Path, suffix: str) -> None:
        super().__init__()
        self._folder, self._suffix = folder, suffix
        self._streams: dict[str, TextIO] = {}

    def stream(self, record: Record) -> TextIO:
        """A record without a split goes to `train`."""
        split = record.split or "train"
        if split not in self._streams:
            path = self._folder / f"{split}{self._suffix}"
            self._streams[split] = self.enter_context(new_text_file(path))
        return self._streams[split]
