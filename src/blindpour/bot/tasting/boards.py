"""Keeps the posted boards current, with a burst of changes folded into one edit."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from datetime import timedelta

import discord

from blindpour.bot.outages import CALL_FAILED, describe, persistently
from blindpour.bot.tasting.board import board_screen
from blindpour.bot.ui.client import Client
from blindpour.fairness import current_server
from blindpour.inference.jobs import Warm
from blindpour.refusal import Refusal
from blindpour.storage.hosting import tables
from blindpour.storage.hosting.tables import Table
from blindpour.storage.reveal import overall
from blindpour.storage.scoring.guess_points import RunningTotals
from blindpour.storage.tasting import flights

log = logging.getLogger(__name__)

USUAL_TABLE = 8  # tasters to prepare for before anyone has scored
EDITS_PER_PAUSE = 50  # over all boards: half of the 50 calls a second that Discord allows, with 2 s pauses
SLOWDOWN = 10  # for boards over an hour old, whose edits Discord throttles, and those that it forbids
KEPT_TOTALS = 100  # boards whose guessing totals are remembered between edits


class Boards:
    def __init__(self, client: Client, seconds_between_edits: float) -> None:
        self._client = client
        self._seconds = seconds_between_edits
        self._outdated: dict[int, bool] = {}  # has a key for as long as that board's task runs
        self._totals: dict[int, RunningTotals] = {}  # by tasting, the last edited last
        self._hurried = asyncio.Event()
        self._next_edit = 0.0

    def refresh(self, server_id: int, flight_id: int) -> None:
        if flight_id not in self._outdated:
            self._client.in_background(self._keep_current(server_id, flight_id))
        self._outdated[flight_id] = True

    def hurry(self) -> None:
        """Send the edits that were held back now, as the bot is stopping."""
        self._hurried.set()

    def warm_worker(self, table: Table) -> None:
        """Have the worker compile for a table of this size, to be ready for the reveal."""
        if table.flight.state in ("open", "closed") and table.flight.has_scores:
            self._client.worker.warm(
                Warm(len(table.tasters) or USUAL_TABLE, len(table.glasses), self._client.model)
            )

    async def edit(self, server_id: int, flight_id: int) -> discord.PartialMessage | None:
        """Redraw the board at once, if it has been posted, and return it."""
        db = self._client.db
        flight = await db.read(flights.get, server_id, flight_id)
        # A month of flights and guesses takes long enough to hold up other servers' taps.
        read = db.read_list if flight.name else db.read
        shown = await read(tables.load_board, server_id, flight_id, self._totals.get(flight.tasting_id))
        self._remember(flight.tasting_id, shown.guessers)
        table = shown.table
        self.warm_worker(table)
        if overall.is_next(table.flights):
            tasters, drinks = await read(overall.size, table.flight)
            self._client.worker.warm(Warm(tasters or USUAL_TABLE, drinks, self._client.model))
        if not table.flight.channel_id or not table.flight.board_id:
            return None
        channel = self._client.get_partial_messageable(table.flight.channel_id)
        board = channel.get_partial_message(table.flight.board_id)
        await board_screen(shown).edit(board)
        return board

    def _remember(self, tasting_id: int, totals: RunningTotals) -> None:
        self._totals.pop(tasting_id, None)
        if totals.tallies:
            self._totals[tasting_id] = totals
        if len(self._totals) > KEPT_TOTALS:
            del self._totals[next(iter(self._totals))]

    async def _keep_current(self, server_id: int, flight_id: int) -> None:
        current_server.set(server_id)  # a timer starts this too
        try:
            tasting_id = (await self._client.db.read(flights.get, server_id, flight_id)).tasting_id
            if tasting_id != flight_id:  # flights share their board, and so its task
                return self.refresh(server_id, tasting_id)
            while self._outdated[flight_id]:
                await self._wait_for_turn()
                self._outdated[flight_id] = False
                takes_many = await self._try_edit(server_id, flight_id)
                await self._pause(self._seconds * (1 if takes_many else SLOWDOWN))
        except Refusal:
            pass  # the tasting has been deleted
        finally:
            del self._outdated[flight_id]

    async def _try_edit(self, server_id: int, flight_id: int) -> bool:
        """Edit the board, logging a failure, and return whether it takes frequent edits."""
        try:
            board = await persistently(lambda: self.edit(server_id, flight_id))
        except (*CALL_FAILED, sqlite3.OperationalError) as error:
            log.info("The board of tasting %d was not updated (%s).", flight_id, describe(error))
            return not isinstance(error, discord.Forbidden)
        return board is None or discord.utils.utcnow() - board.created_at < timedelta(hours=1)

    async def _wait_for_turn(self) -> None:
        now = asyncio.get_running_loop().time()
        turn = max(now, self._next_edit)
        self._next_edit = turn + self._seconds / EDITS_PER_PAUSE
        await self._pause(turn - now)

    async def _pause(self, seconds: float) -> None:
        if seconds:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), seconds)
