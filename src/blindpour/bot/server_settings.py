"""`/settings`: what a manager sets for the whole server, which is its time zone."""

import datetime
from zoneinfo import ZoneInfo

from discord import app_commands

from blindpour.bot.ui.context import Context, Interaction, now
from blindpour.bot.ui.routing import Route
from blindpour.bot.ui.screen import MENU_OPTIONS, Item, Part, Screen, button, choice, field, form
from blindpour.bot.ui.text import lines
from blindpour.storage.tasting import time_zones
from blindpour.storage.tasting.tasters import require_manager

ASK_ZONE = Route[()]("zone?")
SET_ZONE = Route[()]("zone!")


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


@app_commands.command(name="settings", description="For server managers: the server's time zone")
@app_commands.describe(time_zone="A large city that shares your time, such as Berlin")
async def settings_command(interaction: Interaction, time_zone: app_commands.Range[str, 1, 100] = "") -> None:
    ctx = Context(interaction)
    require_manager(ctx.member)
    if time_zone:
        await _save(ctx, time_zone)
    else:
        await ctx.show(_screen(await ctx.db.read(time_zones.of_server, ctx.server_id)))


@settings_command.autocomplete("time_zone")
async def _suggest_zones(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    places = time_zones.matching(typed)[:MENU_OPTIONS]
    return [app_commands.Choice(name=place.label, value=place.zone) for place in places]


def _screen(zone: ZoneInfo | None, notice: str | None = None) -> Screen:
    state = "**No time zone yet**, so dates are in UTC."
    if zone:
        state = (
            f"**{zone_name(zone)}**, where it is {datetime.datetime.fromtimestamp(now(), zone):%H:%M} now."
        )
    use = (
        "-# It dates every tasting held here, past ones too, and is the clock for a closing time like 21:00."
    )
    change = button("Change" if zone else "Set time zone", ASK_ZONE())
    return Screen(lines("### Settings", notice), choice(lines(state, use), change))


async def _save(ctx: Context, typed: str) -> None:
    zone = time_zones.find(typed)
    await ctx.db.write(time_zones.choose, ctx.member, zone)
    await ctx.show(_screen(zone, "✅ Saved."))


@ASK_ZONE.handler
async def _ask_zone(ctx: Context) -> None:
    require_manager(ctx.member)
    zone = await ctx.db.read(time_zones.of_server, ctx.server_id)
    await ctx.ask(form(SET_ZONE(), "The server's time zone", zone_field("Time zone", zone, required=True)))


@SET_ZONE.handler
async def _set_zone(ctx: Context) -> None:
    await _save(ctx, ctx.typed("zone"))
