"""Hold what `conll` and `icrc` share: the forms of tags, and a file for each split."""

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
    """Return the split that a file is named after, or None."""
    return _SPLITS.get(path.name.partition(".")[0].lower())


class SplitFiles(ExitStack):
    """Opens the `train`, `dev` and `test` files of an export as they are needed."""

    def __init__(self, folder: Path, suffix: str) -> None:
        super().__init__()
        self._folder, self._suffix = folder, suffix
        self._streams: dict[str, TextIO] = {}

    def stream(self, record: Record) -> TextIO:
        """Return the file for a record's split. A record without a split goes to `train`."""
        split = record.split or "train"
        if split not in self._streams:
            path = self._folder / f"{split}{self._suffix}"
            self._streams[split] = self.enter_context(new_text_file(path))
        return self._streams[split]
