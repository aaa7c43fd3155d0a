"""Lets each interaction in once, a crowd in turns, and none while the bot is stopping."""

import asyncio
from collections import deque
from weakref import WeakSet

import discord

from blindpour.bot import errors
from blindpour.bot.ui.context import Context, Interaction
from blindpour.fairness import current_server
from blindpour.languages import _
from blindpour.refusal import Refusal

REMEMBERED = 10_000  # far more than arrive within an interaction's three seconds
AT_ONCE = 100  # each holds a screen in memory until Discord has taken it
TURN_SECONDS = 0.5  # after which a slow one, such as a reveal, no longer holds up others


class Intake:
    def __init__(self) -> None:
        self.open = True
        self.handlers: WeakSet[asyncio.Task[object]] = WeakSet()
        self._order: deque[int] = deque()
        self._seen: set[int] = set()
        self._room = asyncio.Semaphore(AT_ONCE)
        self._turns: dict[asyncio.Task[object], asyncio.TimerHandle] = {}

    async def admit(self, interaction: Interaction) -> bool:
        """Wait for a turn, and return whether to handle the interaction.

        Call this from the task that will handle it.
        """
        if interaction.id in self._seen:
            return False  # Discord can deliver one twice, and takes only one answer
        self._seen.add(interaction.id)
        self._order.append(interaction.id)
        if len(self._order) > REMEMBERED:
            self._seen.remove(self._order.popleft())
        current_server.set(interaction.guild_id or 0)
        await self._take_turn()
        if self.open:
            return True
        if interaction.type is not discord.InteractionType.autocomplete:
            refusal = Refusal(
                _("That was **not saved**: the bot is restarting. Please try again in a moment.")
            )
            await errors.report(Context(interaction), refusal)
        return False

    async def _take_turn(self) -> None:
        task = asyncio.current_task()
        assert task
        self.handlers.add(task)
        await self._room.acquire()
        self._turns[task] = asyncio.get_running_loop().call_later(TURN_SECONDS, self._end_turn, task)
        task.add_done_callback(self._end_turn)

    def _end_turn(self, task: asyncio.Task[object]) -> None:
        if timer := self._turns.pop(task, None):
            timer.cancel()
            self._room.release()
