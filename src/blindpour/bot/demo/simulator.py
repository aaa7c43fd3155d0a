"""The one driver for simcord, shared by the demo and the tests."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Any

import discord
import simcord

from blindpour.bot.hosting.timers import TICK_SECONDS
from blindpour.bot.running.app import Bot
from blindpour.bot.ui.client import FileGone
from blindpour.bot.ui.context import Interaction
from blindpour.bot.worker import Worker
from blindpour.refusal import Refusal
from blindpour.storage.db.database import Database

Component = dict[str, Any]

BUTTON = 2
MENUS = (3, 5, 6)  # of texts, of users, of roles
SETTLE_SECONDS = 120  # a cold worker takes real time


def _walk(components: list[Component]) -> Iterator[Component]:
    for component in components:
        yield component
        children = [component[key] for key in ("accessory", "component") if key in component]
        yield from _walk([*component.get("components", []), *children])


class Seen:
    """A message as someone sees it."""

    def __init__(self, env: simcord.Env, message: Any) -> None:
        self._env = env
        self.handle = simcord.ResponseMessage(env, message)
        self.id: int = message.id
        self.private = self.handle.ephemeral
        self.components = list(_walk(self.handle.components))
        texts = [component["content"] for component in self.components if "content" in component]
        self.text: str = message.content or "\n".join(texts)
        self.buttons = [component["label"] for component in self.components if component["type"] == BUTTON]
        self.menus = [component for component in self.components if component["type"] in MENUS]
        self.options = [option["label"] for menu in self.menus for option in menu.get("options", [])]

    @property
    def files(self) -> dict[str, bytes]:
        return {file.filename: self._env.backend.cdn.get(file.url) or b"" for file in self.handle.attachments}


class Phone:
    """One member's phone. Each action returns what they see next, which is then also their `screen`."""

    screen: Seen

    def __init__(
        self, simulator: "Simulator", actor: simcord.MemberActor, channel: simcord.ChannelHandle
    ) -> None:
        self.simulator = simulator
        self.actor = actor
        self.channel = channel
        self.form: simcord.InteractionResult | None = None

    def _look(self, result: simcord.InteractionResult) -> Seen:
        assert result.acknowledged, "The bot left an interaction unanswered."
        self.form = result if result.modal else None
        if answer := result.followups[-1] if result.followups else result.response:
            self.screen = self.simulator.see(answer.channel_id, answer.id)
        return getattr(self, "screen", None) or self.simulator.messages(self.channel)[-1]

    async def command(self, name: str, /, **options: Any) -> Seen:
        return self._look(await self.actor.slash(self.channel, name, **options))

    async def suggestions(self, name: str, option: str, typed: str = "") -> list[str]:
        return [choice["name"] for choice in await self.actor.autocomplete(self.channel, name, option, typed)]

    async def tap(self, *labels: str, on: Seen | None = None) -> Seen:
        """Tap buttons one after another, starting on a given message or else on their screen."""
        seen = on or self.screen
        for label in labels:
            seen = self._look(await self.actor.click(seen.handle, label=label))
        return seen

    async def pick(self, label: str) -> Seen:
        for menu in self.screen.menus:
            for option in menu.get("options", []):
                if option["label"] == label:
                    return await self.pick_from(menu, [option["value"]])
        raise LookupError(f"{label!r} is not among {self.screen.options}")

    async def pick_from(self, menu: Component, values: list[Any]) -> Seen:
        return self._look(await self.actor.select(self.screen.handle, values, custom_id=menu["custom_id"]))

    @property
    def prefilled(self) -> dict[str, Any]:
        """What the open form's fields hold."""
        assert self.form and self.form.modal, f"No form is open, but: {self.screen.text}"
        boxes = [box for box in _walk(self.form.modal["components"]) if "custom_id" in box]
        return {box["custom_id"]: box.get("value") for box in boxes}

    async def submit(self, **values: Any) -> Seen:
        untouched = {key: value for key, value in self.prefilled.items() if value}
        assert self.form
        return self._look(await self.actor.submit_modal(self.form, untouched | values))


class Simulator:
    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        self.channel = self.add_server("Tasting club")
        self.server = env.guild
        self.locales: defaultdict[int, str] = defaultdict(lambda: "en-US")  # of each user's Discord

    @property
    def bot(self) -> Bot:
        assert isinstance(self.env.bot, Bot)
        return self.env.bot

    def add_server(self, name: str) -> simcord.ChannelHandle:
        return self.env.create_guild(name).create_text_channel("tastings")

    def join(
        self, name: str, manager: bool = False, channel: simcord.ChannelHandle | None = None, roles: Any = ()
    ) -> Phone:
        channel = channel or self.channel
        server = channel.guild
        assert server
        if manager:
            roles = [
                *roles,
                server.create_role("Managers", permissions=discord.Permissions(manage_guild=True)),
            ]
        return Phone(self, server.add_member(self.env.create_user(name), roles=roles), channel)

    def see(self, channel_id: int, message_id: int) -> Seen:
        return Seen(self.env, self.env.backend.get_message(channel_id, message_id))

    def messages(self, channel: simcord.ChannelHandle | None = None) -> list[Seen]:
        """The channel's public messages, oldest first."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        return [Seen(self.env, message) for message in stored.values() if not message.is_ephemeral]

    async def skip(self, seconds: float) -> None:
        """Put the clock forward, and let the timers tick once instead of all the way."""
        self.env.backend.clock.advance(seconds)
        await self.env.advance_time(TICK_SECONDS)

    async def restart(self, downtime: float = 0) -> None:
        """A new bot on the same database, which remembers nothing else."""
        self.env.backend.clock.advance(downtime)
        bot = _SimulatedBot(self.bot.db, self.bot.worker)
        bot.simulator = self
        await self.env.restart_bot(bot)


class _SimulatedBot(Bot):
    simulator: Simulator

    def __init__(self, db: Database, worker: Worker) -> None:
        super().__init__(db, worker, "robust", board_seconds=0, fit_ahead_after=None)

    async def admit(self, interaction: Interaction) -> bool:
        interaction.locale = discord.Locale(self.simulator.locales[interaction.user.id])  # simcord has one
        return await super().admit(interaction)

    async def download(self, url: str) -> bytes:
        if (data := self.simulator.env.backend.cdn.get(url)) is None:
            raise FileGone
        return data


@asynccontextmanager
async def simulate(db: Database, worker: Worker) -> AsyncIterator[Simulator]:
    bot = _SimulatedBot(db, worker)
    env = simcord.Env(bot, shard_count=1, settle_timeout=SETTLE_SECONDS)
    env.backend.bot_user.name = "blindpour"
    await env.start()
    try:
        bot.simulator = simulator = Simulator(env)
        await env.settle()
        yield simulator
    finally:
        await env.shutdown()
    for error in env.errors:
        if not isinstance(getattr(error, "original", error), Refusal):
            raise error
