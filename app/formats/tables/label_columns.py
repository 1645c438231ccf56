"""Notice the columns and sheets that hold entity labels, so that none is dropped quietly."""

import re
from collections.abc import Sequence
from itertools import pairwise

from app.formats.headings import heading_key
from app.formats.problems import excerpt, listed
from app.formats.reading import TableOptions
from app.formats.tables.grid import Row
from app.formats.tables.layout import Layout
from cner_model.text import CnerError, Message

_SPANS = Message("entities with their offsets")
_TAGS = Message("a tag for each character or word")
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
_BRAT_LINE = re.compile(r"(^|\s)T\d+\s+\S{1,80} \d+ \d+[\s;]")
_RANGE = re.compile(
    r"(?<![\d.])(?=(0|[1-9]\d{0,5}) ?[-–~,:@|/_\s] ?([1-9]\d{0,5})"
    r"(?![\d.]| ?([天日次周月年岁个片分%]|小时|"
    r"(day|week|month|year|hour|time|día)s?\b|[mμu]?[gl]\b)))"
)
"""Two whole numbers that are not followed by a unit."""
_DATE = re.compile(r"(19|20)\d\d([-/.])\d\d?\2\d\d?( \d\d?:\d\d(:\d\d)?)?")
_TAG = re.compile(r"[OoBIMESUL]|[BIMESUL][-_][^\W\d][\w.-]*|[^\W\d]\w*[-_][BIMES]")
_TAG_SEPARATORS = re.compile(r"""[\s,;|\[\]"'\x02]+""")
_WORDS = re.compile(r"[^\W\d_][^\n,;:/|()\[\]{}\"'@#=，；：、（）【】\t]*")
_NOTHING = re.compile(r"""[\s\[\]{}()"'/-]*|none|null|nan|n/a|无|0""", re.I)
_LONGEST_LOOK = 2000


class LabelColumns:
    """Checks the rows of one table. A column that the person has named is not looked at."""

    def __init__(self, layout: Layout, options: TableOptions) -> None:
        named = (*options.text_columns, *options.dropped_columns, *options.kept_columns)
        settled = set(map(heading_key, named))
        self._names = layout.columns
        self._texts = layout.having("text")
        self._keys = {
            index: key
            for index, key in enumerate(map(heading_key, layout.columns))
            if key not in settled
        }
        self._offsets = _offset_columns(self._keys)
        self._types = [index for index, key in self._keys.items() if _TYPE.fullmatch(key)]

    def check_opening(self, body: Sequence[list[str]]) -> None:
        """Refuse what shows only over several rows: a tag a row, or a column for each type."""
        for index in self._keys:
            column = [cell for cells in body if (cell := _cell(cells, index))]
            if _are_tags(column):
                raise self._refusal([index], _TAGS)
        quoting = [
            index
            for index in self._types
            if index not in self._texts and self._lists_mentions(index, body)
        ]
        if len(quoting) > 1:
            raise self._refusal(quoting, _ENTITIES)
        for cells in body:
            self.check(cells)

    def check(self, cells: list[str]) -> None:
        if self._offsets and _is_range(*(_cell(cells, index) for index in self._offsets)):
            raise self._refusal(self._offsets, _SPANS)
        for index, key in self._keys.items():
            cell = _cell(cells, index)[:_LONGEST_LOOK]
            kind = _written_as_labels(cell)
            if not kind and cell and index not in self._texts:
                kind = _read_as_labels(key, cell, self._text(cells))
            if kind:
                raise self._refusal([index], kind)

    def _text(self, cells: list[str]) -> str:
        return "\n".join(cells[index] for index in self._texts if index < len(cells))

    def _lists_mentions(self, index: int, body: Sequence[list[str]]) -> bool:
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


def check_unread_sheet(name: str, opening: Sequence[Row], layout: Layout) -> None:
    """Refuse a sheet that gives no records but seems to label those of another."""
    try:
        body = [cells for number, cells in opening if number > layout.header]
        LabelColumns(layout, TableOptions()).check_opening(body)
        check_offset_rows(opening)
    except CnerError as error:
        raise CnerError(
            "The sheet “{name}” seems to hold labels, which are not read from such a sheet. "
            "To keep them, export them as brat or JSON lines. To import the text without them, "
            "choose text only (--text-only).",
            name=excerpt(name),
        ) from error


