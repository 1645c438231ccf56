import random
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise, product

import numpy as np
import pytest

from cner_model.crf.decode import decode
from cner_model.crf.lattice import Lattice, Transitions
from cner_model.crf.tagset import TagSet
from cner_model.schemes import OUTSIDE, SCHEMES, SEGMENTS
from cner_model.taggers.joins import candidates
from cner_model.taggers.joins.candidates import CandidateFinder
from cner_model.taggers.joins.joiner import Joiner
from cner_model.taggers.joins.training import train_joiner
from cner_model.text import Entity, Mention
from cner_model.text.records import reading_position
from cner_model.text.spans import merged
from cner_model.text.tokens import TokenizedSentence
from tests.random_mentions import random_mentions


def mention(*spans):
    return Mention("S", merged(spans))


def tags_of(length, mentions, scheme=SEGMENTS):
    return scheme.write(length, sorted(mentions, key=reading_position))


def lattice_of(tagset, emissions):
    size = len(tagset)
    flat = Transitions(np.zeros(size), np.zeros((size, size)), np.zeros(size))
    return Lattice(emissions[:, None], np.array([len(emissions)]), tagset.constrain(flat))


def sure_of(tags):
    tagset = TagSet.from_sequences(SEGMENTS, [tags])
    return lattice_of(tagset, 30 * np.eye(len(tagset))[[tagset.index[one] for one in tags]]), tagset


def test_segments_are_tagged_beside_the_contiguous_entities():
    tags = tags_of(7, [mention((0, 4)), mention((0, 2), (5, 7))])
    assert tags == ["FB-S|B-S", "FI-S|I-S", "G|I-S", "G|I-S", "G", "LB-S", "LI-S"]


def test_any_entities_get_valid_tags_that_keep_the_contiguous_ones():
    for seed in range(200):
        mentions = random_mentions(random.Random(seed), 12)
        tags = tags_of(12, mentions)
        assert all(SEGMENTS.may_follow(*pair) for pair in pairwise([OUTSIDE, *tags, OUTSIDE]))
        contiguous = [one for one in mentions if len(one.fragments) == 1]
        assert sorted(SEGMENTS.read(tags)) == sorted(contiguous)
        assert tags_of(12, contiguous) == tags_of(12, contiguous, SCHEMES["multi-label"])


def test_the_tags_do_not_multiply_with_the_entities_that_share_a_fragment():
    def counts(sharing):
        mentions = [mention((0, 1), (2 * at, 2 * at + 1)) for at in range(1, sharing + 1)]
        return [len(set(tags_of(50, mentions, one))) for one in (SEGMENTS, SCHEMES["multi-label"])]

    assert (counts(2), counts(20)) == ([4, 6], [4, 42])


