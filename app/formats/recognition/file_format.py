"""Recognise the format of one file by its name and content, or say what else it seems to be."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from app.formats import ccks2017, yedda
from app.formats.catalogue import FORMATS
from app.formats.checks.inline_labels import inline_labels
from app.formats.checks.label_files import has_offsets, has_tag_columns, unread_labels
from app.formats.core import limits
from app.formats.core.headings import heading_key
from app.formats.core.json_files import JsonObject, objects
from app.formats.core.problems import excerpt
from app.formats.core.reading import ReadContext
from app.formats.json_family import doccano
from app.formats.json_family.records import entity_keys, is_own
from cner_model.text import CnerError, Message

_BY_SUFFIX = {suffix: row.name for row in FORMATS.values() for suffix in row.suffixes}
_FALLBACKS_LAST = sorted(FORMATS.values(), key=lambda row: row.is_fallback)
_SAVE_AS = {".et": ".xlsx", **dict.fromkeys((".doc", ".odt", ".wps", ".rtf"), ".docx")}
_MARKUP_SAVE_AS = {".xml": ".txt", **dict.fromkeys((".html", ".htm", ".mht", ".mhtml"), ".docx")}
_ARCHIVES = (".rar", ".7z", ".gz", ".tgz", ".tar", ".bz2", ".xz")
_BINARY_LABELS = {".spacy": "spaCy", ".bcas": "UIMA", ".ser": "INCEpTION", ".pins": "Knowtator"}
# These often quote labels, and are no part of a corpus.
_NO_DATA = re.compile(
    r"(readme|licen[cs]e|changelog)(\..*)?|"
    r".*\.(py|ipynb|sh|bat|r|pl|js|java|css|toml|ini|cfg|log|properties|dtd|xsd|bak|orig|old|tmp)",
    re.I | re.S,
)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"|\s*(\[\s*)?\[\s*"[^\n]*",\s*\{')
_NOTES_HEADING = re.compile(".*(text|content|notes?|内容|正文|文本|记录)|id|病历号|主诉|现病史")
_OPENING_CHARACTERS = 2**16
_JSON_RECORDS = 20_000
"""How many records are searched for one whose labels tell the format."""


class UnreadLabelsError(CnerError):
    """Raised for a file that seems to hold labels in a form that no reader accepts."""

    def __init__(self, what: Message, is_text_file: bool) -> None:
        self.what = what
        as_record = Message(
            "This seems to hold {what}, and cannot be read as it is. Convert it to brat, jsonl "
            "or conll. If it is a record, choose the format txt (--format).",
            what=what,
        )
        without_labels = Message(
            "This seems to hold {what}, and cannot be read as it is. Convert it to brat, jsonl "
            "or conll, or import the texts without their labels (--text-only).",
            what=what,
        )
        super().__init__(as_record if is_text_file else without_labels)


def format_of(path: Path, context: ReadContext) -> str | None:
    """Name the file's format, or return None if it holds no records. Raise for unread labels."""
    by_suffix = _BY_SUFFIX.get(path.suffix.lower())
    if by_suffix is None:
        return _of_unknown_suffix(path, context)
    if not FORMATS[by_suffix].is_fallback:
        return by_suffix
    limits.check_size(path, limits.STREAMED_FILE_BYTES)
    text = context.opening(path, limits.RECORD_CHARACTERS if by_suffix == "txt" else 2**18)
    if by_suffix == "jsonl" or _JSON.match(text):
        return None if doccano.is_label_list(text) else _kind_of_json(path, context)
    if found := _by_content(text[:_OPENING_CHARACTERS], by_suffix):
        return found
    if by_suffix == "conll":
        return by_suffix
    if has_tag_columns(text.replace(",", "\t") if by_suffix == "csv" else text):
        raise UnreadLabelsError(_tag_columns(), by_suffix == "txt")
    return _kind_of_text(text) if by_suffix == "txt" else by_suffix


def may_have_format(wanted: str, path: Path) -> bool:
    """Tell whether a file in a folder may be of the wanted format."""
    row, suffix = FORMATS[wanted], path.suffix.lower()
    if suffix in FORMATS["txt"].suffixes:
        return not row.is_binary
    return suffix in (*row.suffixes, *row.shared_suffixes)


def standoff_labels(path: Path, context: ReadContext) -> Message | None:
    """Say what a file seems to be if it holds labels for a text that is kept in another file."""
    scratch = ReadContext(context.options)
    try:
        found = format_of(path, scratch)
        if found == "jsonl":
            _, first = next(objects(path, scratch), (0, {}))
            if first.keys() & {"text", "data"} and not first.keys() & {"start", "begin"}:
                return None
        if found in ("jsonl", "csv"):
            return unread_labels(scratch.opening(path, _OPENING_CHARACTERS))
    except UnreadLabelsError as error:
        return error.what
    except (CnerError, OSError):
        pass
    return None


