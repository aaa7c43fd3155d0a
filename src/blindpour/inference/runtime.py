"""What concerns the whole process: its memory, and the settings that JAX reads once, when it starts."""

import ctypes
import os
import platform
from pathlib import Path

_XLA_FLAGS = (
    # Compile the sampler's loops whole. Dispatching each step on its own is five times slower.
    "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=1000000000"
    # Tiling makes no sampler faster, and takes a third of the compiler's memory.
    ",xla_cpu_disable_tiled_emitter=true",
    # Each chain has a thread. Splitting its small arrays over more doubles the work.
    "--xla_cpu_multi_thread_eigen=false",
    # The second pass would drop the likelihood's barriers before they have had their effect.
    "--xla_disable_hlo_passes=cpu-parallel-task-assigner,cse_barrier_expander",
)

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # of glibc's mallopt

cache_folder: Path | None = None


def configure(cache: Path) -> None:
    """Call this before JAX is imported. Compiled models are kept under `cache`."""
    global cache_folder
    cache_folder = cache / "models"
    os.environ.update(
        XLA_FLAGS=" ".join(_XLA_FLAGS),
        JAX_PLATFORMS="cpu",
        JAX_ENABLE_X64="false",
        JAX_ENABLE_COMPILATION_CACHE="false",  # what that cache loads cannot be saved again, in ours
        PJRT_NPROC="16",  # with a thread a core, a reveal would queue behind a club's long fit
    )
    _limit_heaps()


def _limit_heaps() -> None:
    """Call this before any thread starts, or glibc keeps a heap of freed memory for each."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)  # one for each chain
        # Large arrays go back to the system when freed, or a long fit's heap grows full of holes.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**21)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 2**24)


def release_memory() -> None:
    """Hands freed memory back to the system, which glibc does not do by itself."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
