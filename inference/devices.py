import torch


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def cpu_has_bfloat16() -> bool:
    """Products in it are three times as fast if so, and much slower if not."""
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
