"""Linking the names in imported sheets to members."""

from typing import Any

from discord import ui

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import MENU_OPTIONS, Screen, button, choice, menus, primary, rows
from blindpour.bot.ui.text import count, cut, lines, listed, plain
from blindpour.storage.history.imports import links

PAGE = 4 * MENU_OPTIONS


async def _show(ctx: Context, start: int = 0, done: str | None = None) -> None:
    names = await ctx.db.read_list(links.names, ctx.member)
    alike = await ctx.db.read_list(links.namesakes, ctx.member, await audiences.private(ctx))
    namesakes = [plain(name.name, 40) for name in alike]
    start, linked = clamp(start, PAGE, len(names)), sum(bool(name.member) for name in names)
    options = [
        (name.id, cut(name.name, 50) + (f" → {name.member}" if name.member else ""))
        for name in names[start : start + PAGE]
    ]
    offer = choice(
        f"Members have tasted here under the same name: {listed(namesakes, 20)}.",
        primary("Link them", routes.LINK_NAMESAKES()),
    )
    status = f"{linked:,} of {count(len(names), 'name')} linked. A name without a member counts all the same."
    await ctx.show(
        Screen(
            done,
            lines("### Link names", status if names else "No imported sheet has a name to link."),
            offer if namesakes else None,
            menus(routes.PICK_NAME(), "Pick a name", options),
            rows(
                *page_buttons(routes.NAMES, start, PAGE, len(names), ("Earlier names", "More names")),
                button("Imported sheets", routes.IMPORTS(0)),
            ),
        )
    )


@routes.NAMES.handler
async def _names(ctx: Context, start: int) -> None:
    await _show(ctx, start)


@routes.PICK_NAME.handler
async def _pick(ctx: Context) -> None:
    name = await ctx.db.read_list(links.get, ctx.member, parse(ctx.choice))
    now = f", linked to {plain(name.member, 80)}" if name.member else ""
    await ctx.show(
        Screen(
            f"### Who is {plain(name.name, 100)}?\n-# At {count(name.tastings, 'imported tasting')}{now}",
            ui.ActionRow(ui.UserSelect[Any](custom_id=routes.LINK(name.id), placeholder="Pick a member")),
            rows(
                button("Back", routes.NAMES(0)),
                button("Unlink", routes.UNLINK(name.id)) if name.member else None,
            ),
        )
    )


@routes.LINK.handler
async def _link(ctx: Context, name_id: int) -> None:
    (member,) = ctx.members([ctx.choice])
    await ctx.db.write(links.link, ctx.member, name_id, member)
    await _show(ctx, done=f"✅ Linked to {plain(member.name, 80)}.")


@routes.UNLINK.handler
async def _unlink(ctx: Context, name_id: int) -> None:
    await ctx.db.write(links.link, ctx.member, name_id, None)
    await _show(ctx, done="✅ Unlinked.")


@routes.LINK_NAMESAKES.handler
async def _link_namesakes(ctx: Context) -> None:
    linked = await ctx.db.write(links.link_namesakes, ctx.member, await audiences.private(ctx))
    await _show(ctx, done=f"✅ Linked {count(linked, 'name')}.")
