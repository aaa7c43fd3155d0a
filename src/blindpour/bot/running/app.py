"""The bot and its parts."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from blindpour import languages
from blindpour.bot import errors, history, hosting, photos, privacy, scoring, share  # noqa: F401 (for its buttons)
from blindpour.bot.access.buttons import FlightChannels
from blindpour.bot.access.lookups import Lookups
from blindpour.bot.help import Operator, help_command
from blindpour.bot.history.leaderboard.background_fits import PAUSE_SECONDS, FitsAhead
from blindpour.bot.history.leaderboard.fitting import ClubFits
from blindpour.bot.hosting.timers import Timers
from blindpour.bot.privacy.retention import Retention
from blindpour.bot.reveal.overall import FirstOpenings
from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.running import commands
from blindpour.bot.running.answering import answer
from blindpour.bot.running.intake import Intake
from blindpour.bot.server_settings import offer_language, settings_command
from blindpour.bot.share.buttons import Reports
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.tasting.messages import Messages
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.screen import form_language
from blindpour.bot.worker import Worker
from blindpour.inference.result import Model
from blindpour.languages import Language, current_language
from blindpour.storage.db.database import Database
from blindpour.storage.history import threads
from blindpour.storage.tasting import channel_language
from blindpour.storage.tasting.flights import Flight

log = logging.getLogger(__name__)

FINISH_SECONDS = 5  # well within the ten that Docker allows before it kills

COMMANDS: list[Any] = [
    *hosting.COMMANDS,
    *scoring.COMMANDS,
    *history.COMMANDS,
    *privacy.COMMANDS,
    settings_command,
    help_command,
]


class _Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction["Bot"], /) -> bool:
        return await self.client.admit(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await errors.report(Context(interaction), error)


class Bot(Client):
    def __init__(
        self,
        db: Database,
        worker: Worker,
        model: Model,
        board_seconds: float = 2,
        operator: Operator | None = None,
        fit_ahead_after: float | None = PAUSE_SECONDS,
    ) -> None:
        """`board_seconds` is the time between two edits of one board, or of a channel's old messages."""
        super().__init__(db, worker, model)
        self.intake = Intake()
        messages = Messages(self, board_seconds)
        self.boards = Boards(self, messages, board_seconds)
        self.retention = Retention(self)
        publisher = Publisher(self, messages, self.boards)
        self.timers = Timers(db, self.boards, publisher, self.retention.tick)
        fits = ClubFits(self)
        self.fits_ahead = FitsAhead(self, fits, fit_ahead_after)
        services = [Lookups(self), FlightChannels(), messages, self.boards, self.retention, publisher]
        queues = FirstOpenings(at_once=4, most=10), Reports(at_once=3, most=20)
        for service in (*services, *queues, fits, self.fits_ahead, operator or Operator()):
            self.services[type(service)] = service
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            # Or members could install it for themselves, and call it where it cannot post.
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await commands.sync(self, self.tree)
        self.timers.start()
        self.in_background(self.boards.mend())

    async def on_shard_connect(self, shard_id: int) -> None:
        log.info("Connected to Discord (shard %d).", shard_id)

    async def on_ready(self) -> None:
        if self.guilds:
            log.info("Ready. In a channel of your server, type /tasting start")
        else:
            log.info("No server has added the bot yet. Open the link above in a browser, and choose yours.")

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("The server %r has added the bot. In a channel there, type /tasting start", guild.name)
        await self.retention.invited(guild.id)

    async def on_result_posted(self, flight: Flight) -> None:
        self.fits_ahead.schedule(flight.server_id, flight.channel_id or 0)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.db.write(threads.record, event.guild_id, event.thread_id, threads.GONE)

    async def admit(self, interaction: Interaction) -> bool:
        """Whether to handle it. The calling task then speaks the member's language."""
        current_language.set(await self._private_language(interaction))
        return await self.intake.admit(interaction)

    async def _private_language(self, interaction: Interaction) -> Language:
        """The member's own language if the bot speaks it, or else the server's. A form keeps its own."""
        is_form = interaction.type is discord.InteractionType.modal_submit
        if is_form and (opened_in := form_language(Context(interaction).data["custom_id"])):
            return opened_in
        if own := languages.find(interaction.locale.value):
            return own
        return await self.db.read(channel_language.of_server, interaction.guild_id or 0)

    async def on_app_command_completion(self, interaction: Interaction, command: object) -> None:
        if command is not settings_command:
            await offer_language(Context(interaction))

    async def on_interaction(self, interaction: Interaction) -> None:
        ctx = Context(interaction)
        if "custom_id" in ctx.data and await self.admit(interaction):
            await answer(ctx, ctx.data["custom_id"])

    def _unfinished(self) -> set[asyncio.Task[Any]]:
        return {task for task in (*self.intake.handlers, *self.background) if not task.done()}

    async def finish(self) -> None:
        """Take nothing new, and give what is under way a moment. A reveal that needs longer resumes later."""
        self.intake.open = False
        log.info("Stopping.")
        self.timers.stop()
        self.fits_ahead.stop()
        self.boards.hurry()
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_SECONDS):
                while tasks := self._unfinished():
                    await asyncio.wait(tasks)

    async def close(self) -> None:
        self.intake.open = False
        self.timers.stop()
        self.fits_ahead.stop()
        while tasks := self._unfinished():
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        await super().close()
