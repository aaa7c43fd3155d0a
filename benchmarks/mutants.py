"""How many random faults the tests notice: `python -m benchmarks.mutants [SEED]`. It needs git and `fork`.

It changes copies of the last commit, in the code that decides who sees what and what counts. One run of the
tests records which of them each mutant could affect. Those are then run on it until one fails.
"""

import ast
import builtins
import importlib
import io
import multiprocessing
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

MUTANTS = 100
SECONDS = 8  # of tests for each, as the recording timed them
CODE = {
    "bot/access": "*",
    "storage/history": "audience",
    "storage/tasting": "forms samples finalists typed_names bringers flights seats",
    "storage/hosting": "naming refilling lineups entrants identities ballots pouring qualifying finals "
    "repairs",
    "storage/scoring": "kinds/* locks guess_points guesses scores late_scores",
    "storage/reveal": "results corrections overall remarks",
    "storage/privacy": "*",
}
VIEWS = "storage/db/migrations/003_bottles.sql"
TESTS = ["tests/bot", "tests/storage", "tests/truth", "tests/walk"]
LEFT_OUT = ["bot/worker", "bot/jobs", "bot/cli", "bot/demo", "bot/history/imports", "storage/sheets"]

OFF_BY_ONE = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
GUARD = re.compile("require|refuse|check|hosted|shuffle")
SQL_TOKEN = re.compile(
    r"""\{[^}]*}|'[^'\n]*'|--.*|[(,;)"]|\b(WHERE|ON|AND|OR(?! IGNORE| REPLACE)|WHEN|THEN|AS|FROM"""
    r"|JOIN|LEFT|CROSS|GROUP|HAVING|ORDER|LIMIT|UNION|EXCEPT|RETURNING)\b"
)


class Mutant(NamedTuple):
    file: str
    line: int
    start: int  # of the text that `new` replaces
    end: int
    new: str
    watched: tuple[int, int] | None  # the expression that a test must evaluate to meet it, if that is known


def python_changes(node):
    """Each expression of this node that can be broken, and what takes its place."""
    match node:
        case ast.If(test=test) | ast.IfExp(test=test):
            yield from [(test, "True"), (test, "False")]
        case ast.comprehension(ifs=tests):
            yield from [(test, "True") for test in tests]
        case ast.BoolOp(op=operator, values=values):
            yield from [
                (value, str(isinstance(operator, ast.And)))
                for value in values
                if not isinstance(value, ast.Constant)
            ]
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield node, f"bool({ast.unparse(operand)})"
        case ast.Compare(ops=[operator, *others]) if type(operator) in OFF_BY_ONE:
            changed = ast.Compare(node.left, [OFF_BY_ONE[type(operator)](), *others], node.comparators)
            yield node, ast.unparse(changed)
        case ast.Expr(value=ast.Call(func=function) as call) if GUARD.search(ast.unparse(function)):
            yield call, "None"


def sql_changes(text, start, end):
    """Drop each NOT, and take the effect from each condition, which stays for the sake of its parameters."""
    for found in re.compile(r"(?<!IF )\bNOT ").finditer(text, start, end):
        yield *found.span(), ""
    tokens = list(SQL_TOKEN.finditer(text, start, end))
    for index, before in enumerate(tokens):
        if before[0] not in ("WHERE", "WHEN", "AND", "OR"):
            continue
        depth = 0
        for after in tokens[index + 1 :]:
            depth += (after[0] == "(") - (after[0] == ")")
            if depth < 0 or (depth == 0 and (after[1] or after[0] in '",;')):
                if condition := text[before.end() : after.start()].strip():
                    unless = "FALSE AND" if "OR" in (before[0], after[0]) else "TRUE OR"
                    yield before.end(), after.start(), f" ({unless} {condition}) "
                break


def mutants_in(package, file):
    text = (package / file).read_text("utf-8")
    lines = text.splitlines(keepends=True)

    def span(node):
        ends = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
        return tuple(
            len("".join(lines[: row - 1]) + lines[row - 1].encode()[:at].decode()) for row, at in ends
        )

    def changes(node, in_function):
        if isinstance(node, ast.Constant | ast.JoinedStr):
            yield from ((*one, span(node) if in_function else None) for one in sql_changes(text, *span(node)))
            return
        yield from (
            (*span(old), new, span(old) if in_function else None) for old, new in python_changes(node)
        )
        for child in ast.iter_child_nodes(node):
            yield from changes(child, in_function or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))

    if file == VIEWS:
        views = re.finditer("CREATE VIEW.*?;$", text, re.DOTALL | re.MULTILINE)
        found = [(*one, None) for view in views for one in sql_changes(text, *view.span())]
    else:
        found = changes(ast.parse(text), False)
    return [Mutant(file, text.count("\n", 0, change[0]) + 1, *change) for change in found]


def all_mutants(package):
    patterns = [f"{folder}/{name}.py" for folder, names in CODE.items() for name in names.split()]
    files = sorted(path.relative_to(package).as_posix() for one in patterns for path in package.glob(one))
    return [mutant for file in [*files, VIEWS] for mutant in mutants_in(package, file)]


def with_probes(text, numbered):
    """The source, with a call of `probe` around each expression that a mutant changes."""
    insertions = []
    for number, mutant in numbered:
        start, end = mutant.watched
        insertions += [(start, 1, -end, number, f" probe({number}, ("), (end, 0, -start, -number, "))")]
    for at, *_, inserted in sorted(insertions, reverse=True):
        text = text[:at] + inserted + text[at:]
    return text


