"""A worker that spares the tests time."""

import asyncio
import ctypes
import os

import pytest
from msgspec import json

from blindpour.bot.worker import Worker
from blindpour.inference.jobs import Drawing
from blindpour.languages import current_language

PATIENCE = 300  # seconds for a job, however busy the machine
needs_cpu_times = pytest.mark.skipif(
    os.name == "nt" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="Wine gives a process its own CPU time when it asks for another's",
)


class ThriftyWorker(Worker):
    """The real worker, asked each job only once, and never to get ready for a reveal that may not come.

    Many tests play the same evening. That a job always has the same answer is among the worker's own tests.
    """

    def __init__(self, cache):
        super().__init__(cache)
        self._answers = {}

    def warm(self, job):
        pass

    async def _ask(self, job):
        key = json.encode([job, current_language.get() if isinstance(job, Drawing) else None])
        if key not in self._answers:
            self._answers[key] = await asyncio.wrap_future(self._process().ask(job, PATIENCE))
        return self._answers[key]
