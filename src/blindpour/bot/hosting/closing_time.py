"""The form with which a host sets, moves or removes the closing time."""

from typing import Any
from zoneinfo import ZoneInfo

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.options import options_page
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.server_settings import adopt_zone, zone_field, zone_name
from blindpour.bot.ui.context import Context, now
from blindpour.bot.ui.screen import field, form
from blindpour.bot.ui.times import is_clock_time, is_never, parse_clock_time, parse_duration
from blindpour.refusal import Refusal
from blindpour.storage.hosting import deadlines
from blindpour.storage.tasting import flights, time_zones


@routes.ASK_DEADLINE.handler
async def _ask_deadline(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "open")
    zone = await ctx.db.read(time_zones.of_server, ctx.server_id)
    clock = f"21:00 ({zone_name(zone)})" if zone else "21:00"
    hint = f"Such as 45 min, 3 days, 22 Jan 8pm, or {clock}."
    if flight.closes_at:
        hint = f"2h from now, {clock}, +1h to extend, or never."
    zone_label = "This server's time zone, for a clock time"
    if not ctx.member.is_manager:
        zone_label = "Your time zone, for a clock time"
    tick = ui.Checkbox[Any](custom_id="reveal", default=flight.auto_reveal)
    await ctx.ask(
        form(
            routes.DEADLINE(flight_id, flight.auto_reveal),
            "Closing time",
            field("when", "When scoring closes", limit=40, hint=hint, required=not flight.closes_at),
            None if zone else zone_field(zone_label, required=False),
            ui.Label(text="Then reveal automatically", component=tick),
        )
    )


def _closing_time(typed: str, closes_at: int | None, zone: ZoneInfo | None) -> int | None:
    """The closing time that the typed text asks for, given the one that stands."""
    if not typed:
        return closes_at
    if is_never(typed):
        return None
    if typed.startswith("+"):
        return (closes_at or now()) + parse_duration(typed[1:])
    if not is_clock_time(typed):
        return now() + parse_duration(typed)
    if zone is None:
        raise Refusal(
            "A clock time needs a time zone, and this server has none yet. Fill in the form's second box, "
            "or say how long from now, like `2h`. Nothing was changed."
        )
    return parse_clock_time(typed, now(), zone)


@routes.DEADLINE.handler
async def _set_deadline(ctx: Context, flight_id: int, was_ticked: bool) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    server_zone = await ctx.db.read(time_zones.of_server, ctx.server_id)
    typed_zone = time_zones.find(ctx.typed("zone")) if ctx.typed("zone").strip() else None
    closes_at = _closing_time(ctx.typed("when").strip(), flight.closes_at, typed_zone or server_zone)
    is_ticked = bool(ctx.fields.get("reveal"))
    auto_reveal = flight.auto_reveal if is_ticked == was_ticked else is_ticked  # the form may be old
    await ctx.db.write(deadlines.schedule, ctx.member, flight_id, closes_at, auto_reveal, now())
    notice = "Scoring stays open until you close it."
    if closes_at:
        then = ", and the reveal follows" if auto_reveal else ""
        notice = f"Scoring closes <t:{closes_at}:f>, <t:{closes_at}:R>{then}."
    if typed_zone:
        notice += await adopt_zone(ctx, typed_zone)
    await confirm(ctx, flight_id, notice, options_page)
