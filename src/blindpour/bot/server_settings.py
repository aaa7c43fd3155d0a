"""`/settings`: what a manager sets for the whole server: its time zone and its usual scale."""

import datetime
from sqlite3 import Connection
from zoneinfo import ZoneInfo

from discord import app_commands

from blindpour.bot import scoresheets
from blindpour.bot.ui.context import Context, Interaction, now
from blindpour.bot.ui.routing import Route
from blindpour.bot.ui.screen import MENU_OPTIONS, Item, Part, Screen, button, choice, field, form
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.scoresheet import LONGEST, Scoresheet
from blindpour.storage.hosting import formats
from blindpour.storage.tasting import time_zones
from blindpour.storage.tasting.tasters import Member, require_manager

ASK_ZONE = Route[()]("zone?")
SET_ZONE = Route[()]("zone!")
ASK_SCALE = Route[()]("usual?")
SET_SCALE = Route[()]("usual!")


def zone_name(zone: ZoneInfo) -> str:
    return zone.key.replace("_", " ")


def zone_field(label: str, zone: ZoneInfo | None = None, *, required: bool) -> Item:
    hint = "A large city that shares your time, such as Berlin or Los Angeles."
    return field("zone", label, zone_name(zone) if zone else None, limit=40, hint=hint, required=required)


async def adopt_zone(ctx: Context, zone: ZoneInfo) -> str:
    """Make a zone that a manager typed the server's, if it has none. Returns what to add to their receipt."""
    current = await ctx.db.read(time_zones.of_server, ctx.server_id)
    if current or not ctx.member.is_manager:
        return ""
    await ctx.db.write(time_zones.choose, ctx.member, zone)
    return f" The server's time zone is now {zone_name(zone)}."


async def zone_offer(ctx: Context) -> Part:
    """A line for a screen with dates on it, saying that they are in UTC, until a zone is set."""
    if await ctx.db.read(time_zones.of_server, ctx.server_id):
        return None
    if ctx.member.is_manager:
        offer = "-# Dates are in UTC, so an evening may show the wrong day."
        return choice(offer, button("Set time zone", ASK_ZONE()))
    return "-# Dates are in UTC until a server manager picks a time zone in `/settings`."


@app_commands.command(name="settings", description="For server managers: the time zone and the usual scale")
@app_commands.describe(
    time_zone="A large city that shares your time, such as Berlin",
    scale="For a tasting that names none, such as 1-10/1, `ranking`, or parts: Aroma 12, Look 3",
)
async def settings_command(
    interaction: Interaction,
    time_zone: app_commands.Range[str, 1, 100] = "",
    scale: app_commands.Range[str, 1, LONGEST] = "",
) -> None:
    await _save(Context(interaction), time_zone, scale)


settings_command.autocomplete("scale")(scoresheets.suggest)


@settings_command.autocomplete("time_zone")
async def _suggest_zones(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    places = time_zones.matching(typed)[:MENU_OPTIONS]
    return [app_commands.Choice(name=place.label, value=place.zone) for place in places]


def _zone_choice(zone: ZoneInfo | None) -> Part:
    state = "**No time zone yet**, so dates are in UTC."
    if zone:
        state = (
            f"**{zone_name(zone)}**, where it is {datetime.datetime.fromtimestamp(now(), zone):%H:%M} now."
        )
    use = "-# It dates every tasting held here, past ones too, and is the clock for a time like 21:00."
    return choice(lines(state, use), button("Change" if zone else "Set time zone", ASK_ZONE()))


def _store(db: Connection, manager: Member, zone: ZoneInfo | None, usual: Scoresheet | None) -> None:
    if zone:
        time_zones.choose(db, manager, zone)
    if usual:
        formats.set_usual_scoresheet(db, manager, usual)


async def _save(ctx: Context, typed_zone: str = "", typed_scale: str = "") -> None:
    """Store whatever was typed, and show the settings."""
    require_manager(ctx.member)
    zone = time_zones.find(typed_zone) if typed_zone else None
    usual = await scoresheets.read(ctx, typed_scale) if typed_scale else None
    await ctx.db.write(_store, ctx.member, zone, usual)
    stored = await ctx.db.read(formats.usual_scoresheet, ctx.server_id)
    scale = f"{plain(stored.describe(), 700)}.\n-# That is the usual scale, for a tasting that names none."
    await ctx.show(
        Screen(
            lines("### Settings", "✅ Saved." if zone or usual else None),
            _zone_choice(await ctx.db.read(time_zones.of_server, ctx.server_id)),
            choice(scale, button("Usual scale", ASK_SCALE())),
        )
    )


@ASK_ZONE.handler
async def _ask_zone(ctx: Context) -> None:
    require_manager(ctx.member)
    zone = await ctx.db.read(time_zones.of_server, ctx.server_id)
    await ctx.ask(form(SET_ZONE(), "The server's time zone", zone_field("Time zone", zone, required=True)))


@SET_ZONE.handler
async def _set_zone(ctx: Context) -> None:
    await _save(ctx, ctx.typed("zone"))


@ASK_SCALE.handler
async def _ask_scale(ctx: Context) -> None:
    require_manager(ctx.member)
    usual = await ctx.db.read(formats.usual_scoresheet, ctx.server_id)
    await ctx.ask(form(SET_SCALE(), "The usual scale", scoresheets.box(usual)))


@SET_SCALE.handler
async def _set_scale(ctx: Context) -> None:
    await _save(ctx, typed_scale=ctx.typed("scoresheet"))
