"""Sheets that have come in, and undoing one."""

from discord import ui

from blindpour.bot.history import routes
from blindpour.bot.history.imports.link_names import linkable
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.screen import Part, Screen, button, choice, danger, primary, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import listed
from blindpour.refusal import Refusal
from blindpour.storage.history import short_writes
from blindpour.storage.history.imports import links, uploads
from blindpour.storage.history.imports.uploads import Import
from blindpour.storage.history.manage import removal

PAGE = 6


async def done_screen(ctx: Context, import_id: int, extent: str | None = None) -> Screen:
    linked = await ctx.db.read_list(links.linked_in, ctx.server_id, import_id)
    pairs = listed([f"{plain(name, 40)} → {plain(member, 40)}" for name, member in linked], 20)
    linking = lines(
        _("Link its names to members, and their old scores count in `/palate`."),
        "-# " + _("Linked as in earlier sheets: {pairs}.", pairs=pairs) if linked else None,
    )
    return Screen(
        lines("✅ " + _("Imported the sheet. See `/history` and `/leaderboard`."), extent),
        choice(linking, primary(_("Link names"), routes.NAMES(0))),
        choice(
            _("Look for drinks that are spelt in two ways."),
            button(_("Near matches"), routes.NEAR_MATCHES(0)),
        ),
        choice(_("Take all of it out again."), button(_("Undo"), routes.ASK_UNDO(import_id))),
        "-# " + _("For later: `/import` without a file."),
    )


def _entry(one: Import) -> Part:
    facts = ngettext("{count} tasting", "{count} tastings", one.tastings) + f" · <t:{one.uploaded_at}:D>"
    return choice(f"**{plain(one.filename, 100)}**\n-# {facts}", button(_("Undo"), routes.ASK_UNDO(one.id)))


@routes.IMPORTS.handler
async def show_imports(ctx: Context, start: int) -> None:
    imports = await ctx.db.read_list(uploads.imported, ctx.member)
    start = clamp(start, PAGE, len(imports))
    names = await linkable(ctx)  # those typed at a live tasting are among them
    tidying = button(_("Link names"), routes.NAMES(0)), button(_("Near matches"), routes.NEAR_MATCHES(0))
    await ctx.show(
        Screen(
            lines(
                "### " + _("Imported sheets"),
                _(
                    "To add one, run `/import` with a CSV file or a workbook as its **file**: a grid of "
                    "tasters and samples, a row a score, or a form's answers."
                ),
            ),
            *map(_entry, imports[start : start + PAGE]),
            ui.Separator() if imports else None,
            rows(*page_buttons(routes.IMPORTS, start, PAGE, len(imports), (_("Newer"), _("Older")))),
            rows(*tidying) if imports or names else None,
        )
    )


@routes.ASK_UNDO.handler
async def _ask_undo(ctx: Context, import_id: int) -> None:
    imports = await ctx.db.read_list(uploads.imported, ctx.member)
    if not (one := next((one for one in imports if one.id == import_id), None)):
        raise Refusal(_("That import has been undone already."))
    warning = ngettext(
        "This takes its {count} tasting out of the history.",
        "This takes its {count} tastings out of the history.",
        one.tastings,
    )
    warning += " " + _("Its names lose their links to members, unless another sheet has them too.")
    await ctx.show(
        Screen(
            lines("### " + _("Undo {filename}?", filename=plain(one.filename, 100)), warning),
            rows(button(_("Keep it"), routes.IMPORTS(0)), danger(_("Undo the import"), routes.UNDO(one.id))),
        )
    )


@routes.UNDO.handler
async def _undo(ctx: Context, import_id: int) -> None:
    await ctx.db.write(removal.discard_import, ctx.member, import_id)
    await clear_away(ctx, "↩️ " + _("The import is undone."))


async def clear_away(ctx: Context, done: str) -> None:
    """Delete the rows of whatever was just discarded."""

    async def sweep() -> None:
        async with ctx.db.sole_writer(ctx.server_id):
            await short_writes.run(ctx.db, lambda db: removal.sweep(db, ctx.server_id))

    await ctx.with_progress(sweep(), _("Deleting…"))
    await ctx.show(Screen(done, rows(button(_("History"), routes.HISTORY("", 0)))))
