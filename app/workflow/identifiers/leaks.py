"""Search finished files for identifiers, as the last check before they appear."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from ahocorasick_rs import AhoCorasick

from app.formats.core.written_files import files_in
from cner_model.identifiers import Known
from cner_model.identifiers.folding import bare
from cner_model.text import CnerError

_PART_OF_ANY_FILE = re.compile(
    r"[A-Za-z]+|[\d\s.,;:-]{0,6}|\d{1,5}(\s\d{1,5})+|[ -~]{0,3}", re.ASCII
)
"""A plain word or a few small numbers, which a format's own keys and offsets may spell.

The text and fields have been searched for these before they were written.
"""


def refuse_leaks(written: Path, values: Iterable[Known]) -> None:
    """Raise if a value is in a file, inside a zipped file, or in a file's name."""
    words = sorted({one.value for one in values if not _is_ordinary(one.value)})
    finder = AhoCorasick(words)
    for name, content in _contents(written) if words else ():
        for index, start, end in finder.find_matches_as_indexes(content, overlapping=True):
            if not (_continues(content, start) or _continues(content, end)):
                raise CnerError(
                    "Nothing was written, because the identifier “{value}” would have been in "
                    "{file}. Take it out of the labels or settings that hold it. If it identifies "
                    "nobody, dismiss it under Project, Review identifiers.",
                    value=words[index],
                    file=name,
                )


def _is_ordinary(value: str) -> bool:
    return len(value) == 1 or _PART_OF_ANY_FILE.fullmatch(value) is not None


def _contents(written: Path) -> Iterator[tuple[str, str]]:
    """Yield the name and the text of each file. A lone file's name is the person's own choice."""
    for path in files_in(written):
        if path != written:
            yield path.name, str(path.relative_to(written))
        if is_zipfile(path):
            with ZipFile(path) as archive:
                for name in archive.namelist():
                    # A workbook writes 张 as &#24352;.
                    yield name, unescape(archive.read(name).decode(errors="replace"))
        else:
            yield path.name, path.read_bytes().decode(errors="replace")


def _continues(text: str, offset: int) -> bool:
    """Return whether a number or a Latin word goes on across the offset."""
    pair = bare(text[max(0, offset - 1) : offset + 1])
    return len(pair) == 2 and pair.isascii() and pair.isalnum()
