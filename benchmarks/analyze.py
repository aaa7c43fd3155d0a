"""How quick `blindpour analyze` is on a small file and on a club's, and the reader on the largest files.

Run with `python -m benchmarks.analyze`.
"""

import csv
import io
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import xlsxwriter
from python_calamine import CalamineWorkbook

from benchmarks import stock
from benchmarks.club_sheet import club_sheet
from blindpour.refusal import Refusal
from blindpour.storage.sheets import read_sheet
from blindpour.storage.sheets.limits import MAX_BYTES, MAX_CELLS

ROUNDS, TARGET = 5, 3
rng = random.Random(0)


def score() -> float:
    return rng.randint(2, 10) / 2


def long_rows(tastings: int) -> list[list[object]]:
    return [["tasting", "taster", "sample", "score"]] + [
        [f"Night {night}", f"Taster {taster}", f"Beer {night}-{sample}", score()]
        for night in range(tastings)
        for taster in range(stock.TASTERS)
        for sample in range(stock.SAMPLES)
    ]


def grid_rows(samples: int, tasters: int) -> list[list[object]]:
    header = ["Beer", *(f"Taster {taster}" for taster in range(tasters))]
    return [header] + [[f"Beer {sample}", *(score() for _ in range(tasters))] for sample in range(samples)]


def as_csv(rows: list[list[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_workbook(rows: list[list[object]]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    return file.getvalue()


def timed(action, *arguments, **options) -> float:
    started = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - started


def analyze(folder: str, data: bytes) -> tuple[list[str], dict[str, object]]:
    """The command for this file, and how to run it on the folder's own cache."""
    file = Path(folder, "scores.csv")
    file.write_bytes(data)
    command = [str(Path(sys.executable).with_name("blindpour")), "analyze", str(file)]
    return command, {"check": True, "capture_output": True, "env": {**os.environ, "BLINDPOUR_CACHE": folder}}


def small_file() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command, run = analyze(folder, as_csv(long_rows(1)))
        print(f"analyze, cold cache: {timed(subprocess.run, command, **run):.2f} s")
        commands = {"analyze": command, "analyze --out": [*command, "--out", folder]}
        # In turns, so that a busy machine slows all of them alike.
        rounds = [
            {"stock": stock.seconds()}
            | {name: timed(subprocess.run, c, **run) for name, c in commands.items()}
            for _ in range(ROUNDS)
        ]
    peer = median(times["stock"] for times in rounds)
    print(f"stock process: {peer:.2f} s (the target for analyze is {TARGET} times faster)")
    for name in commands:
        seconds = median(times[name] for times in rounds)
        print(f"{name}, warm cache: {seconds:.2f} s, {peer / seconds:.1f} times faster")


def joint_fits() -> None:
    seconds = []
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            command, run = analyze(folder, club_sheet(np.random.default_rng(20), times))
            cold, warm = (timed(subprocess.run, [*command, "--combined"], **run) for _ in range(2))
        seconds.append(warm)
        growth = warm / seconds[0]
        print(
            f"--combined, {times} × a club: {cold:.1f} s cold, {warm:.1f} s warm, {growth:.1f} times as long"
        )


def cells_only(data: bytes) -> object:
    """The peer of the reader: the library's cells, with nothing understood."""
    if data.startswith(b"PK"):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()
    return list(csv.reader(io.StringIO(data.decode())))


def large_files() -> None:
    long, grid = as_csv(long_rows(4000)), grid_rows(MAX_CELLS // 100 - 1, 99)
    files = {
        "a club's history, CSV": as_csv(long_rows(150)),
        "long CSV": long[: long.rindex(b"\n", 0, MAX_BYTES)],
        "grid CSV": as_csv(grid),
        "grid workbook": as_workbook(grid),
        "workbook past the limit": as_workbook([*grid, grid[-1]]),
    }
    for name, data in files.items():
        started = time.perf_counter()
        try:
            outcome = f"{sum(len(tasting.scores) for tasting in read_sheet(data, name)):,} scores"
        except Refusal:
            outcome = "refused"
        seconds = time.perf_counter() - started
        ratio = seconds / timed(cells_only, data)
        print(
            f"{name}, {len(data) / 2**20:.1f} MB: {outcome} in {seconds:.2f} s, {ratio:.1f} × its cells alone"
        )


if __name__ == "__main__":
    small_file()
    joint_fits()
    large_files()
