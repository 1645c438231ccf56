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
    placement = _Placement(layout, first, second)
    shape, is_far = placement.features(), placement.stops > 0
    inner = _inner_words(layout, first, second, is_far)
    # A role stands for a type and for which end of it the first entity is.
    role = 2 * signature + is_backward
    own = role + 2
    features = [
        # What these show about one type also serves the others.
        np.hstack([buckets("shape", shape, own), buckets("shape", shape, is_backward)]),
        np.hstack([buckets("inner", inner, own), buckets("inner", inner, is_backward)]),
        buckets("outer", _outer_words(layout, first, second), own),
    ]
    for name, entity, beside, its_role in (
        ("first", first, layout.next_word[first], role),
        ("second", second, layout.first_word[second] - 1, role ^ 1),
    ):
        term = layout.terms[entity]
        words = [joined(term, is_far), joined(term, layout.words[beside])]
        words += [layout.endings[entity], layout.openings[entity]]
        features.append(np.hstack([buckets(name, words, own), buckets("term", [term], its_role)]))
    features.append(buckets("both", _term_pairs(layout, first, second), signature))
    return features, placement.inputs(is_backward)


class _Placement:
    """How the entities of pairs lie to each other, and to the others with their labels or terms."""

    def __init__(self, layout: Layout, first: Integers, second: Integers) -> None:
        self.layout, self.ends = layout, (first, second)
        self.gap, self.marks = layout.gaps(first, second), layout.marks_between(first, second)
        self.stops = np.minimum(self.marks[:, :COMMA].sum(axis=1), 2)
        self.words = np.maximum(layout.first_word[second] - layout.next_word[first], 0)
        is_nested = layout.ends[second] <= layout.ends[first]
        self.overlap = (layout.starts[second] < layout.ends[first]) * (1 + is_nested)
        by_label, by_term = Namesakes(layout, layout.labels), Namesakes(layout, layout.terms)
        same_label = [by_label.between(end, first, second) for end in self.ends]
        same_term = [by_term.between(end, first, second) for end in self.ends]
        other_term = np.maximum(np.subtract(same_label, same_term), 0)
        self.between = np.column_stack([*same_label, *same_term, *other_term])
        self.outside = [
            by_label.nearest(like, end, side)
            for end, side in ((first, -1), (second, 1))
            for like in self.ends
        ]
        self.repeats = [by_term.nearest(end, end, side)[0] for end in self.ends for side in (-1, 1)]

    def features(self) -> list[Hashes]:
        (first, second), marks, stops = self.ends, self.marks, self.stops
        labels, pieces = self.layout.labels, self.layout.pieces
        steps = np.searchsorted(_STEPS, self.words)
        rivals = joined(*np.minimum(self.between.T[:2], 2))
        return [
            joined(labels[first], labels[second], 0),
            joined(steps, 0),
            joined(steps, stops),
            joined(stops, np.minimum(marks[:, COMMA], 3), rivals),
            joined(steps // 2, rivals),
            joined(np.minimum(second - first, 8), stops),
            joined(self.overlap, pieces[first] > 1, pieces[second] > 1),
            joined(np.clip(marks[:, OPENING] - marks[:, CLOSING], -1, 1), marks[:, OPENING] > 0),
            joined(np.arange(marks.shape[1]), np.minimum(marks, 3)),
            joined(np.arange(self.between.shape[1]), np.minimum(self.between, 4)),
            *(joined(stops, beyond, np.sign(gap - self.gap)) for gap, beyond in self.outside),
        ]

    def inputs(self, is_backward: Flags) -> Floats:
        (first, second), layout = self.ends, self.layout
        counts = [self.gap, self.words, second - first - 1, self.marks, self.between, *self.repeats]
        counts += [gap for gap, _ in self.outside]
        counts += [*layout.to_stops(first), *layout.to_stops(second)]
        counts += [layout.ends[end] - layout.starts[end] for end in self.ends]
        flags = [is_backward, self.overlap, self.stops > 0, self.between[:, :2] > 0]
        flags += [beyond for _, beyond in self.outside]
        flags += [layout.pieces[end] > 1 for end in self.ends]
        return np.column_stack([np.log1p(np.column_stack(counts)), *flags]).astype(np.float32)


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


def _term_pairs(layout: Layout, first: Integers, second: Integers) -> list[Hashes]:
    """Combine the two entities' words by multiplying, so that their order does not matter."""
    terms, endings = layout.terms, layout.endings
    mixed = np.column_stack([terms[first] * endings[second], terms[second] * endings[first]])
    return [terms[first] * terms[second], endings[first] * endings[second], mixed]
