"""The queue for work that takes so much memory that only one such job can run."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from blindpour.fairness import FairQueue


class HugeQueue(FairQueue):
    def __init__(self, *, most: int, within: FairQueue) -> None:
        """A job that has the turn here also takes one `within` the other queue."""
        super().__init__(most=most)
        self._within = within
        self._holder: asyncio.Task[object] | None = None

    @property
    def is_mine(self) -> bool:
        """Whether the current task has the turn."""
        return self._holder is asyncio.current_task()

    @asynccontextmanager
    async def turn(self, user_id: int | None = None) -> AsyncIterator[None]:
        """As in any queue, but a task that has the turn already just carries on."""
        if self.is_mine:
            yield
            return
        async with super().turn(user_id), self._within.turn():
            self._holder = asyncio.current_task()
            try:
                yield
            finally:
                self._holder = None