class Run:
    """A pytest plugin that runs tests in the given order, and notes their cost and which fail."""

    def __init__(self, order=None):
        self.order, self.seconds, self.failed, self.current = order, {}, set(), None

    def pytest_collection_modifyitems(self, items):
        if self.order:
            by_name = {item.nodeid: item for item in items}
            items[:] = [by_name[name] for name in self.order]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        self.current, began = item.nodeid, time.process_time()
        result = yield
        self.seconds[item.nodeid] = time.process_time() - began
        return result

    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self.failed.add(item.nodeid)

    def on(self, texts, *arguments):
        """Run pytest on a copy of the package in which these files have these texts."""
        with tempfile.TemporaryDirectory(dir="..") as folder, redirect_stdout(io.StringIO()):
            package = shutil.copytree("src/blindpour", Path(folder, "blindpour"), copy_function=os.link)
            for file, text in texts.items():
                (package / file).unlink()
                (package / file).write_text(text, "utf-8")
            sys.path[:0] = [str(package.parent.resolve()), str(Path.cwd())]
            # Without the model, and with jobs where the probes can see them.
            broken = importlib.import_module("tests.walk.walk").BrokenWorker
            importlib.import_module("tests.workers").ThriftyWorker = lambda cache: broken()
            importlib.import_module("blindpour.bot.jobs.runner")._in_a_process = lambda call, *_: call()
            options = ["--assert=plain", "--tb=no", "-p", "no:cacheprovider", f"--basetemp={folder}/tmp"]
            status = pytest.main([*options, *arguments], plugins=[self])
        assert status in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED), status


def source(file):
    return Path("src/blindpour", file).read_text("utf-8")


def mutated(mutant):
    text = source(mutant.file)
    # A forced condition is still evaluated, since it may name a value or do work.
    old = text[mutant.start : mutant.end]
    new = {"True": f"(({old}) or True)", "False": f"(({old}) and False)"}.get(mutant.new, mutant.new)
    return text[: mutant.start] + new + text[mutant.end :]


def record(mutants):
    """The seconds of each test that passes, and by mutant the tests that it could affect."""
    run, affected, by_file = Run(), defaultdict(set), defaultdict(list)

    def probe(number, value):
        forced = mutants[number].new
        if forced not in ("True", "False") or forced != str(bool(value)):
            affected[number].add(run.current)
        return value

    builtins.probe = probe
    for number, mutant in enumerate(mutants):
        if mutant.watched:
            by_file[mutant.file].append((number, mutant))
    texts = {file: with_probes(source(file), numbered) for file, numbered in by_file.items()}
    run.on(texts, *TESTS, *(f"--ignore=tests/{folder}" for folder in LEFT_OUT))
    print(f"{len(run.failed)} of {len(run.seconds)} tests fail without a mutant.", file=sys.stderr)
    return {test: cost for test, cost in run.seconds.items() if test not in run.failed}, affected


def choose(mutant, tests, seconds):
    """The tests that fit a mutant's time: those of its own feature first, and the quickest first."""
    feature, chosen, left = Path(mutant.file).parts[1], [], SECONDS
    for test in sorted(tests, key=lambda test: (f"/{feature}/" not in test, seconds[test])):
        if seconds[test] <= left:
            chosen.append(test)
            left -= seconds[test]
    return chosen


def failures(mutant, tests):
    run = Run(tests)
    if tests:
        files = {test.partition("::")[0] for test in tests}
        run.on({mutant.file: mutated(mutant)}, "-x", *files)
    return list(run.failed)


def describe(mutant):
    old = source(mutant.file)[mutant.start : mutant.end]
    return " ".join(f"{mutant.file}:{mutant.line} `{old.strip()}` became `{mutant.new.strip()}`".split())


def main(seed):
    population = all_mutants(Path("src/blindpour"))
    mutants = random.Random(seed).sample(population, MUTANTS)
    for library in "discord", "simcord", "hypothesis.stateful", "aiosqlite", "msgspec", "jsonschema_rs":
        importlib.import_module(library)  # once, for all forks
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as forks:
        seconds, affected = forks.apply(record, [mutants])
        suspects = [
            choose(mutant, affected[number] & seconds.keys() if mutant.watched else seconds, seconds)
            for number, mutant in enumerate(mutants)
        ]
        for _ in range(2):  # a test that fails must do so again, or it may have been chance
            trials = forks.starmap_async(failures, zip(mutants, suspects, strict=True), chunksize=1)
            suspects = trials.get(timeout=5 * SECONDS * MUTANTS)  # a mutant may loop for ever
    for mutant, failed in zip(mutants, suspects, strict=True):
        if not failed:
            print("Survived:", describe(mutant))
    print(f"Caught {sum(map(bool, suspects))} of {MUTANTS}, drawn from {len(population)}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["git", "clone", "--quiet", ".", f"{scratch}/copy"], check=True)
        os.chdir(f"{scratch}/copy")
        subprocess.run([sys.executable, "-m", "compileall", "-q", "src"], check=True)
        sys.dont_write_bytecode = False
        main(int(sys.argv[1]) if sys.argv[1:] else 1)
