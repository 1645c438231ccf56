"""Train the identifier model from checked records, single decisions and imported corpora."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from cner_model.crf.weights import CrfWeights
from cner_model.identifiers.features import TAGS, Line, extract, lines_of, tags_of
from cner_model.identifiers.kinds import Identifier
from cner_model.identifiers.model import Example, IdentifierModel, setting_hash, value_hash
from cner_model.identifiers.patterns import find_by_patterns
from cner_model.taggers.feature_crf.fitting import CrfSettings, fit
from cner_model.text import Language, Message, Progress, no_progress

_SETTINGS = CrfSettings(l1=0.02, l2=0.02, iterations=40)
_MOST_TOKENS, _MOST_PLAIN_TOKENS = 300_000, 50_000
"""The limits on the lines with something in them, and on the others, which teach little."""
_DISMISSALS_OF_A_SETTING = 3
_Tagged = tuple[Line, Sequence[int]]


def train(
    examples: Sequence[Example], language: Language, progress: Progress = no_progress
) -> IdentifierModel:
    """Train a model. Any number of examples will do, even none."""
    tagged: dict[tuple[str, tuple[int, ...]], Line] = {}
    marked: set[int] = set()
    values: set[int] = set()
    settings: Counter[int] = Counter()
    for done, example in enumerate(examples):
        progress(Message("Reading the features"), done, len(examples))
        text, found = example.text, find_by_patterns(example.text, language)
        for line, tags in _tagged_lines(example, found):
            tagged[text[line.tokens[0][0] : line.tokens[-1][1]], tuple(tags)] = line
        marked |= {key(text, one) for one in example.marked for key in (value_hash, setting_hash)}
        # Only a person's dismissal counts: a corpus may just not label some kind of identifier.
        values |= {value_hash(text, one) for one in example.dismissed}
        settings.update(setting_hash(text, one) for one in example.dismissed)
    values |= {key for key, count in settings.items() if count >= _DISMISSALS_OF_A_SETTING}

    chosen = _sample([(line, tags) for (_, tags), line in tagged.items()])
    paths = [tags for _, tags in chosen]
    seen = sorted({tag for tags in paths for tag in tags})
    if len(seen) > 1:
        hashes = extract([line for line, _ in chosen], language)
        weights = fit(hashes, paths, TAGS, _SETTINGS, progress)
    else:
        zeros = np.zeros((TAGS, TAGS), np.float32)
        weights, seen = CrfWeights(np.zeros(0, np.uint64), zeros[:1], zeros), []
    return IdentifierModel(language, weights, seen, frozenset(values - marked))


def _sample(lines: list[_Tagged]) -> list[_Tagged]:
    Random(0).shuffle(lines)
    room = {True: _MOST_TOKENS, False: _MOST_PLAIN_TOKENS}
    chosen = []
    for line, tags in lines:
        has_something = any(tags) or any(line.pattern_tags)
        room[has_something] -= len(tags)
        if room[has_something] >= 0:
            chosen.append((line, tags))
    return chosen


def _tagged_lines(example: Example, found: list[Identifier]) -> Iterator[_Tagged]:
    """Yield the lines to learn from. In an unchecked text, undecided findings count as right."""
    decided = [*example.marked, *example.dismissed]
    right = sorted(example.marked)
    if not example.checked:
        right += [
            one
            for one in found
            if not any(one.start < other.end and other.start < one.end for other in decided)
        ]
    for line in lines_of(example.text, found):
        if example.checked or any(tags_of(line.tokens, decided)):
            yield line, tags_of(line.tokens, right)
