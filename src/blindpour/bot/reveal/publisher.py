"""Brings the channel up to date with a tasting, by comparing its posts with what they should show."""

import asyncio
import logging
import sqlite3
import time
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from blindpour.bot.outages import CALL_FAILED, describe, is_outage
from blindpour.bot.reveal.contents import Contents, counting
from blindpour.bot.reveal.overall import compute as compute_overall
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.tasting.messages import Messages, Throttled
from blindpour.bot.ui.client import Client
from blindpour.fairness import current_server
from blindpour.inference.dataset import Dataset
from blindpour.inference.dirichlet import empty_result
from blindpour.inference.jobs import Fit
from blindpour.inference.result import Model
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.reveal import posts, results
from blindpour.storage.reveal.posts import Post
from blindpour.storage.reveal.results import Revision
from blindpour.storage.scoring import kinds
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight

log = logging.getLogger(__name__)

LONGEST_PAUSE = 600  # seconds between attempts at a tasting that keeps failing


def fit_job(flight: Flight, revision: Revision, model: Model) -> Fit:
    """The seed is always the same, so that an import of these scores gives the same figures."""
    assert revision.scores
    return Fit(revision.scores, model, flight.basis)


class Publisher:
    def __init__(self, client: Client, messages: Messages, boards: Boards) -> None:
        self._client = client
        self._messages = messages
        self._boards = boards
        self._db = client.db
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by tasting
        self._failing: dict[int, tuple[float, float]] = {}  # when its first and its latest attempt failed

    def resume(self, flight: Flight) -> None:
        """Publish in the background, unless that is under way. The longer it fails, the rarer the tries."""

        async def unattended() -> None:
            with suppress(Refusal):  # its cause is in the log
                await self.publish(flight.server_id, flight.id)

        first, latest = self._failing.get(flight.tasting_id, (0, 0))
        is_due = time.monotonic() >= latest + min(latest - first, LONGEST_PAUSE)
        if is_due and flight.tasting_id not in self._locks:
            self._client.in_background(unattended())

    async def publish(self, server_id: int, flight_id: int) -> None:
        """Catch the channel up with this flight's tasting. What has to wait is left to the timers."""
        current_server.set(server_id)  # a timer calls this too
        tasting_id = (await self._db.read(flights.get, server_id, flight_id)).tasting_id
        async with self._locks.setdefault(tasting_id, asyncio.Lock()):
            failed_before = self._failing.pop(tasting_id, None)
            try:
                async with self._client.in_channel_language(server_id):
                    is_complete = await self._catch_up(tasting_id)
            except Refusal:
                raise
            except Exception as error:
                now = time.monotonic()
                self._failing[tasting_id] = (failed_before[0] if failed_before else now), now
                if not is_outage(error) and not isinstance(error, sqlite3.OperationalError):
                    raise
                log.warning("The posts of tasting %d will be tried again (%s).", tasting_id, describe(error))
                raise Refusal(
                    _(
                        "The channel could not be updated just now. No score is lost, and the bot keeps "
                        "trying."
                    )
                ) from None
            finally:
                self._boards.refresh(server_id, tasting_id)
        if not is_complete:
            raise Refusal(
                _(
                    "The result is stored, but the bot may not post all of it here. Once it can send "
                    "messages and attach files, tap **Post again** in `/tasting manage`."
                )
            )

    async def compute(self, flight: Flight, revision: Revision) -> None:
        """Give a revision its figures. There always are some, even when the model cannot run."""
        if not isinstance(revision.dataset, Dataset):
            result = await asyncio.to_thread(kinds.result_without_model, revision.dataset)
        elif not revision.dataset.ratings:
            result = empty_result(revision.dataset)
        else:
            job = fit_job(flight, revision, self._client.model)
            result = await self._client.worker.fit_or_fall_back(job, flight.tasting_id)
        await self._db.write(results.store, flight.server_id, flight.id, revision.number, result)

    async def _catch_up(self, tasting_id: int) -> bool:
        """Take the next step, and look again, until nothing is left. False if Discord refuses a result."""
        while True:
            changed, uncounted = await self._db.read(posts.behind, tasting_id)
            if not changed:
                return True
            if uncounted:
                self._client.in_background(self._send_placeholders(changed))
                for flight, revision in uncounted:
                    await self.compute(flight, revision)
                continue
            contents, refused = Contents(self._client, changed), list[Post]()
            await self._fill_new(changed, contents, refused)
            # People are waiting for the overall ranking, so it goes ahead of any edit to an earlier post.
            if changed[0].name and await compute_overall(self._client, changed[0]):
                continue
            is_up_to_date = await self._edit_sent(changed, contents, refused)
            if is_up_to_date:
                await self._db.write(posts.settle, changed)
                if any(flight.state == "revealed" for flight in changed):
                    self._client.dispatch("result_posted", changed[0])
            if any(post.shows_result_of(flight) for post in refused for flight in changed):
                return False
            if not is_up_to_date:
                return True

    async def _send_placeholders(self, changed: list[Flight]) -> None:
        """Save the results their places in the channel while the figures are still being worked out."""
        with suppress(*CALL_FAILED, sqlite3.Error):  # `_fill_new` tries again, and reports it
            for post in await self._db.write(posts.lay_out, changed):
                if not post.message_id and any(map(post.shows_result_of, changed)):
                    await self._messages.send_once(post, counting())

    async def _fill_new(self, changed: list[Flight], contents: Contents, refused: list[Post]) -> None:
        """Fill the posts that show nothing yet, in the channel's order."""
        for post in await self._db.write(posts.lay_out, changed):
            if post.digest is None:
                with suppress(Throttled):  # an old message, whose turn comes in `_edit_sent`
                    await self._show(post, contents, refused)

    async def _edit_sent(self, changed: list[Flight], contents: Contents, refused: list[Post]) -> bool:
        """Edit the posts that are out of date, newest first, and the board. False if some have to wait."""
        sent = await self._db.read(posts.to_update, changed)
        try:
            for post in sorted(sent, key=lambda post: post.message_id or 0, reverse=True):
                if post.message_id and all(post.id != other.id for other in refused):
                    await self._show(post, contents, refused)
            await self._boards.edit(changed[0].server_id, changed[0].tasting_id)
        except Throttled:
            return False
        return True

    async def _show(self, post: Post, contents: Contents, refused: list[Post]) -> None:
        """Bring one post up to date, or add it to those that Discord has `refused`."""
        try:
            await self._messages.show(post, await contents.for_post(post))
        except discord.HTTPException as error:
            if is_outage(error):
                raise
            log.warning("Discord refuses a post of tasting %d (%s).", post.flight_id, describe(error))
            refused.append(post)
