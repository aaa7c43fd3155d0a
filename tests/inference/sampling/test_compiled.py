import os
import subprocess
import sys

import jax
import numpy as np
import pytest

from benchmarks.simulate import tasting
from blindpour.inference import runtime
from blindpour.inference.analysis import fit, warm
from blindpour.inference.jobs import Fit, Warm
from blindpour.inference.models.shapes import Shape, grid_shape, nearby_shapes
from blindpour.inference.sampling import compiled

SMALL = Shape("robust", 16, 16)


@pytest.fixture
def compilations(monkeypatch, tmp_path):
    """An empty cache, and a list of what was compiled since: a tiny function, in place of a sampler."""
    asked = []

    def compile_doubling(shape):
        asked.append(shape)
        return jax.jit(lambda x: 2 * x).lower(1.0).compile()

    monkeypatch.setattr(compiled, "_compile", compile_doubling)
    monkeypatch.setattr(compiled, "_loaded", {})
    monkeypatch.setattr(runtime, "cache_folder", tmp_path / "models")
    return asked


def run_after_a_restart():
    compiled._loaded.clear()
    return compiled.compiled_sampler(SMALL)(21.0)


def test_a_restart_loads_what_was_compiled(compilations):
    assert run_after_a_restart() == run_after_a_restart() == 42
    assert compilations == [SMALL]


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:500] + b"flip" + b[504:]])
def test_a_damaged_cache_only_costs_time_once(compilations, damage):
    run_after_a_restart()
    (path,) = runtime.cache_folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert run_after_a_restart() == run_after_a_restart() == 42
    assert len(compilations) == 2


def test_a_cache_that_cannot_be_written_only_costs_time(compilations):
    runtime.cache_folder.write_text("a file is in the folder's way")
    assert run_after_a_restart() == run_after_a_restart() == 42
    assert len(compilations) == 2


def test_another_release_of_a_library_is_compiled_afresh(compilations, monkeypatch):
    run_after_a_restart()
    monkeypatch.setattr(compiled, "version", lambda library: "99")
    monkeypatch.setattr(compiled, "_fingerprint", compiled._fingerprint.__wrapped__)
    run_after_a_restart()
    assert len(compilations) == 2


def test_the_cache_is_keyed_on_every_module_that_a_sampler_is_traced_from():
    keyed = {path.stem for path in compiled._sources()}
    assert {"judges", "likelihood", "padding", "shapes", "whitening", "hamiltonian", "tuning"} <= keyed


def test_only_the_samplers_last_used_stay_in_memory(compilations, monkeypatch):
    monkeypatch.setattr(compiled, "_KEPT_IN_MEMORY", 2)
    for tasters in (16, 32, 16, 64):
        compiled.compiled_sampler(Shape("robust", tasters, 16))
    assert [shape.tasters for shape in compiled._loaded] == [16, 64]


def test_a_process_with_a_full_cache_does_not_import_numpyro():
    compiled.compiled_sampler(SMALL)
    code = f"""
import pathlib, sys
from blindpour.inference import runtime
runtime.configure(pathlib.Path({os.environ["BLINDPOUR_CACHE"]!r}))
from blindpour.inference import analysis, jobs
analysis.warm(jobs.Warm(8, 10, "robust"))
sys.exit("numpyro" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_fit_after_warming_compiles_nothing_though_the_table_grew(monkeypatch):
    monkeypatch.setattr(compiled, "_loaded", {})
    warm(Warm(15, 15, "robust"))
    monkeypatch.delattr(compiled, "_load")
    assert fit(Fit(tasting(np.random.default_rng(0), 19, 17, missing=0.2)[0])).model == "robust"


def test_warming_covers_latecomers_added_samples_and_voids_at_every_size():
    for tasters in range(501):
        for items in range(1, 51):
            shapes = nearby_shapes("robust", tasters, items)
            assert len(shapes) <= 4
            for more_tasters, more_items in ((0, 0), (1, 0), (4, 2), (-1, 0), (0, -1), (-1, 1), (2, -1)):
                assert grid_shape("robust", tasters + more_tasters, items + more_items) in shapes
