"""Read YEDDA files, which have `[@words#Label*]` written into their text."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from app.formats.checks.inline_labels import YEDDA_END
from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.problems import FileError
from app.formats.core.reading import BOM, ReadContext
from app.formats.core.record_builder import RecordBuilder
from cner_model.text import Message, Record

_MARK = re.compile(rf"\[(?P<kind>[@$])|{YEDDA_END.pattern}")
_BRAT_LINE = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*([TRAENM#]\d+[\t ]|\*\t|$)")
_RECOMMENDED = "$"


class _Marked(NamedTuple):
    kind: str
    label: str
    start: int
    end: int


def looks_like(opening: str) -> bool:
    end = YEDDA_END.search(opening)
    return end is not None and re.search(r"\[[@$]", opening[: end.start()]) is not None


def is_yedda_file(ann: Path) -> bool:
    """Tell whether an `.ann` file is YEDDA's and not brat's, without decoding it."""
    with ann.open("rb") as stream:
        data = stream.read(limits.MEGABYTE).replace(b"\0", b"")
    if _BRAT_LINE.match(data) and not re.match(rb"[^\t\n]*\[[@$]", data):
        return False
    return ann.name.lower().endswith(".txt.ann") or looks_like(data.decode("latin-1"))


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    """Yield the file's record. YEDDA saves `note.txt` as `note.txt.ann`, which is named `note`."""
    text, marked = _unmarked(source, context.text(source.path).removeprefix(BOM))
    name = re.sub(r"(?<=.)\.txt$", "", source.path.stem, flags=re.I)
    builder = RecordBuilder(context, name, text)
    if not text.strip():
        context.warn_of_empty_file(source.path)
        return
    if context.options.text_only:
        yield builder.record(confirmed=())
        return

    def add(_line: int, one: _Marked) -> None:
        if one.kind == _RECOMMENDED:
            what = Message(
                "Sentences with YEDDA recommendations that nobody accepted were left "
                "unconfirmed in some records"
            )
            context.warn(what, name, Message("Label and confirm those sentences here."))
            builder.unconfirm_around([(one.start, one.end)])
        else:
            builder.add(one.label, [(one.start, one.end)])

    builder.add_each(source.path, marked, add)
    is_read = builder.entities or context.options.empty_ann == "confirmed"
    yield builder.record(None if is_read else ())


def _unmarked(source: SourceFile, written: str) -> tuple[str, list[tuple[int, _Marked]]]:
    """Return the text without its marks, and each marked span with its line. Marks may nest."""
    pieces: list[str] = []
    opened: list[tuple[int, str, int]] = []
    marked: list[tuple[int, _Marked]] = []
    position, length, line = 0, 0, 1
    for mark in _MARK.finditer(written):
        limits.check_entities(len(marked))
        pieces.append(written[position : mark.start()])
        position, length, line = mark.end(), length + len(pieces[-1]), line + pieces[-1].count("\n")
        if mark["kind"]:
            opened.append((line, mark["kind"], length))
            if len(opened) > limits.NESTING:
                raise limits.too_deep()
        elif opened:
            first_line, kind, start = opened.pop()
            marked.append((first_line, _Marked(kind, mark["label"], start, length)))
        else:
            raise _unpaired(source, line)
    if opened:
        raise _unpaired(source, opened[0][0])
    return "".join([*pieces, written[position:]]), marked


def _unpaired(source: SourceFile, line: int) -> FileError:
    cause = Message("A YEDDA label is not written as [@words#Label*]. Mend or remove its marks.")
    return FileError(source.path, line, cause)
