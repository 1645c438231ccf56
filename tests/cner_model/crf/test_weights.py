import numpy as np
import pytest

from cner_model.crf.weights import CrfWeights


@pytest.mark.parametrize("count", [0, 1, 2000])
def test_emissions_add_the_weights_of_the_known_features(count):
    chance = np.random.default_rng(0)
    drawn = chance.integers(0, 2**64, 3000, np.uint64)
    features = np.sort(drawn[:count])
    states = np.pad(chance.integers(1, 99, (count, 2)), ((0, 1), (0, 0))).astype(np.float32)
    hashes = chance.permutation(drawn).reshape(3, -1)
    rows = {feature: row for row, feature in enumerate(features.tolist())}
    expected = states[[[rows.get(one, count) for one in row] for row in hashes.tolist()]].sum(0)
    found = CrfWeights(features, states, np.zeros((2, 2), np.float32)).emissions(hashes)
    assert np.array_equal(found, expected)
