"""Choose between the GPU and the CPU."""

import warnings

import torch

from cner_model.text import CnerError


def choose_device(name: str) -> torch.device:
    """Return the device for the setting `auto`, `cpu` or `cuda`."""
    if name != "cpu" and torch.cuda.is_available() and _gpu_works():
        return torch.device("cuda")
    if name == "cuda":
        raise CnerError("PyTorch finds no CUDA device that it can use. Set device to auto or cpu.")
    return torch.device("cpu")


def _gpu_works() -> bool:
    """Test the GPU with small layers, since torch also lists GPUs that it has no kernels for."""
    try:
        with warnings.catch_warnings(action="ignore"), torch.random.fork_rng(devices=[]):
            values = torch.ones(2, 2, 2, device="cuda")
            values = torch.nn.functional.conv1d(values @ values, values[:, :, :1])
            states, _ = torch.nn.LSTM(2, 2).to("cuda")(values)
            # Reading the result waits for the GPU, which reports its errors late.
            return bool(states.isfinite().all())
    except Exception:
        # The kind of error depends on the build, the driver and the library that fails.
        return False
