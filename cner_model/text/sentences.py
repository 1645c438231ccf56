"""Cut a text into sentences, the unit of confirming, queueing and training."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from cner_model.text.records import Entity, Language
from cner_model.text.spans import Fragment, trimmed

LINE_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
LONGEST_SENTENCE: dict[Language, int] = {"zh": 200, "es": 600, "en": 600}

_CHINESE_END = re.compile(f"[。！？；;][。！？；;”’」』）]*|[{LINE_BREAKS}]")
_WESTERN_END = re.compile(
    rf"""(?<![.!?])[.!?]+["”’»)]*(?=[ \t\xa0]+["“«(¿¡]*(?P<next>\w))|[。！？]+|[{LINE_BREAKS}]"""
)
_LAST_WORD = re.compile(r"[\w.]*$")
_TITLES = re.compile(
    r"dra?|sra?|srta|mrs?|ms|prof|st|vs|fig|approx|aprox|ej|ee|n[uú]m|p[aá]g|dpto|avda", re.I
)


def split_sentences(text: str, language: Language) -> list[Fragment]:
    """Sentences in order, without edge whitespace. Together they hold every other character."""
    if language == "zh":
        ends = [match.end() for match in _CHINESE_END.finditer(text)]
    else:
        ends = [match.end() for match in _WESTERN_END.finditer(text) if _ends_sentence(match)]
    return [
        piece
        for span in pairwise([0, *ends, len(text)])
        for piece in _bounded(text, trimmed(text, span), LONGEST_SENTENCE[language])
    ]


def join_crossed(sentences: Sequence[Fragment], entities: Iterable[Entity]) -> list[Fragment]:
    """The sentences, with those that an entity crosses joined into one."""
    extents = iter(sorted(entity.extent for entity in entities))
    extent = next(extents, None)
    reach = 0
    joined: list[Fragment] = []
    for sentence in sentences:
        if joined and sentence.start < reach:
            joined[-1] = Fragment(joined[-1].start, sentence.end)
        else:
            joined.append(sentence)
        while extent is not None and extent.start < sentence.end:
            if extent.end > joined[-1].start:
                reach = max(reach, extent.end)
            extent = next(extents, None)
    return joined


def _ends_sentence(match: re.Match[str]) -> bool:
    following = match["next"]
    if following is None:
        return True
    if not following.isupper():
        return False
    if not match[0].startswith("."):
        return True
    word = _LAST_WORD.findall(match.string[max(0, match.start() - 12) : match.start()])[0]
    is_dotted_abbreviation = "." in word and not word[-1].isdigit()
    is_list_number = word.isdigit() and _opens_line(match.string, match.start() - len(word))
    return not (is_dotted_abbreviation or is_list_number or _TITLES.fullmatch(word))


def _opens_line(text: str, offset: int) -> bool:
    return offset == 0 or text[offset - 1] in LINE_BREAKS


def _bounded(text: str, span: Fragment, longest: int) -> Iterator[Fragment]:
    start, end = span
    while end - start > longest:
        cut = _last_pause(text, start, start + longest)
        yield trimmed(text, (start, cut))
        start = cut
        while text[start].isspace():
            start += 1
    if start < end:
        yield Fragment(start, end)


def _last_pause(text: str, start: int, limit: int) -> int:
    for marks in ("，,", "、 \u3000"):
        found = max(text.rfind(mark, start + 1, limit) for mark in marks)
        if found >= 0:
            return found + 1
    return limit
