"""The leaderboard is fitted ahead of time, after a reveal or an import, so that nobody waits for it."""

import asyncio
import logging
from contextlib import suppress

from blindpour.bot.access import audiences
from blindpour.bot.history.leaderboard.fitting import ClubFits
from blindpour.bot.ui.client import Client
from blindpour.fairness import current_server
from blindpour.refusal import Refusal
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.history.leaderboard.leaderboards import ALL_TIME, Scope

log = logging.getLogger(__name__)

PAUSE_SECONDS = 15.0  # lets the charts, the cards and the first corrections go first
YEARS_AHEAD = 10


class FitsAhead:
    def __init__(self, client: Client, fits: ClubFits, pause: float | None) -> None:
        """With no `pause`, nothing is fitted ahead."""
        self._client, self._fits, self.pause = client, fits, pause
        self._tasks: dict[int, asyncio.Task[None]] = {}  # by server

    def schedule(self, server_id: int, channel_id: int) -> None:
        """Soon fit what a plain `/leaderboard` would show in this channel, and its years, the latest first.

        Fits that are stored already are skipped. Whatever was scheduled for this server before is cancelled.
        """
        if self.pause is None:
            return
        if earlier := self._tasks.get(server_id):
            earlier.cancel()
        self._tasks[server_id] = asyncio.create_task(self._fit(server_id, channel_id, self.pause))

    def stop(self) -> None:
        """Cancel every fit that is scheduled, and schedule no more."""
        self.pause = None
        for task in self._tasks.values():
            task.cancel()

    async def _fit(self, server_id: int, channel_id: int, pause: float) -> None:
        current_server.set(server_id)
        client = self._client
        try:
            await asyncio.sleep(pause)
            with suppress(Refusal):  # nothing to rank, or too much
                readers = await audiences.of_channel(client, server_id, channel_id)
                scope = await client.db.read_list(leaderboards.scope, readers, None, ALL_TIME, client.model)
                await self._when_idle(scope)
                for year in reversed(scope.scored_years[-YEARS_AHEAD:]):
                    period = scope.category, year, client.model
                    await self._when_idle(await client.db.read_list(leaderboards.scope, readers, *period))
        except Exception:
            log.exception("A leaderboard could not be fitted ahead.")
        finally:
            if self._tasks.get(server_id) is asyncio.current_task():
                del self._tasks[server_id]

    async def _when_idle(self, scope: Scope) -> None:
        """A fit draws its chart too, which `/leaderboard` shows to the whole channel."""
        async with self._client.in_channel_language(scope.audience.server_id):
            await self._fits.when_idle(scope)
