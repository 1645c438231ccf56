"""Notice the columns and sheets that hold entity labels, so that none is dropped quietly."""

import re
from collections.abc import Sequence, Set
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from app.formats.checks.inline_labels import inline_labels, names_a_label
from app.formats.checks.label_files import LABEL_HINT, are_enough_to_tag
from app.formats.core.headings import heading_key
from app.formats.core.problems import excerpt, listed
from app.formats.core.reading import ReadContext, TableOptions
from app.formats.tables.grid import Row
from app.formats.tables.layout import Layout, lay_out
from cner_model.text import CnerError, Message

_SPANS = Message("entities with their offsets")
_TAGS = Message("a tag for each character or word")
_MARKUP = Message("text with labels written into it")
_ENTITIES = Message("lists of entities")

_ENTITY_HEADING = re.compile(
    ".*(?<!id)(entity|entities|entidad).*|"
    r".*实体(列表|名称?|类型|类别|标[注签].*|结果|识别.*|抽取.*|词|内容|信息|位置|\d*)|"
    "(ents|ner|spans?|mentions?|menciones|offsets)|"
    "(gold|true|pred|predicted|ner|bio|iob|bioes|bmes)+(tags?|labels?|spans?)?"
)
_LABEL_HEADING = re.compile(
    r".*(labels?|tags?|annotations?|etiquetas?|anotacion(es)?|标签|标注|^标记)(s|结果|序列|内容|列表)?\d*"
)
_CLASS_HEADING = re.compile(".*(labels?|tags?|etiquetas?|标签)")
_TYPE_HEADING = re.compile(".*(type|category|class|tipo|categoria|类型|类别|分类)")
_MENTION_HEADING = re.compile("(covered|span)?text|word|term|surface|texto|词语?|术语|文本|片段")
_UNIT = "offset|pos|position|idx|index|char|character|span|token|posicion"
_START, _END = (
    re.compile(
        f"(?P<a>{_UNIT}|entity|实体)?({words})(?P<b>{_UNIT}|位置|下标|索引|偏移量?|坐标|点)?"
    )
    for words in (
        "start|begin|from|inicio|起始|开始|起|off0",
        "end|stop|to|fin|结束|终止|终|止|off1",
    )
)
_RANGE_HEADING = re.compile("(char)?(offsets?|spans?|fragments)|起止位置|偏移量?")
_TYPES = (
    "症状(和体征)?|体征|疾病(和诊断)?|药物|(解剖|身体)?部位|检查(和检验)?|(实验室)?检验|影像检查|治疗|"
    "symptoms?|signs?|diseases?|disorders?|problems?|drugs?|medications?|chemicals?|treatments?|"
    "tests?|body|anatomy|sintomas?|enfermedad(es)?|farmacos?"
)
_TYPE = re.compile(_TYPES)
_TYPE_WORD = re.compile(
    f"(?<![a-z])({_TYPES}|手术|诊断|surgery|procedure|per|loc|org)(?![a-z])", re.I
)

_QUOTED = r"""["'][^"'\n]{1,80}["']"""
_STRUCTURED_SPAN = re.compile(
    r"""["'](\w{0,8}(start|begin)_?(offset|pos|idx|index|char|position)?|offsets?|span|pos|"""
    r"""fragments|起始位置|开始位置)["'] ?: ?["'\[ ]{0,3}\d{1,6}(?![\d:/.-])|"""
    rf"[\[(] ?\d{{1,6}}, ?\d{{1,6}}[\])]?, ?{_QUOTED}|"
    rf"{_QUOTED}[,:] ?[\[(]{{0,2}}\d{{1,6}}, ?\d{{1,6}} ?[\]),]",
    re.I,
)
_STRUCTURED_ENTITY = re.compile(
    r"""["'](entity\w{0,6}|entities|mention|实体\w{0,2})["'] ?:""", re.I
)
_FLAT_LIST = re.compile(r"\[[^:：\[{(（]*\]")
_BRAT_LINE = re.compile(r"(^|\s)T\d+\s+\S{1,80} \d+ \d+[\s;]")
_RANGE = re.compile(
    r"(?<![\d.])(?=(0|[1-9]\d{0,5}) ?[-–~,:@|/_\s] ?([1-9]\d{0,5})"
    r"(?![\d.]| ?([天日次周月年岁个片分%]|小时|"
    r"(day|week|month|year|hour|time|día)s?\b|[mμu]?[gl]\b)))"
)
"""Two whole numbers that are not followed by a unit."""
_DATE = re.compile(r"(19|20)\d\d([-/.])\d\d?\2\d\d?( \d\d?:\d\d(:\d\d)?)?")
_TAG = re.compile(r"[OoBIMESUL]|[BIMESUL][-_][^\W\d][\w.-]*|[^\W\d]\w*[-_][BIMES]")
_MARKUP_SIGN = re.compile(r"[\[{<【]|/[A-Z]")
_MAY_BE_TAGS = re.compile(r"(?<![A-Za-z])[OB](?![A-Za-z])")
_TAG_SEPARATORS = re.compile(r"""[\s,;|\[\]"'\x02]+""")
_WORDS = re.compile(r"[^\W\d_][^\n,;:/|()\[\]{}\"'@#=，；：、（）【】\t]*")
_NOTHING = re.compile(r"""[\s\[\]{}()"'/-]*|none|null|nan|n/a|无|0""", re.I)
_CHARACTERS_CHECKED = 2000


