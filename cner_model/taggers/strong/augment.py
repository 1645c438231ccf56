"""Give states to sentences whose terms were swapped, without running the encoder on them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from cner_model.encoders.states import States
from cner_model.taggers.neural.dataset import Example
from cner_model.text import Fragment


class StateSplicer:
    """Gives a term that was swapped in the states that it has in one of its own sentences."""

    def __init__(self, examples: Sequence[Example], states: Sequence[States]) -> None:
        self._of_term: defaultdict[str, list[States]] = defaultdict(list)
        for example, of_sentence in zip(examples, states, strict=True):
            for fragment in sorted(
                {one for entity in example.entities for one in entity.fragments}
            ):
                term = fragment.of(example.sentence.text)
                self._of_term[term].append(of_sentence[_tokens_of(example, fragment)])

    def spliced(
        self, original: Example, states: States, swapped: Example, rng: np.random.Generator
    ) -> States | None:
        """Return the states of `swapped`, or None if a term has merged with a word beside it."""
        pairs = {
            pair
            for before, after in zip(original.entities, swapped.entities, strict=True)
            for pair in zip(before.fragments, after.fragments, strict=True)
        }
        parts, copied = [], 0
        for old, new in sorted(pairs):
            term, tokens = new.of(swapped.sentence.text), _tokens_of(original, old)
            if term != old.of(original.sentence.text):
                choices = self._of_term[term]
                parts += [states[copied : tokens.start], choices[rng.integers(len(choices))]]
                copied = tokens.stop
        joined = np.concatenate([*parts, states[copied:]])
        return joined if len(joined) == len(swapped.sentence.tokens) else None


def _tokens_of(example: Example, fragment: Fragment) -> slice:
    tokens = example.sentence.tokens
    return slice(*(bisect_left(tokens, edge, key=lambda token: token.start) for edge in fragment))
