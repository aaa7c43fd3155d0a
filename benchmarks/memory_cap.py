"""Holds a benchmark's bot, its worker and its job processes to the memory that the operator allows."""

import asyncio
import threading

import psutil

CAP_MEGABYTES = 1000
SAMPLE_SECONDS = 0.01


class MemoryCap:
    """Kills the processes once their resident memory together passes the cap, and fails the block.

    Libraries that several have mapped count twice, so this is stricter than a container's limit.
    """

    def __init__(self, bot_pid):
        self._bot = psutil.Process(bot_pid)
        (self._worker,) = (
            one for one in self._bot.children() if "blindpour.inference.worker" in one.cmdline()
        )
        self._jobs, self._samples = [], []
        self._done, self._failure = threading.Event(), None

    def __enter__(self):
        task = asyncio.current_task()
        threading.Thread(target=self._watch, args=[task], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._done.set()
        assert not self._failure, self._failure

    def figure(self, name):
        """A row for `print_figures`, with the peak since the last one."""
        samples, self._samples = self._samples, []
        peak = max(samples, key=sum)
        measured = f"{' + '.join(f'{part:.0f}' for part in peak)} = {sum(peak):.0f} MB"
        return name, measured, f"{CAP_MEGABYTES:,} MB", sum(peak) <= CAP_MEGABYTES

    def _watch(self, task):
        while not self._failure:
            if self._done.wait(SAMPLE_SECONDS):
                return
            try:
                self._sample()
            except psutil.NoSuchProcess:
                self._failure = "The bot or its worker has ended."
        task.get_loop().call_soon_threadsafe(task.cancel)

    def _sample(self):
        # A search through all processes is slow, and a job needs longer than this to grow.
        if len(self._samples) % 5 == 0:
            self._jobs = [child for child in self._bot.children() if child != self._worker]
        sample = _megabytes(self._bot), _megabytes(self._worker), sum(map(_job_megabytes, self._jobs))
        self._samples.append(sample)
        if sum(sample) > CAP_MEGABYTES:
            self._failure = "Killed at {:.0f} MB in the bot, {:.0f} in the worker and {:.0f} in jobs.".format(
                *sample
            )
            self._bot.kill()


def _megabytes(process):
    return process.memory_info().rss / 1e6


def _job_megabytes(process):
    """Until it has started its own program, a child shows its parent's memory."""
    try:
        return _megabytes(process) if "blindpour.bot.jobs.child" in process.cmdline() else 0
    except psutil.NoSuchProcess:
        return 0
