"""Reading the moment that a host types for a start or a closing time, in the server's zone or their own."""

import re
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from blindpour.bot.server_settings import adopt_zone, zone_field
from blindpour.bot.ui.context import Context, now
from blindpour.bot.ui.screen import Item
from blindpour.bot.ui.times import is_clock_time, parse_clock_time, parse_duration
from blindpour.languages import _
from blindpour.refusal import Unchanged
from blindpour.storage.tasting import time_zones

LONGEST = 60  # characters
_WITH_ZONE = re.compile(r"([^(]*)\((.*)\)")


@dataclass(frozen=True)
class Moment:
    at: int
    typed_zone: ZoneInfo | None

    async def adopt_zone(self, ctx: Context) -> str:
        """Give a server without a zone the one that a manager typed. Returns what to add to the receipt."""
        return await adopt_zone(ctx, self.typed_zone) if self.typed_zone else ""


def zone_box(ctx: Context) -> Item:
    """The box of a form that asks for a moment, on a server that has no time zone."""
    if ctx.member.is_manager:
        return zone_field(_("This server's time zone, for a clock time"), required=False)
    return zone_field(_("Your time zone, for a clock time"), required=False)


async def read(ctx: Context, typed: str, standing: int | None = None) -> Moment:
    """Read "2h", "Friday 8pm", "Friday 8pm (Berlin)", or "+1h" after the moment that stands."""
    typed, place = typed.strip(), ctx.typed("zone").strip()
    if both := _WITH_ZONE.fullmatch(typed):
        typed, place = both[1].strip(), both[2].strip()
    typed_zone = time_zones.find(place) if place else None
    if typed.startswith("+"):
        return Moment((standing or now()) + parse_duration(typed[1:]), typed_zone)
    if not is_clock_time(typed):
        return Moment(now() + parse_duration(typed), typed_zone)
    if not (zone := typed_zone or await ctx.db.read(time_zones.of_server, ctx.server_id)):
        raise Unchanged(
            _(
                "A clock time needs a time zone, and this server has none yet. Add your city, like "
                "`Friday 8pm (Berlin)`, or say how long from now, like `2h`."
            )
        )
    return Moment(parse_clock_time(typed, now(), zone), typed_zone)
