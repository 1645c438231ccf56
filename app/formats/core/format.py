"""Define what a format declares in the catalogue, and what its reader is given."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from app.formats.core.json_files import JsonObject
from app.formats.core.neighbours import Neighbours
from app.formats.core.reading import ReadContext
from app.formats.core.writing import EVERYTHING, Extra, WriteContext
from cner_model.text import Message, Record


@dataclass(frozen=True, slots=True)
class SourceFile:
    """A file to read, with the name of its format."""

    format: str
    path: Path
    labels: Path | None = None
    """The file beside it that holds its entities, in formats that keep them apart."""


Reader = Callable[[SourceFile, ReadContext], Iterator[Record]]
Writer = Callable[[Iterable[Record], Path, WriteContext], None]
"""Writes into an empty folder, or for a format with a `export_suffix` into an empty file."""


PairFinder = Callable[[Path, Neighbours], SourceFile | None]
"""Given a text or its file of labels, returns the two together. Returns None for other files."""


@dataclass(frozen=True, slots=True)
class Format:
    """A row of the catalogue: how a format is read, written and recognised, and what it holds."""

    name: str
    """What `--format` takes."""
    title: str | Message
    """What the window calls it."""
    read: Reader
    aliases: tuple[str, ...] = ()

    write: Writer | None = None
    export_description: Message | None = None
    """The line that the export dialog shows for it."""
    export_suffix: str = ""
    """The suffix of an export that is one file. Without it, an export is a folder."""
    uses_scheme: bool = False
    """Whether its writer follows the tagging scheme in the options."""

    holds: frozenset[Extra] = frozenset()
    """What its files keep besides text and entities. An export reports the rest as left out."""
    holds_plain_text: bool = False
    """Whether its files are people's own notes, which must be checked for label markup."""
    is_table: bool = False
    is_binary: bool = False

    suffixes: tuple[str, ...] = ()
    """The suffixes that name this format. No two formats list the same one."""
    shared_suffixes: tuple[str, ...] = ()
    """Further suffixes of the files that are read from a folder when this format is chosen."""
    matches_text: Callable[[str], bool] | None = None
    """Recognises the start of a text file, whatever its suffix."""
    matches_table: Callable[[str], bool] | None = None
    """Recognises the start of a `.csv`, `.tsv` or `.txt` file."""
    matches_json: Callable[[JsonObject], bool] | None = None
    """Recognises one record of a JSON file."""
    find_pair: PairFinder | None = None
    """Recognises a format that keeps the text and the labels in separate files."""
    is_fallback: bool = False
    """Whether other formats share its suffixes or its layout, so that they are tried first."""

    @property
    def is_lossless(self) -> bool:
        """Whether a file would show every attribute, note and link that a record had."""
        return self.holds == EVERYTHING
