import asyncio
import os
import sys
from pathlib import Path

import psutil
import pytest

from blindpour.bot.jobs import runner
from blindpour.bot.jobs.runner import Jobs, Limit
from blindpour.bot.worker import WorkerError
from blindpour.fairness import FairQueue
from blindpour.refusal import Refusal
from blindpour.storage.sheets import Ambiguous
from tests.bot.jobs import chores
from tests.loopback.world import until


@pytest.fixture
def jobs(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    monkeypatch.setattr(runner, "SMALL", Limit(80, 300))
    monkeypatch.setattr(runner, "HUGE", Limit(160, 300))
    return Jobs(FairQueue(most=5))


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_job_has_a_process_that_ends_with_it_and_never_sees_the_token(jobs, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made-up-token")
    pid = await jobs.run(os.getpid)
    assert pid != os.getpid()
    await until(lambda: is_gone(pid))
    assert await jobs.run(os.getenv, "DISCORD_TOKEN") is None
    assert await jobs.run(print, "a stray line") is None


async def test_a_refusal_arrives_whole_and_a_failure_without_its_words(jobs):
    with pytest.raises(Ambiguous, match=r"^Who tasted\?$") as asked:
        await jobs.run(chores.ask)
    assert [answer.label for answer in asked.value.answers] == ["The rows"]
    with pytest.raises(WorkerError, match="ValueError") as failed:
        await jobs.run(int, "Anna")
    assert "Anna" not in str(failed.value)
    with pytest.raises(WorkerError, match="without an answer"):
        await jobs.run(os._exit, 1)


async def test_a_job_that_outgrows_the_small_limit_waits_with_the_huge_work_and_others_pass(jobs):
    async with jobs.huge.turn(7):
        with pytest.raises(Refusal, match="still working on your last request"):
            await jobs.run(chores.hold, 80, 600, user_id=7)
        large = asyncio.create_task(jobs.run(chores.hold, 80, 1))
        assert await jobs.run(chores.hold, 1, 0, user_id=7) == 10**6
        assert not large.done()
    assert await large == 80 * 10**6


async def test_a_job_that_is_known_to_be_huge_takes_no_turn_among_the_small_ones(jobs):
    async with jobs.small.turn(), asyncio.timeout(60):
        assert await jobs.run(os.getpid, is_huge=True) != os.getpid()


async def test_a_job_past_the_limit_of_memory_or_time_is_refused(jobs, monkeypatch):
    with pytest.raises(Refusal, match="limit of 160 MB"):
        await jobs.run(chores.hold, 170, 600)
    for name in ("SMALL", "HUGE"):
        monkeypatch.setattr(runner, name, Limit(160, 0.2))
    with pytest.raises(Refusal, match="too large for the bot"):
        await jobs.run(chores.hold, 1, 600)


async def test_a_file_is_fetched_only_in_the_jobs_turn(jobs):
    fetched = asyncio.Event()

    async def fetch():
        fetched.set()
        return b"a,b"

    async with jobs.small.turn():
        job = asyncio.create_task(jobs.run_on_file(fetch, bytes.split, b","))
        await asyncio.sleep(0.01)
        assert not fetched.is_set()
    assert await job == [b"a", b"b"]


async def test_a_cancelled_job_leaves_no_process(jobs, tmp_path):
    job = asyncio.create_task(jobs.run(chores.hang, tmp_path / "pid"))
    await until((tmp_path / "pid").exists)
    job.cancel()
    await until(lambda: is_gone(int((tmp_path / "pid").read_text())))
    assert jobs.small.is_idle


async def test_a_job_ends_with_the_bot_even_where_the_system_does_not_see_to_it(jobs, tmp_path):
    """The launcher stands for Windows's and macOS's lack of a signal at a parent's death."""
    bot = f"""
import asyncio, pathlib, subprocess, sys
from blindpour import subprocesses
from blindpour.bot.jobs.runner import Jobs
from blindpour.fairness import FairQueue
from tests.bot.jobs import chores
launch = "import subprocess, sys; subprocess.run([sys.executable, '-m', sys.argv[1]], stdin=0, stdout=1)"
pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
subprocesses.start = lambda module: subprocess.Popen([sys.executable, "-c", launch, module], **pipes)
asyncio.run(Jobs(FairQueue(most=1)).run(chores.hang, pathlib.Path({str(tmp_path / "pid")!r})))
"""
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", bot)
    await until((tmp_path / "pid").exists)
    process.kill()
    await process.wait()
    await until(lambda: is_gone(int((tmp_path / "pid").read_text())))
