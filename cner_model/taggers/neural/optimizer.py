"""The optimiser, learning-rate schedule and update step that training and pretraining share."""

from torch import Tensor, nn, optim

from cner_model.text import CnerError

_WARM_UP = 0.05


def make_optimizer(model: nn.Module, name: str, weight_decay: float) -> optim.Optimizer:
    """Create the optimiser `adamw` or `sgd` for the model's trainable parameters."""
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    if name == "sgd":
        return optim.SGD(parameters, weight_decay=weight_decay, foreach=True)
    return optim.AdamW(parameters, weight_decay=weight_decay, fused=True)


def rate_factor(share_done: float) -> float:
    """Return the share of the peak learning rate to use at this point of a run, from 0 to 1.

    The rate warms up and then falls to zero, so the last weights are the ones to keep.
    """
    return min(share_done / _WARM_UP, 1 - share_done)


def take_step(optimizer: optim.Optimizer, loss: Tensor, rate: float, max_norm: float) -> None:
    """Backpropagate the loss, clip the gradients to `max_norm` and update the parameters."""
    [group] = optimizer.param_groups
    group["lr"] = rate
    loss.backward()  # type: ignore[no-untyped-call]
    if not nn.utils.clip_grad_norm_(group["params"], max_norm, foreach=True).isfinite():
        raise CnerError("Training diverged. Try again with a lower learning_rate.")
    optimizer.step()
    optimizer.zero_grad()