def unknown_format_error(path: Path) -> CnerError:
    """Explain why a file that the person named, and that has no format, is not read."""
    if newer := (_SAVE_AS | _MARKUP_SAVE_AS).get(path.suffix.lower()):
        return CnerError("This kind of file is not read. Save it as {suffix}.", suffix=newer)
    if path.suffix.lower() in _ARCHIVES:
        return CnerError("This is an archive. Unpack it and import the folder.")
    if _BY_SUFFIX.get(path.suffix.lower()) == "jsonl":
        return CnerError("This is doccano's list of labels. Import the export of its records.")
    return CnerError("Its format could not be recognised. Choose the format (--format).")


def _by_content(opening: str, by_suffix: str | None) -> str | None:
    may_be_table = by_suffix in ("csv", "txt")
    for row in _FALLBACKS_LAST:
        if row.matches_text and row.matches_text(opening):
            return row.name
        if may_be_table and row.matches_table and row.matches_table(opening):
            return row.name
    return None


def _kind_of_text(text: str) -> str:
    lines = [line for line in text[:_OPENING_CHARACTERS].split("\n")[:50] if line.strip()]
    if what := unread_labels(text):
        if all(ccks2017.ROW.fullmatch(line[:1000]) for line in lines):
            raise CnerError(
                "This looks like ccks2017 entities, but its .txtoriginal.txt is missing. "
                "If it is a record, choose the format txt (--format)."
            )
        raise UnreadLabelsError(what, is_text_file=True)
    if _may_be_table_of_notes([line.split("\t") for line in lines[:3]]):
        raise CnerError(
            "This may be a table or one record. Choose the format csv or txt (--format)."
        )
    return "yedda" if yedda.looks_like(text) else "txt"


def _may_be_table_of_notes(rows: list[list[str]]) -> bool:
    """Tell whether the first lines of a `.txt` could be a table with a note in each row.

    A table of results is part of a note, and has neither such headings nor long cells.
    """
    widths = set(map(len, rows))
    if len(rows) < 3 or len(widths) > 1 or any(sum(map(bool, row)) < 2 for row in rows):
        return False
    is_headed = any(_NOTES_HEADING.fullmatch(heading_key(cell)) for cell in rows[0])
    return is_headed or all(max(map(len, row)) > 30 for row in rows[1:])


def _of_unknown_suffix(path: Path, context: ReadContext) -> str | None:
    suffix = path.suffix.lower()
    if tool := _BINARY_LABELS.get(suffix):
        raise UnreadLabelsError(Message("labels saved by {tool}", tool=tool), is_text_file=False)
    if _NO_DATA.fullmatch(path.name) or suffix in (*_SAVE_AS, *_ARCHIVES):
        return None
    opening = ""
    with suppress(CnerError):
        # A file that is passed over must not count among the encodings that were used.
        opening = ReadContext(context.options).opening(path, _OPENING_CHARACTERS)
    if "\0" in opening:
        return None
    if _JSON.match(opening) and re.search(r'"(text|originalText|data)"\s*:', opening):
        return _kind_of_json(path, context)
    if found := _by_content(opening, None):
        return found
    if yedda.looks_like(opening) and not opening.lstrip().startswith("<"):
        return "yedda"
    what = _tag_columns() if has_tag_columns(opening) else unread_labels(opening)
    if not what and (example := inline_labels(opening, context)):
        what = Message(
            "labels written into the text, such as “{example}”", example=excerpt(example)
        )
    if not what and path.with_suffix(".txt").exists() and has_offsets(opening):
        what = Message("a table of labels with their offsets")
    if what:
        raise UnreadLabelsError(what, is_text_file=False)
    return None


def _tag_columns() -> Message:
    return Message("one token on each line, with tags of an unknown kind")


def _kind_of_json(path: Path, context: ReadContext) -> str:
    """Name a JSON file's format from its first record with labels. Without one, it is `jsonl`."""
    is_array = context.opening(path, 100).lstrip().startswith("[")
    kind = "jsonl"
    with suppress(CnerError):
        for _, item in islice(objects(path, ReadContext(context.options)), _JSON_RECORDS):
            if found := _kind_of_record(item):
                return found
            # CMeEE's test file has only empty lists, which in our own lines mean "no entities".
            if is_array and item.get("entities") == []:
                kind = "cmeee"
    return kind


def _kind_of_record(item: JsonObject) -> str | None:
    # Our own lines can carry any other tool's field names as metadata.
    if is_own(item) or "fragments" in entity_keys(item):
        return "jsonl"
    matching = (row for row in _FALLBACKS_LAST if row.matches_json and row.matches_json(item))
    return next((row.name for row in matching), None)
