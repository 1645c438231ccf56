"""Hold what the readers of one import share: its options, labels, problems and notices.

The text of every file is decoded here too.
"""

import codecs
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from io import TextIOWrapper
from itertools import islice
from math import inf
from pathlib import Path
from typing import Literal

from charset_normalizer import CharsetMatch, from_bytes

from app.formats.core import limits
from app.formats.core.headings import heading_key
from app.formats.core.label_registry import LabelRegistry
from app.formats.core.neighbours import Neighbours
from app.formats.core.notices import Notice
from app.formats.core.problems import FileError, Problem
from cner_model.text import CnerError, Label, Language, Message, RelationType

EmptyAnn = Literal["unread", "confirmed"]
Offsets = Literal["characters", "utf-16"]

FIELDS_LEFT_OUT = Notice(Message("Fields were left out, as personal details or by your choice"))
BOM = "\ufeff"
_BIG5 = "cp950"
_LEGACY_ENCODINGS: dict[Language, list[str]] = {
    "zh": ["gb18030", _BIG5],
    "es": ["cp1252"],
    "en": ["cp1252"],
}
_SAMPLE_BYTES = 8 * limits.MEGABYTE
_DECLARATION_BYTES = 8192
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True, slots=True)
class TableOptions:
    """The person's choice of table columns or JSON fields. What is not set is recognised."""

    sheet: str | None = None
    id_column: str | None = None
    """Here and in `patient_column`, an empty name means that there is no such column."""
    patient_column: str | None = None
    text_columns: tuple[str, ...] = ()
    dropped_columns: tuple[str, ...] = ()
    kept_columns: tuple[str, ...] = ()
    """The columns to keep as metadata even though they look like personal details."""

    def drops(self, *headings: str) -> bool:
        """Tell whether the person asked to leave out a column or field of one of these names."""
        return _is_among(headings, self.dropped_columns)

    def keeps(self, *headings: str) -> bool:
        """Tell whether the person asked to keep it, and did not also ask to leave it out."""
        return _is_among(headings, self.kept_columns) and not self.drops(*headings)


def _is_among(headings: Iterable[str], chosen: Sequence[str]) -> bool:
    return bool(chosen) and not set(map(heading_key, chosen)).isdisjoint(map(heading_key, headings))


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The person's choices for one import, with the project's language and labels."""

    language: Language = "zh"
    format: str | None = None
    encoding: str | None = None
    text_only: bool = False
    skip_bad: bool = False
    empty_ann: EmptyAnn = "unread"
    """What an empty `.ann` means. brat makes one for every text that nobody has read."""
    known_relation_types: tuple[RelationType, ...] = ()
    known_labels: tuple[Label, ...] = ()
    """A file's label that has the name of one of these is that label."""
    former_ids: Mapping[str, str] = field(default_factory=dict)
    """For the id of a label that was merged away, the known label that took its place."""
    table: TableOptions = field(default_factory=TableOptions)
    tag_columns: tuple[int, ...] = ()
    """The columns of a CoNLL file, counted from 1, whose tags are read."""
    labelled_by: str | None = None
    """Whose labels to read from a Label Studio or doccano export that holds several people's."""
    offsets: Offsets | None = None
    """What the offsets of a JSON file count, where the file does not show it."""
    keep_markup: bool = False
    """Take text that looks like inline labels as it stands."""
    decode_html: bool = False
    """Turn references such as `&nbsp;` into their characters, in records without labels."""


@dataclass(frozen=True, slots=True)
class Findings:
    """What an import learnt about its files, besides their records and labels."""

    formats: dict[str, int]
    """How many files were read in each format."""
    encodings: dict[str, int]
    problems: tuple[Problem, ...]
    notices: tuple[Notice, ...]


