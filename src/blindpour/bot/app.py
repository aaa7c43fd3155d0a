"""The bot: its parts, its start and its end."""

import asyncio
import hashlib
import logging
from collections.abc import Coroutine
from typing import Any

import discord
import msgspec
from discord import app_commands

from blindpour.bot import errors, history, privacy, reveal, scoring, tasting
from blindpour.bot.help import help_command
from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.tasting.timers import Timers
from blindpour.bot.ui import routing
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.worker import Worker
from blindpour.inference.result import Model
from blindpour.storage import meta
from blindpour.storage.database import Database

log = logging.getLogger(__name__)

COMMANDS: list[Any] = [
    *tasting.COMMANDS,
    *scoring.COMMANDS,
    *reveal.COMMANDS,
    *history.COMMANDS,
    *privacy.COMMANDS,
    help_command,
]


class _Tree(app_commands.CommandTree["Bot"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await errors.report(Context(interaction), error)


class Bot(discord.AutoShardedClient):
    def __init__(self, db: Database, worker: Worker, model: Model, board_seconds: float = 2) -> None:
        """`board_seconds` is the least time between two edits of one board."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.db = db
        self.worker = worker
        self.model = model
        self.boards = Boards(self, board_seconds)
        self.publisher = Publisher(self)
        self.timers = Timers(self)
        self.tree = _Tree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        for command in COMMANDS:
            self.tree.add_command(command)
        self._background: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        await self._sync_commands()
        self.timers.tick.start()

    async def _sync_commands(self) -> None:
        """Discord rations syncs, so a restart with the same commands skips it."""
        commands = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(msgspec.json.encode([self.application_id, commands])).hexdigest()
        if await self.db.read(meta.get, "commands") != digest:
            await self.tree.sync()
            await self.db.write(meta.put, "commands", digest)

    async def on_interaction(self, interaction: Interaction) -> None:
        ctx = Context(interaction)
        if "custom_id" in ctx.data:
            try:
                await routing.dispatch(ctx, ctx.data["custom_id"])
            except Exception as error:
                await errors.report(ctx, error)

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """Run work that no user is waiting for."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._background.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Background work failed.", exc_info=task.exception())

    async def close(self) -> None:
        self.timers.tick.cancel()
        for task in self._background:
            task.cancel()
        await super().close()