@pytest.mark.parametrize(
    "mentions",
    [
        [mention((0, 2), (at, at + 1)) for at in (3, 5, 7)],
        [mention((at, at + 1), (6, 8)) for at in (0, 2, 4)],
        [mention((0, 1), (2, 3), (4, 5), (7, 8)), mention((0, 1), (4, 5))],
        [mention((0, 2), (6, 7)), mention((1, 2), (4, 5))],
        [mention((0, 1), (3, 4)), mention((0, 1), (3, 6))],
        [Mention("T", merged([(0, 1), (2, 3)])), mention((0, 1), (4, 5))],
    ],
)
def test_the_labelled_entities_are_among_the_candidates_of_their_tags(mentions):
    lattice, tagset = sure_of(tags_of(8, mentions))
    found = dict(CandidateFinder(tagset).find(lattice)[0])
    assert [found[one] for one in mentions] == pytest.approx([1] * len(mentions), abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_a_candidate_has_the_probability_of_the_paths_that_hold_it(seed, monkeypatch):
    monkeypatch.setattr(candidates, "LEAST_PROBABILITY", 1e-9)
    tagset = TagSet(SEGMENTS, ["O", "FB-S", "FI-S", "G", "LB-S", "LI-S"])
    emissions = np.random.default_rng(seed).normal(size=(5, 6))
    weights, total = Counter(), 0
    _, may_follow, _ = tagset.allowed
    for path in product(range(6), repeat=5):
        if all(may_follow[pair] for pair in pairwise([0, *path, 0])):
            total += (weight := np.exp(emissions[range(5), path].sum() / candidates.TEMPERATURE))
            starts = np.cumsum([tag not in (2, 5) for tag in path])
            runs = [list(run) for _, run in groupby(range(5), starts.__getitem__)]
            for first, last in product(runs, runs):
                between = path[first[-1] + 1 : last[0]]
                if (path[first[0]], path[last[0]]) == (1, 4) and between and 0 not in between:
                    weights[mention((first[0], first[-1] + 1), (last[0], last[-1] + 1))] += weight
    found = dict(CandidateFinder(tagset).find(lattice_of(tagset, emissions))[0])
    singles = [one for one in weights if all(end - start == 1 for start, end in one.fragments)]
    assert len(singles) == 6
    for one in singles:
        assert found[one] == pytest.approx(weights[one] / total)
    # A longer fragment can also be made of two segments, and the likelier chain counts.
    assert all(found[one] >= weight / total - 1e-9 for one, weight in weights.items())


def test_the_joiner_pairs_segments_by_their_words_and_its_doubt_counts_as_entropy():
    def example(text, *pairs):
        entities = [Entity.at("S", (a, a + 1), (b, b + 1)) for a, b in pairs]
        return TokenizedSentence.from_text(text, "", "zh"), entities

    every_pair = {mention((a, a + 1), (b, b + 1)) for a in (0, 2) for b in (4, 6)}
    labelled = [
        example("头、腹有痛和胀", (0, 4), (2, 6)),
        example("腹、头有痛和胀", (0, 6), (2, 4)),
    ]
    labelled += [
        example("头、腹有胀和痛", (0, 6), (2, 4)),
        example("腹、头有胀和痛", (0, 4), (2, 6)),
    ]
    sentences, entities = zip(*labelled * 50, strict=True)
    joiner = train_joiner(sentences, entities, [every_pair] * len(sentences))
    tagset = TagSet(SEGMENTS, ["O", "FB-S", "G", "LB-S"])
    lattice = lattice_of(tagset, 30 * np.eye(4)[[1, 2, 1, 2, 3, 2, 3]])
    [plain] = decode(lattice, tagset, sentences[:1])
    for sentence, wanted in labelled:
        [prediction] = joiner.decode(decode, 0.3, lattice, tagset, [sentence])
        assert prediction.entities == tuple(wanted)

    [unsure] = joiner.decode(
        decode, 0.3, lattice, tagset, [replace(sentence, text="手、足有麻和肿")]
    )
    assert max(plain.entropy) < 0.001
    assert [value > 0.1 for value in unsure.entropy] == [True, False] * 3 + [True]
    assert unsure.log_probability < plain.log_probability - 0.1


def test_an_unlikely_join_is_left_out_if_likelier_entities_use_both_its_ends(monkeypatch):
    sentence = TokenizedSentence.from_text("肝无肿，脾略肿", "", "zh")
    right = {mention((0, 1), (2, 3)): 0.7, mention((4, 5), (6, 7)): 0.4}

    def joins(confidence):
        odds = right | {mention((0, 1), (6, 7)): confidence}
        monkeypatch.setattr(
            Joiner,
            "probabilities",
            lambda _, __, found: np.array([odds.get(one.mention, 0) for one in found]),
        )
        tagset = TagSet(SEGMENTS, ["O", "FB-S", "G", "LB-S"])
        lattice = lattice_of(tagset, 30 * np.eye(4)[[1, 2, 3, 2, 1, 2, 3]])
        [prediction] = Joiner(None, None, None).decode(decode, 0.15, lattice, tagset, [sentence])
        return {one.mention(sentence.text) for one in prediction.entities}

    assert joins(0.3) == set(right)
    assert joins(0.6) == {*right, mention((0, 1), (6, 7))}
