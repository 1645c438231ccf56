"""Find the files under some paths and in archives, and pair texts with their label files."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from app.formats.catalogue import FORMATS, format_named
from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.problems import FileError, failing_at
from app.formats.core.reading import ReadContext
from app.formats.recognition import file_format
from app.formats.recognition.archives import Archive, ArchivePath
from app.formats.shared.sidecar import SIDECAR_SUFFIX
from cner_model.text import CnerError, Message

_SYSTEM_FILE = re.compile(
    r"\..*|~\$.*|.*~|~wr.*\.tmp|thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r|__macosx|"
    r"\$recycle\.bin|system volume information",
    re.I | re.S,
)
_BRAT_COMPANION = re.compile(
    rf"(annotation|visual|tools|kb_shortcuts)\.conf|.*{re.escape(SIDECAR_SUFFIX)}", re.I | re.S
)
_PROJECT_FILE = re.compile(r"exportedproject\d*\.json")
_PAIR_FINDERS = [row.find_pair for row in FORMATS.values() if row.find_pair]


def find_sources(paths: Iterable[Path], context: ReadContext) -> Iterator[SourceFile]:
    """Yield each file to read once, in the order given and within a folder in natural order."""
    finder = _Finder(context)
    for path in paths:
        yield from finder.under(path, depth=0)


class _Finder:
    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._wanted = context.options.format and format_named(context.options.format).name
        self._folders: set[Path] = set()

    def under(self, path: Path, depth: int) -> Iterator[SourceFile]:
        try:
            with failing_at(path):
                if path.is_dir():
                    yield from self._in_folder(path, depth)
                elif path.suffix.lower() == ".zip":
                    yield from self._in_archive(path, depth)
                else:
                    source = self._source(path, named=depth == 0)
                    if source is not None and not self._context.has_file(source.path):
                        self._context.add_file(source.path)
                        yield source
        except FileError as error:
            self._context.problems.append(error.problem)

    def _in_folder(self, folder: Path, depth: int) -> Iterator[SourceFile]:
        if depth > limits.NESTING:
            raise limits.too_deep()
        # Links and repeated arguments can reach a folder twice.
        if (real := folder.resolve()) not in self._folders:
            self._folders.add(real)
            for path in sorted(folder.iterdir(), key=_natural_order):
                # A text has usually been found already, through its file of labels.
                is_needless = self._context.has_file(path) or _SYSTEM_FILE.fullmatch(path.name)
                if not (is_needless or self._repeats_annotations(path)):
                    yield from self.under(path, depth + 1)

    def _repeats_annotations(self, path: Path) -> bool:
        """Tell whether this is an INCEpTION project's second copy of an annotated document."""
        if path.name in ("annotation_ser", "curation_ser") or _PROJECT_FILE.fullmatch(path.name):
            return (path.parent / "annotation").is_dir()
        return (
            path.parent.name == "source"
            and (path.parent.parent / "annotation" / path.name).is_dir()
        )

    def _in_archive(self, path: Path, depth: int) -> Iterator[SourceFile]:
        if isinstance(path, ArchivePath):
            raise CnerError("This is an archive inside an archive. Unpack the outer one.")
        with closing(Archive(path, self._context.options.language)) as archive:
            yield from self._in_folder(archive.root, depth)

    def _source(self, path: Path, named: bool) -> SourceFile | None:
        """Return the file with its format, or None if it holds no records.

        `named` means that the person named this file, and not only its folder.
        """
        if not path.is_file():
            path.stat()
            raise CnerError("This is neither a file nor a folder.")
        if _BRAT_COMPANION.fullmatch(path.name) or (path.name.startswith("~$") and named):
            return None
        source = self._paired(path)
        if source is not None:
            return self._as_wanted(source, named)
        if not self._wanted:
            return self._recognised(path, named)
        if named or file_format.may_have_format(self._wanted, path):
            return SourceFile(self._wanted, path)
        self._skip(path)
        return None

    def _recognised(self, path: Path, named: bool) -> SourceFile | None:
        text_only = self._context.options.text_only
        try:
            found = file_format.format_of(path, self._context)
        except file_format.UnreadLabelsError:
            # A .txt may hold a note as well as its labels.
            if not text_only or path.suffix.lower() == ".txt":
                raise
            found, named = None, False
        if found is None and named:
            raise file_format.unknown_format_error(path)
        if found is None:
            self._skip(path)
            return None
        if named and FORMATS[found].holds_plain_text and not text_only:
            self._refuse_labels_beside(path)
        return SourceFile(found, path)

    def _refuse_labels_beside(self, path: Path) -> None:
        """Raise if a text that was named alone has a file of unread labels beside it.

        When a whole folder is imported, that file is refused by itself.
        """
        for name in self._context.neighbours.beginning_with(path.parent, f"{path.stem}."):
            what = name != path.name and file_format.standoff_labels(
                path.parent / name, self._context
            )
            if what:
                raise CnerError(
                    "{name}, beside it, seems to hold {what}, and cannot be read as it is. Convert "
                    "both to brat or jsonl, or import the text without its labels (--text-only).",
                    name=name,
                    what=what,
                )

    def _skip(self, path: Path) -> None:
        self._context.warn(
            Message("Files of a kind that is not read were skipped"),
            path.name,
            Message("If they hold records, save them as text, Word or Excel files."),
        )

    def _paired(self, path: Path) -> SourceFile | None:
        """Return the text and its file of labels, if this file is one of the two."""
        for find_pair in _PAIR_FINDERS:
            if source := find_pair(path, self._context.neighbours):
                # YEDDA's labelled copy of a text is no plain text, so then the original is read.
                is_copy = source.path.suffix.lower() != ".txt"
                return None if is_copy and self._wanted == "txt" else source
        return None

    def _as_wanted(self, source: SourceFile, named: bool) -> SourceFile | None:
        if not self._wanted or self._wanted == source.format:
            return source
        if self._wanted == "txt" or (named and not FORMATS[self._wanted].find_pair):
            return SourceFile(self._wanted, source.path)
        if named:
            raise CnerError(
                "This file is in the format {found}, not {wanted}.",
                found=source.format,
                wanted=self._wanted,
            )
        self._skip(source.path)
        return None


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), path.name.casefold()), path.name
