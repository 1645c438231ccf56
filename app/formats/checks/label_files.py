"""Recognise files of labels in forms that are not read, so that they are refused by name."""

import re
from collections import Counter
from collections.abc import Sequence

from app.formats.checks.inline_labels import COMMON_LABEL, ENTITY_LABEL
from cner_model.text import Message

LABEL_HEADING = re.compile(
    "((entity|ent|ner|label)_?)?(label|type|tag|category|class)s?|entity|(实体)?(标签|类别|类型)",
    re.I,
)
"""The name of a column or field that gives each entity's label."""
LABEL_HINT = re.compile(
    "label|tags?$|entit|etiqueta|span|offset|idx|index|char(?![gt])|token|pos$|position|posicion|"
    "annot|gold|predict|^(marks?|output|result|target)$|实体|标[签注记]|位置|下标|索引|偏移"
)
"""A start, an end and a type can also describe a stay. A name with this in it means labels."""

_SIGNATURES = tuple(
    (re.compile(pattern, re.M), what)
    for pattern, what in (
        (
            r"<xmi:XMI\b|<cas:Sofa\b|\"%FEATURE_STRUCTURES\"|\"_referenced_fss\"",
            Message("UIMA CAS"),
        ),
        (r"<classMention\b|<knowtator-project\b", Message("Knowtator annotations")),
        (r"<GateDocument\b", Message("a GATE document")),
        (
            r'^c="[^\n]{0,300}" \d+:\d+ \d+:\d+\|\||^m="[^\n]{0,300}" \d+:\d+',
            Message("i2b2 annotations"),
        ),
        (
            r"^T\d+[\t ]+\S+ \d+ \d+(;\d+ \d+)*\t",
            Message("brat annotations, which are read as NAME.ann beside NAME.txt"),
        ),
        (r"^#FORMAT=WebAnno", Message("an old version of WebAnno TSV")),
        (
            r"""<[^<>]{0,300}\b(start|begin|from|spans?|(char)?offsets?|start_?(offset|pos|char|node))"""
            r"""=["']\d{1,6}["'~ ,:-][^<>]{0,300}>|<(span|start|begin|offset)>\d{1,6}(,\d|<)""",
            Message("XML with the offsets of labels"),
        ),
        (
            r"""[\[(] ?\d{1,6}, ?\d{1,6}, ?["']+[^\W\d]|"""
            r"""["'](start|begin)\w{0,8}["']+: ?\d{1,6}\b|"""
            r"^[ -]*(start|begin)\w{0,8}: \d{1,6}\n *end|"
            # The nested GENIA and ACE corpora have a line such as `0,2 PER|4,5 ORG`.
            r"^(\d+,\d+,)?\d+,\d+ ([^\W\d][\w#-]*\|[\d,]+,\d+ [^\W\d]|"
            rf"(G#\w+|(?i:{ENTITY_LABEL.pattern}))\r?$)",
            Message("a list of labels with their offsets"),
        ),
    )
)
_OFFSETS = re.compile(
    r"""(?<![^\t ,，;|"(\[])(\d{1,7})[\t ,，;|:~"-]{1,3}(?=(\d{1,7})(?![^\t ,，;|")\]]))"""
)
_ANY_OFFSETS = re.compile(r"(?<![\d.:-])(\d{1,6})[\s,:~|-]{1,3}(?=(\d{1,6})(?![\d.:-]))")
_TERM_AND_LABEL = re.compile(r"(?:[^。\t]{1,60}\t|[^\s。]{1,30}[ ,，])(\w+)")
_SEPARATORS = (r"\t", r"\|", "[,，;]", " ")
_START = re.compile(
    r"(start|begin)[ _]?(pos(ition)?|offset|idx|index|char)?|(起始|开始)(位置)?|起点", re.I
)
_END = re.compile(
    r"(end|stop)[ _]?(pos(ition)?|offset|idx|index|char)?|(结束|终止)(位置)?|终点", re.I
)
_PUNCTUATION = set("。，、；.,;")
_LINES = 300


