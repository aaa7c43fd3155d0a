"""One interaction: who it is from, what it carries, and the ways to answer it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeAlias, TypeVar, cast

import discord

from blindpour.bot.ui.client import Client
from blindpour.bot.ui.drafts import AGAIN
from blindpour.bot.ui.screen import Button, Screen, primary
from blindpour.bot.ui.text import lines
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.tasters import Member

T = TypeVar("T")
Interaction: TypeAlias = discord.Interaction[Client]

_PROGRESS_SECONDS = 3


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Context:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.client = interaction.client
        self.db, self.worker, self.model = self.client.db, self.client.worker, self.client.model
        self.data = cast(dict[str, Any], interaction.data)

    def service(self, kind: type[T]) -> T:
        """The bot's one instance of this class, such as `Boards`."""
        return cast(T, self.client.services[kind])

    @cached_property
    def member(self) -> Member:
        user, server_id = self.interaction.user, self.interaction.guild_id
        if server_id is None or not isinstance(user, discord.Member):
            raise Refusal(_("Tastings take place in a server's channels."))
        permissions = self.interaction.permissions
        role_ids = frozenset(role.id for role in user.roles)
        is_manager = permissions.manage_guild or permissions.administrator
        return Member(server_id, user.id, user.display_name, is_manager, role_ids)

    @property
    def server_id(self) -> int:
        return self.member.server_id

    @property
    def channel_id(self) -> int:
        return self.interaction.channel_id or 0

    async def latest_flight(self) -> flights.Flight:
        return await self.db.read(flights.latest, self.server_id, self.channel_id)

    async def flights_in_question(self) -> list[flights.Flight]:
        return await self.db.read(flights.in_question, self.server_id, self.channel_id, now())

    @property
    def chosen(self) -> list[str]:
        """The values picked in a menu. A button that opens a form again repeats the pick that opened it."""
        repeated = self.data.get("custom_id", "").partition(AGAIN)[2]
        return [repeated] if repeated else list(self.data.get("values", []))

    @property
    def choice(self) -> str:
        """The value picked in a menu that takes one."""
        return next(iter(self.chosen), "")

    @cached_property
    def fields(self) -> dict[str, Any]:
        """A submitted form, by its fields' keys: text, a tick, or a menu's values."""
        boxes = [label["component"] for label in self.data.get("components", []) if "component" in label]
        return {box["custom_id"]: box.get("value", box.get("values")) for box in boxes}

    def typed(self, key: str) -> str:
        return str(self.fields.get(key) or "")

    def members(self, user_ids: list[str]) -> list[Member]:
        """The people picked in a menu of users."""
        resolved = self.data.get("resolved", {})
        found = []
        for user_id in user_ids:
            user = resolved.get("users", {}).get(user_id)
            if not user or user.get("bot"):
                raise Refusal(_("Please pick a person who is in this server."))
            nickname = resolved.get("members", {}).get(user_id, {}).get("nick")
            found.append(
                Member(self.server_id, int(user_id), nickname or user.get("global_name") or user["username"])
            )
        return found

    @property
    def on_private_screen(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    async def reply(self, screen: Screen) -> None:
        """Answer with a new message that only they see."""
        response = self.interaction.response
        if not response.is_done() and screen.files():  # an upload can outlast Discord's three seconds
            await response.defer(ephemeral=True, thinking=True)
        if not response.is_done():
            await response.send_message(view=screen.view(), ephemeral=True)
        elif response.type is discord.InteractionResponseType.deferred_channel_message:
            await self.show(screen)
        else:
            await self.interaction.followup.send(view=screen.view(), files=screen.files(), ephemeral=True)

    async def show(self, screen: Screen) -> None:
        """Answer privately, in place of the private screen that they are on or were last shown."""
        if screen.files():  # as in `reply`
            await self.defer()
        if self.interaction.response.is_done():
            await self.interaction.edit_original_response(view=screen.view(), attachments=screen.files())
        elif self.on_private_screen:
            await self.interaction.response.edit_message(view=screen.view(), attachments=[])
        else:
            await self.reply(screen)

    async def defer(self) -> None:
        """Buy time for a private answer with `show`, unless they have had an answer."""
        if not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=True, thinking=not self.on_private_screen)

    async def with_progress(self, work: Awaitable[T], doing: str | Callable[[], str]) -> T:
        """Await the work while showing how long it has taken. It goes on even if that cannot be shown."""
        running, started = asyncio.ensure_future(work), time.monotonic()
        while not running.done():
            seconds = time.monotonic() - started
            so_far = "-# " + _("{seconds} s so far", seconds=round(seconds)) if seconds > 1 else None
            with suppress(discord.HTTPException):
                await self.show(Screen(lines(f"⏳ {doing() if callable(doing) else doing}", so_far)))
            await asyncio.wait([running], timeout=_PROGRESS_SECONDS)
        return running.result()

    async def ask(self, form: discord.ui.Modal, opened_by: str = "") -> None:
        """Open a form. One that a slash command may open needs the id of a button that opens it too."""
        tapped_id = self.data.get("custom_id", opened_by)
        assert tapped_id, "If this form were refused, nothing could open it again."
        self.client.drafts.prepare(form, self.interaction.user.id, tapped_id, self.choice)
        await self.interaction.response.send_modal(form)

    def reopen_button(self, label: str = "", **rest: str) -> Button | None:
        """A button that opens the submitted form again as they filled it in.

        If part of it was saved, `rest` gives by key the text of the boxes, which is what remains to be done.
        """
        form_id, user_id = self.data.get("custom_id", ""), self.interaction.user.id
        reopen_id = self.client.drafts.keep(form_id, user_id, rest or self.fields, bool(rest))
        return primary(label or _("Back to the form"), reopen_id) if reopen_id else None