class LabelColumns:
    """Refuses a table whose columns seem to hold labels that would not be read.

    A column that the person has named is not checked.
    """

    def __init__(self, layout: Layout, options: TableOptions, context: ReadContext) -> None:
        self._context = context
        named = (*options.text_columns, *options.dropped_columns, *options.kept_columns)
        # Offsets can only be placed in a text that is one cell.
        spans = layout.names("spans") if len(layout.having("text")) < 2 else []
        decided = set(map(heading_key, (*named, *spans)))
        self._names = layout.columns
        self._texts = layout.having("text")
        self._keys = {
            index: key
            for index, key in enumerate(map(heading_key, layout.columns))
            if key not in decided
        }
        self._offsets = _offset_columns(self._keys)
        self._repeats_texts = False
        """Whether a text has several rows, as it does with a row for each entity."""
        self._untagged: set[int] = set()
        """The columns that open with nothing but the tag O."""

    def check_opening(self, body: Sequence[list[str]]) -> None:
        """Check the first rows together, which shows a tag or a mention on each row."""
        self._repeats_texts = len(set(map(self._text, body))) < len(body) * 0.7
        columns = {
            index: [cell for cells in body if (cell := _cell(cells, index))] for index in self._keys
        }
        for index, column in columns.items():
            if _are_tags(column):
                raise self._refusal([index], _TAGS)
        self._untagged = {index for index, column in columns.items() if set(column) == {"O"}}
        quoting = [
            index for index in columns if index not in self._texts and self._quotes(index, body)
        ]
        by_type = [index for index in quoting if _TYPE.fullmatch(self._keys[index])]
        if len(by_type) > 1:
            raise self._refusal(by_type, _ENTITIES)
        types = [index for index, column in columns.items() if _are_types(column)]
        if types and (mentions := [index for index in quoting if index not in types]):
            raise self._refusal([mentions[0], types[0]], _ENTITIES)
        for cells in body:
            self.check(cells)

    def check(self, cells: list[str]) -> None:
        """Raise if a cell of this row seems to hold labels."""
        if self._offsets and self._marks_the_text(cells):
            raise self._refusal(self._offsets, _SPANS)
        for index, key in self._keys.items():
            cell = _cell(cells, index)[:_CHARACTERS_CHECKED]
            kind = _written_as_labels(cell)
            if not kind and index not in self._texts and _may_hold_labels(key, cell):
                kind = _read_as_labels(key, cell, self._text(cells), cells)
            # The markup in a text column is refused later, with its own remedy.
            is_marked = index not in self._texts and _MARKUP_SIGN.search(cell)
            if not kind and is_marked and inline_labels(cell, self._context):
                kind = _MARKUP
            if index in self._untagged and _are_tags(["O", cell]):
                kind = _TAGS
            if kind:
                raise self._refusal([index], kind)

    def _marks_the_text(self, cells: list[str]) -> bool:
        """Tell whether a row's start and end are offsets, and not the years or days of a stay."""
        edges, text = [_cell(cells, index) for index in self._offsets], self._text(cells)
        if not _is_range(*edges):
            return False
        start, end = (int(float(edge)) for edge in edges)
        # The text column may hold the mention alone.
        if not text or len(text) - (end - start) in (0, 1) or self._repeats_texts:
            return True
        if any(_TYPE_WORD.fullmatch(one) or names_a_label(one, self._context) for one in cells):
            return True
        is_quoted = any(_is_quoted(text[start:stop], "", cells) for stop in (end, end + 1))
        return end <= len(text) and (is_quoted or any(map(LABEL_HINT.search, self._keys.values())))

    def _text(self, cells: list[str]) -> str:
        return "\n".join(cells[index] for index in self._texts if index < len(cells))

    def _quotes(self, index: int, body: Sequence[list[str]]) -> bool:
        found = [
            word.strip() in self._text(cells)
            for cells in body
            if not _NOTHING.fullmatch(cell := _cell(cells, index))
            for word in _WORDS.findall(cell)
        ]
        return bool(found) and all(found)

    def _refusal(self, columns: Sequence[int], kind: Message) -> CnerError:
        return CnerError(
            "These columns seem to hold labels ({kind}), which are not read from such a table: "
            "{columns}. To keep the labels, export them as brat or JSON lines. To import the text "
            "without them, choose text only (--text-only) or leave the columns out "
            "(--drop-column).",
            kind=kind,
            columns=listed([self._names[index] for index in columns]),
        )


