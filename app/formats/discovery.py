"""Find the files under some paths, pair texts with their label files, and recognise formats."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from app.formats import ccks2017, conll, ehealthkd, limits
from app.formats.brat.lines import SIDECAR_SUFFIX
from app.formats.catalogue import format_named
from app.formats.format import Source
from app.formats.problems import FileError, placed
from app.formats.reading import Reading
from cner_model.text import CnerError, Message

_STRAY = re.compile(
    r"\..*|~\$.*|.*~|~wr.*\.tmp|thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r|__macosx|"
    r"\$recycle\.bin|system volume information",
    re.I | re.S,
)
_BRAT_COMPANION = re.compile(
    rf"(annotation|visual|tools|kb_shortcuts)\.conf|.*{re.escape(SIDECAR_SUFFIX)}", re.I | re.S
)
_BY_SUFFIX = {
    ".icrc": "icrc",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".docx": "docx",
    **dict.fromkeys((".conll", ".bio", ".bmes", ".bioes", ".iob", ".iob2"), "conll"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv", ".tab"), "csv"),
    **dict.fromkeys((".txt", ".text"), "txt"),
}
_SAVE_AS = {
    **dict.fromkeys((".xls", ".ods", ".et", ".xlsb"), ".xlsx"),
    **dict.fromkeys((".doc", ".odt", ".wps", ".rtf"), ".docx"),
    ".pdf": ".txt",
}
_PAIRED = ("brat", "ccks2017", "ehealthkd")
_OPENING_CHARACTERS = 2**16


def find_sources(paths: Iterable[Path], reading: Reading) -> Iterator[Source]:
    """In the order given, with folders in natural order, and each file once."""
    finder = _Finder(reading)
    for path in paths:
        yield from finder.under(path, depth=0)


class _Finder:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._wanted = reading.options.format and format_named(reading.options.format).name
        self._listings: dict[Path, dict[str, str]] = {}
        self._seen: set[str] = set()

    def under(self, path: Path, depth: int) -> Iterator[Source]:
        try:
            with placed(path):
                if path.is_dir():
                    yield from self._in_folder(path, depth)
                    return
                source = self._source(path, named=depth == 0)
                if source is not None and self._is_new(source.path):
                    yield source
        except FileError as error:
            self._reading.problems.append(error.problem)

    def _in_folder(self, folder: Path, depth: int) -> Iterator[Source]:
        if depth > limits.NESTING:
            raise limits.too_deep()
        if self._is_new(folder):
            for name in sorted(os.listdir(folder), key=_natural_order):  # noqa: PTH208
                if not _STRAY.fullmatch(name):
                    yield from self.under(folder / name, depth + 1)

    def _is_new(self, path: Path) -> bool:
        """Links and repeated arguments can reach a folder or a file twice."""
        identity = os.path.realpath(path) if path.is_dir() else os.path.abspath(path)  # noqa: PTH100
        is_new = identity not in self._seen
        self._seen.add(identity)
        return is_new

    def _beside(self, path: Path, name: str) -> Path | None:
        """The neighbour of that name, in whatever case it is spelt."""
        folder = path.parent
        if folder not in self._listings:
            self._listings[folder] = {one.lower(): one for one in os.listdir(folder)}  # noqa: PTH208
        spelling = self._listings[folder].get(name.lower())
        if spelling is None:
            return None
        return folder / (name if spelling == name or (folder / name).exists() else spelling)

    def _source(self, path: Path, named: bool) -> Source | None:
        """None for a file that holds no records. `named` tells that the person named this file."""
        if not path.is_file():
            path.stat()
            raise CnerError("This is neither a file nor a folder.")
        if _BRAT_COMPANION.fullmatch(path.name) or (path.name.startswith("~$") and named):
            return None
        source = self._paired(path)
        if source is not None:
            return self._as_wanted(source, named)
        by_suffix = _BY_SUFFIX.get(path.suffix.lower())
        if self._wanted and (named or _suits(self._wanted, by_suffix)):
            return self._forced(path, self._wanted)
        if by_suffix and not self._wanted:
            return Source(self._recognised(path, by_suffix), path)
        if named:
            raise _unknown(path)
        self._reading.remark(Message("Files of other kinds, passed over"), path.name)
        return None

    def _paired(self, path: Path) -> Source | None:
        """The source that this file is one half of."""
        name, stem, lower = path.name, path.stem, path.name.lower()
        if lower.endswith(ccks2017.TEXT_SUFFIX):
            labels = self._beside(path, f"{name[: -len(ccks2017.TEXT_SUFFIX)]}.txt")
            return Source("ccks2017", path, labels)
        if lower.endswith(".ann"):
            return Source("brat", self._text_for(path, f"{stem}.txt"), path)
        if not lower.endswith(".txt"):
            return None
        if labels := self._beside(path, f"{stem}.ann"):
            return Source("brat", path, labels)
        if text := self._beside(path, f"{stem}{ccks2017.TEXT_SUFFIX}"):
            return Source("ccks2017", text, path)
        found = re.fullmatch(r"(input_|output_[ab]_)(.*)", name, re.I | re.S)
        text = found and self._beside(path, f"{ehealthkd.TEXT_PREFIX}{found[2]}")
        labels = found and self._beside(path, f"{ehealthkd.LABELS_PREFIX}{found[2]}")
        if found and found[1].lower() == "output_b_" and text and labels:
            self._reading.remark(Message("Files of other kinds, passed over"), name)
        if found and labels:
            return Source(
                "ehealthkd", self._text_for(labels, f"{ehealthkd.TEXT_PREFIX}{found[2]}"), labels
            )
        return None

    def _text_for(self, labels: Path, name: str) -> Path:
        text = self._beside(labels, name)
        if text is None:
            raise CnerError("Its text, {name}, is not beside it.", name=name)
        return text

    def _as_wanted(self, source: Source, named: bool) -> Source | None:
        if self._wanted in (None, source.format):
            return source
        if self._wanted == "txt" or (named and self._wanted not in _PAIRED):
            return Source(str(self._wanted), source.path)
        if named:
            raise CnerError(
                "This is {found}, not {wanted}.", found=source.format, wanted=self._wanted
            )
        self._reading.remark(Message("Files of other kinds, passed over"), source.path.name)
        return None

    def _forced(self, path: Path, wanted: str) -> Source:
        if wanted == "ccks2017":
            raise CnerError(
                "Its text, {name}, is not beside it.", name=path.stem + ccks2017.TEXT_SUFFIX
            )
        if wanted == "ehealthkd" and not path.name.lower().startswith(ehealthkd.TEXT_PREFIX):
            raise CnerError("An ehealthkd text must be named input_X.txt.")
        return Source(wanted, path)

    def _recognised(self, path: Path, by_suffix: str) -> str:
        if by_suffix not in ("txt", "csv", "jsonl"):
            return by_suffix
        limits.check_size(path, limits.STREAMED_FILE_BYTES)
        opening = self._reading.opening(path, _OPENING_CHARACTERS)
        if by_suffix == "jsonl" or re.match(r'\s*(\[\s*)?\{\s*"', opening):
            return _kind_of_json(opening)
        if re.match(r"\s*+(#[^\t\n]*+\n)*+[^\t\n]+\t0\t[^\t\n]+\t[^\t\n]+\n[^\t\n]+\t1\t", opening):
            return "icrc"
        if conll.looks_like(opening):
            return "conll"
        if by_suffix == "txt":
            _refuse_doubtful_text(opening)
        return by_suffix


def _suits(wanted: str, by_suffix: str | None) -> bool:
    """Whether a file in a folder may be of the wanted format. Any text format may be a `.txt`."""
    if by_suffix == "txt":
        return wanted not in ("xlsx", "docx")
    return by_suffix == {"ccks2019": "jsonl", "cmeee": "jsonl"}.get(wanted, wanted)


def _kind_of_json(opening: str) -> str:
    def has(key: str) -> bool:
        return re.search(rf'(?<!\\)"{key}"\s*:', opening) is not None

    if has("originalText") and (has("start_pos") or not has("text")):
        return "ccks2019"
    is_array = opening.lstrip().startswith("[")
    # CMeEE's test file has only empty lists, which in our own lines would mean "no entities".
    unlabelled = (
        is_array and has("entities") and not re.search(r'"entities"\s*:\s*\[\s*[^\s\]]', opening)
    )
    return (
        "cmeee"
        if (has("start_idx") and not has("fragments")) or (unlabelled and not has("confirmed"))
        else "jsonl"
    )


def _refuse_doubtful_text(opening: str) -> None:
    if "\t" not in opening:
        return
    lines = [line for line in opening.split("\n")[:50] if line.strip()]
    if lines and all(ccks2017.ROW.fullmatch(line[:1000]) for line in lines):
        raise CnerError(
            "This looks like ccks2017 entities, but its .txtoriginal.txt is not beside it. "
            "If it is a record, choose the format txt (--format)."
        )
    tabs = {line.count("\t") for line in lines[:3]}
    if len(lines) > 2 and len(tabs) == 1 and all(re.search(r"\S\t+\S", line) for line in lines[:3]):
        raise CnerError(
            "This may be a table or one record. Choose the format csv or txt (--format)."
        )


def _unknown(path: Path) -> CnerError:
    if newer := _SAVE_AS.get(path.suffix.lower()):
        return CnerError("This kind of file is not read. Save it as {suffix}.", suffix=newer)
    if path.suffix.lower() in (".zip", ".rar", ".7z", ".gz", ".tgz", ".tar"):
        return CnerError("This is an archive. Unpack it and import the folder.")
    return CnerError("Its format is not evident from its name. Choose the format (--format).")


def _natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), name.casefold()), name
