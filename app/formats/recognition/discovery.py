"""Find the files under some paths and in archives, and pair texts with their label files."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

from app.formats import ccks2017, ehealthkd
from app.formats.catalogue import FORMATS, format_named
from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.problems import FileError, failing_at
from app.formats.core.reading import ReadContext
from app.formats.recognition import file_format
from app.formats.recognition.archives import Archive, ArchivePath
from app.formats.shared.sidecar import SIDECAR_SUFFIX
from cner_model.text import CnerError, Message

_STRAY = re.compile(
    r"\..*|~\$.*|.*~|~wr.*\.tmp|thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r|__macosx|"
    r"\$recycle\.bin|system volume information",
    re.I | re.S,
)
_BRAT_COMPANION = re.compile(
    rf"(annotation|visual|tools|kb_shortcuts)\.conf|.*{re.escape(SIDECAR_SUFFIX)}", re.I | re.S
)
_PROJECT_FILE = re.compile(r"exportedproject\d*\.json")
_PAIRED = ("brat", "ccks2017", "ehealthkd")


def find_sources(paths: Iterable[Path], context: ReadContext) -> Iterator[SourceFile]:
    """In the order given, with folders in natural order, and each file once."""
    finder = _Finder(context)
    for path in paths:
        yield from finder.under(path, depth=0)


class _Finder:
    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._wanted = context.options.format and format_named(context.options.format).name
        self._listings: dict[Path, list[tuple[str, str]]] = {}
        self._seen: set[str] = set()
        self._is_yedda = cache(file_format.is_yedda)

    def under(self, path: Path, depth: int) -> Iterator[SourceFile]:
        try:
            with failing_at(path):
                if path.is_dir():
                    yield from self._in_folder(path, depth)
                elif path.suffix.lower() == ".zip":
                    yield from self._in_archive(path, depth)
                else:
                    source = self._source(path, named=depth == 0)
                    if source is not None and self._is_new(source.path):
                        yield source
        except FileError as error:
            self._context.problems.append(error.problem)

    def _in_folder(self, folder: Path, depth: int) -> Iterator[SourceFile]:
        if depth > limits.NESTING:
            raise limits.too_deep()
        if self._is_new(folder):
            for path in sorted(folder.iterdir(), key=_natural_order):
                if not (_STRAY.fullmatch(path.name) or self._repeats_annotations(path)):
                    yield from self.under(path, depth + 1)

    def _repeats_annotations(self, path: Path) -> bool:
        """An INCEpTION project holds each annotated document again, as a source and in binary."""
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

    def _is_new(self, path: Path) -> bool:
        """Links and repeated arguments can reach a folder or a file twice."""
        identity = str(path.resolve()) if path.is_dir() else os.path.abspath(path)  # noqa: PTH100
        is_new = identity not in self._seen
        self._seen.add(identity)
        return is_new

    def _listing(self, folder: Path) -> list[tuple[str, str]]:
        """The folder's names, each after its lower case, sorted."""
        if folder not in self._listings:
            self._listings[folder] = sorted(
                (one.name.lower(), one.name) for one in folder.iterdir()
            )
        return self._listings[folder]

    def _beginning_with(self, folder: Path, prefix: str) -> list[str]:
        listing, prefix = self._listing(folder), prefix.lower()
        start, end = (bisect_left(listing, (edge, "")) for edge in (prefix, f"{prefix}\U0010ffff"))
        return [name for _, name in listing[start:end]]

    def _beside(self, path: Path, name: str) -> Path | None:
        """The neighbour of that name, in whatever case it is spelt."""
        alike = [one for one in self._beginning_with(path.parent, name) if len(one) == len(name)]
        return path.parent / (name if name in alike else alike[0]) if alike else None

    def _source(self, path: Path, named: bool) -> SourceFile | None:
        """None for a file that holds no records. `named` tells that the person named this file."""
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
        if named or file_format.suits(self._wanted, path):
            return self._forced(path, self._wanted)
        self._pass_over(path)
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
            raise file_format.not_read(path)
        if found is None:
            self._pass_over(path)
            return None
        if named and FORMATS[found].plain and not text_only:
            self._refuse_labels_beside(path)
        return SourceFile(found, path)

    def _refuse_labels_beside(self, path: Path) -> None:
        """In a folder such a file is refused itself. A text that is named alone needs this look."""
        for name in self._beginning_with(path.parent, f"{path.stem}."):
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

    def _pass_over(self, path: Path) -> None:
        self._context.warn(
            Message("Files of a kind that is not read were skipped"),
            path.name,
            Message("If they hold records, save them as text, Word or Excel files."),
        )

    def _paired(self, path: Path) -> SourceFile | None:
        """The source that this file is one half of."""
        name, stem, lower = path.name, path.stem, path.name.lower()
        if lower.endswith(ccks2017.TEXT_SUFFIX):
            labels = self._beside(path, f"{name[: -len(ccks2017.TEXT_SUFFIX)]}.txt")
            return SourceFile("ccks2017", path, labels)
        if lower.endswith(".ann"):
            return self._of_ann(path)
        # YEDDA exports `note.txt.ann` as `note.txt.anns` or `note.txt.bmes`, which add nothing.
        if lower.endswith((".anns", ".bmes", ".bio")):
            ann = self._beside(path, f"{stem}.ann")
            return self._of_ann(ann) if ann and self._is_yedda(ann) else None
        if not lower.endswith(".txt"):
            return None
        if ann := self._beside(path, f"{stem}.ann") or self._beside(path, f"{name}.ann"):
            return self._of_ann(ann, path)
        if text := self._beside(path, f"{stem}{ccks2017.TEXT_SUFFIX}"):
            return SourceFile("ccks2017", text, path)
        return self._of_ehealthkd(path)

    def _of_ann(self, ann: Path, text: Path | None = None) -> SourceFile | None:
        with failing_at(ann):
            if self._is_yedda(ann):
                return None if self._wanted == "txt" else SourceFile("yedda", ann)
        text = text or self._beside(ann, f"{ann.stem}.txt")
        if text is None and ann.stem.lower().endswith(".txt"):
            text = self._text_for(ann, ann.stem)
        return SourceFile("brat", text or self._text_for(ann, f"{ann.stem}.txt"), ann)

    def _of_ehealthkd(self, path: Path) -> SourceFile | None:
        found = re.fullmatch(r"(input_|output_[ab]_)(.*)", path.name, re.I | re.S)
        labels = found and self._beside(path, f"{ehealthkd.LABELS_PREFIX}{found[2]}")
        if not (found and labels):
            return None
        text = self._text_for(labels, f"{ehealthkd.TEXT_PREFIX}{found[2]}")
        if found[1].lower() == "output_b_" and path.stat().st_size:
            self._pass_over(path)
        return SourceFile("ehealthkd", text, labels)

    def _text_for(self, labels: Path, name: str) -> Path:
        text = self._beside(labels, name)
        if text is None:
            raise CnerError("Its text, {name}, is not beside it.", name=name)
        return text

    def _as_wanted(self, source: SourceFile, named: bool) -> SourceFile | None:
        if self._wanted in (None, source.format):
            return source
        if self._wanted == "txt" or (named and self._wanted not in _PAIRED):
            return SourceFile(str(self._wanted), source.path)
        if named:
            raise CnerError(
                "This is {found}, not {wanted}.", found=source.format, wanted=self._wanted
            )
        self._pass_over(source.path)
        return None

    def _forced(self, path: Path, wanted: str) -> SourceFile:
        if wanted == "ccks2017":
            raise CnerError(
                "Its text, {name}, is not beside it.", name=path.stem + ccks2017.TEXT_SUFFIX
            )
        if wanted == "ehealthkd" and not path.name.lower().startswith(ehealthkd.TEXT_PREFIX):
            raise CnerError("An ehealthkd text must be named input_X.txt.")
        return SourceFile(wanted, path)


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), path.name.casefold()), path.name
