"""The same text labelled in different ways: whole sentences, and terms within them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from app.workflow.insight.differences import Difference, differences
from app.workflow.insight.survey import Labelled
from cner_model.classic.terms import Terms, spelt
from cner_model.text import Entity, Fragment, Language, Message
from cner_model.text.spans import share_a_character
from cner_model.text.tokens import tokenize

Copies = Sequence[Labelled]
"""Sentences with the same text and the same entities."""

_DOUBT = 1
"""Added to the count against a habit, so that three in four weighs less than thirty in forty."""
_LEAST_TERM_SCORE = 0.6
_OTHER_EXTENT = ""


class Evidence(Enum):
    SENTENCE = auto()
    TERM = auto()
    MODEL = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    evidence: Evidence
    score: float
    """From 0 to 1; the higher, the likelier a mistake."""
    difference: Difference
    reason: Message


def inconsistencies(
    labellings: Mapping[int, Copies], language: Language
) -> Iterator[tuple[int, Finding]]:
    """Findings, each with the key of its labelling."""
    yield from _unlike_twins(labellings)
    yield from _unusual_terms({key: copies[0] for key, copies in labellings.items()}, language)


def _unlike_twins(labellings: Mapping[int, Copies]) -> Iterator[tuple[int, Finding]]:
    by_text = defaultdict(list)
    for key, copies in labellings.items():
        by_text[copies[0].text].append(key)
    for keys in (keys for keys in by_text.values() if len(keys) > 1):
        keys.sort(key=lambda key: -len(labellings[key]))
        total = sum(len(labellings[key]) for key in keys)
        for key in keys:
            mine, usual = labellings[key], labellings[keys[1] if key == keys[0] else keys[0]]
            if len(usual) < len(mine):
                continue
            reason = Message(
                "The same sentence is labelled the other way in {count} of {total} places.",
                count=len(usual),
                total=total,
            )
            for difference in _conflicts(mine[0].entities, usual[0].entities):
                score = len(usual) / (total + _DOUBT)
                yield key, Finding(Evidence.SENTENCE, score, difference, reason)


def _conflicts(mine: Sequence[Entity], usual: Sequence[Entity]) -> list[Difference]:
    """An attribute that one side left unset contradicts nothing."""
    return differences(mine, usual) + [
        Difference((one,), (other,))
        for one in mine
        for other in usual
        if (one.label, one.fragments) == (other.label, other.fragments)
        and any(
            other.attributes.get(name, value) != value for name, value in one.attributes.items()
        )
    ]


@dataclass(frozen=True, slots=True)
class _Occurrence:
    key: int
    span: Fragment
    reading: str
    """The label on exactly these characters, else `_OTHER_EXTENT`."""


def _unusual_terms(
    sentences: Mapping[int, Labelled], language: Language
) -> Iterator[tuple[int, Finding]]:
    for occurrences in _occurrences(sentences, language).values():
        usual, count = Counter(one.reading for one in occurrences).most_common(1)[0]
        score = count / (len(occurrences) + _DOUBT)
        if score < _LEAST_TERM_SCORE:
            continue
        for odd in (one for one in occurrences if one.reading != usual):
            sentence = sentences[odd.key]
            found = tuple(_touching(sentence.entities, odd.span))
            finding = Finding(
                Evidence.TERM,
                score,
                Difference(found, (Entity(usual, (odd.span,)),) if usual else ()),
                Message(
                    "“{term}” is labelled the other way in {count} of {total} sentences.",
                    term=odd.span.of(sentence.text),
                    count=count,
                    total=len(occurrences),
                ),
            )
            if usual:
                yield odd.key, finding
            else:
                # A term that is mostly left alone often does count in some contexts.
                yield odd.key, replace(finding, score=score / 2)


def _occurrences(
    sentences: Mapping[int, Labelled], language: Language
) -> dict[str, list[_Occurrence]]:
    """Where each labelled term stands, unless it is part of a longer entity."""
    found: defaultdict[str, list[_Occurrence]] = defaultdict(list)
    for key, sentence in sentences.items():
        for entity in sentence.entities:
            if len(entity.fragments) == 1:
                term = spelt(entity.extent.of(sentence.text), language)
                found[term].append(_Occurrence(key, entity.extent, entity.label))
    # A lone character stands in too many other words to tell anything by its absence.
    terms = Terms({term: term for term in found if len(term) > 1}, language)
    for key, sentence in sentences.items():
        for term, span in _matches(terms, sentence.text, language):
            if not any(one.extent.contains(span) for one in _touching(sentence.entities, span)):
                found[term].append(_Occurrence(key, span, _OTHER_EXTENT))
    return found


def _matches(terms: Terms, text: str, language: Language) -> list[tuple[str, Fragment]]:
    if language == "zh":
        return [(term, Fragment(start, end)) for term, start, end in terms.find(text, ())]
    tokens = tokenize(text, language)
    return [
        (term, Fragment(tokens[first].start, tokens[after - 1].end))
        for term, first, after in terms.find(text, tokens)
    ]


def _touching(entities: Sequence[Entity], span: Fragment) -> list[Entity]:
    return [one for one in entities if share_a_character(one.fragments, (span,))]
