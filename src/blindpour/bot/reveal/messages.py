"""The channel's messages that show a result. Each starts as a placeholder, all that a crash can repeat."""

import asyncio
import hashlib
import sqlite3
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
import msgspec

from blindpour.bot.outages import CALL_FAILED
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.screen import Screen, waking_thread
from blindpour.inference.jobs import Labels
from blindpour.storage.reveal import posts
from blindpour.storage.reveal.posts import Post, Replaced
from blindpour.storage.tasting.flights import Flight


def digest_of(screen: Screen, labels: Labels | None = None) -> str:
    """Hash what a message shows, and the labels of its charts, to tell later whether it is out of date."""
    layout = [item.to_component_dict() for item in screen.view().children]
    return hashlib.sha256(msgspec.json.encode([layout, labels])).hexdigest()


class Messages:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._db = client.db
        self._reserving: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Or a full disk would mean a new placeholder for every attempt.
        self._unrecorded: dict[tuple[int, int], int] = {}

    def prepare(self, flight: Flight, step: int) -> None:
        """Send the step's placeholder while its content is still being worked out."""

        async def reserve() -> None:
            with suppress(*CALL_FAILED, sqlite3.Error):  # `fill` tries again, and reports it
                await self._reserve(flight, step)

        self._client.in_background(reserve())

    async def fill(self, flight: Flight, step: int, screen: Screen, digest: str) -> None:
        """Edit a screen into the step's message, which is posted first if there is none."""
        message_id = await self._reserve(flight, step)
        try:
            await self._edit(flight, message_id, screen)
        except discord.NotFound:  # someone deleted it
            message_id = await self._add(flight, step)
            await self._edit(flight, message_id, screen)
        await self._db.write(posts.record, flight, Post(step, message_id, digest))

    async def replaced(self, flight: Flight) -> list[Replaced]:
        """The posts to mark, which may include a placeholder that is still on its way."""
        async with self._reserving.setdefault(flight.id, asyncio.Lock()):
            return await self._db.read(posts.replaced, flight)

    async def mark(self, flight: Flight, post: Replaced, screen: Screen, digest: str) -> None:
        """Shrink a post that no longer stands to the screen that says so."""
        with suppress(discord.NotFound):  # someone deleted it
            await self._edit(flight, post.message_id, screen)
        await self._db.write(posts.record_marked, flight, post, digest)

    async def _reserve(self, flight: Flight, step: int) -> int:
        """The id of the step's message. Of several callers at once, only one sends a placeholder."""
        async with self._reserving.setdefault(flight.id, asyncio.Lock()):
            post = (await self._db.read(posts.of, flight)).get(step)
            return post.message_id if post else await self._add(flight, step)

    async def _add(self, flight: Flight, step: int) -> int:
        key = flight.id, step
        if key not in self._unrecorded:
            self._unrecorded[key] = await self._placeholder(flight, step)
        await self._db.write(posts.record_placeholder, flight, Post(step, self._unrecorded[key]))
        return self._unrecorded.pop(key)

    async def _edit(self, flight: Flight, message_id: int, screen: Screen) -> None:
        await screen.edit(self._channel(flight).get_partial_message(message_id))

    async def _placeholder(self, flight: Flight, step: int) -> int:
        """Send a placeholder, or turn the post that opened a calendar's day into one. Returns its id."""
        view, channel = Screen("🥁 Counting the scores…").view(), self._channel(flight)
        if message_id := await self._db.read(posts.opening_notice, flight, step):
            message = channel.get_partial_message(message_id)
            with suppress(discord.NotFound):  # someone deleted it
                await waking_thread(message, lambda: message.edit(content=None, view=view))
                return message_id
        return (await channel.send(view=view)).id

    def _channel(self, flight: Flight) -> discord.PartialMessageable:
        assert flight.channel_id
        return self._client.get_partial_messageable(flight.channel_id)
