"""The real worker process, through its client: at work, in the simulator, and under every fault."""

import asyncio
import os
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import discord
import psutil
import pytest
import simcord
from msgspec.structs import replace

from benchmarks.simulate import panel_of
from blindpour.bot.worker import Worker, WorkerError, calls
from blindpour.bot.worker import process as worker_process
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Draw, Fit, FitClub, Labels, Warm
from tests.loopback.world import until
from tests.workers import PATIENCE, needs_cpu_times

CACHE = Path(os.environ["BLINDPOUR_CACHE"])
FIT = Fit(panel_of([[2, 5, 1], [3, 4.5, 2], [2.5, 4, 1.5], [3, 5, 1]]))
WARM = Warm(4, 3, "robust")
DRAW = Draw("ranking", fallback_result(FIT), Labels("Lagers", {0: "Pils", 1: "Helles", 2: "Bock"}, {}))
PNG = b"\x89PNG"
needs_linux = pytest.mark.skipif(not psutil.LINUX, reason="only Linux ends a frozen process with its parent")
ENDLESS = "import time; time.sleep(600)"
copy_folder = partial(shutil.copytree, copy_function=shutil.copy)  # Wine aborts in the default, copy2


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A busy machine may need more time to compile than a reveal is given."""
    monkeypatch.setattr(calls, "deadline", lambda job: PATIENCE)


@pytest.fixture(scope="module")
def shared_worker():
    """Unlike the other tests' worker, this one is sent every job."""
    worker = Worker(CACHE)
    yield worker
    asyncio.run(worker.close())


@pytest.fixture
async def worker():
    worker = Worker(CACHE)
    yield worker
    await worker.close()


