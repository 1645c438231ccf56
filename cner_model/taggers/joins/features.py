"""Describe a candidate to the joiner, by its words and by the terms that have been labelled."""

import math
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from zlib import crc32

from cner_model.text import Fragment, Mention
from cner_model.text.normalisation import normalise, token_texts
from cner_model.text.tokens import TokenizedSentence

_STEM = 5
_MAX_MARKS = 4


def words_of(sentence: TokenizedSentence) -> list[str]:
    return [normalise(word) for word in token_texts(sentence.text, sentence.tokens)]


def term_hashes(words: Sequence[str], mention: Mention) -> Iterator[int]:
    """Yield what to remember of a labelled mention, so as to recognise candidates like it."""
    return map(_hash, (f"{kind} {term}" for kind, term in _terms(words, mention)))


def _terms(words: Sequence[str], mention: Mention) -> Iterator[tuple[str, str]]:
    parts = [words[start:end] for start, end in mention.fragments]
    whole = [word for part in parts for word in part]
    yield "term", " ".join(whole)
    yield "stems", " ".join(sorted({word[:_STEM] for word in whole}))
    yield "opening", whole[0]
    yield "ending", whole[-1]
    for first, second in pairwise(whole):
        yield "pair", f"{first} {second}"
    if len(parts) > 1:
        yield "first", " ".join(parts[0])
        yield "last", " ".join(parts[-1])


def describe(words: Sequence[str], mention: Mention, terms: Container[int]) -> set[int]:
    """Return the hashes of a mention's features. `terms` holds the labelled `term_hashes`.

    Stored weights depend on the names that are hashed.
    """
    padded = [*words, ""]
    return set(map(_hash, [*_wording(padded, mention), *_familiarity(padded, mention, terms)]))


def _wording(words: Sequence[str], mention: Mention) -> Iterator[str]:
    """Yield the features of the words in and round a mention. `words` ends in an empty one."""
    label, fragments = mention
    first, last = fragments[0], fragments[-1]
    yield from ("bias", f"label {label}", f"fragments {len(fragments)}")
    for side, (start, end) in (("first", first), ("last", last)):
        yield f"{side} length {min(end - start, 6)}"
        yield f"{side} text {' '.join(words[start:end])}"
        yield f"{side} opens {words[start]}"
        yield f"{side} ends {words[end - 1]}"
        yield f"{side} suffix {words[end - 1][-3:]}"
        yield f"{side} follows {words[start - 1]}"
        yield f"{side} precedes {words[end]}"
        yield f"{side} between {_mark(words[start - 1])} {_mark(words[end])}"
    yield f"suffixes {words[first.end - 1][-2:]} {words[last.end - 1][-2:]}"
    inside = [word for start, end in fragments for word in words[start:end]]
    yield f"marks inside {''.join(word for word in inside if not word.isalnum())[:_MAX_MARKS]}"
    for before, after in pairwise(fragments):
        gap = words[before.end : after.start]
        marks = "".join(dict.fromkeys(word for word in gap if not word.isalnum()))
        yield f"gap length {len(gap) if len(gap) < 4 else 2 + int(math.log2(len(gap)))}"
        yield f"gap marks {marks[:_MAX_MARKS]}"
        yield f"gap edges {_mark(gap[0])} {_mark(gap[-1])}"
        yield f"gap brackets {gap.count('(') - gap.count(')')} {_mark(words[after.end])}"
        yield from (f"gap has {word}" for word in gap if len(word) < _STEM)


def _familiarity(words: Sequence[str], mention: Mention, terms: Container[int]) -> Iterator[str]:
    """Yield the features that tell which parts of a candidate have been labelled elsewhere."""

    def is_term(*spans: Fragment) -> bool:
        text = " ".join(word for start, end in spans for word in words[start:end])
        return _hash(f"term {text}") in terms

    def is_pair(left: int, right: int) -> bool:
        return _hash(f"pair {words[left]} {words[right]}") in terms

    known: dict[str, bool] = {}
    for kind, term in _terms(words, mention):
        known[kind] = known.get(kind, True) and _hash(f"{kind} {term}") in terms
    yield from (f"known {kind}" for kind, is_known in known.items() if is_known)
    first, *_, last = mention.fragments
    yield f"known fragments {known['first']} {known['last']}"
    yield f"terms alone {is_term(first)} {is_term(last)} {known['stems']}"
    yield f"term with gaps {is_term(Fragment(first.start, last.end))}"
    for before, after in pairwise(mention.fragments):
        yield f"known junction {is_pair(before.end - 1, after.start)}"
    for side, at in enumerate((first.start, first.end, last.start, last.end)):
        yield f"cuts a pair {side} {is_pair(at - 1, at)}"


def _mark(word: str) -> str:
    return "w" if word.isalnum() else word


def _hash(name: str) -> int:
    return crc32(name.encode(errors="surrogatepass"))