def unread_labels(opening: str) -> Message | None:
    """Say what kind of labels the start of a file seems to hold, or return None."""
    for pattern, what in _SIGNATURES:
        if pattern.search(opening):
            return what
    lines = [line.strip() for line in opening.split("\n") if 0 < len(line.strip()) < 500]
    if _is_table_of_offsets(lines):
        return Message("a table of labels with their offsets")
    labels = [found[1] if (found := _TERM_AND_LABEL.fullmatch(line)) else "" for line in lines]
    # A list of orders ends each line with 检查 or 治疗.
    are_labels = all(map(COMMON_LABEL.fullmatch, labels)) and any(
        map(ENTITY_LABEL.fullmatch, labels)
    )
    if len(set(labels)) > 1 and are_labels:
        return Message("terms with their labels, which can be imported as a dictionary")
    return None


def are_enough_to_tag(count: int, text: str) -> bool:
    """Tell whether so many numbers could be a tag for each token, and not the record's classes."""
    return count >= min(len(re.findall(r"[A-Za-z0-9]+|\S", text[:2000])) / 3, 100)


def has_offsets(opening: str) -> bool:
    """Tell whether most lines have words and a start and an end. Notes may have that too."""
    lines = [line for line in opening.split("\n")[:_LINES] if line.strip()]
    placed = sum(
        bool(re.search(r"[^\W\d]", line))
        and any(int(start) <= int(end) for start, end in _ANY_OFFSETS.findall(line[:1000]))
        for line in lines
    )
    return placed > 0.8 * len(lines)


def has_tag_columns(opening: str) -> bool:
    """Tell whether a file has a token on each line, with columns of tags of any kind."""
    lines = [line for line in opening.split("\n")[:_LINES] if line.strip() and line[0] != "#"]
    rows = [line.split("\t") if "\t" in line else line.split() for line in lines]
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    if width < 2 or count < max(4, 0.8 * len(rows)):
        return False
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    tokens = columns[1] if all(map(str.isdigit, columns[0])) and width > 2 else columns[0]
    # A list or a lab table has no row for a full stop, and does not spell words down the page.
    if 0 < sum(token in _PUNCTUATION for token in tokens) < count / 2:
        return max(map(len, tokens)) < 50
    tags = set(columns[-1])
    return (
        count >= 6
        and all(len(token) == 1 and not token.isascii() for token in tokens)
        and len(tags) <= count / 2
        and all(re.fullmatch(r"[A-Za-z][\w-]*|\d{1,2}|_", tag, re.A) for tag in tags)
    )


def _is_table_of_offsets(lines: Sequence[str]) -> bool:
    if any(map(_is_header_of_offsets, lines[:20])):
        return True
    rows = [line for line in lines if _OFFSETS.search(line) and "。" not in line][:_LINES]
    spelt: Counter[tuple[int, int]] = Counter()
    labelled = 0
    sizes: set[int] = set()
    for line in rows:
        cells = _cells(line)
        words = [cell for cell in cells if re.search(r"[^\W\d]", cell)]
        lengths = {int(end) - int(start) for start, end in _OFFSETS.findall(line)}
        # The offsets of a mention are as far apart as it is long, or one less.
        fits = {
            (index, len(word) - length)
            for index, word in enumerate(words)
            for length in lengths
            if len(word) - length in (0, 1) and len(words) > 1
        }
        spelt.update(fits)
        sizes.update(len(words[index]) for index, _ in fits)
        labels = [word for word in words if COMMON_LABEL.fullmatch(word)]
        if labels and len(cells) <= 12 and any(0 <= length < 200 for length in lengths):
            # Without a mention, only a file of little else is convincing.
            is_plain = "\t" in line or any(word.isascii() for word in labels)
            is_plain = is_plain and len(rows) >= 0.6 * min(len(lines), _LINES)
            labelled += bool(fits and len(words) > len(labels)) or is_plain
    agreeing = max(spelt.values(), default=0)
    is_plain = len(rows) == len(lines) and (len(sizes) > 1 or all("\t" in row for row in rows))
    needed = 2 if is_plain else 3
    return labelled > len(rows) / 2 or agreeing >= max(needed, 0.9 * len(rows))


def _is_header_of_offsets(line: str) -> bool:
    cells = _cells(line)
    return all(any(map(kind.fullmatch, cells)) for kind in (_START, _END, LABEL_HEADING))


def _cells(line: str) -> list[str]:
    for separator in _SEPARATORS:
        if len(cells := re.split(separator, line)) > 2:
            return [cell.strip(' "') for cell in cells if cell.strip()]
    return line.split()
