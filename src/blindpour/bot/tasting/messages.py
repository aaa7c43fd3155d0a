"""Makes a message in the channel show what its post should. Every step can be repeated."""

import asyncio
import hashlib
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from weakref import WeakValueDictionary

import discord
import msgspec
from discord import ui

from blindpour.bot.outages import CALL_FAILED, is_outage
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.screen import Button, Screen, describe
from blindpour.inference.jobs import Labels
from blindpour.languages import _
from blindpour.storage.reveal import posts
from blindpour.storage.reveal.posts import UNKNOWN, Post

OLD_EDITS = 3  # that Discord allows a channel in six seconds, to messages over an hour old
UNKNOWN_MESSAGE, THREAD_ARCHIVED = 10008, 50083  # Discord's error codes


@dataclass(frozen=True)
class Plain:
    """A message of plain text. Unlike a `Screen`, it shows in a push notification."""

    text: str
    buttons: Sequence[Button] = ()
    pinged: Sequence[int] = ()  # user ids

    def view(self) -> ui.View:
        view = ui.View(timeout=None)
        for action in self.buttons:
            view.add_item(action.item())
        view.stop()  # keeps it out of discord.py's view store: see routing
        return view

    def files(self) -> list[discord.File]:
        return []


@dataclass(frozen=True)
class Content:
    """What a post should show now."""

    body: Screen | Plain  # without its charts
    # What is sent if the post has no message yet: a placeholder, which is all that a crash can repeat, or
    # a notice. None if it is no longer news.
    first: Screen | Plain | None = None
    with_charts: Callable[[], Awaitable[Screen]] | None = None
    labels: Labels | None = None  # of its charts
    is_complete: bool = True  # or more charts are to come

    def digest(self) -> str:
        """Hash all that it shows, to tell later whether a message is out of date."""
        text = self.body.text if isinstance(self.body, Plain) else None
        shown = [text, self.body.view(), self.labels]
        return hashlib.sha256(msgspec.json.encode(shown, enc_hook=describe)).hexdigest()


class Throttled(Exception):
    """The channel has used up its edits to old messages for now."""


def is_old(message_id: int) -> bool:
    return discord.utils.utcnow() - discord.utils.snowflake_time(message_id) >= timedelta(hours=1)


def _payload(body: Screen | Plain) -> dict[str, Any]:
    text, pinged = (body.text, body.pinged) if isinstance(body, Plain) else (None, ())
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(user_id) for user_id in pinged]
    return {"content": text, "view": body.view(), "allowed_mentions": mentions}


class Messages:
    def __init__(self, client: Client, seconds_between_edits: float) -> None:
        self._client = client
        self._db = client.db
        self._seconds = seconds_between_edits
        self._sending: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by post
        # Message ids and digests by post, or a full disk would repeat a message at every attempt.
        self._unrecorded: dict[int, tuple[int, str | None]] = {}
        self._old_edits: deque[tuple[float, int]] = deque()  # when each recent one was made, and its channel

    async def show(self, post: Post, content: Content) -> None:
        """Send or edit the post's message, unless it shows this already."""
        digest = content.digest()
        sent = post if post.message_id else await self.send_once(post, content.first, digest)
        if not sent or not sent.message_id or sent.digest == digest:
            return
        if not self._may_edit(post.channel_id, sent.message_id):
            raise Throttled
        body = await content.with_charts() if content.with_charts else content.body
        try:
            await self._edit(post.channel_id, sent.message_id, body)
        except CALL_FAILED as error:
            # Not for one that was deleted as soon as it was sent: sending another might never end.
            if isinstance(error, discord.NotFound) and error.code == UNKNOWN_MESSAGE and post.message_id:
                return await self._db.write(posts.forget_deleted, post)
            # Perhaps only files are forbidden.
            if isinstance(error, discord.Forbidden) and isinstance(body, Screen) and body.files():
                await self._edit(post.channel_id, sent.message_id, body.without_files())
                await self._db.write(posts.record, post, sent.message_id, UNKNOWN)
            elif is_outage(error) and sent.digest:  # the edit may have got through
                await self._db.write(posts.record, post, sent.message_id, UNKNOWN)
            raise
        await self._db.write(posts.record, post, sent.message_id, digest if content.is_complete else UNKNOWN)

    async def send_once(self, post: Post, first: Screen | Plain | None, digest: str = UNKNOWN) -> Post | None:
        """Give a post its message, however many ask at once. Without `first`, it is dropped."""
        async with self._sending.setdefault(post.id, asyncio.Lock()):
            stored = await self._db.read(posts.find, post.id)
            if not stored or stored.message_id:
                return stored
            if post.id not in self._unrecorded:
                if not first:
                    await self._db.write(posts.drop, post)
                    return None
                channel = self._client.get_partial_messageable(post.channel_id)
                try:
                    message = await channel.send(**_payload(first), nonce=post.nonce)
                except discord.HTTPException as error:
                    if isinstance(first, Plain) and not is_outage(error):  # later it would be stale news
                        await self._db.write(posts.drop, post)
                    raise
                self._unrecorded[post.id] = message.id, digest if isinstance(first, Plain) else None
            message_id, shown = self._unrecorded[post.id]
            await self._db.write(posts.record, post, message_id, shown)
            del self._unrecorded[post.id]
            return msgspec.structs.replace(stored, message_id=message_id, digest=shown)

    async def replace_all(self, channel_id: int, message_ids: list[int], screen: Screen) -> None:
        """Edit a screen into messages that no longer have posts, the newest first."""
        for message_id in sorted(message_ids, reverse=True):
            while not self._may_edit(channel_id, message_id):  # noqa: ASYNC110, as only time frees it
                await asyncio.sleep(self._seconds)
            with suppress(discord.NotFound):  # someone deleted it
                await self._edit(channel_id, message_id, screen)

    def _may_edit(self, channel_id: int, message_id: int) -> bool:
        """Whether Discord's limit on old messages allows this edit now. If so, it is counted."""
        if not is_old(message_id):
            return True
        now = time.monotonic()
        while self._old_edits and self._old_edits[0][0] <= now - OLD_EDITS * self._seconds:
            self._old_edits.popleft()
        if sum(channel == channel_id for _when, channel in self._old_edits) >= OLD_EDITS:
            return False
        self._old_edits.append((now, channel_id))
        return True

    async def _edit(self, channel_id: int, message_id: int, body: Screen | Plain) -> None:
        """Make an edit. An archived thread takes none, so a message is sent and deleted, which reopens it."""
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(**_payload(body), attachments=body.files())
        except discord.HTTPException as error:
            if error.code != THREAD_ARCHIVED:
                raise
            await (await message.channel.send(_("Updating…"), silent=True)).delete()
            await message.edit(**_payload(body), attachments=body.files())
