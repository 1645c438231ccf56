"""Describe candidate relations by their entities and by the text around and between them."""

import numpy as np

from cner_model.classifier.hashing import Buckets, Hashes, buckets, joined
from cner_model.classifier.model import Flags, Floats, Integers
from cner_model.relations.candidates import Candidates
from cner_model.relations.layout import CLOSING, COMMA, INNER, OPENING, OUTER, Layout, Namesakes

_STEPS = np.array([0, 1, 2, 3, 4, 6, 8, 11, 15, 20, 28, 40, 55, 75, 100, 140, 200])
"""Distances in words are rounded up to these."""


def describe(layout: Layout, candidates: Candidates) -> tuple[list[Buckets], Floats]:
    """Return each candidate's features for the linear model, and its inputs to the network."""
    first, second, signature, is_backward = candidates
    by_label, by_term = Namesakes(layout, layout.labels), Namesakes(layout, layout.terms)
    gap, marks = layout.gaps(first, second), layout.marks_between(first, second)
    apart = np.maximum(layout.first_word[second] - layout.next_word[first], 0)
    between = [
        rivals.between(like, first, second)
        for rivals in (by_label, by_term)
        for like in (first, second)
    ]
    outside = [
        by_label.nearest(like, beside, side)
        for beside, side in ((first, -1), (second, 1))
        for like in (first, second)
    ]
    repeats = [by_term.nearest(one, one, side)[0] for one in (first, second) for side in (-1, 1)]
    between += [np.maximum(between[end] - between[end + 2], 0) for end in (0, 1)]
    overlap = (layout.starts[second] < layout.ends[first]) * (
        1 + (layout.ends[second] <= layout.ends[first])
    )
    steps = np.searchsorted(_STEPS, apart)
    stops, commas = np.minimum(marks[:, :COMMA].sum(axis=1), 2), np.minimum(marks[:, COMMA], 3)
    rivals = joined(np.minimum(between[0], 2), np.minimum(between[1], 2))
    labels = joined(layout.labels[first], layout.labels[second])
    shape = [
        joined(labels, 0),
        joined(steps, 0),
        joined(steps, stops),
        joined(stops, commas, rivals),
        joined(steps // 2, rivals),
        joined(np.minimum(second - first, 8), stops),
        joined(overlap, layout.pieces[first] > 1, layout.pieces[second] > 1),
        joined(np.clip(marks[:, OPENING] - marks[:, CLOSING], -1, 1), marks[:, OPENING] > 0),
        joined(np.arange(marks.shape[1]), np.minimum(marks, 3)),
        joined(np.arange(len(between)), np.minimum(np.column_stack(between), 4)),
        *(joined(stops, beyond, np.sign(distance - gap)) for distance, beyond in outside),
    ]
    role = 2 * signature + is_backward
    kind = role + 2
    inner, outer = (
        _inner_words(layout, first, second, stops > 0),
        _outer_words(layout, first, second),
    )
    of_first, of_second, of_both = _terms(layout, first, second, stops > 0)
    # What is learned about shapes and the words between for one type also serves the others.
    features = [
        np.hstack([buckets("shape", shape, kind), buckets("shape", shape, is_backward)]),
        np.hstack([buckets("inner", inner, kind), buckets("inner", inner, is_backward)]),
        buckets("outer", outer, kind),
        np.hstack([buckets("first", of_first, kind), buckets("term", [layout.terms[first]], role)]),
        np.hstack(
            [buckets("second", of_second, kind), buckets("term", [layout.terms[second]], role ^ 1)]
        ),
        buckets("both", of_both, signature),
    ]
    counts = [
        gap,
        apart,
        second - first - 1,
        marks,
        *between,
        *repeats,
        *(distance for distance, _ in outside),
        *layout.to_stops(first),
        *layout.to_stops(second),
        *(layout.ends[one] - layout.starts[one] for one in (first, second)),
    ]
    flags = [is_backward, overlap, stops > 0, between[0] > 0, between[1] > 0]
    flags += [beyond for _, beyond in outside] + [layout.pieces[one] > 1 for one in (first, second)]
    inputs = np.column_stack([np.log1p(np.column_stack(counts)), *flags]).astype(np.float32)
    return features, inputs


def _inner_words(layout: Layout, first: Integers, second: Integers, is_far: Flags) -> list[Hashes]:
    words, bigrams = layout.words, layout.bigrams
    start, end = layout.next_word[first], layout.first_word[second]
    forward, backward = start[:, None] + np.arange(INNER), end[:, None] - 1 - np.arange(INNER)
    is_between = forward < end[:, None]
    from_first = words[forward] * is_between
    opening, closing = layout.outline.between(start, end, 4)
    return [
        from_first,
        words[backward] * is_between,
        (bigrams[forward] * is_between)[:, :5],
        (bigrams[backward - 1] * is_between)[:, :5],
        joined(*from_first.T[:4], np.minimum(end - start, 5)),
        joined(*opening.T, closing[:, 0]),
        joined(*opening.T[:2], is_far),
        joined(*closing.T[:2], is_far),
        joined(words[start], words[end - 1]),
        joined(words[start], is_far),
        joined(words[end - 1], is_far),
        joined(layout.sentence_opening(second), is_far),
    ]


def _outer_words(layout: Layout, first: Integers, second: Integers) -> list[Hashes]:
    before, after = layout.first_word[first] - 1, layout.next_word[second]
    return [
        layout.words[before],
        layout.words[after],
        layout.words[before[:, None] - np.arange(OUTER)],
        layout.words[after[:, None] + np.arange(OUTER)],
        layout.bigrams[before - 1],
        layout.bigrams[after],
        layout.sentence_opening(first),
    ]


def _terms(layout: Layout, first: Integers, second: Integers, is_far: Flags) -> list[list[Hashes]]:
    terms, endings = layout.terms, layout.endings
    own = [
        [
            joined(terms[one], is_far),
            joined(terms[one], layout.words[beside]),
            endings[one],
            layout.openings[one],
        ]
        for one, beside in (
            (first, layout.next_word[first]),
            (second, layout.first_word[second] - 1),
        )
    ]
    mixed = np.column_stack([terms[first] * endings[second], terms[second] * endings[first]])
    return [*own, [terms[first] * terms[second], endings[first] * endings[second], mixed]]
