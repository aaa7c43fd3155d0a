"""`/settings`: what a manager sets for the whole server: its time zone, language and usual scale."""

import datetime
import sqlite3
from contextlib import suppress
from sqlite3 import Connection
from zoneinfo import ZoneInfo

from discord import InteractionResponseType as Response
from discord import app_commands, ui

from blindpour.bot import scoresheets
from blindpour.bot.outages import CALL_FAILED
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context, Interaction, now
from blindpour.bot.ui.routing import Outdated, Route
from blindpour.bot.ui.screen import (
    MENU_OPTIONS,
    Item,
    Part,
    Screen,
    button,
    choice,
    field,
    form,
    menus,
    primary,
    rows,
)
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.scoresheet import LONGEST, Scoresheet
from blindpour.languages import AVAILABLE, ENGLISH, N_, Language, _, find
from blindpour.storage.hosting import formats
from blindpour.storage.reveal import posts
from blindpour.storage.tasting import channel_language, time_zones
from blindpour.storage.tasting.tasters import Member, require_manager

ASK_ZONE = Route[()]("zone?")
SET_ZONE = Route[()]("zone!")
ASK_SCALE = Route[()]("usual?")
SET_SCALE = Route[()]("usual!")
SET_LANGUAGE = Route[str]("language!")
PICK_LANGUAGE = Route[()]("language")


def zone_name(zone: ZoneInfo) -> str:
    return zone.key.replace("_", " ")


def zone_field(label: str, zone: ZoneInfo | None = None, *, required: bool) -> Item:
    hint = _("A large city that shares your time, such as Berlin or Los Angeles.")
    return field("zone", label, zone_name(zone) if zone else None, limit=40, hint=hint, required=required)


async def adopt_zone(ctx: Context, zone: ZoneInfo) -> str:
    """Make a zone that a manager typed the server's, if it has none. Returns what to add to their receipt."""
    current = await ctx.db.read(time_zones.of_server, ctx.server_id)
    if current or not ctx.member.is_manager:
        return ""
    await ctx.db.write(time_zones.choose, ctx.member, zone)
    return _("The server's time zone is now {zone}.", zone=zone_name(zone))


async def zone_offer(ctx: Context) -> Part:
    """A line for a screen with dates on it, saying that they are in UTC, until a zone is set."""
    if await ctx.db.read(time_zones.of_server, ctx.server_id):
        return None
    if ctx.member.is_manager:
        offer = "-# " + _("Dates are in UTC, so an evening may show the wrong day.")
        return choice(offer, button(_("Set time zone"), ASK_ZONE()))
    return "-# " + _("Dates are in UTC until a server manager picks a time zone in `/settings`.")


async def offer_language(ctx: Context) -> None:
    """Ask a manager who uses the bot in another language, once, whether the channels should get it too."""
    interaction = ctx.interaction
    own = find(interaction.locale.value) or ENGLISH
    # A form takes no message after it, so the question waits for their next command.
    if own == ENGLISH or not ctx.member.is_manager or interaction.response.type is Response.modal:
        return
    if await ctx.db.read(channel_language.chosen, ctx.server_id):
        return
    question = _(
        "Everyone's own screens follow their Discord language. Should boards and results, which the whole "
        "channel sees, be in {language} too? You can change that in `/settings`.",
        language=own.name,
    )
    keys = rows(primary(own.name, SET_LANGUAGE(own.code)), button(ENGLISH.name, SET_LANGUAGE(ENGLISH.code)))
    with suppress(*CALL_FAILED, sqlite3.OperationalError):  # it is asked again next time
        await interaction.followup.send(view=Screen(question, keys).view(), ephemeral=True)
        await ctx.db.write(channel_language.record_offer, ctx.member)


@app_commands.command(
    name="settings", description=N_("For server managers: the time zone, language and usual scale")
)
@app_commands.describe(
    time_zone=N_("A large city that shares your time, such as Berlin"),
    language=N_("The language of boards and results, which the whole channel sees"),
    scale=N_("For a tasting that names none, such as 1-10/1, `ranking`, or parts: Aroma 12, Look 3"),
)
@app_commands.choices(
    language=[app_commands.Choice(name=one.name, value=code) for code, one in AVAILABLE.items()]
)
async def settings_command(
    interaction: Interaction,
    time_zone: app_commands.Range[str, 1, 100] = "",
    language: str = "",
    scale: app_commands.Range[str, 1, LONGEST] = "",
) -> None:
    await _save(Context(interaction), time_zone, scale, language)


