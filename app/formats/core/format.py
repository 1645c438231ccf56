"""A row of the table of formats."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from app.formats.core.reading import ReadContext
from app.formats.core.writing import WriteContext
from cner_model.text import Record


@dataclass(frozen=True, slots=True)
class SourceFile:
    """A file to read."""

    format: str
    path: Path
    labels: Path | None = None
    """The file beside it that holds its entities, in formats that keep them apart."""


Reader = Callable[[SourceFile, ReadContext], Iterator[Record]]
Writer = Callable[[Iterable[Record], Path, WriteContext], None]
"""Writes into an empty folder, or for a format with a `suffix` into an empty file."""


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    read: Reader
    write: Writer | None = None
    suffix: str = ""
    """Set when an export is one file and not a folder."""
    looks_like: Callable[[str], bool] | None = None
    """Tells by the start of a text file, whatever its suffix, that it is in this format."""
    plain: bool = False
    """Its files hold notes, so labels that were written into them would be taken for text."""
