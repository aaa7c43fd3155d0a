"""What each of a tasting's results and notices should show now."""

from blindpour.bot import routes
from blindpour.bot.reveal.charts import CHARTS, draw_charts
from blindpour.bot.reveal.overall import draw, labels, overall_screen, overall_title
from blindpour.bot.reveal.places import item_at, place_screen
from blindpour.bot.reveal.ranking import replaced_screen, result_screen
from blindpour.bot.tasting.messages import Content, is_old
from blindpour.bot.tasting.notices import notice_content
from blindpour.bot.ui import photos
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.screen import Attachment, Screen, Spoiler, primary, rows
from blindpour.bot.ui.text import plain
from blindpour.inference.jobs import Chart
from blindpour.languages import _
from blindpour.storage.hosting import tables
from blindpour.storage.reveal import overall, results, reveals
from blindpour.storage.reveal.posts import Post
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.tasting.flights import Flight


def counting() -> Screen:
    return Screen("🥁 " + _("Counting the scores…"))


class Contents:
    """The contents for some flights as they were read. Each result is loaded, and each chart drawn, once."""

    def __init__(self, client: Client, changed: list[Flight]) -> None:
        self._client = client
        self._db = client.db
        self._flights = {flight.id: flight for flight in changed}
        self._reveals: dict[int, Reveal] = {}
        self._first_charts: dict[int, dict[Chart, Attachment]] = {}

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
            return Content(Screen("-# " + _("Posted again further down.")))
        if flight.id not in self._reveals:
            self._reveals[flight.id] = await self._db.read(reveals.load, flight)
        reveal = self._reveals[flight.id]
        if post.step:
            glasses = reveal.revision.pours[item_at(reveal, post.step).id]
            photo = await photos.of_glasses(self._db, (reveal.samples[glass] for glass in glasses))
            place = Screen(photo, *place_screen(reveal, post.step).parts)
            return Content(_spare_latecomers(flight, place), counting())
        return await self._ranking(post, reveal)

    async def _ranking(self, post: Post, reveal: Reveal) -> Content:
        flight = reveal.flight
        goes_on = await self._db.read(results.goes_on, flight)
        photo = await photos.of_winner(self._db, reveal.result, reveal.revision.pours, reveal.samples)

        def screen(charts: dict[Chart, Attachment]) -> Screen:
            onward = rows(primary(_("Next flight"), routes.NEXT_PAD(flight.id))) if goes_on else None
            ranking = result_screen(reveal, charts).with_thumbnail(photo)
            return _spare_latecomers(flight, Screen(*ranking.parts, onward))

        # While everyone is watching its placeholder, the ranking goes out ahead of the other charts.
        is_watched = post.digest is None and not (post.message_id and is_old(post.message_id))
        # A competition's heats would otherwise bury its final under their charts.
        wanted = CHARTS[:1] if reveal.is_heat and flight.plan else CHARTS
        if is_watched:
            wanted = CHARTS[:1] if reveal.result.model else ()  # it waits for no worker that has just failed

        async def with_charts() -> Screen:
            drawn = self._first_charts.pop(flight.id, {})
            drawn |= await draw_charts(
                self._client.worker, reveal, [one for one in wanted if one not in drawn]
            )
            if is_watched:
                self._first_charts[flight.id] = drawn
            return screen(drawn)

        return Content(screen({}), counting(), with_charts, reveal.labels(), is_complete=not is_watched)

    async def _overall(self, post: Post) -> Content:
        whole = await self._db.read(overall.current, post.flight_id)
        if not whole or whole.stored.id != post.overall_id:
            gone = _("The overall ranking that was here no longer stands: a flight changed.")
            return Content(Screen(f"-# ↩️ {gone}"))
        deciding = whole.podiums[whole.final.id] if whole.final else whole.stored.result
        photo = await photos.of_winner(self._db, deciding, whole.stored.sources.pours, whole.samples)

        def screen(chart: Attachment | None) -> Screen:
            return _spare_latecomers(
                whole.first,
                overall_screen(whole, chart).with_thumbnail(photo),
                overall_title(whole.first.title),
            )

        async def with_chart() -> Screen:
            return screen(await draw(self._client, whole))

        return Content(screen(None), Screen("🥁 " + _("Comparing the flights…")), with_chart, labels(whole))


def _spare_latecomers(flight: Flight, screen: Screen, title: str | None = None) -> Screen:
    """Put a calendar's post under a spoiler, all but its last buttons: some have yet to taste its drinks."""
    if not flight.is_calendar:
        return screen
    *hidden, buttons = screen.parts if isinstance(screen.parts[-1], list) else [*screen.parts, None]
    heading = f"🏆 **{plain(title or flight.full_title, 110)}**\n-# " + _("Tap to see the result.")
    return Screen(heading, Spoiler(Screen(*hidden)), buttons)
