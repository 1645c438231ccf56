"""Recognise labels that are written into a text, so that the markup is not taken for the text."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from app.formats.core.problems import excerpt
from app.formats.core.reading import ReadContext
from cner_model.text import CnerError

_ENGLISH_LABELS = (
    "symptom|sign|disease|disorder|diagnosis|problem|finding|condition|drug|medication|chemical|"
    "treatment|procedure|surgery|operation|test|check|exam|body(?:_?part)?|anatomy|gene|protein|"
    "species|entity|person|location|organi[sz]ation|per|loc|org|gpe|misc|"
    "dis|sym|pro|equ|dru|ite|bod|mic|dep|s[ií]ntoma|enfermedad|f[aá]rmaco|procedimiento"
)
_CHINESE_LABELS = (
    "症状(?:和?体征)?|体征|疾病(?:和?诊断)?|药物|药品|检查和?检验|实验室检验|(?:身体|解剖)?部位|"
    "人名|地名|机构名?|实体"
)
# These are labels too, but they also head the sections of a note.
_SECTION_LABELS = "诊断|治疗|手术|检查|检验|影像检查"
COMMON_LABEL = re.compile(f"{_ENGLISH_LABELS}|{_CHINESE_LABELS}|{_SECTION_LABELS}", re.I)
ENTITY_LABEL = re.compile(f"{_ENGLISH_LABELS}|{_CHINESE_LABELS}", re.I)
"""The common labels without those that a note uses for its headings and its orders."""
YEDDA_END = re.compile(r"#(?P<label>[^#\[\]\n]{1,100})\*\]")

_CJK = "\u3400-\u9fff"
_NAME = r"[^\W\d][\w-]{0,40}"
_WORDS = r"[^\[\]{}【】\n]{1,200}?"
_ROLE = r"[BIMESLU][-_][^\W\d][\w.-]{0,40}+"
_BETWEEN_TAGS = r"""[ \t\x02,'"]{1,4}"""

# Nobody writes one of these in a note.
_UNMISTAKABLE = re.compile(
    rf"\[[@$][^\n\[]{{1,300}}?{YEDDA_END.pattern}"
    rf"|\{{\{{ ?{_NAME} ?[:：][^{{}}\n]{{1,200}}\}}\}}"
    rf"|\[\[{_WORDS}[|:]{_NAME}\]\]|\[(?P<name>{_NAME})\]{_WORDS}\[/(?P=name)\]|@@[^@#\n]{{1,100}}##"
    r"|\|\|\| ?\d{1,6}\s+\d{1,6}\s+\w"
    rf"|<START:{_NAME}>"
    rf"|\[{_WORDS}\]\{{ ?\"entity\""
)
_TAG_RUN = re.compile(rf"(?<![\w-])(?:O|{_ROLE})(?:{_BETWEEN_TAGS}(?:O(?![\w-])|{_ROLE})){{2,50}}")
_ROLE_LAST = re.compile(r"(?<![\w-])([^\W\d]\w{0,40}+)[-_]([BIMES])(?![\w-])")
_NUMBER_RUN = re.compile(r"(?<=[\t\n|])\[?\d{1,2}(?:(?:, ?|[ \x02])\d{1,2}){4,}+\]?(?=\r?$)", re.M)
_BARE_TAG_RUN = re.compile(r"(?<![\w-])[BIOMES](?:[ \t\x02][BIOMES](?![\w-])){3,50}")
_JOINED_TAG = re.compile(r"(?<=\S)[/_|\\:](?:(?P<outside>O)(?![A-Za-z0-9])|(?P<role>[BIME])-\w)")
_SLASHED_RUN = re.compile(
    r"(?<!\S)(?:[^\s/_]{1,30}+[/_][A-Za-z][A-Za-z$-]{0,20}+(?: +|$)){3,50}", re.M
)
_PENN_TAG = re.compile(r"NNP?S?|VB[DGNPZ]?|JJ|DT|IN|CC|CD|RB|PRP|NOUN|VERB|ADJ|ADP|DET|PUNCT")
_CHINESE_POS_TAG = re.compile(r"n[rstz]?|vn?|w|u[a-z]?|p|c|a|o")
_SLASHED_LABEL = re.compile(
    rf"(?:\b[a-z]{{2,30}}|[{_CJK}]{{1,4}})/(?P<label>[A-Z][A-Za-z_]{{2,30}}+)(?![/0-9]| [A-Z][a-z])"
)
_LINK = re.compile(rf"\[(?![\d\W]{{1,40}}?\]){_WORDS}\]\((?P<label>{_NAME})\)")
# What a note puts in parentheses after a bracket: a unit, a result or a grade.
_RESULT = re.compile(
    "[a-z]{1,4}|m[A-Za-z]{2,3}|[A-Z]{1,2}|(?i:(ab)?normal|high|low|stable|pending|[a-z]+ive)|"
    ".*(正常|异常|[阴阳]性|[高低级期型]|见.*|待.*)"
)
# These count only where `label` is a label of the project or a common one.
_BRACKETED = tuple(
    re.compile(pattern, re.M)
    for pattern in (
        rf"[\[{{【]{_WORDS}[/|#@](?P<label>{_NAME})\*?[\]}}】]",
        rf"[\[{{【]{_WORDS}[:：, ] ?(?P<label>[A-Z][A-Za-z_]{{2,30}})[\]}}】]",
        rf"[\[{{【](?P<label>{_NAME})[/|#@]{_WORDS}[\]}}】]",
        rf"(?<=[^\n])[\[{{【](?P<label>[A-Z]{{3,30}})[:： ]{_WORDS}[\]}}】]",
        rf"[\[{{【](?P<label>[A-Za-z]{{3,30}})[:： ] ?[{_CJK}]{_WORDS}[\]}}】]",
        rf"[\[{{]{_WORDS}[\]}}][/_]?(?P<label>[A-Za-z_]{{3,30}})",
        rf"[\[{{(]{_WORDS}[\]}})][\[{{](?P<label>{_NAME})[\]}}]",
        rf"(?<=[{_CJK}])[\[{{【](?P<label>{_CHINESE_LABELS})[:： ]{_WORDS}[\]}}】]",
        rf"(?<=[{_CJK}*])(?<!史)[\[{{【<](?P<label>{_CHINESE_LABELS})[\]}}】>]",
        rf"\{{{_WORDS}\}}(?P<label>{_CHINESE_LABELS})",
        rf"(?<=\S)[/_|]B-(?P<label>{_NAME})",
        rf"\bO O (?P<label>{_NAME})",
        # As in `[2,4,Symptom]`, or a column of `2 4 Symptom` beside the text.
        rf"[\t|@\[(]\d{{1,6}}[ ,@]+\d{{1,6}}[ ,@]+(?P<label>{_NAME})(?=[\t|;\])]|\r?$)",
        rf"(?<=[{_CJK}])[\[{{<](?P<label>[A-Za-z_]{{3,30}})[\]}}>]",
    )
)
_RECURRING = (
    re.compile(rf"[{_CJK}]{{1,4}}/(?P<label>{_NAME})(?!\S)"),
    re.compile(rf"[{_CJK}]{{1,4}}[(（](?P<label>[A-Za-z_]{{3,30}})[)）]"),
)
_ELEMENT = re.compile(
    rf"<(?P<label>{_NAME})(?P<attributes>\s[^<>]{{0,300}})?>[^<>]{{1,300}}</(?P=label)>"
)
_FORMATTING = re.compile(
    "a|b|i|u|s|p|em|strong|su[bp]|span|font|div|center|small|big|strike|del|ins|pre|code|h[1-6]|"
    "li|t[dh]|d[dt]|caption|title|style|script|option",
    re.I,
)
_LABEL_ATTRIBUTE = re.compile(r"""\b(class|type|label|data-[\w-]{1,30})=["']?(?P<label>[\w -]+)""")


def inline_labels(text: str, context: ReadContext) -> str | None:
    """Return an example of the label markup in a text, or None if it has none."""
    return next(_examples(text, partial(names_a_label, context=context)), None)


def names_a_label(word: str, context: ReadContext) -> bool:
    """Tell whether a word is a label of the project or a common one."""
    labels = context.options.known_labels
    return bool(COMMON_LABEL.fullmatch(word)) or any(word in (one.id, one.name) for one in labels)


def refuse_inline_labels(text: str, context: ReadContext) -> None:
    """Refuse a text that would arrive with label markup in it, unless the person wants that."""
    if not context.options.keep_markup and (example := inline_labels(text, context)):
        raise CnerError(
            "The text seems to have labels written into it, such as “{example}”, in a form that "
            "is not read here. Convert them to brat or jsonl. If this is part of the text, "
            "keep it as it is (--keep-markup).",
            example=excerpt(example),
        )


def _tag_sequence(text: str) -> str | None:
    """Return the first run of tags such as `O B-Drug I-Drug`, or None."""
    if "-B" in text or "_B" in text:
        text = _ROLE_LAST.sub(r"\2-\1", text)
    if "B-" not in text and "B_" not in text and "S-" not in text:
        return None
    for run in _TAG_RUN.finditer(text):
        tags = re.split(_BETWEEN_TAGS, run[0])
        opened = {tag[2:] for tag in tags if tag[0] == "B"}
        goes_on = any(tag[0] in "IME" and tag[2:] in opened for tag in tags)
        if goes_on or (tags.count("O") > 1 and any(tag[0] in "BS" for tag in tags)):
            return run[0]
    return None


def _tag_column(text: str) -> str | None:
    """Return the tags of some lines in a row that each end in one, or None."""
    if "\n" not in text or "B-" not in text:
        return None
    ends = (re.split(r"[\s,;|]", line.strip()[-60:])[-1] for line in text.split("\n"))
    return _tag_sequence(" ".join(ends))


def _tag_numbers(text: str) -> Iterator[str]:
    """Yield each row of numbers that has one for every character or word of the text before it."""
    for run in _NUMBER_RUN.finditer(text):
        tags = re.findall(r"\d+", run[0])
        before = text[max(run.start() - 8 * len(run[0]), 0) : run.start()]
        line = re.split(r"[\t\n]", before.rstrip("\t\r\n|"))[-1].replace("\x02", "")
        # A table of scores has a heading above each number, and the headings hold digits.
        words = [word for word in line.split() if not re.search(r"\d", word) or before[-1] != "\n"]
        counts = (len(line), len("".join(words)), len(words))
        if len(tags) in counts and tags.count("0") >= len(tags) / 3:
            yield run[0]


def _examples(text: str, is_label: Callable[[str], bool]) -> Iterator[str]:
    yield from filter(None, [_tag_sequence(text), _tag_column(text)])
    yield from (run[0] for run in _BARE_TAG_RUN.finditer(text) if set("BIO") <= set(run[0]))
    yield from _tagged_words(text)
    yield from _tag_numbers(text)
    # Most notes have none of the characters that the other forms need.
    if not re.search(r"[<\[{【/(（@|_\t]|O O", text):
        return
    yield from (found[0] for found in _UNMISTAKABLE.finditer(text))
    yield from _elements(text, is_label)
    yield from _bracketed(text, is_label)


def _elements(text: str, is_label: Callable[[str], bool]) -> Iterator[str]:
    for found in _ELEMENT.finditer(text):
        name = found["label"]
        if _FORMATTING.fullmatch(name):
            given = _LABEL_ATTRIBUTE.finditer(found["attributes"] or "")
            if any(is_label(word) for one in given for word in one["label"].split()):
                yield found[0]
        elif _is_inside_prose(found) or (
            is_label(name) and not re.fullmatch(_SECTION_LABELS, name)
        ):
            yield found[0]


def _bracketed(text: str, is_label: Callable[[str], bool]) -> Iterator[str]:
    """Yield the labels that are written with brackets or slashes.

    Notes use those too, so these forms count only if they name a known label or recur.
    """

    def labelled(pattern: re.Pattern[str]) -> Iterator[str]:
        matches = pattern.finditer(text)
        return (one[0] for one in matches if is_label(one["label"]) and not _is_heading(one))

    links = [found for found in _LINK.finditer(text) if not _RESULT.fullmatch(found["label"])]
    if len(links) > 1 or (links and links[0]["label"].isascii()):
        yield links[0][0]
    for pattern in (_LINK, *_BRACKETED, _SLASHED_LABEL):
        yield from labelled(pattern)
    for pattern in _RECURRING:
        yield from islice(labelled(pattern), 1, None)


def _tagged_words(text: str) -> Iterator[str]:
    """Find words with a tag joined to them, as in `fever/B-Symptom`."""
    joined = list(_JOINED_TAG.finditer(text))
    roles = {found["role"] for found in joined}
    if "B" in roles and len(roles) > 1:
        start = next(found.start() for found in joined if found["role"] == "B")
        yield text[max(start - 6, 0) : start + 20]
    for run in _SLASHED_RUN.finditer(text):
        pairs = [re.split("[/_]", token) for token in run[0].split()]
        chinese = [tag for word, tag in pairs if not word.isascii()]
        if (
            any(tag == "O" and (len(word) > 1 or not word.isascii()) for word, tag in pairs)
            or sum(bool(_PENN_TAG.fullmatch(tag)) for _, tag in pairs) > 2
            or sum(bool(_CHINESE_POS_TAG.fullmatch(tag)) for tag in chinese) > 1
        ):
            yield run[0]


def _is_inside_prose(found: re.Match[str]) -> bool:
    """Tell whether an XML element has words beside it on its line.

    An element that only gives a document its structure has none.
    """
    before = found.string[max(found.start() - 2, 0) : found.start()].rstrip(" ")[-1:]
    after = found.string[found.end() : found.end() + 2].lstrip(" ")[:1]
    return bool(before.strip().strip(">") or after.strip().strip("<"))


def _is_heading(found: re.Match[str]) -> bool:
    """Tell whether a match only lists kinds of things, as the heading `【症状/体征】` does."""
    words = re.findall(r"\w+", found[0])
    return all(COMMON_LABEL.fullmatch(word.removesuffix("s")) for word in words) and len(words) > 1
