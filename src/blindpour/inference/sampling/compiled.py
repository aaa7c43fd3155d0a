"""Compiled samplers, kept in memory and on disk. Loading one needs neither NumPyro nor any tracing."""

import gzip
import hashlib
import logging
import os
import pickle
import sys
import tempfile
import threading
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import cast

import jax
from jax.experimental import serialize_executable
from jax.stages import Compiled
from jaxlib import xla_client

from blindpour.inference import runtime
from blindpour.inference.models.shapes import Shape

log = logging.getLogger(__name__)

_KEPT_ON_DISK = 64
_KEPT_IN_MEMORY = 5  # at about 20 MB each
_EVENING = 32 * 32  # tasters times items

_loaded: dict[Shape, Compiled] = {}
_locks: dict[Shape, threading.Lock] = {}
_compiling = threading.Lock()  # NumPyro's handlers share one global stack, and the compiler is hungry


class NotCompiled(Exception):
    """The sampler is neither in memory nor on disk."""


def compiled_sampler(shape: Shape, *, may_compile: bool = True) -> Compiled:
    """The sampler for this shape: from memory, from disk, or else compiled now."""
    with _locks.setdefault(shape, threading.Lock()):
        sampler = _loaded.pop(shape, None) or _load(shape)
        if not sampler:
            if not may_compile:
                raise NotCompiled
            sampler = _compile_and_save(shape)
        _loaded[shape] = sampler  # last, as the most recently used
    for unused in list(_loaded)[:-_KEPT_IN_MEMORY]:
        _loaded.pop(unused, None)
    return sampler


def unload(shape: Shape) -> None:
    """Frees the sampler's memory once nothing runs it. It stays on disk."""
    _loaded.pop(shape, None)


def unload_large() -> None:
    """Keeps only the samplers of ordinary evenings. Any other's fit outlasts loading it again."""
    for shape in list(_loaded):
        if shape.tasters * shape.items > _EVENING:
            unload(shape)


def _path(shape: Shape) -> Path | None:
    return runtime.cache_folder and runtime.cache_folder / f"{'-'.join(map(str, shape))}-{_fingerprint()}.gz"


def _load(shape: Shape) -> Compiled | None:
    if not (path := _path(shape)):
        return None
    try:
        # gzip checks a checksum, so damaged machine code is never run.
        saved = pickle.loads(gzip.decompress(path.read_bytes()))
        return cast(Compiled, serialize_executable.deserialize_and_load(*saved))
    except Exception as error:
        log.debug("%s was not loaded: %r", shape, error)
        return None


def _compile_and_save(shape: Shape) -> Compiled:
    sampler = _compile(shape)
    try:
        if path := _path(shape):
            _save(path, gzip.compress(pickle.dumps(serialize_executable.serialize(sampler)), 1))
    except OSError as error:
        log.warning("The model cache cannot be written, so starting takes longer: %s", error)
    return sampler


def _compile(shape: Shape) -> Compiled:
    with _compiling:
        from blindpour.inference.sampling.chain import trace_sampler

        try:
            # A call to the YNNPACK library would keep XLA from compiling the sampler's loops whole.
            sampler = trace_sampler(shape).compile({"xla_cpu_experimental_ynn_fusion_type": ""})
        except jax.errors.JaxRuntimeError:  # a release without that option
            sampler = trace_sampler(shape).compile()
        runtime.release_memory()  # or the process keeps the compiler's 200 MB
        return sampler


def _save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(content)
    Path(file.name).replace(path)
    for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-_KEPT_ON_DISK]:
        old.unlink()


@cache
def _fingerprint() -> str:
    """Of all that decides the machine code: the source, the libraries, their settings and the processor."""
    parts = (
        [path.read_bytes() for path in _sources()],
        [version(library) for library in ("jax", "jaxlib", "numpyro")],
        sys.version,
        os.environ.get("XLA_FLAGS"),
        xla_client.get_topology_for_devices(jax.devices()).fingerprint(),
    )
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _sources() -> list[Path]:
    """Every file of the models and the samplers."""
    package = Path(__file__).parents[1]
    return sorted([*(package / "models").rglob("*.py"), *(package / "sampling").rglob("*.py")])
