"""Share: a result's picture, and under it the buttons that make a PDF."""

from collections.abc import Awaitable, Callable

from blindpour.bot import routes
from blindpour.bot.access import audiences
from blindpour.bot.history.browse.past_flight import with_figures
from blindpour.bot.reveal.overall import fit_overall
from blindpour.bot.share import feedback, pictures, report
from blindpour.bot.ui.charts import try_draw
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Attachment, Part, Screen, Spoiler, button, rows
from blindpour.bot.ui.text import file_stem, lines, plain
from blindpour.bot.worker import WorkerError
from blindpour.fairness import FairQueue
from blindpour.inference.jobs import ResultPoster
from blindpour.inference.pdf.report import Document, draw
from blindpour.languages import _
from blindpour.languages.formats import labelled, listed
from blindpour.refusal import Refusal
from blindpour.storage.reveal import overall, reveals
from blindpour.storage.share import occasions
from blindpour.storage.share.occasions import Occasion
from blindpour.storage.tasting.flights import Flight


class Reports(FairQueue):
    """PDFs wait here, since each holds its charts in memory until it is typeset."""


async def _begin(ctx: Context, flight_id: int) -> Occasion:
    """Start an answer in a message of its own, so that the result or the picture stays where it was."""
    await ctx.interaction.response.defer(ephemeral=True, thinking=True)
    return await ctx.db.read(occasions.load, ctx.member, await audiences.private(ctx), flight_id)


async def _offers(ctx: Context, occasion: Occasion, flight_id: int) -> list[Part]:
    whole = routes.REPORT(flight_id)
    entrants = await ctx.db.read(occasions.to_pass_on, ctx.member, occasion.flights[0])
    pass_on = button(_("Feedback to pass on (PDF)"), routes.FEEDBACK_PDF(flight_id)) if entrants else None
    if not occasion.untasted:
        return [rows(button(_("Full report (PDF)"), whole), pass_on)]
    days = listed([plain(day.name or "", 45) for day in occasion.untasted])
    has_tasted = len(occasion.untasted) < len(occasion.flights)
    return [
        "-# " + _("A report of all days gives away what you have not tasted: {days}.", days=days),
        rows(
            button(_("Days I tasted (PDF)"), routes.REPORT_OF_TASTED(flight_id)) if has_tasted else None,
            button(_("All days (PDF)"), whole),
            pass_on,
        ),
    ]


async def _show(ctx: Context, poster: ResultPoster, is_spoiler: bool, offers: list[Part]) -> None:
    picture: Part = _("The picture could not be drawn. Please try again in a moment.")
    if png := await try_draw(ctx.worker, poster):
        outcome = poster.outcome
        alt = lines(poster.title, labelled(outcome.label, f"{outcome.name}."), outcome.detail)
        picture = Attachment(f"{file_stem(poster.title)}.png", png, alt)
        picture = Spoiler(Screen(picture)) if is_spoiler else picture
    await ctx.show(
        Screen(picture, "-# " + _("Tap the picture to save it or send it on.") if png else None, *offers)
    )


@routes.SHARE.handler
async def _share(ctx: Context, flight_id: int) -> None:
    occasion = await _begin(ctx, flight_id)
    reveal = await ctx.db.read_list(reveals.for_buttons, ctx.server_id, flight_id)
    is_spoiler = any(day.id == flight_id for day in occasion.untasted)
    poster = pictures.for_flight(reveal, occasion.dates[flight_id])
    await _show(ctx, poster, is_spoiler, await _offers(ctx, occasion, flight_id))


@routes.SHARE_OVERALL.handler
async def _share_overall(ctx: Context, flight_id: int) -> None:
    occasion = await _begin(ctx, flight_id)
    whole = await ctx.db.read_list(overall.revealed, occasion.flights[0].tasting_id)
    if not (result := whole.stored.result):
        raise Refusal(_("This tasting no longer has an overall ranking."))
    poster = pictures.for_overall(whole, result, (occasion.dates.get(one) for one in whole.flights))
    await _show(ctx, poster, bool(occasion.untasted), await _offers(ctx, occasion, flight_id))


async def _send_pdf(ctx: Context, compose: Callable[[], Awaitable[Document]], what: str, about: str) -> None:
    """`what` ends the file's name, and `about` stands above it."""

    async def make() -> Attachment:
        async with ctx.service(Reports).turn(ctx.member.user_id):
            document = await compose()
            pdf = await ctx.client.jobs.run(draw, document)
        return Attachment(f"{file_stem(document.title)}-{what}.pdf", pdf)

    try:
        file = await ctx.with_progress(make(), _("Making the PDF…"))
    except WorkerError:
        raise Refusal(_("The PDF could not be made. Please try again in a moment.")) from None
    if len(file.data) > ctx.interaction.filesize_limit:
        raise Refusal(_("That PDF is too large for Discord. `/export` has the scores and notes."))
    await ctx.show(Screen(about, file))


async def _fit_imported(ctx: Context, occasion: Occasion) -> Occasion:
    """An imported tasting's flights are fitted only when they are first needed."""
    first = occasion.flights[0]
    if first.channel_id:
        return occasion
    audience = await audiences.private(ctx)
    for flight in occasion.flights:
        await with_figures(ctx, audience, flight.id)
    await fit_overall(ctx, first.id)
    return await ctx.db.read(occasions.load, ctx.member, audience, first.id)


async def _send_report(ctx: Context, occasion: Occasion, flights: list[Flight]) -> None:
    about = "📄 " + _("The report of **{title}**.", title=plain(flights[0].title, 150))
    await _send_pdf(ctx, lambda: report.compose(ctx.client, occasion, flights), "report", about)


@routes.REPORT.handler
async def _report(ctx: Context, flight_id: int) -> None:
    occasion = await _fit_imported(ctx, await _begin(ctx, flight_id))
    await _send_report(ctx, occasion, occasion.flights)


@routes.REPORT_OF_TASTED.handler
async def _report_of_tasted(ctx: Context, flight_id: int) -> None:
    occasion = await _fit_imported(ctx, await _begin(ctx, flight_id))
    if not (tasted := [day for day in occasion.flights if day not in occasion.untasted]):
        raise Refusal(_("You have not tasted any of the days that are revealed."))
    await _send_report(ctx, occasion, tasted)


@routes.FEEDBACK_PDF.handler
async def _feedback(ctx: Context, flight_id: int) -> None:
    occasion = await _fit_imported(ctx, await _begin(ctx, flight_id))
    about = "📄 " + _("The feedback for entrants who are not on Discord. Each starts a new page.")
    await _send_pdf(
        ctx,
        lambda: ctx.client.jobs.read(
            ctx.db.path, feedback.compose, ctx.member, occasion, is_huge=occasion.is_huge
        ),
        "feedback",
        about,
    )