class ReadContext:
    """Gives every reader its options and its files' text, and collects what the readers report."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.labels = LabelRegistry(
            options.known_labels, options.former_ids, options.known_relation_types
        )
        self.neighbours = Neighbours()
        self.problems: list[Problem] = []
        self.formats: Counter[str] = Counter()
        self.encodings: dict[Path, str] = {}
        self.position = 0
        """How many bytes of the file that is being streamed are read."""
        self.spellings: dict[Path, dict[str, str]] = {}
        """For each folder whose configuration is read, the names that its ASCII ids stand for."""
        self.annotators: dict[str, None] = {}
        """The people whose labels were met, in files that name them."""
        self.versions: dict[tuple[Path, str, int], tuple[str, int]] = {}
        """For a doccano record's folder, id and text: the first file that labels it, and how."""
        self._files: set[str] = set()
        self._problem_counts: Counter[Path] = Counter()
        self._notices: dict[str, tuple[Notice, dict[str, None]]] = {}
        if options.encoding is not None:
            _check_encoding(options.encoding)

    def add_file(self, path: Path) -> None:
        """Note a file that is to be read. All of them are noted before the first is read."""
        self._files.add(os.path.abspath(path))  # noqa: PTH100

    def has_file(self, path: Path) -> bool:
        """Tell whether the file is one of those that are read."""
        return os.path.abspath(path) in self._files  # noqa: PTH100

    def report_problem(self, path: Path, line: int | None, cause: Message) -> None:
        """Record a problem and go on reading, unless the file already has too many."""
        self._problem_counts[path] += 1
        if self._problem_counts[path] > limits.PROBLEMS_IN_A_FILE:
            too_many = Message("There are too many problems; the rest of the file was not read.")
            raise FileError(path, line, too_many)
        self.problems.append(Problem(path, line, cause))

    @contextmanager
    def at(self, path: Path, line: int | None) -> Iterator[None]:
        """Record a `CnerError` inside the block as a problem at this place, and go on after it."""
        try:
            yield
        except FileError:
            raise
        except CnerError as error:
            self.report_problem(path, line, error.message)

    def remark(self, what: Message, about: str) -> None:
        """Note a routine fact about a record, file or field. Like facts become one notice."""
        self._note(Notice(what), about)

    def warn(self, what: Message, about: str, remedy: Message | None = None) -> None:
        """Note something that does not stop the reading, but that the person should know."""
        self._note(Notice(what, needs_attention=True, remedy=remedy), about)

    def warn_of_empty_file(self, path: Path) -> None:
        self.warn(Message("Empty files were skipped"), path.name)

    def remark_field_left_out(self, name: str) -> None:
        self._note(FIELDS_LEFT_OUT, name)

    def _note(self, kind: Notice, about: str) -> None:
        self._notices.setdefault(str(kind.what), (kind, {}))[1][about] = None

    @property
    def findings(self) -> Findings:
        paths = dict.fromkeys(problem.path for problem in self.problems)
        order = {path: index for index, path in enumerate(paths)}
        problems = sorted(self.problems, key=lambda one: (order[one.path], one.line or 0))
        notices = (
            replace(kind, instances=list(names), count=len(names))
            for kind, names in self._notices.values()
        )
        encodings = Counter(self.encodings.values())
        return Findings(dict(self.formats), dict(encodings), tuple(problems), tuple(notices))

    def text(self, path: Path, beside: Path | None = None) -> str:
        """Return a whole file's text, with its line ends and a UTF-8 BOM left in place.

        `beside` is the text that the file labels, whose encoding it probably shares.
        """
        limits.check_size(path, limits.WHOLE_FILE_BYTES)
        data = path.read_bytes()
        encoding = self._encoding(path, data, beside)
        try:
            return data.decode(encoding)
        except UnicodeError as error:
            raise _undecodable(path, encoding) from error

    def numbered_lines(self, path: Path, beside: Path | None = None) -> Iterator[tuple[int, str]]:
        """Yield the non-blank lines of a small file, numbered and without their line ends.

        `beside` is the text that the file labels.
        """
        text = self.text(path, beside).removeprefix(BOM)
        for number, line in enumerate(
            _LINE_END.split(text) if "\r" in text else text.split("\n"), 1
        ):
            if line.strip():
                yield number, line

    def lines(self, path: Path) -> Iterator[str]:
        """Yield the lines of a file of any size, with their line ends and without a BOM."""
        limits.check_size(path, limits.STREAMED_FILE_BYTES)
        encoding = self._encoding(path, _sample(path))
        with path.open("rb") as raw, TextIOWrapper(raw, encoding, newline="") as stream:
            next_line = partial(stream.readline, limits.LINE_CHARACTERS + 1)
            try:
                for number, line in enumerate(iter(next_line, ""), 1):
                    if len(line) > limits.LINE_CHARACTERS:
                        raise FileError(path, number, _too_long_a_line())
                    if not number % 64:
                        self.position = raw.tell()
                    yield line.removeprefix(BOM) if number == 1 else line
            except UnicodeError as error:
                raise _undecodable(path, encoding) from error

    def opening(self, path: Path, characters: int) -> str:
        """Return the start of a file, from which its format can be recognised."""
        encoding = self._encoding(path, _sample(path))
        with path.open(encoding=encoding, errors="replace") as stream:
            try:
                return stream.read(characters).removeprefix(BOM)
            except UnicodeError as error:
                raise _undecodable(path, encoding) from error

    def _encoding(self, path: Path, data: bytes, beside: Path | None = None) -> str:
        if path in self.encodings:
            return self.encodings[path]
        encoding = self.options.encoding
        if encoding is None:
            legacy = _LEGACY_ENCODINGS[self.options.language]
            known = self.encodings.get(beside) if beside else None
            encoding = encoding_of(data, legacy, known if known in legacy else None)
            if encoding is None:
                raise _undecodable(path, ", ".join(["utf-8", "utf-16", *legacy]))
        self.encodings[path] = _display_name(encoding)
        return encoding


