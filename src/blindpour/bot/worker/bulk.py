"""A queue for work that takes much memory."""

import asyncio
import traceback
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from blindpour.fairness import FairQueue
from blindpour.inference.runtime import release_memory
from blindpour.refusal import Refusal


class BulkQueue(FairQueue):
    """Runs one job at a time, and after each gives the system back the memory that it took."""

    def __init__(self, *, most: int, within: FairQueue | None = None) -> None:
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
        async with super().turn(user_id), self._within.turn() if self._within else nullcontext():
            self._holder = asyncio.current_task()
            try:
                await asyncio.to_thread(release_memory)  # what the last job still held when its turn ended
                yield
            except Refusal as refusal:
                traceback.clear_frames(refusal.__traceback__)  # or it keeps all that was read for it
                raise
            finally:
                self._holder = None
                await asyncio.to_thread(release_memory)
