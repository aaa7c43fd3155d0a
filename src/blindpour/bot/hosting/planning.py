"""The host's side of a tasting that is planned ahead: moving its date, and opening it by hand."""

from blindpour.bot import routes
from blindpour.bot.hosting import moments
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.ui.context import Context, now
from blindpour.bot.ui.screen import Screen, button, field, form, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _
from blindpour.storage.hosting import planning
from blindpour.storage.tasting import flights, time_zones
from blindpour.storage.tasting.tastings import StillRunning


def receipt(starts_at: int) -> str:
    return _(
        "It opens by itself {date}, if the bot is running then. Until then bottles "
        "gather, and the channel is free for other tastings.",
        date=f"<t:{starts_at}:F>",
    )


@routes.ASK_DATE.handler
async def _ask_date(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "planned", "open")
    hint = _("Such as Friday 8pm, 22 Jan 20:00 or 3 days.")
    if flight.is_upcoming:
        hint = _("Such as Friday 8pm or 22 Jan 20:00, or +1h or +7 days to put it off.")
    when = field("when", _("When the tasting opens"), limit=moments.LONGEST, hint=hint, required=True)
    has_zone = await ctx.db.read(time_zones.of_server, ctx.server_id)
    # The id holds the date that "+1h" counts from, so that a form which is sent twice moves it once.
    route = routes.DATE(flight_id, (flight.held_at or 0) if flight.is_upcoming else 0)
    await ctx.ask(form(route, _("A later date"), when, None if has_zone else moments.zone_box(ctx)))


@routes.DATE.handler
async def _set_date(ctx: Context, flight_id: int, standing: int) -> None:
    await ctx.db.read(flights.hosted, ctx.member, flight_id)
    start = await moments.read(ctx, ctx.typed("when"), standing)
    flight = await ctx.db.write(planning.set_date, ctx.member, flight_id, start.at, now())
    await confirm(ctx, flight.id, lines(receipt(start.at), await start.adopt_zone(ctx)))


@routes.OPEN_NOW.handler
async def _open_now(ctx: Context, flight_id: int) -> None:
    try:
        await ctx.db.write(planning.open_now, ctx.member, flight_id, now())
    except StillRunning as running:
        title = plain(running.flight.title)
        text = _(
            "**{title}** is still running here. Once it is revealed or cancelled, this one can open.",
            title=title,
        )
        may_host = await ctx.db.read(flights.may_host, ctx.member, running.flight)
        # TRANSLATORS: "that one" is the tasting that is still running
        finish = button(_("Go to that one"), routes.PANEL(running.flight.id)) if may_host else None
        await ctx.reply(Screen(text, rows(finish)))
    else:
        await confirm(ctx, flight_id, _("The tasting is open for scores."))
