"""Augment the training data by replacing entity terms with others of the same label."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cner_model.taggers.neural.dataset import Example
from cner_model.text import Entity, Fragment, Language
from cner_model.text.tokens import TokenizedSentence

_Kind = tuple[str, bool, bool]
"""A fragment's label, whether it is its entity's first fragment, and whether it is the last."""


class TermSwapper:
    """Replaces a sentence's terms with other terms from the training set.

    Each distinct term is equally likely, so rare terms appear in many more contexts.
    """

    def __init__(self, examples: Sequence[Example], language: Language) -> None:
        self._language = language
        terms: defaultdict[_Kind, set[str]] = defaultdict(set)
        for example in examples:
            for fragment, kind in _swappable(example.entities).items():
                terms[kind].add(fragment.of(example.sentence.text))
        self._terms = {kind: sorted(found) for kind, found in terms.items()}

    def swapped(self, example: Example, rng: np.random.Generator) -> Example:
        """Return the example with about a third of its terms replaced, and at least one."""
        places = list(_swappable(example.entities).items())
        chosen = rng.permutation(len(places))[: len(places) // 3 + 1]
        text, entities = example.sentence.text, example.entities
        for old, kind in sorted((places[index] for index in chosen), reverse=True):
            term = self._terms[kind][rng.integers(len(self._terms[kind]))]
            text = text[: old.start] + term + text[old.end :]
            entities = tuple(_moved(one, old.end, old.start + len(term)) for one in entities)
        sentence = TokenizedSentence.from_text(text, example.sentence.section, self._language)
        return replace(example, sentence=sentence, entities=entities)


def _swappable(entities: Sequence[Entity]) -> dict[Fragment, _Kind]:
    """Return the fragments that overlap no other fragment, each with its kind."""
    kinds = {
        fragment: (entity.label, fragment.start == entity.start, fragment.end == entity.end)
        for entity in entities
        for fragment in entity.fragments
    }
    return {one: kind for one, kind in kinds.items() if sum(map(one.overlaps, kinds)) == 1}


def _moved(entity: Entity, old_end: int, new_end: int) -> Entity:
    """Shift an entity's offsets after a replacement that moved `old_end` to `new_end`."""
    if entity.end < old_end:
        return entity
    fragments = (
        Fragment(*(edge if edge < old_end else edge - old_end + new_end for edge in fragment))
        for fragment in entity.fragments
    )
    return Entity(entity.label, tuple(fragments))
