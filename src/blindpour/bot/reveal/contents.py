"""What each of a tasting's results and notices should show now."""

from functools import partial

from blindpour.bot.reveal import overall as overall_ranking
from blindpour.bot.reveal.charts import CHARTS, draw_charts
from blindpour.bot.reveal.places import place_screen
from blindpour.bot.reveal.ranking import replaced_screen, result_screen
from blindpour.bot.tasting.messages import Content, is_old
from blindpour.bot.tasting.notices import notice_content
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.screen import Attachment, Screen
from blindpour.inference.jobs import Chart
from blindpour.storage.hosting import tables
from blindpour.storage.reveal import overall, reveals
from blindpour.storage.reveal.posts import Post
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.tasting.flights import Flight

COUNTING = Screen("🥁 Counting the scores…")
_COMPARING = Screen("🥁 Comparing the flights…")


class Contents:
    """The contents for some flights as they were read. Each result is loaded, and each chart drawn, once."""

    def __init__(self, client: Client, changed: list[Flight]) -> None:
        self._client = client
        self._db = client.db
        self._flights = {flight.id: flight for flight in changed}
        self._reveals: dict[int, Reveal] = {}
        self._charts: dict[int, dict[Chart, Attachment]] = {}

    async def for_post(self, post: Post) -> Content:
        assert post.kind != "board"
        if post.kind == "overall":
            return await self._overall(post)
        flight = self._flights[post.flight_id]
        if post.kind != "result":
            return notice_content(post.kind, await self._db.read(tables.load, flight.server_id, flight.id))
        if not post.shows_result_of(flight):
            return Content(replaced_screen(post))
        if post.has_copy:
            return Content(Screen("-# Posted again further down."))
        if flight.id not in self._reveals:
            self._reveals[flight.id] = await self._db.read(reveals.load, flight)
        reveal = self._reveals[flight.id]
        return (
            Content(place_screen(reveal, post.step), COUNTING) if post.step else self._ranking(post, reveal)
        )

    def _ranking(self, post: Post, reveal: Reveal) -> Content:
        """While everyone is watching its placeholder, the ranking goes out ahead of the other charts."""
        is_watched = post.digest is None and not (post.message_id and is_old(post.message_id))
        charts = CHARTS
        if is_watched:
            charts = CHARTS[:1] if reveal.result.model else ()  # it waits for no worker that has just failed
        drawing = partial(self._draw, reveal, charts)
        return Content(result_screen(reveal, {}), COUNTING, drawing, reveal.labels(), not is_watched)

    async def _draw(self, reveal: Reveal, charts: tuple[Chart, ...]) -> Screen:
        drawn = self._charts.pop(reveal.flight.id, {})
        drawn |= await draw_charts(self._client.worker, reveal, [one for one in charts if one not in drawn])
        if charts != CHARTS:
            self._charts[reveal.flight.id] = drawn
        return result_screen(reveal, drawn)

    async def _overall(self, post: Post) -> Content:
        whole = await self._db.read(overall.standing, post.flight_id)
        if not whole or whole.stored.id != post.overall_id:
            return Content(
                Screen("-# ↩️ The overall ranking that was here no longer stands: a flight changed.")
            )

        async def with_chart() -> Screen:
            return overall_ranking.overall_screen(whole, await overall_ranking.draw(self._client, whole))

        screen = overall_ranking.overall_screen(whole)
        return Content(screen, _COMPARING, with_chart, overall_ranking.labels(whole))
