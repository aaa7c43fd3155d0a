"""The bot as a process: it starts, keeps trying while Discord is away, and stops without losing a write."""

import asyncio
import logging
import signal
import sqlite3
import sys
import time
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from blindpour.bot.help import Operator
from blindpour.bot.outages import CALL_FAILED, unreachable
from blindpour.bot.running.app import Bot
from blindpour.bot.running.login import invite_link
from blindpour.bot.settings import RejectedToken, Settings
from blindpour.bot.worker import Worker
from blindpour.refusal import Refusal
from blindpour.storage.db import daily_backups, restoring
from blindpour.storage.db.database import Database

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 2.0, 300.0  # seconds between attempts to connect
OFFLINE_PAUSE = 15.0  # the longest while there is no network, when an attempt costs Discord nothing
BACKUP_CHECK_SECONDS = 600.0
CLOCK_CHECK_SECONDS = 2.0
ASLEEP_SECONDS = 30.0  # a gap between two looks at the clock that no busy machine would leave
AUTHENTICATION_FAILED = 4004  # the gateway's way to reject a token


class _Woke(Exception):
    """The computer has been asleep. Its connections are dead, which they would take a minute to notice."""


async def serve(settings: Settings, token: str) -> None:
    """Run the bot until it is told to stop."""
    stop = _stop_request()
    path = settings.db.resolve()
    is_new = not path.exists() or not path.stat().st_size
    async with Database(settings.db) as db:
        _say_where_the_data_is(path, is_new)
        worker, backing_up = Worker(settings.cache), asyncio.create_task(_back_up_daily(path))
        try:
            await _stay_connected(db, worker, settings, token, stop)
        finally:
            backing_up.cancel()
            await worker.close()


def _stop_request() -> asyncio.Event:
    """An event that is set by Ctrl+C, by closing the terminal and by a service manager."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    if sys.platform == "win32":
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop.set)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
            loop.add_signal_handler(signal.SIGHUP, stop.set)
    return stop


def _say_where_the_data_is(path: Path, is_new: bool) -> None:
    if not is_new:
        log.info("The club's data is in %s", path)
        return
    log.info("Beginning a NEW, EMPTY database: %s", path)
    if earlier := daily_backups.set_aside(path):
        log.warning(
            'An earlier database has left a backup. To get it back, stop the bot and type: %s restore "%s"',
            "uv run start.py" if Path(sys.argv[0]).name == "start.py" else "blindpour",
            earlier,
        )
    else:
        log.info("If your club has tasted before, that history is in the folder where you ran the bot then.")


async def _back_up_daily(path: Path) -> None:
    while True:
        try:
            if backup := await asyncio.to_thread(daily_backups.take_if_due, path):
                log.info("Today's backup is %s", backup)
        except (Refusal, OSError) as error:
            log.warning("Today's backup failed, and will be tried again: %s", error)
        await asyncio.sleep(BACKUP_CHECK_SECONDS)


async def _stay_connected(
    db: Database, worker: Worker, settings: Settings, token: str, stop: asyncio.Event
) -> None:
    """Start a fresh bot after any failure, ever more rarely."""
    operator = Operator(str(settings.policy_url) if settings.policy_url else None, settings.contact)
    pause = FIRST_PAUSE
    while not stop.is_set():
        started = time.monotonic()
        try:
            await db.write(restoring.skip_used_ids)  # the file may have been swapped by hand
            await _run_until_stopped(Bot(db, worker, settings.model, operator=operator), token, stop)
        except Exception as error:
            if isinstance(error, _Woke) or time.monotonic() - started > LONGEST_PAUSE:
                pause = FIRST_PAUSE
            elif isinstance(error, aiohttp.ClientConnectorError):
                pause = min(pause, OFFLINE_PAUSE)
            log.warning("%s Trying again in %.0f s.", _explain(error), pause)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), pause)
            pause = min(2 * pause, LONGEST_PAUSE)


def _explain(error: Exception) -> str:
    """Say why the bot stopped, for the log, or raise a `Refusal` where only a person can help."""
    closed_with = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or closed_with == AUTHENTICATION_FAILED:
        raise RejectedToken from None
    if isinstance(error, _Woke):
        return "This computer has been asleep, and the bot could not answer meanwhile."
    if isinstance(error, sqlite3.OperationalError):
        return f"The database cannot be written ({error}): check the disk's free space."
    if isinstance(error, (*CALL_FAILED, discord.ConnectionClosed, discord.GatewayNotFound)):
        return unreachable(error)
    log.error("The bot failed.", exc_info=error)
    return "It starts afresh."


async def _run_until_stopped(bot: Bot, token: str, stop: asyncio.Event) -> None:
    async with bot:
        endings = [asyncio.create_task(end) for end in (_connect(bot, token), _notice_sleep(), stop.wait())]
        try:
            ended, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*ended)
            await bot.finish()
        finally:
            for ending in endings:
                ending.cancel()


async def _notice_sleep() -> None:
    while True:
        before = time.time()  # unlike the event loop's clock, this one runs on while the computer sleeps
        await asyncio.sleep(CLOCK_CHECK_SECONDS)
        if time.time() - before > ASLEEP_SECONDS:
            raise _Woke


async def _connect(bot: Bot, token: str) -> None:
    await bot.login(token)
    assert bot.application_id
    log.info("Logged in as %s. Invite it to a server with %s", bot.user, invite_link(bot.application_id))
    # Discord resets a token that uses up its day's logins, as a process that is restarted in a loop would.
    logins = await bot.fetch_session_start_limits()
    if logins.remaining < logins.total / 2:
        pause = logins.reset_after / 1000 / (logins.remaining / 2 + 1)
        log.warning("Only %d of today's logins are left. Waiting %.0f s.", logins.remaining, pause)
        await asyncio.sleep(pause)
    # discord.py still resumes a dropped session. If that fails, its own pauses would grow to 17 minutes.
    await bot.connect(reconnect=False)
    raise ConnectionError("The gateway closed.")
