"""The channel's messages that show a result. Each starts as a placeholder, all that a crash can repeat."""

import asyncio
import sqlite3
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from blindpour.bot.outages import CALL_FAILED
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.screen import Screen
from blindpour.storage.reveal import posts
from blindpour.storage.reveal.posts import Post, Replaced
from blindpour.storage.tasting.tastings import Tasting


class Messages:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._db = client.db
        self._reserving: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Or a full disk would mean a new placeholder for every attempt.
        self._unrecorded: dict[tuple[int, int], int] = {}

    def prepare(self, tasting: Tasting, step: int) -> None:
        """Send the step's placeholder while its content is still being worked out."""

        async def reserve() -> None:
            with suppress(*CALL_FAILED, sqlite3.Error):  # `fill` tries again, and reports it
                await self._reserve(tasting, step)

        self._client.in_background(reserve())

    async def fill(self, tasting: Tasting, step: int, screen: Screen, digest: str) -> None:
        message_id = await self._reserve(tasting, step)
        try:
            await self._edit(tasting, message_id, screen)
        except discord.NotFound:  # someone deleted it
            message_id = await self._add(tasting, step)
            await self._edit(tasting, message_id, screen)
        await self._db.write(posts.record, tasting, Post(step, message_id, digest))

    async def replaced(self, tasting: Tasting) -> list[Replaced]:
        """The posts to mark, which may include a placeholder that is still on its way."""
        async with self._reserving.setdefault(tasting.id, asyncio.Lock()):
            return await self._db.read(posts.replaced, tasting)

    async def mark(self, tasting: Tasting, post: Replaced, screen: Screen, digest: str) -> None:
        with suppress(discord.NotFound):  # someone deleted it
            await self._edit(tasting, post.message_id, screen)
        await self._db.write(posts.record_marked, tasting, post, digest)

    async def _reserve(self, tasting: Tasting, step: int) -> int:
        async with self._reserving.setdefault(tasting.id, asyncio.Lock()):
            post = (await self._db.read(posts.of, tasting)).get(step)
            return post.message_id if post else await self._add(tasting, step)

    async def _add(self, tasting: Tasting, step: int) -> int:
        key = tasting.id, step
        if key not in self._unrecorded:
            self._unrecorded[key] = (await self._send_placeholder(tasting)).id
        await self._db.write(posts.record, tasting, Post(step, self._unrecorded[key]))
        return self._unrecorded.pop(key)

    async def _edit(self, tasting: Tasting, message_id: int, screen: Screen) -> None:
        await screen.edit(self._channel(tasting).get_partial_message(message_id))

    async def _send_placeholder(self, tasting: Tasting) -> discord.Message:
        return await self._channel(tasting).send(view=Screen("🥁 Counting the scores…").view())

    def _channel(self, tasting: Tasting) -> discord.PartialMessageable:
        assert tasting.channel_id
        return self._client.get_partial_messageable(tasting.channel_id)
