"""The bot as a process: it starts, keeps trying while Discord is away, and stops without losing a write."""

import asyncio
import gc
import logging
import signal
import sqlite3
import time
from contextlib import suppress

import discord

from blindpour.bot.help import Operator
from blindpour.bot.outages import CALL_FAILED, unreachable
from blindpour.bot.running.app import Bot
from blindpour.bot.settings import REJECTED_TOKEN, Settings
from blindpour.bot.worker import Worker
from blindpour.inference import runtime
from blindpour.refusal import Refusal
from blindpour.storage.db import restoring
from blindpour.storage.db.database import Database

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 2.0, 300.0  # seconds between attempts to connect
AUTHENTICATION_FAILED = 4004  # the gateway's way to reject a token
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def invite_link(application_id: int) -> str:
    """The link that adds the bot to a server."""
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def serve(settings: Settings, token: str) -> None:
    """Run the bot, connecting again after any failure, until SIGTERM or SIGINT."""
    gc.freeze()  # what has been imported stays, and searching it for garbage would hold up a crowd
    gc.set_threshold(20_000)  # or a crowd's waiting taps would be searched again and again
    runtime.limit_heaps(1)
    operator = Operator(str(settings.policy_url) if settings.policy_url else None, settings.contact)
    stop = asyncio.Event()
    for signal_number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(signal_number, stop.set)
    async with Database(settings.db) as db:
        worker, pause = Worker(settings.cache), FIRST_PAUSE
        try:
            while not stop.is_set():
                started = time.monotonic()
                try:
                    await db.write(restoring.skip_used_ids)  # the file may have been swapped by hand
                    await _run_until_stopped(Bot(db, worker, settings.model, operator=operator), token, stop)
                except Exception as error:
                    pause = FIRST_PAUSE if time.monotonic() - started > LONGEST_PAUSE else pause
                    log.warning("%s Trying again in %.0f s.", _explain(error), pause)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(stop.wait(), pause)
                    pause = min(2 * pause, LONGEST_PAUSE)
        finally:
            await worker.close()


def _explain(error: Exception) -> str:
    """Say why the bot stopped, for the log, or raise a `Refusal` where only a person can help."""
    closed_with = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or closed_with == AUTHENTICATION_FAILED:
        raise Refusal(REJECTED_TOKEN) from None
    if isinstance(error, sqlite3.OperationalError):
        return f"The database cannot be written ({error}): check the disk's free space."
    if isinstance(error, (*CALL_FAILED, discord.ConnectionClosed, discord.GatewayNotFound)):
        return unreachable(error)
    log.error("The bot failed.", exc_info=error)
    return "It starts afresh."


async def _run_until_stopped(bot: Bot, token: str, stop: asyncio.Event) -> None:
    async with bot:
        connected, stopped = asyncio.create_task(_connect(bot, token)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([connected, stopped], return_when=asyncio.FIRST_COMPLETED)
            if connected.done():
                connected.result()
                raise ConnectionError("The gateway closed.")
            await bot.finish()
        finally:
            connected.cancel()
            stopped.cancel()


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
    await bot.connect()
