"""Asks Discord about a channel that its server does not list: it is a thread, or it is gone."""

import asyncio
import time

import discord

from blindpour.bot.outages import CALL_FAILED
from blindpour.bot.ui.client import Client
from blindpour.storage.history import threads
from blindpour.storage.history.threads import GONE, Thread

_RETRY_SECONDS = 300  # Discord bans a bot that keeps asking for what it may not have


class Lookups:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._running: dict[int, asyncio.Event] = {}  # by server
        self._retry_at: dict[int, float] = {}  # by channel

    def start(self, server_id: int, channel_ids: list[int]) -> asyncio.Event | None:
        """Begin to look these channels up. Returns an event for when that is done, or None if none is due."""
        due = [one for one in channel_ids if self._retry_at.get(one, 0) <= time.monotonic()]
        if not due:
            return None
        if server_id not in self._running:
            self._running[server_id] = asyncio.Event()
            self._client.in_background(self._look_up(server_id, due))
        return self._running[server_id]

    async def _look_up(self, server_id: int, channel_ids: list[int]) -> None:
        try:
            for channel_id in channel_ids:
                if thread := await self._ask(channel_id):
                    await self._client.db.write(threads.record, server_id, channel_id, thread)
                else:
                    self._retry_at[channel_id] = time.monotonic() + _RETRY_SECONDS
        finally:
            self._running.pop(server_id).set()

    async def _ask(self, channel_id: int) -> Thread | None:
        """Fetch what a channel is: a thread, `GONE`, or None where Discord does not say."""
        try:
            channel = await self._client.fetch_channel(channel_id)
        except discord.NotFound:
            return GONE
        except CALL_FAILED:
            return None
        if isinstance(channel, discord.Thread):
            return Thread(channel.parent_id, channel.is_private())
        return None
