"""The form with which a host sets, moves or removes the closing time."""

from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting import moments
from blindpour.bot.hosting.options import options_page
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.server_settings import zone_name
from blindpour.bot.ui.context import Context, now
from blindpour.bot.ui.screen import field, form, labelled
from blindpour.bot.ui.text import lines
from blindpour.bot.ui.times import is_never
from blindpour.languages import _
from blindpour.storage.hosting import deadlines, finals
from blindpour.storage.tasting import flights, time_zones


@routes.ASK_DEADLINE.handler
async def _ask_deadline(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "open")
    zone = await ctx.db.read(time_zones.of_server, ctx.server_id)
    clock = f"21:00 ({zone_name(zone)})" if zone else "21:00"
    # TRANSLATORS: examples to type, which the bot must understand. {clock} is "21:00 (Berlin)".
    hint = _("Such as 45 min, 3 days, 22 Jan 8pm, or {clock}.", clock=clock)
    if flight.closes_at:
        # TRANSLATORS: examples to type, "never" included. {clock} is "21:00 (Berlin)".
        hint = _("2h from now, {clock}, +1h to extend, or never.", clock=clock)
    tick = ui.Checkbox[Any](custom_id="reveal", default=flight.auto_reveal)
    await ctx.ask(
        form(
            routes.DEADLINE(flight_id, flight.auto_reveal),
            _("Closing time"),
            field(
                "when",
                _("When scoring closes"),
                limit=moments.LONGEST,
                hint=hint,
                required=not flight.closes_at,
            ),
            None if zone else moments.zone_box(ctx),
            labelled(_("Then reveal automatically"), None, tick),
        )
    )


@routes.DEADLINE.handler
async def _set_deadline(ctx: Context, flight_id: int, was_ticked: bool) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    typed = ctx.typed("when").strip()
    moment, closes_at = None, flight.closes_at
    if is_never(typed):
        closes_at = None
    elif typed:
        moment = await moments.read(ctx, typed, closes_at)
        closes_at = moment.at
    is_ticked = bool(ctx.fields.get("reveal"))
    auto_reveal = flight.auto_reveal if is_ticked == was_ticked else is_ticked  # the form may be old
    await ctx.db.write(deadlines.schedule, ctx.member, flight_id, closes_at, auto_reveal, now())
    notice = _("Scoring stays open until you close it.")
    if closes_at:
        date, countdown = f"<t:{closes_at}:f>", f"<t:{closes_at}:R>"
        # TRANSLATORS: {countdown} is such as "in 2 hours"
        notice = _("Scoring closes {date}, {countdown}.", date=date, countdown=countdown)
        if auto_reveal and await ctx.db.read(finals.is_due, flight):
            notice += " " + _("The reveal is left to you, so that a final can come first.")
        elif auto_reveal:
            notice = _(
                "Scoring closes {date}, {countdown}, and the reveal follows.", date=date, countdown=countdown
            )
    if moment:
        notice = lines(notice, await moment.adopt_zone(ctx))
    await confirm(ctx, flight_id, notice, options_page)
