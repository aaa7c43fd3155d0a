"""Keeps the posted boards current, with a burst of changes folded into one edit."""

import asyncio
import logging
from datetime import timedelta
from typing import TYPE_CHECKING

import discord

from blindpour.bot.tasting.board import board_screen
from blindpour.inference.jobs import Warm
from blindpour.refusal import Refusal
from blindpour.storage import tables
from blindpour.storage.tables import Table

if TYPE_CHECKING:
    from blindpour.bot.app import Bot

log = logging.getLogger(__name__)

USUAL_TABLE = 8  # tasters to prepare for before anyone has scored
OLD_BOARD_SLOWDOWN = 10  # Discord throttles edits to messages that are over an hour old


class Boards:
    def __init__(self, bot: "Bot", seconds_between_edits: float) -> None:
        self._bot = bot
        self._seconds = seconds_between_edits
        self._outdated: dict[int, bool] = {}  # has a key for as long as that board's task runs

    def refresh(self, server_id: int, tasting_id: int) -> None:
        if tasting_id not in self._outdated:
            self._bot.in_background(self._keep_current(server_id, tasting_id))
        self._outdated[tasting_id] = True

    def warm_worker(self, table: Table) -> None:
        """The board follows the table's size, and so does the worker, to be ready for the reveal."""
        if table.tasting.state in ("open", "closed"):
            self._bot.worker.warm(
                Warm(len(table.tasters) or USUAL_TABLE, len(table.glasses), self._bot.model)
            )

    async def _keep_current(self, server_id: int, tasting_id: int) -> None:
        try:
            while self._outdated[tasting_id]:
                self._outdated[tasting_id] = False
                table = await self._bot.db.read(tables.load, server_id, tasting_id)
                self.warm_worker(table)
                await self._edit(table)
        except Refusal:
            pass  # the tasting has been deleted
        finally:
            del self._outdated[tasting_id]

    async def _edit(self, table: Table) -> None:
        if not table.tasting.channel_id or not table.tasting.board_id:
            return
        channel = self._bot.get_partial_messageable(table.tasting.channel_id)
        board = channel.get_partial_message(table.tasting.board_id)
        try:
            await board_screen(table).edit(board)
        except discord.HTTPException as error:
            log.info("The board of tasting %d was not updated (code %d).", table.tasting.id, error.code)
        is_old = discord.utils.utcnow() - board.created_at > timedelta(hours=1)
        await asyncio.sleep(self._seconds * (OLD_BOARD_SLOWDOWN if is_old else 1))
