"""Effective draws a second of the warm default fit, beside nutpie on the plain classic model.

Run `python -m benchmarks.speed [PYTHON]`. nutpie needs an older NumPy, so unless PYTHON already has it, it
is installed in an environment of its own under build/.
"""

import json
import subprocess
import sys
import time
import venv
from pathlib import Path

import numpy as np

from benchmarks.fitting import Fit, fit, report
from benchmarks.simulate import tasting
from blindpour.inference.models.score_table import ScoreTable

SIZES = ((5, 7), (9, 11), (31, 18), (190, 13))
HERE = Path(__file__).parent


def nutpie_python():
    folder = HERE.parent / "build" / "nutpie"
    if not folder.exists():
        venv.create(folder, with_pip=True)
    subprocess.run(
        [folder / "bin/python", "-m", "pip", "-q", "install", "nutpie", "pymc", "numpy<2.5"], check=True
    )
    return folder / "bin/python"


def ours(panel, seed):
    """The whole fit is timed, with its summary."""
    started, cpu = time.perf_counter(), time.process_time()
    ess = fit(Fit(panel, seed=seed)).diagnostics.ess
    return ess / (time.perf_counter() - started), ess / (time.process_time() - cpu)


def theirs(peer, panel, seed):
    table = ScoreTable.from_dataset(panel)
    print(
        json.dumps([[part.tolist() for part in (table.taster, table.item, table.score)], seed]),
        file=peer.stdin,
    )
    peer.stdin.flush()
    return tuple(map(float, peer.stdout.readline().split()))


def main(python=None):
    command = [python or nutpie_python(), "-P", "-Wignore", HERE / "peer_nutpie.py"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        for tasters, items in SIZES:
            panel, _ = tasting(np.random.default_rng(tasters), tasters, items, taste=0.2)
            ours(panel, 0)
            rates = [(ours(panel, seed), theirs(peer, panel, seed)) for seed in range(1, 10)]
            (own, own_cpu), (other, other_cpu) = np.median(rates, axis=0)
            figures = f"{own:,.0f} against nutpie's {other:,.0f} a second, {own / other:.1f} times"
            figures += f" ({own_cpu / other_cpu:.1f} by CPU time)"
            report(f"{tasters} × {items}", figures, "10 times", own >= 10 * other)


if __name__ == "__main__":
    main(*sys.argv[1:])
