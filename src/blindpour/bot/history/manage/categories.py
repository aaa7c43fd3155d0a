"""A manager files past tastings under a category: one from its result, or many from a leaderboard."""

from typing import Any

from discord import ui

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.browse.past_tasting import show_tasting
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Part, Screen, button, choice, field, form, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import grouped, listed
from blindpour.storage import limits
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.leaderboard.leaderboards import ALL_TIME
from blindpour.storage.history.manage import categories
from blindpour.storage.history.manage.categories import EVERY_SOURCE, Unfiled

_SOURCES_SHOWN = 8  # each takes four of a message's 40 components


def _refresh_boards(ctx: Context, filed: list[PastFlight]) -> None:
    for past in filed:
        if past.channel_id:
            ctx.service(Boards).refresh(ctx.server_id, past.id)


def _which_others(past: PastFlight) -> str:
    if past.channel_id:
        return (
            _("Those held here, with the same category.")
            if past.category
            else _("Those held here, without a category.")
        )
    if past.category:
        return _("Those from the same sheet, with the same category.")
    return _("Those from the same sheet, without a category.")


@routes.ASK_CATEGORY.handler
async def _ask_category(ctx: Context, flight_id: int) -> None:
    audience = await audiences.private(ctx)
    others = await ctx.db.read_list(categories.filed_alike, ctx.member, audience, flight_id)
    past = await ctx.db.read(archive.get, audience, flight_id)
    hint = _("Such as beer or wine. Each has a leaderboard of its own.")
    box = field("category", _("Category"), past.category, limit=limits.DETAIL, hint=hint)
    also = ngettext("Also for {count} other tasting", "Also for {count} other tastings", len(others))
    tick: ui.Label[Any] = ui.Label(
        text=cut(also, 45),
        description=cut(_which_others(past), 100),
        component=ui.Checkbox(custom_id="alike"),
    )
    await ctx.ask(form(routes.CATEGORY(past.id), past.title, box, tick if others else None))


@routes.CATEGORY.handler
async def _set_category(ctx: Context, flight_id: int) -> None:
    audience, typed = await audiences.private(ctx), ctx.typed("category")
    with_alike = bool(ctx.fields.get("alike"))
    filed = await ctx.db.write(categories.set_category, ctx.member, audience, flight_id, typed, with_alike)
    _refresh_boards(ctx, filed)
    if len(filed) == 1:
        return await show_tasting(ctx, flight_id)
    receipt = "✅ " + ngettext(
        "Changed the category of {count} tasting.", "Changed the category of {count} tastings.", len(filed)
    )
    await ctx.show(Screen(receipt, rows(button(_("Back"), routes.WHOLE(flight_id)))))


def _source(code: int, one: Unfiled) -> Part:
    titles = listed([plain(past.title, 40) for past in one.tastings], 3)
    origin = plain(one.filename, 80) if one.filename else _("Held here")
    extent = ngettext("{count} tasting", "{count} tastings", len(one.tastings))
    return choice(
        f"**{origin}** · {extent}\n-# {titles}", button(_("Add"), routes.FILE_UNFILED(code, one.source))
    )


async def _show_unfiled(ctx: Context, code: int, done: str | None = None) -> None:
    audience = await audiences.private(ctx)
    sources = await ctx.db.read_list(categories.unfiled, ctx.member, audience)
    category = await ctx.db.read_list(categories.named, audience, code)
    total = sum(len(one.tastings) for one in sources)
    question = lines(
        "### " + _("Which of these are {category}?", category=plain(category, 60)),
        "-# " + _("They have no category yet."),
    )
    await ctx.show(
        Screen(
            lines(done, question if sources else _("Every tasting has a category.")),
            *(_source(code, one) for one in sources[:_SOURCES_SHOWN]),
            rows(
                primary(_("Add all {number}", number=grouped(total)), routes.FILE_UNFILED(code, EVERY_SOURCE))
                if sources[1:]
                else None,
                button(_("Leaderboard"), routes.LEADERBOARD(code, ALL_TIME, 0)),
            ),
        )
    )


@routes.UNFILED.handler
async def _unfiled(ctx: Context, code: int) -> None:
    await _show_unfiled(ctx, code)


@routes.FILE_UNFILED.handler
async def _file_unfiled(ctx: Context, code: int, source: int) -> None:
    filed = await ctx.db.write(
        categories.file_unfiled, ctx.member, await audiences.private(ctx), code, source
    )
    _refresh_boards(ctx, filed)
    receipt = "✅ " + ngettext("Added {count} tasting.", "Added {count} tastings.", len(filed))
    await _show_unfiled(ctx, code, receipt if filed else None)
