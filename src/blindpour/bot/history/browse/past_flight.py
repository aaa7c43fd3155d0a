"""A past flight's result, reopened as it was revealed."""

from functools import partial

from discord import ui

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.reveal.charts import CHARTS, draw_charts
from blindpour.bot.reveal.figures import figures_screen
from blindpour.bot.reveal.kinds import telling
from blindpour.bot.reveal.overall import FirstOpenings
from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.reveal.ranking import result_screen
from blindpour.bot.routes import PHOTOS, REVISION
from blindpour.bot.ui import photos
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import TEXT_LIMIT, Button, Screen, button, rows
from blindpour.bot.ui.text import plain
from blindpour.languages import _, ngettext, pgettext
from blindpour.languages.formats import day
from blindpour.storage.history import archive, sizes
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience
from blindpour.storage.reveal import results
from blindpour.storage.tasting import flights

_MOST_REVISIONS = 5


@routes.PICK_TASTING.handler
async def _pick(ctx: Context) -> None:
    await ctx.interaction.response.defer(ephemeral=True, thinking=True)
    await show_flight(ctx, parse(ctx.choice))


@REVISION.handler
async def _revision(ctx: Context, flight_id: int, revision: int) -> None:
    await ctx.defer()
    await show_flight(ctx, flight_id, revision)


@routes.EARLIER_FIGURES.handler
async def _earlier_figures(ctx: Context, flight_id: int, revision: int, start: int) -> None:
    await ctx.defer()
    reveal, _revisions = await ctx.db.read_list(
        archive.reopen, await audiences.private(ctx), flight_id, revision
    )
    await ctx.show(figures_screen(ctx, reveal, start, partial(routes.EARLIER_FIGURES, flight_id, revision)))


async def _fit_once(ctx: Context, audience: Audience, flight_id: int) -> None:
    """Give an imported flight its first result. Of several who open it at once, only one has it fitted."""
    async with ctx.service(FirstOpenings).turn():
        if not (await ctx.db.read(archive.get, audience, flight_id)).revision:
            table = await ctx.db.read_list(archive.first_dataset, audience, flight_id)
            await ctx.db.write(archive.request_first, audience, flight_id, table)
        flight = await ctx.db.read(flights.get, ctx.server_id, flight_id)
        revision = await ctx.db.read_list(results.latest, flight)
        if revision.result is None:
            await ctx.service(Publisher).compute(flight, revision)


async def with_figures(ctx: Context, audience: Audience, flight_id: int) -> PastFlight:
    """Load a past flight, and fit it first if it was imported and has never been opened."""
    past = await ctx.db.read(archive.get, audience, flight_id)
    flight = await ctx.db.read(flights.get, ctx.server_id, flight_id)
    if past.revision and (await ctx.db.read_list(results.latest, flight)).result:
        return past
    sizes.check_tasting(await ctx.db.read_list(sizes.stored, [past]))
    await ctx.with_progress(_fit_once(ctx, audience, flight_id), _("Counting the scores…"))
    return await ctx.db.read(archive.get, audience, flight_id)


def filing_note(past: PastFlight) -> str:
    facts = [day(past.date), past.category and plain(past.category, 60)]
    if past.open_to_all:
        facts.append(_("open to everyone"))
    return "-# " + " · ".join(filter(None, facts))


def flight_count(revealed: list[PastFlight]) -> str | None:
    """How many flights or days a tasting has, unless it is a simple one."""
    if not revealed[0].name:
        return None
    if revealed[0].is_calendar:
        return ngettext("{count} day", "{count} days", len(revealed))
    return ngettext("{count} flight", "{count} flights", len(revealed))


def managing_buttons(past: PastFlight) -> list[Button | None]:
    """What a manager can do to a whole tasting."""
    return [
        button(_("Category"), routes.ASK_CATEGORY(past.id)),
        button(_("Who sees it"), routes.WHO_SEES(past.id)) if past.channel_id else None,
        None if past.channel_id else button(pgettext("verb", "Correct"), routes.AMEND(past.id, 0)),
        button(_("Delete"), routes.ASK_DELETE(past.id)),
    ]


async def show_flight(ctx: Context, flight_id: int, revision: int | None = None) -> None:
    audience = await audiences.private(ctx)
    past = await with_figures(ctx, audience, flight_id)
    shown = revision or past.revision
    reveal, revisions = await ctx.db.read_list(archive.reopen, audience, past.id, shown)
    photo = await photos.of_winner(ctx.db, reveal.result, reveal.revision.pours, reveal.samples)
    screen = result_screen(reveal, await draw_charts(ctx.worker, reveal, CHARTS)).with_thumbnail(photo)
    parts, note = screen.parts, filing_note(past)
    if shown != past.revision:  # its buttons would lead to the latest
        parts = [p for p in parts if not (isinstance(p, list) and isinstance(p[0], ui.ActionRow))]
        if telling(reveal).has_ranking:
            parts.append(rows(button(_("Figures"), routes.EARLIER_FIGURES(past.id, shown, 0))))
        note += " · " + _(
            "revision {number}, since replaced. Names, notes and guesses are as they stand now", number=shown
        )
    others = [number for number in revisions if number != shown][-_MOST_REVISIONS:]
    onward = managing_buttons(past) if ctx.member.is_manager else []
    if past.name:
        onward = [button(_("All days") if past.is_calendar else _("All flights"), routes.WHOLE(past.id))]
        if ctx.member.is_manager and not past.channel_id:
            onward.append(button(pgettext("verb", "Correct"), routes.AMEND(past.id, 0)))
    if ctx.member.is_manager and any(sample.photo for sample in reveal.samples.values()):
        onward.append(button(_("Photos"), PHOTOS(past.id)))  # its board may be gone, or never have been
    await ctx.show(
        Screen(
            note if screen.view().content_length() + len(note) <= TEXT_LIMIT else None,
            *parts,
            rows(
                *(
                    button(_("Revision {number}", number=number), REVISION(past.id, number))
                    for number in others
                )
            ),
            rows(*onward),
        )
    )
