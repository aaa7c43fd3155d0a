"""Work that falls due without anyone tapping: reminders, closing times and interrupted reveals."""

import datetime
import logging
import secrets
import sqlite3
from typing import TYPE_CHECKING, Any

import discord
from discord.ext import tasks
from discord.utils import MISSING

from blindpour.bot import routes
from blindpour.bot.running.outages import CALL_FAILED, describe, persistently
from blindpour.bot.ui.context import now
from blindpour.bot.ui.screen import Screen, button, primary, rows
from blindpour.bot.ui.text import lines, listed, plain
from blindpour.storage import deadlines, posts, tables
from blindpour.storage.tastings import Tasting

if TYPE_CHECKING:
    from blindpour.bot.app import Bot

log = logging.getLogger(__name__)

TICK_SECONDS = 10
MOST_MENTIONS = 100  # Discord's limit


class _SteadyLoop(tasks.Loop[Any]):
    """Waits its interval from now. The plain loop keeps to the wall clock, and stalls when that goes back."""

    def _try_sleep_until(self, dt: datetime.datetime) -> Any:
        return super()._try_sleep_until(discord.utils.utcnow() + datetime.timedelta(seconds=TICK_SECONDS))


class Timers:
    def __init__(self, bot: "Bot") -> None:
        self._bot = bot
        self._loop = _SteadyLoop(
            self.tick, TICK_SECONDS, hours=0, minutes=0, time=MISSING, count=None, reconnect=True, name=None
        )

    def start(self) -> None:
        self._loop.start()

    def stop(self) -> None:
        self._loop.cancel()

    async def tick(self) -> None:
        bot = self._bot
        try:
            bot.retention.tick()
            for tasting in await bot.db.write(deadlines.take_reminders, now()):
                bot.in_background(self._remind(tasting))
            for tasting in await bot.db.write(deadlines.close_due, now()):
                bot.boards.refresh(tasting.server_id, tasting.id)
                if tasting.state == "closed":
                    bot.in_background(self._announce_close(tasting))
            for tasting in await bot.db.read(posts.unposted):
                bot.publisher.resume(tasting)
        except sqlite3.Error as error:
            log.warning("Timers will try again: %s", error)
        except Exception:  # or the loop would end for good
            log.exception("Timers failed, and will try again.")

    async def _remind(self, tasting: Tasting) -> None:
        table = await self._bot.db.read(tables.load, tasting.server_id, tasting.id)
        awaited = list(dict.fromkeys(filter(None, (seat.phone_user_id for seat in table.to_remind))))
        mentions = listed([f"<@{user}>" for user in awaited], MOST_MENTIONS)
        plea = "Please check your pads" if tasting.anonymous else "Not finished yet"
        text = lines(
            f"⏰ Scoring for **{plain(tasting.title)}** closes <t:{tasting.closes_at}:R>.",
            mentions and f"{plea}: {mentions}",
        )
        await self._send(tasting, Screen(text, rows(primary("Score", routes.OPEN_PAD(tasting.id)))), awaited)

    async def _announce_close(self, tasting: Tasting) -> None:
        next_step = (
            "There were no scores to reveal." if tasting.auto_reveal else "The host can `/reveal` it now."
        )
        text = f"🔒 Scoring for **{plain(tasting.title)}** is closed. {next_step}"
        await self._send(tasting, Screen(text, rows(button("Host", routes.PANEL(tasting.id)))), [])

    async def _send(self, tasting: Tasting, screen: Screen, pinged: list[int]) -> None:
        assert tasting.channel_id
        mentions = discord.AllowedMentions(users=[discord.Object(user) for user in pinged[:MOST_MENTIONS]])
        channel = self._bot.get_partial_messageable(tasting.channel_id)
        nonce = secrets.randbits(64)  # with which Discord drops a repeat of what did get through
        try:
            await persistently(
                lambda: channel.send(view=screen.view(), allowed_mentions=mentions, nonce=nonce)
            )
        except CALL_FAILED as error:
            log.warning("A notice for tasting %d was not sent (%s).", tasting.id, describe(error))
