"""Work that falls due by itself: reminders, closing times, planned dates and interrupted reveals."""

import logging
import sqlite3
from collections.abc import Callable

import discord
from discord.ext import tasks

from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import now
from blindpour.storage.db.database import Database
from blindpour.storage.hosting import calendars, deadlines, planning
from blindpour.storage.reveal import posts
from blindpour.storage.tasting.flights import Flight

log = logging.getLogger(__name__)

TICK_SECONDS = 10


def _take_due(db: sqlite3.Connection, moment: int) -> list[Flight]:
    """Remind, open and close whatever is due. Returns the flights that changed."""
    deadlines.take_reminders(db, moment)
    planning.follow_dates(db, moment)
    turned = calendars.turn_due(db, moment) + deadlines.close_due(db, moment)
    return turned + planning.open_due(db, moment)


class Timers:
    def __init__(
        self, db: Database, boards: Boards, publisher: Publisher, upkeep: Callable[[], None]
    ) -> None:
        self._db = db
        self._boards = boards
        self._publisher = publisher
        self._upkeep = upkeep
        self._loop = tasks.loop(seconds=TICK_SECONDS)(self._tick_on_time)

    def start(self) -> None:
        self._loop.start()

    def stop(self) -> None:
        self._loop.cancel()

    async def _tick_on_time(self) -> None:
        """Tick, and start the loop afresh if the clock has jumped, as after a laptop's sleep.

        The loop keeps to the wall clock, so it would make up every missed tick, or wait out a step back.
        """
        await self.tick()
        due = self._loop.next_iteration
        if due and abs((due - discord.utils.utcnow()).total_seconds()) > 2 * TICK_SECONDS:
            self._loop.restart()

    async def tick(self) -> None:
        try:
            self._upkeep()
            for flight in await self._db.write(_take_due, now()):
                self._boards.refresh(flight.server_id, flight.id)
            for flight in await self._db.read(posts.unposted):
                self._publisher.resume(flight)
        except sqlite3.Error as error:
            log.warning("Timers will try again: %s", error)
        except Exception:  # or the loop would end for good
            log.exception("Timers failed, and will try again.")