@pytest.fixture
def instead_of_jax(tmp_path, monkeypatch):
    """Makes the next worker run this code when it imports JAX."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(worker_process, "STALL_SECONDS", 600)  # code that sleeps is not to count as stalled
    return (tmp_path / "jax.py").write_text


def ends(pid):
    for _ in range(500):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.02)
    return False


async def fit_under_way(worker):
    fit = asyncio.create_task(worker.fit(FIT))
    await asyncio.sleep(0)
    assert (await worker.draw(DRAW)).startswith(PNG)  # Jobs are taken in order, so the fit has been.
    assert not fit.done()
    return fit


async def test_ten_servers_at_once_get_their_own_results(shared_worker):
    shared_worker.warm(WARM)
    results = await asyncio.gather(*(shared_worker.fit(replace(FIT, seed=seed)) for seed in range(10)))
    assert [(result.seed, result.items[0].id) for result in results] == [(seed, 1) for seed in range(10)]


def test_one_process_serves_many_simulators_whose_clocks_jump(shared_worker):
    async def evening():
        bot = discord.Client(intents=discord.Intents.all())

        @bot.event
        async def on_message(message):
            if not message.author.bot:
                shared_worker.warm(WARM)
                result = await shared_worker.fit(FIT)
                await message.channel.send(f"Glass {result.items[0].id} wins")

        async with simcord.run(bot, settle_timeout=120) as env:
            guild = env.create_guild()
            channel, host = guild.create_text_channel("bar"), guild.add_member(env.create_user("Ana"))
            await host.send(channel, "reveal")
            assert channel.last_message.content == "Glass 1 wins"
            await env.advance_time(7 * 24 * 3600)
        return shared_worker.pid

    assert asyncio.run(evening()) == asyncio.run(evening())


async def test_a_caller_that_gives_up_disturbs_nobody(shared_worker):
    await shared_worker.draw(DRAW)
    pid, abandoned = shared_worker.pid, asyncio.create_task(shared_worker.draw(DRAW))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert (await shared_worker.draw(DRAW)).startswith(PNG) and shared_worker.pid == pid


async def test_death_in_a_fit_fails_it_and_the_next_call_starts_afresh(worker, instead_of_jax):
    instead_of_jax(ENDLESS)
    fit = await fit_under_way(worker)
    psutil.Process(worker.pid).kill()
    with pytest.raises(WorkerError, match="ended with code"):
        await fit
    assert (await worker.draw(DRAW)).startswith(PNG)


async def test_death_or_an_idle_exit_before_a_call_does_not_fail_it(worker, monkeypatch):
    await worker.draw(DRAW)
    monkeypatch.setattr(worker_process, "IDLE_SECONDS", 0.1)
    psutil.Process(worker.pid).suspend()  # so that the job is in the pipe when it dies
    drawing = asyncio.create_task(worker.draw(DRAW))
    await asyncio.sleep(0)
    psutil.Process(worker.pid).kill()
    assert (await drawing).startswith(PNG)
    assert ends(worker.pid)
    assert (await worker.draw(DRAW)).startswith(PNG)


async def test_a_frozen_worker_is_killed_and_replaced(worker, monkeypatch):
    await worker.draw(DRAW)
    frozen = worker.pid
    psutil.Process(frozen).suspend()
    with monkeypatch.context() as patch, pytest.raises(WorkerError, match="did not answer"):
        patch.setattr(calls, "deadline", lambda job: 0.2)
        await worker.fit(FIT)
    assert ends(frozen)
    assert (await worker.draw(DRAW)).startswith(PNG)


@needs_cpu_times
async def test_a_fit_that_uses_no_processor_is_given_up_before_its_deadline(
    worker, instead_of_jax, monkeypatch
):
    instead_of_jax(ENDLESS)
    fit = await fit_under_way(worker)
    monkeypatch.setattr(worker_process, "STALL_SECONDS", 1)
    with pytest.raises(WorkerError, match="stalled"):
        await fit
    assert ends(worker.pid)


@pytest.mark.skipif(not psutil.LINUX, reason="sets another process's limits")
async def test_a_worker_out_of_memory_is_replaced(worker):
    await worker.draw(DRAW)
    starved = psutil.Process(worker.pid)
    starved.rlimit(psutil.RLIMIT_AS, (starved.memory_info().vms + 20_000_000,) * 2)
    with pytest.raises(WorkerError):
        await worker.fit(FIT)
    assert ends(starved.pid)
    assert (await worker.draw(DRAW)).startswith(PNG)


async def test_one_servers_failure_leaves_anothers_job_running(worker, instead_of_jax):
    instead_of_jax(ENDLESS)
    fit = await fit_under_way(worker)
    first = worker.pid
    with pytest.raises(WorkerError):
        await worker.draw(replace(DRAW, labels=Labels("No names", {}, {})))
    await worker.draw(DRAW)
    second = worker.pid
    assert second != first and not fit.done()
    await worker.close()
    with pytest.raises(WorkerError, match="shut down"):
        await fit
    assert ends(first) and ends(second)


async def test_a_broken_noisy_model_still_leaves_charts_and_logs_no_secret(
    worker, instead_of_jax, capfd, caplog
):
    instead_of_jax("import os\nos.write(1, b'{stray')\nraise ImportError('Hell' + 'es')")
    worker.warm(WARM)
    await worker.draw(DRAW)
    with pytest.raises(WorkerError, match="ImportError") as failure:
        await worker.fit(FIT)
    assert (await worker.draw(DRAW)).startswith(PNG)
    logged = capfd.readouterr().err + caplog.text + str(failure.value)
    assert "{stray" in logged and "Helles" not in logged


async def test_a_library_that_touches_standard_input_neither_hangs_nor_takes_a_job(worker, instead_of_jax):
    """As SciPy does on Windows, when it is imported."""
    instead_of_jax("import os\nassert os.read(0, 1) == b''\nraise EOFError")
    with pytest.raises(WorkerError, match="EOFError"):
        await worker.fit(FIT)


async def test_it_gets_no_token_and_no_code_from_the_current_directory(worker, tmp_path, monkeypatch):
    (tmp_path / "msgspec.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "made-up-token")
    assert (await worker.draw(DRAW)).startswith(PNG)
    assert "made-up-token" not in psutil.Process(worker.pid).environ().values()


async def test_a_worker_that_cannot_start_is_an_error_and_warming_it_is_not(worker, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    worker.warm(WARM)
    with pytest.raises(WorkerError, match="could not be started"):
        await worker.draw(DRAW)


async def test_a_corrupt_cache_changes_no_chart(shared_worker, tmp_path):
    """A corrupt model is among the samplers' tests, which need not compile a real one."""
    expected = await shared_worker.draw(DRAW)
    copy_folder(CACHE, tmp_path / "cache", ignore=shutil.ignore_patterns("*lock", "*.tmp", "tmp*"))
    files = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    assert files
    for path in files:
        path.write_bytes(path.read_bytes()[:100])
    worker = Worker(tmp_path / "cache")
    try:
        assert await worker.draw(DRAW) == expected
    finally:
        await worker.close()