def check_unread_sheet(name: str, opening: Sequence[Row], context: ReadContext) -> None:
    """Refuse a sheet that gives no records but seems to label those of another."""
    layout = lay_out(opening, TableOptions())
    layout = replace(
        layout, roles=tuple("metadata" if one == "spans" else one for one in layout.roles)
    )
    try:
        body = [cells for number, cells in opening if number > layout.header]
        LabelColumns(layout, TableOptions(), context).check_opening(body)
        check_offset_rows(opening)
    except CnerError as error:
        raise CnerError(
            "The sheet “{name}” seems to hold labels, which are not read from such a sheet. "
            "To keep them, export them as brat or JSON lines. To import the text without them, "
            "choose text only (--text-only).",
            name=excerpt(name),
        ) from error


def check_offset_rows(opening: Sequence[Row], named: Set[int] = frozenset()) -> None:
    """Refuse rows in which two numbers span just the length of a word, whatever their headings.

    The `named` columns, which the person chose to keep or drop, count as neither numbers nor word.
    """
    rows = [cells for _, cells in opening if any(map(str.isdecimal, cells))]
    shared = set.intersection(*map(_measured_words, rows)) if rows else set()
    is_typed = all(any(map(_TYPE_WORD.fullmatch, cells)) for cells in rows)
    # Two serial numbers beside 男 or 女 fit too, and so may a few rows by chance.
    lengths = [
        {len(cells[place]) for cells in rows}
        for start, place, _ in shared
        if named.isdisjoint((start, start + 1, place))
    ]
    if any(max(one) > 1 if is_typed else len(one) > 1 and len(rows) > 3 for one in lengths):
        raise CnerError(
            "This seems to be a table of entities with their offsets, which is not read. "
            "Export the labels with their texts as brat or JSON lines."
        )


def _measured_words(cells: list[str]) -> set[tuple[int, int, int]]:
    """Find the pairs of numbers in a row that are as far apart as one of its words is long.

    Each result is the start's column, the word's column, and 1 if the end is inclusive.
    """
    return {
        (index, place, len(word) - (int(end) - int(start)))
        for index, (start, end) in enumerate(pairwise(cells[:30]))
        if start.isdecimal() and end.isdecimal() and _is_range(start, end)
        for place, word in enumerate(cells[:30])
        if len(word) - (int(end) - int(start)) in (0, 1)
        and word[:1].isalpha()
        and not _TYPE_WORD.fullmatch(word)
    }


def _offset_columns(keys: dict[int, str]) -> list[int]:
    """Find the columns of start and end offsets.

    A table of doses has a start and an end too, but no column of labels.
    """
    is_labelled = any(
        pattern.fullmatch(key)
        for key in keys.values()
        for pattern in (_ENTITY_HEADING, _LABEL_HEADING, _TYPE_HEADING, _MENTION_HEADING)
    )
    found = [
        next(
            (
                index
                for index, key in keys.items()
                if (match := edge.fullmatch(key)) and (is_labelled or match["a"] or match["b"])
            ),
            None,
        )
        for edge in (_START, _END)
    ]
    return [] if None in found else [index for index in found if index is not None]


