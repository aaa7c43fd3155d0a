"""What every feature may rely on: Discord, the database, the worker, jobs, and work in the background."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import discord

from blindpour.bot.jobs.runner import Jobs
from blindpour.bot.ui.drafts import Drafts
from blindpour.bot.worker import Worker
from blindpour.inference.result import Model
from blindpour.languages import _, speaking
from blindpour.refusal import Refusal
from blindpour.storage.db.database import Database
from blindpour.storage.tasting import channel_language

log = logging.getLogger(__name__)

_FETCH_SECONDS = 30  # other servers' files wait meanwhile

CONNECTIONS = 128  # unlimited, a crowd would open one each, with TLS buffers of a quarter of a megabyte


class FileGone(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Discord no longer has the file. Please send it again."))


class Client(discord.AutoShardedClient):
    """Knows no feature. Their long-lived parts go into `services`, where handlers find them by class."""

    def __init__(self, db: Database, worker: Worker, model: Model) -> None:
        self._connector = aiohttp.TCPConnector(limit=CONNECTIONS)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=self._connector,
        )
        self.db = db
        self.worker = worker
        self.jobs = Jobs(worker.huge)
        self.model = model
        self.drafts = Drafts()
        self.services: dict[type, Any] = {}
        self.background: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def in_channel_language(self, server_id: int) -> AsyncIterator[None]:
        """Speak the server's language, for what a whole channel will see."""
        with speaking(await self.db.read(channel_language.of_server, server_id)):
            yield

    async def download(self, url: str) -> bytes:
        """A file that a member uploaded, by its link."""
        try:
            async with (
                asyncio.timeout(_FETCH_SECONDS),
                aiohttp.request("GET", url, connector=self._connector) as response,
            ):
                if not response.ok:
                    raise FileGone
                return await response.read()
        except TimeoutError:
            raise Refusal(_("Discord was too slow to hand over the file. Please send it again.")) from None

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """Run work that no user is waiting for."""
        task = asyncio.create_task(work)
        self.background.add(task)
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self.background.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Background work failed.", exc_info=task.exception())
