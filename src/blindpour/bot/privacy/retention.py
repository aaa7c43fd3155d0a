"""Deletes a server's data 30 days after the bot was removed from it, and wipes what deletions leave behind.

It asks Discord instead of listening for removals, so one that came while the bot was down is found too.
"""

import logging
import sqlite3

import discord

from blindpour.bot.outages import CALL_FAILED, describe
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.context import now
from blindpour.storage.db import photo_file, wiping
from blindpour.storage.history.imports import uploads
from blindpour.storage.privacy import servers

log = logging.getLogger(__name__)

REVIEW_SECONDS = 3600
NOT_A_MEMBER = (10004, 50001)  # Discord's codes for "unknown guild" and "missing access"


class Retention:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._reviewed_at = 0

    def tick(self) -> None:
        # A last review that lies in the future means that the clock was set back.
        if self._client.is_ready() and not 0 <= now() - self._reviewed_at < REVIEW_SECONDS:
            self._reviewed_at = now()
            self._client.in_background(self._review())

    async def invited(self, server_id: int) -> None:
        await self._client.db.write(servers.keep, server_id)

    def erased(self) -> None:
        """Wipe a small database now that someone is erased.

        Wiping a large one holds up writers, so that waits for the hourly review.
        """
        self.drop_photos()
        if self._client.db.path.stat().st_size <= wiping.QUICK_BYTES:
            self._client.in_background(self._wipe())

    def drop_photos(self) -> None:
        """Delete the bytes of the photos that no bottle has any more."""
        self._client.in_background(self._drop_photos())

    async def _drop_photos(self) -> None:
        try:
            while await self._client.db.write(photo_file.drop_unused):
                pass
        except sqlite3.Error as error:
            log.warning("Removed photos will be deleted within the hour (%s).", describe(error))

    async def _review(self) -> None:
        try:
            await self._client.db.write(uploads.expire, now())
            await self._review_servers()
        except (*CALL_FAILED, sqlite3.OperationalError) as error:
            log.warning("Removed servers will be looked for again in an hour (%s).", describe(error))
        await self._drop_photos()
        await self._wipe()

    async def _review_servers(self) -> None:
        db = self._client.db
        if not (removals := await db.read(servers.removals)):
            return
        listed = {guild.id async for guild in self._client.fetch_guilds(limit=None, with_counts=False)}
        for server_id, removed_at in removals.items():
            if server_id in listed:
                if removed_at is not None:
                    await db.write(servers.keep, server_id)
            elif removed_at is None or removed_at > now() or servers.is_due(removed_at, now()):
                try:
                    await self._review_missing(server_id)
                except discord.HTTPException as error:
                    log.warning("Server %d could not be checked (%s).", server_id, describe(error))

    async def _review_missing(self, server_id: int) -> None:
        db = self._client.db
        if not await self._is_removed(server_id):
            await db.write(servers.keep, server_id)
        elif await db.write(servers.delete_if_due, server_id, now()):
            log.info("The data of server %d has been deleted.", server_id)
        else:
            await db.write(servers.mark_removed, server_id, now())
            log.warning(
                "The bot is not in server %d. Its data goes in %d days.", server_id, servers.KEPT_DAYS
            )

    async def _is_removed(self, server_id: int) -> bool:
        """Ask Discord whether the bot has left the server.

        A list can be partial and an outage can hide a server, so only a plain "no" counts.
        """
        if (guild := self._client.get_guild(server_id)) and guild.unavailable:
            return False
        try:
            await self._client.fetch_guild(server_id, with_counts=False)
        except (discord.NotFound, discord.Forbidden) as error:
            if error.code in NOT_A_MEMBER:
                return True
            raise
        return False

    async def _wipe(self) -> None:
        try:
            await self._client.db.between_writes(wiping.wipe)
        except sqlite3.Error as error:
            log.warning("Traces of deleted data will be wiped within the hour (%s).", describe(error))