def _written_as_labels(cell: str) -> Message | None:
    """Recognise the notations that hold labels under any heading."""
    if cell[:1] in ("[", "{", "("):
        if _STRUCTURED_SPAN.search(cell):
            return _SPANS
        if _STRUCTURED_ENTITY.search(cell):
            return _ENTITIES
    if cell[:1] == "T" and _BRAT_LINE.match(cell):
        return _SPANS
    if not _MAY_BE_TAGS.search(cell, 0, 400):
        return None
    tags = [one for one in _TAG_SEPARATORS.split(cell[:400], 41)[:40] if one]
    if len(tags) > 2 and _are_tags(tags[:-1] if len(cell) > 400 else tags):
        return _TAGS
    if len(re.findall(r"\S[/\t _|](?:O|[BIMES]-\w+)(?=\s|$)", cell[:400])) > max(len(tags) // 3, 2):
        return _TAGS
    return None


@lru_cache(maxsize=4096)
def _may_hold_labels(key: str, cell: str) -> bool:
    """Tell quickly whether a cell could hold labels. Most metadata cannot."""
    if _NOTHING.fullmatch(cell):
        return False
    is_headed = _ENTITY_HEADING.fullmatch(key) or _LABEL_HEADING.fullmatch(key)
    return bool(is_headed or _TYPE_WORD.search(cell) or _RANGE.search(_DATE.sub("", cell)))


def _read_as_labels(key: str, cell: str, text: str, row: list[str]) -> Message | None:
    """Recognise the labels that show only from the heading, or from the text that they quote."""
    is_of_entities = bool(_ENTITY_HEADING.fullmatch(key))
    is_headed = is_of_entities or bool(_LABEL_HEADING.fullmatch(key))
    words = [word.strip() for word in _WORDS.findall(cell)]
    ranges = [(int(start), int(end)) for start, end, *_ in _RANGE.findall(_DATE.sub("", cell))]
    has_type = any(_TYPE_WORD.fullmatch(part) for word in words for part in (word, *word.split()))
    if any(
        (start < end and (is_headed or has_type) and words and end <= (len(text) or end))
        or (start < end and _RANGE_HEADING.fullmatch(key))
        or (start < end < len(text) and _is_quoted(text[start:end], cell, row))
        or (start < end < len(text) - 1 and _is_quoted(text[start : end + 1], cell, row))
        for start, end in ranges
    ):
        return _SPANS
    tags = [one for one in _TAG_SEPARATORS.split(cell) if one]
    if (
        is_headed
        and len(tags) > 1
        and (_are_tags(tags) or _are_tag_numbers(tags, "" if is_of_entities else text))
    ):
        return _TAGS
    mentions = [word for word in words if not _TYPE_WORD.fullmatch(word)]
    quoted = [word for word in mentions if len(word) > 1 and word in text]
    # A flat list of words under “tags” classifies the record.
    is_flat = _CLASS_HEADING.fullmatch(key) and not has_type and _FLAT_LIST.fullmatch(cell)
    is_list = (cell[0] in "[{" or len(words) > 1) and not is_flat
    # "诊断：肺炎" is what is said of a whole record.
    is_typed = quoted == mentions and any(_TYPE.fullmatch(word.lower()) for word in words)
    if (is_of_entities and words) or (quoted and is_list and (is_headed or is_typed)):
        return _ENTITIES
    return None


def _is_quoted(mention: str, cell: str, row: list[str]) -> bool:
    """Tell whether a mention is a cell of the row, or stands in this cell as an item of its own."""
    if len(mention) < 2 or not mention.replace(" ", "").isalpha():
        return False
    return mention in row or mention in map(str.strip, _WORDS.findall(re.sub(r"\d", ",", cell)))


def _are_tags(tags: Sequence[str]) -> bool:
    """Tell whether values are a tag sequence, and not blood groups or diagnoses such as B-ALL."""
    if not all(map(_TAG.fullmatch, tags)):
        return False
    typed = any(len(tag) > 1 for tag in tags)
    prefixes = {tag[0] if tag[1:2] in ("", "-", "_") else tag[-1] for tag in tags}
    goes_on = "B" in prefixes and bool(prefixes & set("IME"))
    return (typed and "O" in prefixes) or (goes_on and (typed or "O" in prefixes))


def _are_types(column: Sequence[str]) -> bool:
    """Tell whether a column names several types of entity, and not only kinds of test."""
    kinds = {cell.lower() for cell in column}
    are_all_tests = all(re.search("检|test", kind) for kind in kinds)
    return len(kinds) > 1 and not are_all_tests and all(map(_TYPE.fullmatch, kinds))


def _are_tag_numbers(tags: Sequence[str], text: str) -> bool:
    return all(map(str.isdecimal, tags)) and (
        len(tags) == len(text) or (len(tags) > 4 and are_enough_to_tag(len(tags), text))
    )


def _is_range(start: str, end: str) -> bool:
    """Tell whether two cells could be offsets. A date written as 20240102 is too large for one."""
    numbers = [re.fullmatch(r"(\d{1,6})(\.0)?", one.strip()) for one in (start, end)]
    return all(numbers) and float(start) <= float(end)


def _cell(cells: list[str], index: int) -> str:
    return cells[index].strip() if index < len(cells) else ""
