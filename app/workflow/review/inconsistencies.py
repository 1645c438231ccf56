"""Find sentences and terms that are labelled in different ways in different places."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from app.workflow.review.differences import Difference, differences
from app.workflow.review.gold_scan import GoldSentence, with_progress
from cner_model.text import Entity, Fragment, Language, Message, Progress
from cner_model.text.spans import share_a_character
from cner_model.text.term_matcher import TermMatcher, term_key
from cner_model.text.tokens import tokenize

Copies = Sequence[GoldSentence]
"""Sentences with the same text and the same entities."""

_SMOOTHING = 1
"""Added to the total, so that three cases in four score less than thirty in forty."""
_LEAST_TERM_SCORE = 0.6
_UNLABELLED = ""
"""Used in place of a label where no entity has exactly the term's characters."""
_Occurrence = tuple[int, int, int]
"""A labelling and a span. It is a plain tuple, which the garbage collector need not visit."""


class Evidence(Enum):
    """What suggests an error: an identical sentence, the same term elsewhere, or a model."""

    SENTENCE = auto()
    TERM = auto()
    MODEL = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    """One piece of evidence that a sentence is labelled wrongly."""

    evidence: Evidence
    score: float
    """From 0 to 1; the higher, the likelier a mistake."""
    difference: Difference
    reason: Message


def inconsistencies(
    labellings: Mapping[int, Copies], language: Language, progress: Progress
) -> Iterator[tuple[int, Finding]]:
    """Yield the inconsistencies, each with the key of its labelling."""
    yield from _inconsistent_sentences(labellings)
    firsts = {key: copies[0] for key, copies in labellings.items()}
    yield from _unusual_terms(firsts, language, progress)


def _inconsistent_sentences(labellings: Mapping[int, Copies]) -> Iterator[tuple[int, Finding]]:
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
                score = len(usual) / (total + _SMOOTHING)
                yield key, Finding(Evidence.SENTENCE, score, difference, reason)


def _conflicts(mine: Sequence[Entity], usual: Sequence[Entity]) -> list[Difference]:
    """Return the differences, counting an attribute only if both sides have set it."""
    return differences(mine, usual) + [
        Difference((one,), (other,))
        for one in mine
        for other in usual
        if (one.label, one.fragments) == (other.label, other.fragments)
        and any(
            other.attributes.get(name, value) != value for name, value in one.attributes.items()
        )
    ]


def _unusual_terms(
    sentences: Mapping[int, GoldSentence], language: Language, progress: Progress
) -> Iterator[tuple[int, Finding]]:
    for by_label in _term_occurrences(sentences, language, progress).values():
        usual = max(by_label, key=lambda label: len(by_label[label]))
        count, total = len(by_label[usual]), sum(map(len, by_label.values()))
        score = count / (total + _SMOOTHING)
        if score < _LEAST_TERM_SCORE:
            continue
        unusual = (occurrences for label, occurrences in by_label.items() if label != usual)
        for key, start, end in chain.from_iterable(unusual):
            sentence, span = sentences[key], Fragment(start, end)
            found = tuple(_touching(sentence.entities, span))
            reason = Message(
                "“{term}” is labelled the other way in {count} of {total} places.",
                term=span.of(sentence.text),
                count=count,
                total=total,
            )
            if usual == _UNLABELLED:
                # A term that is mostly unlabelled is often a real entity in some contexts.
                yield key, Finding(Evidence.TERM, score / 2, Difference(found, ()), reason)
            else:
                difference = Difference(found, (Entity(usual, (span,)),))
                yield key, Finding(Evidence.TERM, score, difference, reason)


def _term_occurrences(
    sentences: Mapping[int, GoldSentence], language: Language, progress: Progress
) -> Mapping[str, Mapping[str, list[_Occurrence]]]:
    """Return where each labelled term occurs, by term and label, except inside longer entities."""
    found: defaultdict[str, defaultdict[str, list[_Occurrence]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for key, sentence in with_progress(
        sentences.items(), Message("Collecting the terms"), progress
    ):
        for entity in sentence.entities:
            if len(entity.fragments) == 1:
                span = entity.fragments[0]
                found[term_key(span.of(sentence.text), language)][entity.label].append((key, *span))
    # A single character occurs in too many other words for a missing label to mean anything.
    terms = TermMatcher({term: term for term in found if len(term) > 1}, language)
    for key, sentence in with_progress(
        sentences.items(), Message("Comparing the labels"), progress
    ):
        for term, span in _matches(terms, sentence.text, language):
            if not any(_contains(entity, span) for entity in sentence.entities):
                found[term][_UNLABELLED].append((key, *span))
    return found


def _contains(entity: Entity, span: Fragment) -> bool:
    parts = entity.fragments
    is_within = parts[0].start <= span.start and span.end <= parts[-1].end
    return is_within and share_a_character(parts, (span,))


def _matches(terms: TermMatcher, text: str, language: Language) -> list[tuple[str, Fragment]]:
    if language == "zh":
        return [(term, Fragment(start, end)) for term, start, end in terms.find(text, ())]
    tokens = tokenize(text, language)
    return [
        (term, Fragment(tokens[first].start, tokens[after - 1].end))
        for term, first, after in terms.find(text, tokens)
    ]


def _touching(entities: Sequence[Entity], span: Fragment) -> list[Entity]:
    return [one for one in entities if share_a_character(one.fragments, (span,))]
