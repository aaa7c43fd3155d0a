"""Linking the names in imported sheets to members: a menu of members for each name."""

from typing import Any

from discord import ui

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Part, Screen, button, choice, field, form, menus, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import grouped, listed
from blindpour.storage.history.imports import links
from blindpour.storage.history.imports.links import SheetName
from blindpour.storage.names import name_key
from blindpour.storage.tasting.tasters import require_manager

PAGE = 12  # names: each takes two of a message's 40 components


async def linkable(ctx: Context) -> list[SheetName]:
    return await ctx.db.read_list(links.names, ctx.member, await audiences.private(ctx))


def _label(name: SheetName) -> str:
    """A name with its member, or else with what tells it from a namesake."""
    if name.member:
        return f"{cut(name.name, 40)} → {cut(name.member, 40)}"
    where = (
        cut(name.title, 40)
        if name.tastings == 1
        else ngettext("{count} tasting", "{count} tastings", name.tastings)
    )
    return _("Who is {name}?", name=cut(name.name, 40)) + f" · {where}"


def _member_menu(name: SheetName) -> Part:
    return ui.ActionRow(
        ui.UserSelect[Any](custom_id=routes.LINK(name.id), placeholder=cut(_label(name), 150))
    )


async def _show(ctx: Context, names: list[SheetName], place: int, done: str | None = None) -> None:
    """Show the page that holds this place in the list."""
    alike = await ctx.db.read_list(links.namesakes, ctx.member, await audiences.private(ctx))
    namesakes = [plain(name.name, 40) for name in alike]
    start, linked = clamp(place, PAGE, len(names)), sum(bool(name.member) for name in names)
    page = names[start : start + PAGE]
    offer = choice(
        _("Members have tasted here under the same name: {names}.", names=listed(namesakes, 20)),
        primary(_("Link them"), routes.LINK_NAMESAKES()),
    )
    status = ngettext(
        "{linked} of {count} name linked. A name without a member counts all the same.",
        "{linked} of {count} names linked. A name without a member counts all the same.",
        len(names),
        linked=grouped(linked),
    )
    await ctx.show(
        Screen(
            lines(
                "### " + _("Link names"),
                status if names else _("No imported sheet has a name to link."),
                done,
            ),
            offer if namesakes else None,
            *map(_member_menu, page),
            menus(
                routes.UNLINK(), _("Undo a link"), [(name.id, _label(name)) for name in page if name.member]
            ),
            rows(
                *page_buttons(routes.NAMES, start, PAGE, len(names), (_("Earlier names"), _("More names"))),
                button(_("Find a name"), routes.ASK_FIND_NAME()) if len(names) > PAGE else None,
                button(_("Imported sheets"), routes.IMPORTS(0)),
            ),
        )
    )


async def _show_changed(ctx: Context, changed: SheetName, done: str) -> None:
    names = await linkable(ctx)
    await _show(ctx, names, next((at for at, name in enumerate(names) if name.id == changed.id), 0), done)


@routes.NAMES.handler
async def _names(ctx: Context, start: int) -> None:
    await _show(ctx, await linkable(ctx), start)


@routes.ASK_FIND_NAME.handler
async def _ask_find(ctx: Context) -> None:
    require_manager(ctx.member)
    box = field("name", _("The name in the sheet"), limit=100, hint=_("Part of it is enough."), required=True)
    await ctx.ask(form(routes.FIND_NAME(), _("Find a name"), box))


@routes.FIND_NAME.handler
async def _find(ctx: Context) -> None:
    names, typed = await linkable(ctx), name_key(ctx.typed("name"))
    found = [at for at, name in enumerate(names) if typed in name_key(name.name)]
    closest = min(found, key=lambda at: len(names[at].name), default=0)
    await _show(ctx, names, closest, None if found else _("No name holds those letters."))


@routes.LINK.handler
async def _link(ctx: Context, name_id: int) -> None:
    (member,) = ctx.members([ctx.choice])
    name = await ctx.db.write(links.link, ctx.member, await audiences.private(ctx), name_id, member)
    done = _("{name} is linked to {member}.", name=plain(name.name, 80), member=plain(member.name, 80))
    await _show_changed(ctx, name, f"✅ {done}")


@routes.UNLINK.handler
async def _unlink(ctx: Context) -> None:
    name = await ctx.db.write(links.link, ctx.member, await audiences.private(ctx), parse(ctx.choice), None)
    await _show_changed(ctx, name, "✅ " + _("{name} is no longer linked.", name=plain(name.name, 80)))


@routes.LINK_NAMESAKES.handler
async def _link_namesakes(ctx: Context) -> None:
    linked = await ctx.db.write(links.link_namesakes, ctx.member, await audiences.private(ctx))
    done = ngettext("Linked {count} name.", "Linked {count} names.", linked)
    await _show(ctx, await linkable(ctx), 0, f"✅ {done}")
