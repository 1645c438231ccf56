from itertools import product

import numpy as np
import pytest
import torch
import torchcrf

from cner_model.layers.crf import ConstrainedCRF

TAGS = 4
LENGTHS = (5, 1, 3, 5, 2)


def random_crf(seed, spread):
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    allowed = [random.random(shape) < 0.6 for shape in (TAGS, (TAGS, TAGS), TAGS)]
    for flags in allowed:
        flags.flat[0] = True
    crf = ConstrainedCRF(*allowed).double()
    for parameter in crf.parameters():
        torch.nn.init.normal_(parameter, std=min(spread, 30))
    return crf


def random_batch(lengths, spread):
    emissions = torch.randn(max(lengths), len(lengths), TAGS, dtype=torch.double) * spread
    return emissions, torch.arange(max(lengths))[:, None] < torch.tensor(lengths)


def every_path(crf, emissions):
    start, between, end = (scores.detach() for scores in crf.constrained())
    paths = torch.tensor(list(product(range(TAGS), repeat=len(emissions))))
    scores = emissions[torch.arange(len(emissions)), paths].sum(1)
    scores += start[paths[:, 0]] + between[paths[:, :-1], paths[:, 1:]].sum(1) + end[paths[:, -1]]
    return paths, scores


@pytest.mark.parametrize("spread", [1, 30, 600])
@pytest.mark.parametrize("seed", range(4))
def test_partition_marginals_and_best_path_equal_enumeration(seed, spread):
    crf = random_crf(seed, spread)
    emissions, mask = random_batch(LENGTHS, spread)
    tags = torch.zeros_like(mask, dtype=torch.long)
    likelihoods = crf(emissions, tags, mask, reduction="none").detach()
    marginals, decoded = crf.marginals(emissions, mask), crf.decode(emissions, mask)
    for row, length in enumerate(LENGTHS):
        paths, scores = every_path(crf, emissions[:length, row])
        expected = torch.einsum("p,pst->st", scores.softmax(0), torch.eye(TAGS).double()[paths])
        torch.testing.assert_close(likelihoods[row], scores[0] - scores.logsumexp(0))
        torch.testing.assert_close(marginals[:length, row], expected)
        assert not marginals[length:, row].any()
        assert decoded[row] == paths[scores.argmax()].tolist()


@pytest.mark.parametrize("spread", [1, 40, 3000])
@pytest.mark.parametrize("lengths", [LENGTHS, (1,), (400, 17)])
def test_likelihood_gradients_and_decoding_equal_pytorch_crf(lengths, spread):
    crf = random_crf(1, spread)
    plain = torchcrf.CRF(TAGS).double()
    plain.start_transitions.data, plain.transitions.data, plain.end_transitions.data = (
        scores.detach() for scores in crf.constrained()
    )
    emissions, mask = random_batch(lengths, spread)
    emissions.requires_grad_()
    tags, weights = torch.randint(TAGS, mask.shape), torch.rand(len(lengths))

    def results(layer):
        likelihoods = layer(emissions, tags, mask, reduction="none")
        scores = (layer.start_transitions, layer.transitions, layer.end_transitions)
        emitted, *moved = torch.autograd.grad(
            (likelihoods * weights).sum(), (emissions, *scores), materialize_grads=True
        )
        allowed = (crf.may_start, crf.may_follow, crf.may_end)
        return (
            likelihoods,
            emitted,
            [one * flags for one, flags in zip(moved, allowed, strict=True)],
        )

    torch.testing.assert_close(results(crf), results(plain), atol=1e-6, rtol=1e-6)
    assert crf.decode(emissions, mask) == plain.decode(emissions, mask)


def test_a_path_that_falls_far_behind_and_then_wins_is_kept():
    stay = np.eye(2, dtype=bool)
    crf = ConstrainedCRF(np.ones(2, bool), stay, np.ones(2, bool))
    emissions = torch.tensor([[0.0, -900.0]] + [[-50.0, 0.0]] * 30)[:, None]
    marginals = crf.marginals(emissions, torch.ones(31, 1, dtype=torch.bool))
    torch.testing.assert_close(marginals[:, 0, 1], torch.ones(31))


def test_a_sentence_is_tagged_the_same_alone_and_in_a_batch():
    crf = random_crf(2, 3)
    emissions, mask = random_batch(LENGTHS, 3)
    marginals, decoded = crf.marginals(emissions, mask), crf.decode(emissions, mask)
    for row, length in enumerate(LENGTHS):
        alone = emissions[:length, [row]], mask[:length, [row]]
        torch.testing.assert_close(crf.marginals(*alone)[:, 0], marginals[:length, row])
        assert crf.decode(*alone) == [decoded[row]]
