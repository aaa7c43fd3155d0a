"""Keeps the overall ranking in the channel true: posted once, redrawn in place, and marked once replaced."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from blindpour.bot.reveal.messages import digest_of
from blindpour.bot.reveal.overall import compute, draw, labels, overall_screen
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.screen import Screen
from blindpour.storage.reveal import overall
from blindpour.storage.reveal.overall import Overall, Stored
from blindpour.storage.tasting.flights import Flight

_MARKED = "marked"  # in place of a digest


class OverallPosts:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._db = client.db
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unrecorded: dict[int, int] = {}  # or a full disk would mean a new placeholder for every attempt

    async def catch_up(self, flight: Flight) -> None:
        """Bring the tasting's overall posts up to date.

        Any step can be repeated, and a crash can repeat only a placeholder.
        """
        async with self._locks.setdefault(flight.tasting_id, asyncio.Lock()):
            await self._catch_up(flight)

    async def _catch_up(self, flight: Flight) -> None:
        assert flight.channel_id
        channel = self._client.get_partial_messageable(flight.channel_id)
        await compute(self._client, flight)
        whole = await self._db.read(overall.standing, flight.tasting_id)
        for stored in await self._db.read(overall.all_of, flight.tasting_id):
            stands = whole is not None and whole.stored.id == stored.id
            if stored.message_id and stored.digest != _MARKED and not stands:
                gone = Screen("-# ↩️ The overall ranking that was here no longer stands: a flight changed.")
                with suppress(discord.NotFound):  # someone deleted it
                    await gone.edit(channel.get_partial_message(stored.message_id))
                await self._db.write(overall.record, stored, stored.message_id, _MARKED)
        if whole:
            await self._post(channel, whole)

    async def _post(self, channel: discord.PartialMessageable, whole: Overall) -> None:
        digest = digest_of(overall_screen(whole), labels(whole))
        if whole.stored.digest == digest:
            return
        message_id = whole.stored.message_id or await self._reserve(channel, whole.stored)
        screen = overall_screen(whole, await draw(self._client, whole))
        try:
            await screen.edit(channel.get_partial_message(message_id))
        except discord.NotFound:  # someone deleted it
            message_id = await self._reserve(channel, whole.stored)
            await screen.edit(channel.get_partial_message(message_id))
        except discord.Forbidden:  # it may be only the file that is forbidden
            await overall_screen(whole).edit(channel.get_partial_message(message_id))
            raise
        await self._db.write(overall.record, whole.stored, message_id, digest)

    async def _reserve(self, channel: discord.PartialMessageable, stored: Stored) -> int:
        if stored.id not in self._unrecorded:
            placeholder = await channel.send(view=Screen("🥁 Comparing the flights…").view())
            self._unrecorded[stored.id] = placeholder.id
        await self._db.write(overall.record, stored, self._unrecorded[stored.id], None)
        return self._unrecorded.pop(stored.id)
