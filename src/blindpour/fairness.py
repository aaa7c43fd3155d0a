"""Queues that take servers in turn, so that no server's work can hold up another's for long."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from weakref import WeakValueDictionary

from blindpour.languages import _
from blindpour.refusal import Refusal

# Set once for each interaction. The tasks that a handler starts inherit it. 0 is the bot's own work.
current_server: ContextVar[int] = ContextVar("current_server", default=0)

_ALL_SERVERS = -1


class FairQueue:
    """Runs `at_once` jobs, of which one server may have `share`. It refuses a server's jobs past `most`.

    A server's further jobs wait in a line of its own. So a job waits for at most one share of each
    other server, however much that server has asked for.
    """

    def __init__(self, *, most: int, at_once: int = 1, share: int = 1) -> None:
        self._most, self._at_once, self._share = most, at_once, share
        self._gates: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._askers: dict[int, list[int | None]] = {}  # of each server's jobs, running or waiting

    @property
    def is_idle(self) -> bool:
        return not self._askers

    @asynccontextmanager
    async def turn(self, user_id: int | None = None) -> AsyncIterator[None]:
        """Wait for the current server's turn. With `user_id`, refuse a member who has a job here already."""
        server_id = current_server.get()
        askers = self._askers.setdefault(server_id, [])
        if user_id is not None and user_id in askers:
            raise Refusal(_("The bot is still working on your last request. Please wait for it to finish."))
        if len(askers) >= self._most:
            raise Refusal(_("This server has a lot of work waiting. Please try again in a minute."))
        askers.append(user_id)
        try:
            async with self._gate(server_id, self._share), self._gate(_ALL_SERVERS, self._at_once):
                yield
        finally:
            askers.remove(user_id)
            if not askers:
                del self._askers[server_id]

    def _gate(self, server_id: int, width: int) -> asyncio.Semaphore:
        return self._gates.setdefault(server_id, asyncio.Semaphore(width))