def encoding_of(data: bytes, legacy: list[str], expected: str | None = None) -> str | None:
    """Name the encoding of the bytes: Unicode, or one of the legacy encodings.

    `expected` is the legacy encoding of the text that these bytes label.
    """
    if not expected and _is_plainly_utf_8(data):
        return "utf_8"
    # Judged on one character, valid UTF-8 is UTF-8 however odd its text looks. The few words of
    # a GBK text's label file can be valid UTF-8 too, so they get a closer look.
    sample, candidates = (512, [expected]) if expected else (1, legacy)
    matches = from_bytes(
        data, 1, sample, threshold=inf, cp_isolation=["utf_8", "utf_16", *candidates]
    )
    sound = [match for match in matches if expected or not _is_garbled(match)]
    # Most GBK text is valid Big5 too, and GBK is far more common.
    return min(sound, key=lambda match: match.encoding == _BIG5).encoding if sound else None


def _is_plainly_utf_8(data: bytes) -> bool:
    """Tell whether the bytes are valid UTF-8 and declare no encoding, as nearly all files do."""
    try:
        data.decode()
    except UnicodeError:
        return False
    opening = data[:_DECLARATION_BYTES].lower()
    return b"coding" not in opening and b"charset" not in opening


def _is_garbled(match: CharsetMatch) -> bool:
    """Tell whether text decoded as Chinese is full of characters that nobody writes.

    The library's own scores cannot replace this: they take many short GBK notes for Big5.
    """
    if match.encoding not in _LEGACY_ENCODINGS["zh"]:
        return False
    text = str(match)
    # A Western accent or degree sign swallows the letter after it, and leaves a lone character.
    if not re.search(r"[^\0-\x7f]{2}", text) and any(
        found[0].encode(match.encoding)[1] < 0x80 or text[found.end() : found.end() + 1].islower()
        for found in islice(re.finditer("[\u3400-\u9fff]", text), 200)
    ):
        return True
    characters = [found[0] for found in islice(re.finditer(r"[^\0-\x7f]", text), 200)]
    # GB2312 holds the everyday simplified characters, and Big5 up to C67E the traditional ones.
    # Each counts once, because a clinical note may repeat a rare character such as 啰.
    rare = sum(
        not (one.encode("gb2312", "ignore") or b"" < one.encode("big5", "ignore") <= b"\xc6\x7e")
        for one in set(characters)
    )
    return rare > max(1, len(set(characters)) / 5)


def _display_name(encoding: str) -> str:
    return codecs.lookup(encoding).name


def _check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise CnerError(
            "{encoding} is not a known encoding. Try utf-8, utf-16, gb18030, big5 or cp1252.",
            encoding=encoding,
        ) from error


def _sample(path: Path) -> bytes:
    """Return the start of a file, ending at a separator so that no character is cut."""
    with path.open("rb") as stream:
        data = stream.read(_SAMPLE_BYTES)
    if len(data) < _SAMPLE_BYTES:
        return data
    end = max(data.rfind(mark, 0, -1) for mark in (b"\n", b"\r", b" ", b",", b'"')) + 1
    return data[: end + end % 2] if data.startswith(codecs.BOM_UTF16_LE) else data[:end]


def _too_long_a_line() -> Message:
    return Message(
        "The line is longer than the limit of {limit:,} characters.", limit=limits.LINE_CHARACTERS
    )


def _undecodable(path: Path, encodings: str) -> FileError:
    cause = Message(
        "The file is not text in {encodings}. Save it as UTF-8, or choose its encoding "
        "(--encoding).",
        encodings=encodings,
    )
    return FileError(path, None, cause)
