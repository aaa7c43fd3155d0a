"""Brings the channel up to date with a tasting's stored result. Every step can be repeated after a crash."""

import asyncio
import hashlib
import logging
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import discord
import msgspec

from blindpour.bot.reveal.charts import CHARTS, draw_charts
from blindpour.bot.reveal.places import place_screen
from blindpour.bot.reveal.ranking import result_screen
from blindpour.bot.ui.screen import Screen
from blindpour.bot.worker import WorkerError
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Fit, Labels
from blindpour.inference.result import Model
from blindpour.refusal import Refusal
from blindpour.storage import posts, results, reveals, tastings
from blindpour.storage.posts import RANKING, Post
from blindpour.storage.results import Revision
from blindpour.storage.reveals import Reveal
from blindpour.storage.tastings import Tasting

if TYPE_CHECKING:
    from blindpour.bot.app import Bot

log = logging.getLogger(__name__)


def fit_job(tasting: Tasting, revision: Revision, model: Model) -> Fit:
    return Fit(revision.panel, model, tasting.basis, seed=tasting.id)


def _digest(screen: Screen, labels: Labels | None = None) -> str:
    layout = [item.to_component_dict() for item in screen.view().children]
    return hashlib.sha256(msgspec.json.encode([layout, labels])).hexdigest()


class Publisher:
    def __init__(self, bot: "Bot") -> None:
        self._bot = bot
        self._db = bot.db
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def resume(self, tasting: Tasting) -> None:
        """Publish in the background, unless that is under way."""

        async def unattended() -> None:
            try:
                await self.publish(tasting.server_id, tasting.id)
            except (Refusal, discord.HTTPException) as error:
                log.warning("The result of tasting %d is not posted: %s", tasting.id, error)

        if tasting.id not in self._locks:
            self._bot.in_background(unattended())

    async def publish(self, server_id: int, tasting_id: int) -> None:
        async with self._locks.setdefault(tasting_id, asyncio.Lock()):
            while (tasting := await self._db.read(tastings.get, server_id, tasting_id)).unposted:
                try:
                    await self._catch_up(tasting)
                except (discord.Forbidden, discord.NotFound):
                    await self._db.write(posts.settle, tasting)  # trying again would not help
                    raise Refusal(
                        "The result is stored, but the bot may not post it here. Once it can send messages "
                        "and attach files, tap **Post again** in `/tasting manage`."
                    ) from None
                finally:
                    self._bot.boards.refresh(server_id, tasting_id)

    async def compute(self, tasting: Tasting, revision: Revision) -> None:
        """Give a revision its figures. There always are some, even when the model cannot run."""
        job = fit_job(tasting, revision, self._bot.model)
        try:
            result = await self._bot.worker.fit(job)
        except WorkerError as error:
            log.warning("Tasting %d falls back to the Dirichlet average: %s", tasting.id, error)
            result = fallback_result(job)
        await self._db.write(results.store, tasting.server_id, tasting.id, revision.number, result)

    async def _catch_up(self, tasting: Tasting) -> None:
        revision = await self._db.read(results.latest, tasting)
        if revision.result is None:
            computing = asyncio.create_task(self.compute(tasting, revision))
            try:
                await self._reserve(tasting, tasting.shown if revision.one_by_one else RANKING)
            finally:
                await computing
            return  # storing the figures changed the tasting, so it is read again
        reveal = await self._db.read(reveals.load, tasting)
        posted = await self._db.read(posts.of, tasting)
        if revision.one_by_one:
            for step in range(1, tasting.shown + 1):
                screen = place_screen(reveal, step)
                digest = _digest(screen)
                if step not in posted or posted[step].digest != digest:
                    await self._fill(tasting, step, screen, digest)
        if tasting.state == "revealed":
            await self._post_ranking(reveal, posted.get(RANKING))
        await self._db.write(posts.settle, tasting)

    async def _post_ranking(self, reveal: Reveal, post: Post | None) -> None:
        tasting, worker = reveal.tasting, self._bot.worker
        charts = {}
        if post is None or post.digest is None:
            # Everyone is looking: the ranking goes out first, and waits for no worker that has just failed.
            charts = await draw_charts(worker, reveal, CHARTS[:1]) if reveal.result.model else {}
            await self._fill(tasting, RANKING, result_screen(reveal, charts), digest="")
        digest = _digest(result_screen(reveal, {}), reveal.labels())
        if post is None or post.digest != digest:
            charts |= await draw_charts(worker, reveal, [chart for chart in CHARTS if chart not in charts])
            await self._fill(tasting, RANKING, result_screen(reveal, charts), digest)

    def _channel(self, tasting: Tasting) -> discord.PartialMessageable:
        assert tasting.channel_id
        return self._bot.get_partial_messageable(tasting.channel_id)

    async def _reserve(self, tasting: Tasting, step: int) -> int:
        """The step's message. A new one starts as a placeholder, the only thing that a crash can repeat."""
        if post := (await self._db.read(posts.of, tasting)).get(step):
            return post.message_id
        return await self._send_placeholder(tasting, step)

    async def _send_placeholder(self, tasting: Tasting, step: int) -> int:
        message = await self._channel(tasting).send(view=Screen("🥁 Counting the scores…").view())
        await self._db.write(posts.record, tasting, Post(step, message.id))
        return message.id

    async def _fill(self, tasting: Tasting, step: int, screen: Screen, digest: str) -> None:
        async def edit(message_id: int) -> None:
            message = self._channel(tasting).get_partial_message(message_id)
            await screen.edit(message)
            await self._db.write(posts.record, tasting, Post(step, message_id, digest))

        message_id = await self._reserve(tasting, step)
        with suppress(discord.NotFound):  # someone deleted it
            return await edit(message_id)
        await edit(await self._send_placeholder(tasting, step))