def check_offset_rows(opening: Sequence[Row]) -> None:
    """Refuse rows in which two numbers span just the length of a word, whatever their headings."""
    rows = [cells for _, cells in opening if any(map(str.isdecimal, cells))]
    places = [_measured_words(cells) for cells in rows]
    # In a row or two it may be chance, unless they name a type of entity too.
    is_evident = len(rows) > 3 or all(any(map(_TYPE_WORD.fullmatch, cells)) for cells in rows)
    if rows and is_evident and set.intersection(*places):
        raise CnerError(
            "This seems to be a table of entities with their offsets, which is not read. "
            "Export the labels with their texts as brat or JSON lines."
        )


def _measured_words(cells: list[str]) -> set[tuple[int, int, int]]:
    """Find each start's column, with a word's column and 1 if the end is inclusive."""
    return {
        (index, place, len(word) - (int(end) - int(start)))
        for index, (start, end) in enumerate(pairwise(cells[:30]))
        if start.isdecimal() and end.isdecimal() and _is_range(start, end)
        for place, word in enumerate(cells[:30])
        if len(word) - (int(end) - int(start)) in (0, 1) and word[:1].isalpha()
    }


def _offset_columns(keys: dict[int, str]) -> list[int]:
    """Find the columns of starts and ends. A table of doses has those too, but no labels."""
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
    tags = [one for one in _TAG_SEPARATORS.split(cell[:400], 41)[:40] if one]
    if len(tags) > 2 and _are_tags(tags[:-1] if len(cell) > 400 else tags):
        return _TAGS
    if len(re.findall(r"\S[/\t _|](?:O|[BIMES]-\w+)(?=\s|$)", cell[:400])) > max(len(tags) // 3, 2):
        return _TAGS
    return None


def _read_as_labels(key: str, cell: str, text: str) -> Message | None:
    """Recognise what is labels only given its heading, or the text that it quotes."""
    if _NOTHING.fullmatch(cell):
        return None
    is_of_entities = bool(_ENTITY_HEADING.fullmatch(key))
    is_headed = is_of_entities or bool(_LABEL_HEADING.fullmatch(key))
    words = [word.strip() for word in _WORDS.findall(cell)]
    ranges = [(int(start), int(end)) for start, end, *_ in _RANGE.findall(_DATE.sub("", cell))]
    has_type = any(_TYPE_WORD.fullmatch(part) for word in words for part in (word, *word.split()))
    if any(
        (start < end and (is_headed or has_type) and words and end <= (len(text) or end))
        or (start < end and _RANGE_HEADING.fullmatch(key))
        or _quotes(cell, text[start:end], text[start : end + 1])
        for start, end in ranges
    ):
        return _SPANS
    tags = [one for one in _TAG_SEPARATORS.split(cell) if one]
    if is_headed and len(tags) > 1 and (_are_tags(tags) or _are_tag_numbers(tags, text)):
        return _TAGS
    mentions = [word for word in words if not _TYPE_WORD.fullmatch(word)]
    quoted = [word for word in mentions if len(word) > 1 and word in text]
    is_list = cell[0] in "[{" or len(words) > 1
    # "诊断：肺炎" is what is said of a whole record.
    is_typed = quoted == mentions and any(_TYPE.fullmatch(word.lower()) for word in words)
    if (is_of_entities and words) or (quoted and is_list and (is_headed or is_typed)):
        return _ENTITIES
    return None


def _quotes(cell: str, *mentions: str) -> bool:
    """Tell whether one of the mentions stands in the cell as an item of its own."""
    return any(
        len(mention) > 1
        and mention.isalpha()
        and re.search(rf"(?<![^\W\d_]){re.escape(mention)}(?![^\W\d_])", cell)
        for mention in mentions
    )


def _are_tags(tags: Sequence[str]) -> bool:
    """Tell a tag sequence from blood groups and from diagnoses such as B-ALL and B-NHL."""
    if not all(map(_TAG.fullmatch, tags)):
        return False
    typed = any(len(tag) > 1 for tag in tags)
    prefixes = {tag[0] if tag[1:2] in ("", "-", "_") else tag[-1] for tag in tags}
    goes_on = "B" in prefixes and bool(prefixes & set("IME"))
    return (typed and "O" in prefixes) or (goes_on and (typed or "O" in prefixes))


def _are_tag_numbers(tags: Sequence[str], text: str) -> bool:
    return all(map(str.isdecimal, tags)) and (len(tags) > 4 or len(tags) == len(text))


def _is_range(start: str, end: str) -> bool:
    """Offsets are small whole numbers. A date written as 20240102 is not one."""
    numbers = [re.fullmatch(r"(\d{1,6})(\.0)?", one.strip()) for one in (start, end)]
    return all(numbers) and float(start) <= float(end)


def _cell(cells: list[str], index: int) -> str:
    return cells[index].strip() if index < len(cells) else ""
