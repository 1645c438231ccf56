"""Name files after records, safely on every system."""

import re
import unicodedata
from pathlib import Path

from app.formats.core.writing import WriteContext
from cner_model.text import Message, Record

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]|^\.|^~(?=\$)')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
_LONGEST_STEM_BYTES = 200
_CCKS_TEXT = re.compile(r"\.(?=txtoriginal$)", re.I)


def safe_stem(name: str) -> str:
    """Return the name as a file stem, changed only if Windows would refuse it or hide it."""
    stem = _CCKS_TEXT.sub("_", _FORBIDDEN.sub("_", name))
    stem = stem.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")
    return f"_{stem}" if not stem.strip() or _DEVICE.fullmatch(stem) else stem


class FileNames:
    """Chooses a file stem for each record, distinct even where case is ignored."""

    def __init__(self, folder: Path, context: WriteContext) -> None:
        self._folder = folder
        self._context = context
        self._copies: dict[str, int] = {}

    def place(self, record: Record, wanted: str = "") -> tuple[Path, str]:
        """Return the folder for a record's files, which is created if need be, and their stem.

        The stem is made from the record's name, or from `wanted` if that is given.
        """
        stem = base = safe_stem(wanted or record.name)
        while _folded(stem) in self._copies:
            self._copies[_folded(base)] += 1
            stem = f"{base}-{self._copies[_folded(base)]}"
        self._copies[_folded(stem)] = 1
        if stem != record.name:
            changed = Message("Some records' files were given another name")
            self._context.losses.note(changed, f"{record.name} → {stem}")
        if not self._context.options.folder_per_split:
            return self._folder, stem
        folder = self._folder / (record.split or "train")
        folder.mkdir(exist_ok=True)
        return folder, stem


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFD", stem.upper()).casefold()