settings_command.autocomplete("scale")(scoresheets.suggest)


@settings_command.autocomplete("time_zone")
async def _suggest_zones(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    places = time_zones.matching(typed)[:MENU_OPTIONS]
    return [app_commands.Choice(name=place.label, value=place.zone) for place in places]


def _zone_choice(zone: ZoneInfo | None) -> Part:
    state = _("**No time zone yet**, so dates are in UTC.")
    if zone:
        time = f"{datetime.datetime.fromtimestamp(now(), zone):%H:%M}"
        state = _("**{zone}**, where it is {time} now.", zone=zone_name(zone), time=time)
    use = _("It dates every tasting held here, past ones too, and is the clock for a time like 21:00.")
    action = button(_("Change") if zone else _("Set time zone"), ASK_ZONE())
    return choice(lines(state, f"-# {use}"), action)


def _language_choice(spoken: Language) -> list[Part]:
    state = _("Boards and results are in **{language}**.", language=spoken.name)
    use = _("Everyone's own screens follow their Discord language.")
    offered = [(code, one.name) for code, one in AVAILABLE.items()]
    return [ui.Separator(), lines(state, f"-# {use}"), menus(PICK_LANGUAGE(), _("Language"), offered)]


def _store(
    db: Connection,
    manager: Member,
    zone: ZoneInfo | None,
    usual: Scoresheet | None,
    language: Language | None,
) -> list[int]:
    """Returns the tastings whose boards are now in the wrong language."""
    if zone:
        time_zones.choose(db, manager, zone)
    if usual:
        formats.set_usual_scoresheet(db, manager, usual)
    if not language:
        return []
    channel_language.choose(db, manager, language)
    return [tasting for server, tasting in posts.running_tastings(db) if server == manager.server_id]


async def _save(ctx: Context, typed_zone: str = "", typed_scale: str = "", code: str = "") -> None:
    """Store whatever was typed or picked, and show the settings."""
    require_manager(ctx.member)
    zone = time_zones.find(typed_zone) if typed_zone else None
    usual = await scoresheets.read(ctx, typed_scale) if typed_scale else None
    if code and code not in AVAILABLE:
        raise Outdated
    for tasting_id in await ctx.db.write(_store, ctx.member, zone, usual, AVAILABLE.get(code)):
        ctx.service(Boards).refresh(ctx.server_id, tasting_id)
    stored = await ctx.db.read(formats.usual_scoresheet, ctx.server_id)
    use = _("That is the usual scale, for a tasting that names none.")
    await ctx.show(
        Screen(
            lines("### " + _("Settings"), "✅ " + _("Saved.") if zone or usual or code else None),
            _zone_choice(await ctx.db.read(time_zones.of_server, ctx.server_id)),
            choice(f"{plain(stored.describe(), 700)}.\n-# {use}", button(_("Usual scale"), ASK_SCALE())),
            *_language_choice(await ctx.db.read(channel_language.of_server, ctx.server_id)),
        )
    )


@SET_LANGUAGE.handler
async def _set_language(ctx: Context, code: str) -> None:
    await _save(ctx, code=code)


@PICK_LANGUAGE.handler
async def _pick_language(ctx: Context) -> None:
    await _save(ctx, code=ctx.choice)


@ASK_ZONE.handler
async def _ask_zone(ctx: Context) -> None:
    require_manager(ctx.member)
    zone = await ctx.db.read(time_zones.of_server, ctx.server_id)
    await ctx.ask(
        form(SET_ZONE(), _("The server's time zone"), zone_field(_("Time zone"), zone, required=True))
    )


@SET_ZONE.handler
async def _set_zone(ctx: Context) -> None:
    await _save(ctx, ctx.typed("zone"))


@ASK_SCALE.handler
async def _ask_scale(ctx: Context) -> None:
    require_manager(ctx.member)
    usual = await ctx.db.read(formats.usual_scoresheet, ctx.server_id)
    await ctx.ask(form(SET_SCALE(), _("The usual scale"), scoresheets.box(usual)))


@SET_SCALE.handler
async def _set_scale(ctx: Context) -> None:
    await _save(ctx, typed_scale=ctx.typed("scoresheet"))
