"""Lets each interaction in once, and none while the bot is stopping."""

import asyncio
from collections import deque
from weakref import WeakSet

import discord

from blindpour.bot import errors
from blindpour.bot.ui.context import Context, Interaction
from blindpour.refusal import Refusal

REMEMBERED = 10_000  # far more than arrive within an interaction's three seconds


class Intake:
    def __init__(self) -> None:
        self.open = True
        self.handlers: WeakSet[asyncio.Task[object]] = WeakSet()
        self._order: deque[int] = deque()
        self._seen: set[int] = set()

    async def admit(self, interaction: Interaction) -> bool:
        """Call this from the task that will handle it."""
        if interaction.id in self._seen:
            return False  # Discord can deliver one twice, and takes only one answer
        self._seen.add(interaction.id)
        self._order.append(interaction.id)
        if len(self._order) > REMEMBERED:
            self._seen.remove(self._order.popleft())
        if task := asyncio.current_task():
            self.handlers.add(task)
        if self.open:
            return True
        if interaction.type is not discord.InteractionType.autocomplete:
            refusal = Refusal("That was **not saved**: the bot is restarting. Please try again in a moment.")
            await errors.report(Context(interaction), refusal)
        return False
