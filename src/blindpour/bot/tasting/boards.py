"""Keeps the posted boards current, with a burst of changes folded into one edit."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from blindpour.bot.outages import CALL_FAILED, describe, is_outage
from blindpour.bot.tasting.board import board_screen
from blindpour.bot.tasting.messages import Content, Messages, Throttled, is_old
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.routing import parse
from blindpour.fairness import current_server
from blindpour.inference.jobs import Warm
from blindpour.refusal import Refusal
from blindpour.storage.hosting import tables
from blindpour.storage.hosting.tables import Board, Table
from blindpour.storage.reveal import overall, posts
from blindpour.storage.scoring.guess_points import RunningTotals
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight

log = logging.getLogger(__name__)

USUAL_TABLE = 8  # tasters to prepare for before anyone has scored
EDITS_PER_PAUSE = 50  # over all boards: half of the 50 calls a second that Discord allows, with 2 s pauses
SLOWDOWN = 10  # for boards over an hour old, whose edits Discord throttles, and those that it refuses
KEPT_TOTALS = 100  # boards whose guessing totals are remembered between edits


class Boards:
    def __init__(self, client: Client, messages: Messages, seconds_between_edits: float) -> None:
        self._client = client
        self._db = client.db
        self._messages = messages
        self._seconds = seconds_between_edits
        self._outdated: dict[int, bool] = {}  # has a key for as long as that board's task runs
        self._editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._totals: dict[int, RunningTotals] = {}  # by tasting, in the order of their latest edits
        self._hurried = asyncio.Event()
        self._next_edit = 0.0

    def refresh(self, server_id: int, flight_id: int) -> None:
        """Have the board of this flight's tasting redrawn soon."""
        if flight_id not in self._outdated:
            self._client.in_background(self._keep_current(server_id, flight_id))
        self._outdated[flight_id] = True

    async def move(self, flight: Flight, message_id: int, digest: str) -> None:
        """Keep this message current as the tasting's board, and delete the one that it replaces."""
        former = await self._db.write(posts.move_board, flight, message_id, digest)
        self.refresh(flight.server_id, flight.id)  # it may have changed since it was sent
        if former and flight.channel_id:
            channel = self._client.get_partial_messageable(flight.channel_id)
            with suppress(*CALL_FAILED):
                await channel.get_partial_message(former).delete()

    async def adopt(self, server_id: int, message: discord.Message, custom_id: str) -> None:
        """Take on a board that someone has tapped, if a crash kept its message from being recorded."""
        rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
        if not any(button.custom_id == custom_id for row in rows for button in row.children):
            return  # a forged id
        with suppress(Refusal, sqlite3.OperationalError):
            flight_id: int = parse(custom_id.partition("#")[0].split(":")[1])
            flight = await self._db.read(flights.get, server_id, flight_id)
            known = await self._db.read(posts.board, flight.tasting_id)
            if flight.channel_id == message.channel.id and (not known or known.message_id != message.id):
                await self.move(flight, message.id, posts.UNKNOWN)

    async def mend(self) -> None:
        """Redraw the boards that are out of date as the bot starts: a crash loses the edits held back."""
        for server_id, tasting_id in await self._db.read_list(posts.running_tastings):
            await self._wait_for_turn()
            if self._hurried.is_set():
                return
            current_server.set(server_id)
            with suppress(Refusal):  # the tasting has been deleted
                await self._try_edit(server_id, tasting_id, warm=False)

    def hurry(self) -> None:
        """Send the edits that were held back now, as the bot is stopping."""
        self._hurried.set()

    def warm_worker(self, table: Table) -> None:
        """Have the worker compile for a table of this size, to be ready for the reveal."""
        if table.flight.state in ("open", "closed") and table.flight.has_scores:
            self._client.worker.warm(
                Warm(len(table.tasters) or USUAL_TABLE, len(table.glasses), self._client.model)
            )

    async def edit(self, server_id: int, tasting_id: int, warm: bool = False) -> bool:
        """Redraw the board at once if it is out of date, and return whether it takes frequent edits."""
        async with (
            self._editing.setdefault(tasting_id, asyncio.Lock()),
            self._client.in_channel_language(server_id),
        ):
            shown = await self._load(server_id, tasting_id, warm)
            if not (post := await self._db.read(posts.board, tasting_id)):
                return True
            try:
                await self._messages.show(post, Content(board_screen(shown)))
            except discord.HTTPException as error:
                if is_outage(error):
                    raise
                log.info("Discord refuses the board of tasting %d (%s).", tasting_id, describe(error))
                return False
            return not is_old(post.message_id or 0)

    async def _load(self, server_id: int, tasting_id: int, warm: bool) -> Board:
        flight = await self._db.read(flights.get, server_id, tasting_id)
        # A month of flights and guesses takes long enough to hold up other servers' taps.
        read = self._db.read_list if flight.name else self._db.read
        shown = await read(tables.load_board, server_id, tasting_id, self._totals.pop(tasting_id, None))
        if shown.guessers.tallies:
            self._totals[tasting_id] = shown.guessers
        if len(self._totals) > KEPT_TOTALS:
            del self._totals[next(iter(self._totals))]
        if warm:
            self.warm_worker(shown.table)
            if overall.is_next(shown.table.flights):
                tasters, drinks = await read(overall.size, shown.table.flight)
                self._client.worker.warm(Warm(tasters or USUAL_TABLE, drinks, self._client.model))
        return shown

    async def _keep_current(self, server_id: int, flight_id: int) -> None:
        current_server.set(server_id)  # a timer starts this too
        try:
            tasting_id = (await self._db.read(flights.get, server_id, flight_id)).tasting_id
            if tasting_id != flight_id:  # flights share their board, and so its task
                return self.refresh(server_id, tasting_id)
            while self._outdated[flight_id]:
                await self._wait_for_turn()
                self._outdated[flight_id] = False
                takes_many = await self._try_edit(server_id, tasting_id, warm=True)
                await self._pause(self._seconds * (1 if takes_many else SLOWDOWN))
        except Refusal:
            pass  # the tasting has been deleted
        finally:
            del self._outdated[flight_id]

    async def _try_edit(self, server_id: int, tasting_id: int, warm: bool) -> bool:
        """As `edit`, but an edit that fails or has to wait is left to the timers."""
        try:
            return await self.edit(server_id, tasting_id, warm)
        except (*CALL_FAILED, sqlite3.OperationalError, Throttled) as error:
            log.info("The board of tasting %d will be tried again (%s).", tasting_id, describe(error))
            with suppress(sqlite3.OperationalError):
                await self._db.write(posts.retry_later, tasting_id)
            return True

    async def _wait_for_turn(self) -> None:
        now = asyncio.get_running_loop().time()
        turn = max(now, self._next_edit)
        self._next_edit = turn + self._seconds / EDITS_PER_PAUSE
        await self._pause(turn - now)

    async def _pause(self, seconds: float) -> None:
        if seconds:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), seconds)
