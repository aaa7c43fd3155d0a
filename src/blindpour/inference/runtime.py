"""Process-wide settings for JAX, which it reads once, when it is first imported."""

import os
from pathlib import Path

# Without this, XLA dispatches each step of a loop on its own, which makes small fits five times slower.
_XLA_FLAGS = (
    "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=1000000000",
    "--xla_cpu_multi_thread_eigen=false",  # chains have a thread each already
)

cache_folder: Path | None = None


def configure(cache: Path) -> None:
    """Call this before JAX is imported. Compiled models are kept under `cache`."""
    global cache_folder
    cache_folder = cache / "models"
    os.environ["XLA_FLAGS"] = " ".join(_XLA_FLAGS)
    os.environ["JAX_ENABLE_COMPILATION_CACHE"] = "false"  # what it loads cannot be saved again, in ours
    os.environ["JAX_PLATFORMS"] = "cpu"
    os.environ["JAX_CPU_ENABLE_ASYNC_DISPATCH"] = "false"
