"""Read the rows of a WebAnno TSV 3 file, which has a row for each token."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from pathlib import Path

from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.problems import failing_at, listed
from app.formats.core.reading import ReadContext
from app.formats.shared.passages import PlacedPassage
from app.formats.shared.tool_document import ToolAnnotation, ToolDocument, ToolRelation
from app.formats.webanno.layers import WebAnnoLayer, is_linguistic
from cner_model.text import CnerError, Message, Record

_FORMAT = re.compile(r'^\s*"?#FORMAT=WebAnno TSV', re.M)
_LAYER = re.compile(r"#T_(SP|CH|RL)=(.*)")
_ROW = re.compile(r"\d{1,9}-\d{1,9}(\.\d{1,9})?\t(\d{1,12})-(\d{1,12})\t")
_NUMBERED = re.compile(r"((?:\\.|[^\\])*?)(?:\[(\d{1,9})(?:_(\d{1,9}))?\])?", re.S)
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|.)", re.S)
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_CURATED, _UNTOUCHED = "CURATION_USER.tsv", "INITIAL_CAS.tsv"


def looks_like(opening: str) -> bool:
    return _FORMAT.search(opening[:2000]) is not None


def read(source: SourceFile, context: ReadContext) -> Iterator[Record]:
    path = source.path
    limits.check_size(path, limits.WHOLE_FILE_BYTES)
    in_project = _is_in_a_project(path.absolute())
    if in_project and _is_superseded(path.absolute(), context):
        what = Message(
            "Files were skipped in favour of a curated or annotated version of the same document"
        )
        context.remark(what, f"{path.absolute().parent.name}/{path.name}")
        return
    name = path.absolute().parent.name if in_project else path.stem
    parser = _TsvParser(ToolDocument(context, path, None, name.removesuffix(".txt")))
    for number, line in enumerate(context.lines(path), 1):
        parser.take(number, line.rstrip("\r\n\t"))
    yield from parser.finished().records("utf-16", "characters")


def _is_in_a_project(path: Path) -> bool:
    """Tell whether a file is `annotation/DOCUMENT/USER.tsv` or its curated twin in a project."""
    folder = path.parent
    return folder.parent.name in ("annotation", "curation") and (
        folder.suffix[1:].isalpha() or path.name == _CURATED or (folder / _UNTOUCHED).exists()
    )


def _is_superseded(path: Path, context: ReadContext) -> bool:
    """Tell whether this import has a better version of the document. Only one can be gold."""
    curated = path.parent.parent.parent / "curation" / path.parent.name / _CURATED
    versions = [*sorted(path.parent.glob("*.tsv")), curated]
    others = [
        one.name
        for one in versions
        if one != path and one.name != _UNTOUCHED and context.has_file(one)
    ]
    if others and path.name not in (_CURATED, _UNTOUCHED) and _CURATED not in others:
        raise CnerError(
            "Other annotators' versions of this document are being imported too: {names}. "
            "Import one annotator's files at a time, or the curated ones.",
            names=listed(others),
        )
    return bool(others) and path.name != _CURATED


class _TsvParser:
    """Fills a document from the lines of one file."""

    def __init__(self, document: ToolDocument) -> None:
        self._document = document
        self._layers: list[WebAnnoLayer] = []
        self._label_features: dict[str, str] = {}
        self._width = 3
        self._text: list[str] = []
        self._spans: dict[tuple[str, str], int] = {}
        """The place in the document's annotations of each span that may continue."""
        self._words: list[list[str]] = []
        self._chains: defaultdict[tuple[str, str], list[tuple[int, str, ToolAnnotation]]]
        self._chains = defaultdict(list)

    def take(self, number: int, line: str) -> None:
        if line.startswith("#Text="):
            self._text.append(_unescaped(line.removeprefix("#Text=")))
        elif row := _ROW.match(line):
            if self._text:
                self._document.passages.append(PlacedPassage(int(row[2]), "\n".join(self._text)))
                self._text = []
            elif not self._document.passages:
                with failing_at(self._document.path, number):
                    raise _no_webanno_line()
            if not self._document.context.options.text_only:
                with self._document.at(number):
                    self._add_row(number, line.split("\t"), (int(row[2]), int(row[3])))
        elif declared := _LAYER.fullmatch(line):
            layer = WebAnnoLayer.declared(declared[1], declared[2], self._width)
            self._layers.append(layer)
            self._label_features[layer.name] = layer.label_feature
            self._width = layer.columns.stop
            if self._width > limits.TABLE_COLUMNS:
                raise CnerError(
                    "The header declares more columns than the limit of {limit:,}.",
                    limit=limits.TABLE_COLUMNS,
                )
        elif line.strip() and not line.startswith("#"):
            with self._document.at(number):
                raise _no_webanno_line()

    def finished(self) -> ToolDocument:
        document = self._document
        if self._text:
            raise CnerError("The last sentence has no tokens, so the file seems to be cut short.")
        document.annotations = [
            one._replace(quoted=" ".join(words))
            for one, words in zip(document.annotations, self._words, strict=True)
        ]
        for chain in self._chains.values():
            for (_, kind, one), (_, _, following) in pairwise(sorted(chain, key=lambda at: at[0])):
                arguments = (("", one.id), ("", following.id))
                document.relations.append(ToolRelation(one.line, "", kind, arguments, {}))
        return document

    def _add_row(self, line: int, cells: list[str], span: tuple[int, int]) -> None:
        cells += [""] * (len(cells) == self._width - 1 == 2)
        if len(cells) != self._width:
            raise CnerError(
                "The row has {found} columns, but the layers in the header need {expected}.",
                found=len(cells),
                expected=self._width,
            )
        for layer in self._layers:
            if all(cells[column].strip() == "_" for column in layer.columns):
                continue
            if is_linguistic(layer.name) or is_linguistic(layer.base):
                what = Message("Layers that hold no entities were left out")
                self._document.context.remark(what, layer.short_name)
                continue
            stacks = [_divided(cells[column].strip(), "|") for column in layer.columns]
            for stacked in zip_longest(*stacks, fillvalue="*"):
                values = dict(zip(layer.columns, stacked, strict=True))
                with self._document.at(line):
                    if layer.kind == "RL":
                        self._add_relation(line, layer, values, cells[0])
                    else:
                        self._add_span(line, layer, values, cells, span)

    def _label_and_features(
        self, layer: WebAnnoLayer, values: dict[int, str]
    ) -> tuple[str, dict[str, str]]:
        features = {name: _value(values[column]) for name, column in layer.features.items()}
        return features.pop(self._label_features[layer.name], "") or layer.short_name, features

    def _add_span(
        self,
        line: int,
        layer: WebAnnoLayer,
        values: dict[int, str],
        cells: list[str],
        span: tuple[int, int],
    ) -> None:
        annotations = self._document.annotations
        label, features = self._label_and_features(layer, values)
        if layer.kind == "CH":
            link = values.get(layer.features.get("referenceRelation", 0), "")
            kind, _, number = link.rpartition("->")
            features = {}
        else:
            # The first column is never a slot's target, whose number would be another span's.
            kind, number = "", _numbered(values[layer.columns.start])[1]
        word = cells[2]
        # Only early versions escape a token's text.
        if "\\" in word and word not in self._document.passages[-1].text:
            word = _unescaped(word)
        index = self._spans.get((layer.name, number))
        if index is not None:
            annotations[index] = annotations[index]._replace(
                spans=[(annotations[index].spans[0][0], span[1])]
            )
            self._words[index].append(word)
            return
        if number:
            self._spans[layer.name, number] = len(annotations)
        own_id = (
            f"{layer.name} {number}" if layer.kind == "CH" else _id(layer.name, cells[0], number)
        )
        annotations.append(ToolAnnotation(line, own_id, label, [span], None, features))
        self._words.append([word])
        if chain := re.fullmatch(r"(\d{1,9})-(\d{1,9})", number):
            step = (int(chain[2]), _value(kind) or layer.short_name, annotations[-1])
            self._chains[layer.name, chain[1]].append(step)
        self._add_slots(line, layer, values, own_id)

    def _add_slots(
        self, line: int, layer: WebAnnoLayer, values: dict[int, str], own_id: str
    ) -> None:
        for name, column, target_layer in layer.slots:
            targets = values.get(column + 1, "*")
            if targets in ("*", "_"):
                continue
            if is_linguistic(target_layer):
                self._document.context.remark(
                    Message("Layers that hold no entities were left out"), name
                )
                continue
            roles = _divided(_numbered(values[column])[0], ";")
            for role, target in zip_longest(roles, _divided(targets, ";"), fillvalue="*"):
                token, number, _ = _numbered(target)
                arguments = (("", own_id), ("", _id(target_layer, token, number)))
                self._document.relations.append(
                    ToolRelation(line, "", _value(role) or name, arguments, {})
                )

    def _add_relation(
        self, line: int, layer: WebAnnoLayer, values: dict[int, str], token: str
    ) -> None:
        """Add a relation. It stands on its target's row, and its last column names its source."""
        source, source_number, number = _numbered(values[layer.columns[-1]])
        arguments = (
            ("", _id(layer.base, source, source_number)),
            ("", _id(layer.base, token, number)),
        )
        kind, features = self._label_and_features(layer, values)
        self._document.relations.append(ToolRelation(line, "", kind, arguments, features))


