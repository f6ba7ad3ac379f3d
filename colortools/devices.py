"""Choose the device that torch runs on."""

import os
from typing import Any

from colortools.errors import SettingError, import_extra


def choose_device(requested: str | None, extra: str) -> Any:
    """Return the requested torch device. The default is CUDA or MPS if present, or else the CPU.

    `extra` names the extra that the user is told to install if torch is missing.
    """
    torch = import_extra("torch", extra)
    if requested in (None, "auto"):
        if torch.cuda.is_available():
            return torch.device("cuda")
        return torch.device("mps" if torch.backends.mps.is_available() else "cpu")
    try:
        torch.zeros(1, device=requested).item()
    except (RuntimeError, AssertionError, ImportError):
        raise SettingError(f"torch has no device {requested!r} here; try --device cpu") from None
    return torch.device(requested)


def training_device(requested: str | None, seed: int) -> Any:
    """Choose a device, and set torch up so that one seed always gives the same model."""
    torch, device = import_extra("torch", "train"), choose_device(requested, "train")
    torch.manual_seed(seed)
    if device.type == "cuda":
        # A GPU otherwise adds up in whichever order its threads finish.
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.use_deterministic_algorithms(True)
    return device
