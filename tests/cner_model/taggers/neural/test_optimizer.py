import pytest
import torch

from cner_model.taggers.neural.optimizer import make_optimizer, take_step


@pytest.mark.parametrize(("max_norm", "expected"), [(10, [-3, -4]), (1, [-0.6, -0.8])])
def test_each_step_uses_its_own_rate_and_only_its_own_clipped_gradient(max_norm, expected):
    model = torch.nn.Linear(2, 1, bias=False)
    torch.nn.init.zeros_(model.weight)
    optimizer = make_optimizer(model, "sgd", 0)
    for rate in (0.25, 0.75):
        take_step(optimizer, model(torch.tensor([3.0, 4.0])).sum(), rate, max_norm)
    assert model.weight[0].tolist() == pytest.approx(expected)
    assert model.weight.grad is None
