from collections import Counter
from itertools import product

import numpy as np
import pytest

from cner_model.crf.decode import tag_passages
from cner_model.crf.lattice import Lattice, Transitions
from cner_model.crf.tagset import TagSet
from cner_model.schemes import SCHEMES
from cner_model.text import Entity, Passage
from cner_model.text.tokens import tokenize

TEXT = "皮肤粗糙白"
ENTITY_SETS = (
    [Entity.at("S", (0, 2)), Entity.at("S", (0, 1), (3, 5))],
    [Entity.at("T", (1, 4)), Entity.at("S", (2, 4))],
    [Entity.at("S", (0, 1), (3, 5))],
)


def tagset_of(name, max_tags=100):
    scheme, tokens = SCHEMES[name], tokenize(TEXT, "zh")
    sequences = [scheme.encode(TEXT, tokens, one).tags for one in ENTITY_SETS]
    return TagSet.from_sequences(scheme, sequences, max_tags)


def flat(size):
    return Transitions(np.zeros(size), np.zeros((size, size)), np.zeros(size))


@pytest.mark.parametrize("name", ["bio", "multi-label"])
@pytest.mark.parametrize(("seed", "spread"), [(0, 1), (1, 1), (2, 2), (3, 2), (4, 2), (5, 400)])
def test_confidence_is_the_probability_of_the_entity_over_all_paths(name, seed, spread):
    tagset, text = tagset_of(name), TEXT[:4]
    random = np.random.default_rng(seed)
    emissions = random.normal(size=(4, 1, len(tagset))) * spread
    emissions[:, :, 0] -= spread
    size = len(tagset)
    transitions = Transitions(*(random.normal(size=shape) for shape in (size, (size, size), size)))
    [prediction] = tag_passages([Passage(text)], "zh", tagset, transitions, lambda batch: emissions)

    paths = np.array(list(product(range(size), repeat=4)))
    everything = np.repeat(emissions, len(paths), axis=1)
    scores = Lattice(everything, np.full(len(paths), 4), tagset.constrain(transitions)).score(
        paths.T
    )
    probabilities = np.exp(scores - np.logaddexp.reduce(scores))
    expected = Counter()
    for path, probability in zip(
        paths[probabilities > 0], probabilities[probabilities > 0], strict=True
    ):
        for mention in tagset.scheme.read([tagset.tags[tag] for tag in path]):
            expected[mention] += probability
    assert prediction.entities
    assert prediction.log_probability == pytest.approx(np.log(probabilities.max()), abs=1e-9)
    for entity in prediction.entities:
        assert entity.confidence == pytest.approx(min(1, expected[entity.mention(text)]), abs=1e-9)


def test_words_spread_their_entropy_over_their_characters_and_blanks_are_harmless():
    tagset = TagSet(SCHEMES["bio"], ["O", "B-S"])
    passages = [Passage(""), Passage("la tos"), Passage("  ")]
    empty, words, blank = tag_passages(
        passages, "es", tagset, flat(2), lambda batch: np.array([[[0.0, 0.0]], [[0.0, 50.0]]])
    )
    assert (empty.entities, list(empty.entropy), list(blank.entropy)) == ((), [], [0, 0])
    assert words.entropy == pytest.approx([np.log(2)] * 2 + [0] * 4)
    assert Entity.at("S", (3, 6)) in words.entities


def test_rare_composite_tags_drop_one_entity_and_keep_the_rest_of_the_sentence():
    tagset, tokens = tagset_of("multi-label", max_tags=1), tokenize(TEXT, "zh")
    assert not any("|" in tag for tag in tagset.tags)
    tags = tagset.encode(TEXT, tokens, ENTITY_SETS[0])
    assert tagset.scheme.decode(tokens, tags) == [ENTITY_SETS[0][0]]
