import pytest
import torch

from cner_model.layers.language_model import LanguageModel
from cner_model.taggers.neural.optimizer import make_optimizer, take_step


def loss_after_training(draw):
    with torch.random.fork_rng():
        torch.manual_seed(0)
        model = LanguageModel(torch.eye(5), 8)
        optimizer, lengths = make_optimizer(model, "adamw", 0), torch.full((32,), 6)
        for _ in range(80):
            take_step(optimizer, model(draw(), lengths), 0.03, max_norm=1)
        return model(draw(), lengths).item()


def test_it_learns_a_cycle_but_cannot_see_the_token_that_it_predicts():
    steps = torch.arange(6)[:, None]
    assert loss_after_training(lambda: 1 + (steps + torch.randint(4, (32,))) % 4) < 0.1
    # Chance among four tokens is a loss of 1.39.
    assert loss_after_training(lambda: 1 + torch.randint(4, (6, 32))) > 1.3


def test_padding_adds_nothing_to_the_loss():
    model, lengths = LanguageModel(torch.eye(5), 8), torch.tensor([3])
    plain, padded = torch.tensor([[1], [2], [3]]), torch.tensor([[1], [2], [3], [4], [4]])
    assert model(padded, lengths).item() == pytest.approx(model(plain, lengths).item())
