"""The host's taps that close, reopen or cancel scoring without a reveal."""

from blindpour.bot import routes
from blindpour.bot.hosting.panel import back_to, confirm, show_page
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Part, choice, danger
from blindpour.bot.ui.text import plain
from blindpour.storage.hosting import closing
from blindpour.storage.hosting.tables import HostView
from blindpour.storage.tasting import flights


@routes.CLOSE.handler
async def _close(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(closing.close, ctx.member, flight_id)
    await confirm(ctx, flight_id, "Scoring is closed, and any closing time is off. Nothing is revealed yet.")


@routes.REOPEN.handler
async def _reopen(ctx: Context, flight_id: int) -> None:
    successor = await ctx.db.write(closing.reopen, ctx.member, flight_id)
    notice = "Scoring is open again. `/tasting board` brings the board back down."
    if (await ctx.db.read(flights.get, ctx.server_id, flight_id)).is_upcoming:
        notice = "It is planned again, with its bottles."
    if successor:
        ctx.service(Boards).refresh(ctx.server_id, successor.id)
        notice += f" **{plain(successor.title)}** had no scores, and is cancelled in its place."
    await confirm(ctx, flight_id, notice)


@routes.CANCEL.handler
async def _cancel(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(closing.cancel, ctx.member, flight_id)
    is_upcoming = (await ctx.db.read(flights.get, ctx.server_id, flight_id)).is_upcoming
    await confirm(
        ctx,
        flight_id,
        "Cancelled." if is_upcoming else "Cancelled. The channel is free for `/tasting start`.",
    )


@routes.ASK_CANCEL.handler
async def _ask_cancel(ctx: Context, flight_id: int) -> None:
    def page(view: HostView) -> list[Part]:
        name, noun = plain(view.table.flight.name or ""), view.table.flight.noun
        return [
            "### Cancel\nScores are kept, and reopening undoes it. What is revealed stays.",
            choice(
                f"Only **{name}**. The tasting goes on.",
                danger(f"Cancel {noun}", routes.CANCEL_FLIGHT(flight_id)),
            ),
            choice(f"All {noun}s that are not revealed.", danger("Cancel tasting", routes.CANCEL(flight_id))),
            back_to(routes.PANEL(flight_id)),
        ]

    await show_page(ctx, flight_id, page)


@routes.CANCEL_FLIGHT.handler
async def _cancel_flight(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.write(closing.cancel_flight, ctx.member, flight_id)
    await confirm(ctx, flight_id, f"This {flight.noun} is cancelled.")