def _id(layer: str, token: str, number: str) -> str:
    """Name a span by its number, which is unique in the file, or else by its layer and token."""
    return number if number.strip("0") else f"{layer} {token}"


def _divided(cell: str, separator: str) -> list[str]:
    return re.findall(rf"(?:\\.?|[^\\{separator}])+", cell)


def _numbered(value: str) -> tuple[str, str, str]:
    """Divide `Drug[3]` or `2-1[3_0]` into the value and its one or two numbers."""
    found = _NUMBERED.fullmatch(value)
    return (found[1], found[2] or "", found[3] or "") if found else (value, "", "")


def _value(written: str) -> str:
    value = _numbered(written)[0]
    return "" if value in ("*", "_") else _unescaped(value)


def _unescaped(text: str) -> str:
    def plain(escape: re.Match[str]) -> str:
        name = escape[1]
        return chr(int(name[1:], 16)) if len(name) == 5 else _CONTROLS.get(name, name)

    # Version 3.1 writes a character beyond U+FFFF as two escapes.
    halves = _ESCAPE.sub(plain, text).encode("utf-16", "surrogatepass")
    return halves.decode("utf-16", "replace")


def _no_webanno_line() -> CnerError:
    return CnerError(
        "A WebAnno TSV 3 line must start with #, or follow a #Text= line and start like "
        "“1-1, tab, 0-2, tab”. If a spreadsheet has changed the file, export it again."
    )
