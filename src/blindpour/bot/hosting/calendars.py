"""The one form that sets up a calendar, and later moves or lengthens it."""

import datetime
from sqlite3 import Connection
from zoneinfo import ZoneInfo

from blindpour.bot import routes
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.server_settings import adopt_zone, zone_field, zone_name
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context, now
from blindpour.bot.ui.screen import field, form
from blindpour.bot.ui.text import lines
from blindpour.bot.ui.times import parse_date, parse_time_of_day
from blindpour.languages import _, ngettext
from blindpour.languages.formats import day
from blindpour.refusal import Unchanged
from blindpour.storage import limits
from blindpour.storage.hosting import calendars
from blindpour.storage.hosting.calendars import Schedule
from blindpour.storage.tasting import flights, samples, time_zones
from blindpour.storage.tasting.tasters import Member

USUAL_TIME = "18:00"


def _boxes(db: Connection, host: Member, flight_id: int) -> dict[str, str]:
    """What the form opens with, from top to bottom."""
    flight = flights.hosted(db, host, flight_id)
    days = len(calendars.days_of(db, flight))
    if not flight.name:
        days = min(max(len(samples.by_glass(db, flight)), 2), limits.FLIGHTS)
    if not (schedule := calendars.schedule_of(db, flight)):
        zone = time_zones.of_server(db, host.server_id)
        return {
            "days": str(days),
            "first": "",
            "time": USUAL_TIME,
            "zone": zone_name(zone) if zone else "",
            "stay": "1",
        }
    return {
        "days": str(days),
        "first": day(schedule.first),
        "time": f"{schedule.time:%H:%M}",
        "zone": zone_name(ZoneInfo(schedule.zone)),
        "stay": str(schedule.days_open),
    }


@routes.ASK_CALENDAR.handler
async def _ask(ctx: Context, flight_id: int) -> None:
    boxes = await ctx.db.read(_boxes, ctx.member, flight_id)
    zone = time_zones.find(boxes["zone"]) if boxes["zone"] else None
    # TRANSLATORS: the hint under "Days that each stays open"
    stay = _("Then it is revealed. More gives stragglers time to score it blind.")
    first = _("Such as 1 Dec, or today.")
    await ctx.ask(
        form(
            routes.CALENDAR(flight_id, prefilled.remember(*boxes.values())),
            _("Calendar"),
            field("days", _("How many days"), boxes["days"], limit=2, required=True),
            field("first", _("First day"), boxes["first"], limit=30, hint=first, required=True),
            field("time", _("Each day opens at"), boxes["time"], limit=10, required=True),
            zone_field(_("Time zone"), zone, required=True),
            field("stay", _("Days that each stays open"), boxes["stay"], limit=2, hint=stay, required=True),
        )
    )


def _number(typed: str) -> int:
    if not typed.strip().isdecimal():
        raise Unchanged(_("Give the days as a number, such as `24`."))
    return int(typed)


def _receipt(days: int, schedule: Schedule) -> str:
    zone, first = zone_name(ZoneInfo(schedule.zone)), schedule.moment(0)
    last = schedule.first + datetime.timedelta(days - 1)
    span = ngettext(
        "{count} day, from **{first}** to **{last}**, at {time} ({zone}).",
        "{count} days, from **{first}** to **{last}**, at {time} ({zone}).",
        days,
        first=day(schedule.first),
        last=day(last),
        time=f"{schedule.time:%H:%M}",
        zone=zone,
    )
    # TRANSLATORS: the first day of a calendar. {countdown} is such as "in 2 days".
    opening = _("The first opens {countdown}.", countdown=f"<t:{first}:R>")
    reveals = ngettext(
        "Each is revealed {count} day later, and the last with the overall ranking.",
        "Each is revealed {count} days later, and the last with the overall ranking.",
        schedule.days_open,
    )
    return lines(span, opening if first > now() else _("The days that are due are open."), reveals)


@routes.CALENDAR.handler
async def _save(ctx: Context, flight_id: int, shown: str) -> None:
    tasting_id = (await ctx.db.read(flights.hosted, ctx.member, flight_id)).tasting_id
    notice = _("Nothing was changed.")
    if prefilled.edited(ctx, shown):
        prefilled.require_current(shown, *(await ctx.db.read(_boxes, ctx.member, flight_id)).values())
        zone, days = time_zones.find(ctx.typed("zone")), _number(ctx.typed("days"))
        first = parse_date(ctx.typed("first"), datetime.datetime.fromtimestamp(now(), zone).date())
        schedule = Schedule(first, parse_time_of_day(ctx.typed("time")), zone.key, _number(ctx.typed("stay")))
        await ctx.db.write(calendars.arrange, ctx.member, flight_id, days, schedule, now())
        notice = lines(_receipt(days, schedule), await adopt_zone(ctx, zone))
    at_hand = (await ctx.db.read(flights.at_hand, tasting_id)).id
    await confirm(ctx, at_hand, notice)
