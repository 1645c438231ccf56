"""Split text into sentences, which are the unit of confirming, queueing and training."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html.entities import html5
from itertools import pairwise

from cner_model.text.records import Entity, Language
from cner_model.text.spans import Fragment, trimmed

LINE_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
LONGEST_SENTENCE: dict[Language, int] = {"zh": 200, "es": 600, "en": 600}

# While a text is cut, control characters stand in for each character reference such as `&nbsp;`.
_OPENS, _CONTINUES, _CLOSES_QUOTE = "\x01", "\x02", "\x03"
_ESCAPED_TAG = (
    r"&lt;/?(?:p|br|div|span|font|b|i|u|em|strong)(?: ?/| [a-z]+=(?:(?!&lt;).){0,1000}?)?&gt;"
)
_REFERENCE = re.compile(
    rf"{_ESCAPED_TAG}|(&(?:amp[;；]){{0,8}})(?:#\d{{1,7}}|#x[\da-f]{{1,6}}|([a-z][a-z\d]{{1,31}}))[;；]",
    re.I,
)
_NO_WORDS = re.compile(rf"[\s{_OPENS}{_CONTINUES}{_CLOSES_QUOTE}]+")
_LONGEST_WITH_REFERENCES = 5000

_CHINESE_END = re.compile(
    f"[。！？；;](?:[。！？；;”’」』）]|{_CLOSES_QUOTE}{_CONTINUES}*)*|[{LINE_BREAKS}]"
)
_WESTERN_END = re.compile(
    rf"""(?<![.!?])[.!?]+["”’»)]*(?=[ \t\xa0]+["“«(¿¡]*(?P<next>\w))|[。！？]+|[{LINE_BREAKS}]"""
)
_LAST_WORD = re.compile(r"[\w.]*$")
_TITLES = re.compile(
    r"dra?|sra?|srta|mrs?|ms|prof|st|vs|fig|approx|aprox|ej|ee|n[uú]m|p[aá]g|dpto|avda", re.I
)


def split_sentences(text: str, language: Language) -> list[Fragment]:
    """Return the ranges of the sentences, which cover everything but whitespace between them."""
    if "&" not in text:
        return _split(text, language)
    masked = _REFERENCE.sub(_mask, text)
    return _join_wordless(masked, _split(masked, language))


def _split(text: str, language: Language) -> list[Fragment]:
    if language == "zh":
        ends = [match.end() for match in _CHINESE_END.finditer(text)]
    else:
        ends = [match.end() for match in _WESTERN_END.finditer(text) if _ends_sentence(match)]
    longest = LONGEST_SENTENCE[language]
    found: list[Fragment] = []
    for start, end in pairwise([0, *ends, len(text)]):
        if length := len(text[start:end].strip()):
            span = Fragment(start, end) if length == end - start else trimmed(text, (start, end))
            found += _split_long(text, span, longest) if length > longest else (span,)
    return found


def _mask(found: re.Match[str]) -> str:
    """Replace a character reference with control characters of the same length."""
    written, name = found[0], found[2]
    if name and f"{name};" not in html5 and f"{name.lower()};" not in html5:
        # In `R&amp;D2;` only `&amp;` is a reference.
        length = len(found[1])
        return written if length == 1 else _OPENS.ljust(length, _CONTINUES) + written[length:]
    return (_CLOSES_QUOTE if name in ("rdquo", "rsquo") else _OPENS).ljust(len(written), _CONTINUES)


def _join_wordless(masked: str, sentences: Iterable[Fragment]) -> list[Fragment]:
    """Join each sentence made only of references to the previous one, or else to the next."""
    joined: list[Fragment] = []
    awaits_words = False
    for sentence in sentences:
        wordless = _NO_WORDS.fullmatch(masked, *sentence) is not None
        fits = bool(joined) and sentence.end - joined[-1].start <= _LONGEST_WITH_REFERENCES
        if fits and (wordless or awaits_words):
            joined[-1] = Fragment(joined[-1].start, sentence.end)
            awaits_words &= wordless
        else:
            joined.append(sentence)
            awaits_words = wordless
    return joined


def join_crossed(sentences: Sequence[Fragment], entities: Iterable[Entity]) -> list[Fragment]:
    """Return the sentences, with those that an entity crosses joined into one."""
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
    """Tell whether this punctuation ends a sentence, and is not in an abbreviation or list."""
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


def _split_long(text: str, span: Fragment, longest: int) -> Iterator[Fragment]:
    """Cut a span into parts of at most `longest` characters, at commas or spaces if possible."""
    start, end = span
    while end - start > longest:
        cut = _cut_position(text, start, start + longest)
        yield trimmed(text, (start, cut))
        start = cut
        while start < end and text[start].isspace():
            start += 1
    if start < end:
        yield Fragment(start, end)


def _cut_position(text: str, start: int, limit: int) -> int:
    for marks in ("，,", "、 \u3000"):
        found = max(text.rfind(mark, start + 1, limit) for mark in marks)
        if found >= 0:
            return found + 1
    # With no comma or space, cut at the limit, but never inside a character reference.
    cut = start + len(text[start : limit + 1].rstrip(_CONTINUES)) - 1
    if cut > start:
        return cut
    rest = text[limit : start + _LONGEST_WITH_REFERENCES]
    return limit + len(rest) - len(rest.lstrip(_CONTINUES))
