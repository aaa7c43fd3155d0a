"""The host's taps that close, reopen or cancel scoring without a reveal."""

from blindpour.bot import routes
from blindpour.bot.hosting.panel import back_to, confirm, show_page
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Part, choice, danger
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, pgettext
from blindpour.storage.hosting import closing
from blindpour.storage.hosting.tables import HostView
from blindpour.storage.tasting import flights


@routes.CLOSE.handler
async def _close(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(closing.close, ctx.member, flight_id)
    await confirm(
        ctx, flight_id, _("Scoring is closed, and any closing time is off. Nothing is revealed yet.")
    )


@routes.REOPEN.handler
async def _reopen(ctx: Context, flight_id: int) -> None:
    successor = await ctx.db.write(closing.reopen, ctx.member, flight_id)
    notice = _("Scoring is open again. `/tasting board` brings the board back down.")
    if (await ctx.db.read(flights.get, ctx.server_id, flight_id)).is_upcoming:
        notice = _("It is planned again, with its bottles.")
    if successor:
        ctx.service(Boards).refresh(ctx.server_id, successor.id)
        notice += " " + _(
            "**{title}** had no scores, and is cancelled in its place.", title=plain(successor.title)
        )
    await confirm(ctx, flight_id, notice)


@routes.CANCEL.handler
async def _cancel(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(closing.cancel, ctx.member, flight_id)
    is_upcoming = (await ctx.db.read(flights.get, ctx.server_id, flight_id)).is_upcoming
    notice = _("Cancelled.") if is_upcoming else _("Cancelled. The channel is free for `/tasting start`.")
    await confirm(ctx, flight_id, notice)


@routes.ASK_CANCEL.handler
async def _ask_cancel(ctx: Context, flight_id: int) -> None:
    def page(view: HostView) -> list[Part]:
        flight = view.table.flight
        only, every = _("Cancel flight"), _("All flights that are not revealed.")
        if flight.is_calendar:
            only, every = _("Cancel day"), _("All days that are not revealed.")
        return [
            lines(
                "### " + pgettext("call off a tasting", "Cancel"),
                _("Scores are kept, and reopening undoes it. What is revealed stays."),
            ),
            choice(
                _("Only **{flight}**. The tasting goes on.", flight=plain(flight.name or "")),
                danger(only, routes.CANCEL_FLIGHT(flight_id)),
            ),
            choice(every, danger(_("Cancel tasting"), routes.CANCEL(flight_id))),
            back_to(routes.PANEL(flight_id)),
        ]

    await show_page(ctx, flight_id, page)


@routes.CANCEL_FLIGHT.handler
async def _cancel_flight(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.write(closing.cancel_flight, ctx.member, flight_id)
    notice = _("This day is cancelled.") if flight.is_calendar else _("This flight is cancelled.")
    await confirm(ctx, flight_id, notice)