async def test_an_unwritable_cache_changes_no_result(shared_worker, tmp_path):
    expected = await shared_worker.fit(FIT), await shared_worker.draw(DRAW)
    (tmp_path / "cache").write_text("Permissions do not stop root, but a file in the folder's place does.")
    worker = Worker(tmp_path / "cache")
    try:
        assert (await worker.fit(FIT)).items == expected[0].items
        assert await worker.draw(DRAW) == expected[1]
    finally:
        await worker.close()


async def test_only_compiling_a_clubs_model_waits_for_huge_work(shared_worker, tmp_path):
    club = FitClub([panel_of([[(taster + item) % 5 + 1 for item in range(20)] for taster in range(4)])])
    await shared_worker.fit(FIT)
    copy_folder(CACHE / "models", tmp_path / "models", ignore=shutil.ignore_patterns("*-64-*", "tmp*"))
    worker = Worker(tmp_path)
    try:
        async with worker.huge.turn():
            compiling = asyncio.create_task(worker.fit(club))
            assert await asyncio.create_task(worker.fit(FIT))
            await until(lambda: worker._queues["small fits"].is_idle)
            assert not compiling.done()
        expected = (await compiling).items
        async with worker.huge.turn():
            assert (await asyncio.create_task(worker.fit(club))).items == expected
    finally:
        await worker.close()


async def test_a_large_table_a_club_and_huge_work_never_all_run_at_once(worker, instead_of_jax):
    instead_of_jax(ENDLESS)
    table = panel_of([[3] * 50] * 50)
    async with worker.huge.turn():
        fits = [asyncio.create_task(worker.fit(job)) for job in (Fit(table), FitClub([table]))]
        await worker.draw(DRAW)
        assert len(worker._process()._calls) == 1
    await until(lambda: len(worker._process()._calls) == 2)
    for fit in fits:
        fit.cancel()


BOT = """
import asyncio
from tests.bot.worker.test_worker import CACHE, Worker, fit_under_way

async def main():
    worker = Worker(CACHE)
    fit = await fit_under_way(worker)
    print(worker.pid, flush=True)
    await fit

asyncio.run(main())
"""


@pytest.mark.parametrize("frozen", [False, pytest.param(True, marks=needs_linux)])
def test_it_never_outlives_a_bot_that_is_killed_in_a_fit(instead_of_jax, frozen, pytestconfig):
    instead_of_jax(ENDLESS)
    with subprocess.Popen(
        [sys.executable, "-c", BOT], stdout=subprocess.PIPE, cwd=pytestconfig.rootpath
    ) as bot:
        pid = int(bot.stdout.readline())
        if frozen:
            psutil.Process(pid).suspend()
        bot.kill()
    assert ends(pid)


@pytest.mark.skipif(psutil.WINDOWS, reason="its launcher is a shell script")
async def test_a_busy_worker_behind_a_launcher_is_not_taken_for_stalled_and_ends_with_it(
    worker, instead_of_jax, tmp_path, monkeypatch
):
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    instead_of_jax("import time\nwhile True: sum(range(100_000)); time.sleep(0.01)")
    fit = await fit_under_way(worker)
    (real,) = psutil.Process(worker.pid).children()
    monkeypatch.setattr(worker_process, "STALL_SECONDS", 1)
    assert not (await asyncio.wait([fit], timeout=2.2))[0]
    real.suspend()
    with pytest.raises(WorkerError, match="stalled"):
        await fit
    assert ends(real.pid)
