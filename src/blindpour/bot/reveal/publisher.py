"""Brings the channel up to date with a tasting's result and notices. Any step can be repeated."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from blindpour.bot.outages import CALL_FAILED, describe, is_outage
from blindpour.bot.reveal.charts import CHARTS, draw_charts
from blindpour.bot.reveal.messages import Messages, digest_of
from blindpour.bot.reveal.overall_posts import OverallPosts
from blindpour.bot.reveal.places import place_screen
from blindpour.bot.reveal.ranking import replaced_screen, result_screen
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.tasting.notices import Notices
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.screen import Attachment
from blindpour.bot.worker import WorkerError
from blindpour.fairness import current_server, quick_thread_switches
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Chart, Fit
from blindpour.inference.result import Model
from blindpour.refusal import Refusal
from blindpour.storage.reveal import posts, results, reveals, unscored
from blindpour.storage.reveal.posts import RANKING, Post
from blindpour.storage.reveal.results import Revision
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight

log = logging.getLogger(__name__)

LONGEST_PAUSE = 600  # seconds between attempts at a result that keeps failing


def fit_job(flight: Flight, revision: Revision, model: Model) -> Fit:
    """The worker's job for a revision.

    The seed is always the same, so that an import of these scores gives the same figures.
    """
    return Fit(revision.dataset, model, flight.basis)


async def _unless_refused(flight: Flight, posting: Awaitable[None]) -> bool:
    """Await a posting, and return False if Discord refuses it, which trying again would not help."""
    try:
        await posting
    except discord.HTTPException as error:
        if is_outage(error):
            raise
        log.warning("Discord refuses the result of tasting %d (%s).", flight.id, describe(error))
        return False
    return True


class Publisher:
    def __init__(self, client: Client, boards: Boards) -> None:
        self._client = client
        self._boards = boards
        self._db = client.db
        self._messages = Messages(client)
        self._notices = Notices(client)
        self._overall = OverallPosts(client)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._failing: dict[int, tuple[float, float]] = {}  # when its first and its latest attempt failed

    def resume(self, flight: Flight) -> None:
        """Publish in the background, unless that is under way. The longer it fails, the rarer the tries."""

        async def unattended() -> None:
            with suppress(Refusal):  # its cause is in the log
                await self.publish(flight.server_id, flight.id)

        first, latest = self._failing.get(flight.id, (0, 0))
        if flight.id not in self._locks and time.monotonic() >= latest + min(latest - first, LONGEST_PAUSE):
            self._client.in_background(unattended())

    async def publish(self, server_id: int, flight_id: int) -> None:
        """Catch the channel up with a flight, until nothing is left unposted. One call runs at a time."""
        current_server.set(server_id)  # a timer calls this too
        async with self._locks.setdefault(flight_id, asyncio.Lock()):
            failed_before = self._failing.pop(flight_id, None)
            try:
                while (flight := await self._db.read(flights.get, server_id, flight_id)).unposted:
                    await self._catch_up(flight)
            except Refusal:
                raise
            except Exception as error:
                now = time.monotonic()
                self._failing[flight_id] = (failed_before[0] if failed_before else now), now
                if not is_outage(error) and not isinstance(error, sqlite3.OperationalError):
                    raise
                log.warning("The result of tasting %d will be tried again (%s).", flight_id, describe(error))
                raise Refusal(
                    "The channel could not be updated just now. No score is lost, and the bot keeps trying."
                ) from None
            finally:
                self._boards.refresh(server_id, flight_id)

    async def compute(self, flight: Flight, revision: Revision) -> None:
        """Give a revision its figures. There always are some, even when the model cannot run."""
        job = fit_job(flight, revision, self._client.model)
        try:
            if revision.dataset.unscored:
                with quick_thread_switches():
                    result = await asyncio.to_thread(unscored.result_of, revision.dataset)
            else:
                result = await self._client.worker.fit(job)
        except WorkerError as error:
            log.warning("Tasting %d falls back to the Dirichlet average: %s", flight.id, error)
            result = fallback_result(job)
        await self._db.write(results.store, flight.server_id, flight.id, revision.number, result)

    async def _catch_up(self, flight: Flight) -> None:
        """Work out the figures if they are missing, or else bring every message up to date."""
        posted = True
        if flight.state in ("showing", "revealed"):
            revision = await self._db.read(results.latest, flight)
            if revision.result is None:
                self._messages.prepare(flight, flight.shown if revision.one_by_one else RANKING)
                return await self.compute(flight, revision)  # which changes the tasting, so it is read again
            posted = await _unless_refused(flight, self._post(await self._db.read(reveals.load, flight)))
        await self._notices.catch_up(flight)
        await _unless_refused(flight, self._mark_replaced(flight))
        if flight.name:
            await _unless_refused(flight, self._overall.catch_up(flight))
        await self._db.write(posts.settle, flight)
        if flight.state == "revealed":
            self._client.dispatch("result_posted", flight)
        if not posted:
            raise Refusal(
                "The result is stored, but the bot may not post all of it here. Once it can send messages "
                "and attach files, tap **Post again** in `/tasting manage`."
            )

    async def _mark_replaced(self, flight: Flight) -> None:
        for post in await self._messages.replaced(flight):
            screen = replaced_screen(post)
            if post.digest != (digest := digest_of(screen)):
                await self._messages.mark(flight, post, screen, digest)

    async def _post(self, reveal: Reveal) -> None:
        flight = reveal.flight
        posted = await self._db.read(posts.of, flight)
        if reveal.revision.one_by_one:
            for step in range(1, flight.shown + 1):
                screen = place_screen(reveal, step)
                digest = digest_of(screen)
                if step not in posted or posted[step].digest != digest:
                    await self._messages.fill(flight, step, screen, digest)
        if flight.state == "revealed":
            await self._post_ranking(reveal, posted.get(RANKING))
            with suppress(*CALL_FAILED):  # No later tap would mend a board that a crash left open.
                await self._boards.edit(flight.server_id, flight.id)

    async def _post_ranking(self, reveal: Reveal, post: Post | None) -> None:
        """Post or redraw the whole result. An empty digest records that some of its charts are to come."""
        worker = self._client.worker
        charts = {}
        if post is None or post.digest is None:
            # Everyone is looking: the ranking goes out first, and waits for no worker that has just failed.
            charts = await draw_charts(worker, reveal, CHARTS[:1]) if reveal.result.model else {}
            await self._fill_ranking(reveal, charts, digest="")
        digest = digest_of(result_screen(reveal, {}), reveal.labels())
        if post is None or post.digest != digest:
            charts |= await draw_charts(worker, reveal, [chart for chart in CHARTS if chart not in charts])
            await self._fill_ranking(reveal, charts, digest)

    async def _fill_ranking(self, reveal: Reveal, charts: dict[Chart, Attachment], digest: str) -> None:
        try:
            await self._messages.fill(reveal.flight, RANKING, result_screen(reveal, charts), digest)
        except discord.Forbidden:
            if charts:  # it may be only the files that are forbidden
                await self._fill_ranking(reveal, {}, digest="")
            raise
