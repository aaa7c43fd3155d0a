"""Holds a benchmark's bot and its worker to the memory that the operator is told to allow."""

import asyncio
import threading

import psutil

CAP_MEGABYTES = 1000
SAMPLE_SECONDS = 0.01


class MemoryCap:
    """Kills both processes once their resident memory together passes the cap, and fails the block.

    Libraries that both have mapped count twice, so this is stricter than a container's limit.
    """

    def __init__(self, bot_pid):
        bot = psutil.Process(bot_pid)
        # Found once, since a search through all processes would hold up the stand-in.
        (worker,) = bot.children()
        self._processes, self._samples = (bot, worker), []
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
        bot, worker = max(samples, key=sum)
        measured = f"{bot:.0f} + {worker:.0f} = {bot + worker:.0f} MB"
        return name, measured, f"{CAP_MEGABYTES:,} MB", bot + worker <= CAP_MEGABYTES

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
        bot, worker = (process.memory_info().rss / 1e6 for process in self._processes)
        self._samples.append((bot, worker))
        if bot + worker > CAP_MEGABYTES:
            self._failure = f"Killed at {bot:.0f} MB in the bot and {worker:.0f} MB in the worker."
            for process in self._processes:
                process.kill()
