"""`/import`: a sheet from its upload to the history.

Each step fetches and reads the file afresh. So its buttons outlive a restart, and the bot keeps no copy.
"""

import asyncio

import discord
from discord import app_commands
from msgspec import structs

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.imports import past_imports, preview
from blindpour.bot.history.imports.download import fetched
from blindpour.bot.history.queues import with_progress
from blindpour.bot.ui.context import Context, Interaction, now
from blindpour.bot.ui.screen import Screen
from blindpour.inference.scale import Scale
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.history import sizes
from blindpour.storage.history.imports import additions, uploads
from blindpour.storage.history.imports.additions import Additions
from blindpour.storage.history.imports.uploads import ImportChoices, Upload
from blindpour.storage.sheets import Ambiguous, SheetTasting, check_size, read_sheet
from blindpour.storage.tasting.tasters import require_manager
from blindpour.storage.tasting.tastings import tidy_category


@app_commands.command(name="import", description="For server managers: bring in old score sheets")
@app_commands.describe(
    file="A CSV file or a workbook. Without one, you can link names or undo an import",
    category="Such as beer, if the sheet does not say",
)
async def import_command(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    category: app_commands.Range[str, 1, limits.DETAIL] | None = None,
) -> None:
    ctx = Context(interaction)
    require_manager(ctx.member)
    if file is None:
        return await past_imports.show_imports(ctx, 0)
    check_size(file.size)
    settings = ImportChoices(category=tidy_category(category), file_bytes=file.size)
    name = f"{file.title}.{file.filename.rpartition('.')[2]}" if file.title else file.filename
    await show_preview(ctx, await ctx.db.write(uploads.begin, ctx.member, name, file.url, settings, now()))


def _parse(data: bytes, upload: Upload) -> list[SheetTasting]:
    settings = upload.settings
    scale = Scale.parse(settings.scale) if settings.scale else None
    tastings = read_sheet(
        data,
        upload.filename,
        scale=scale,
        ignore=settings.ignore,
        most_scores=sizes.HISTORY.scores,
        most_text=sizes.WORKBOOK_TEXT,
        keep_places=True,
        **settings.answers,
    )
    return [structs.replace(tasting, category=tasting.category or settings.category) for tasting in tastings]


async def read(ctx: Context, upload: Upload, data: bytes) -> Additions:
    """Find what the file would add, or refuse it as too large."""
    sheet = await asyncio.to_thread(_parse, data, upload)
    held = await ctx.db.read_bulk(additions.held, await audiences.private(ctx))
    found = await asyncio.to_thread(additions.sort_out, held, sheet)
    await ctx.db.read_bulk(sizes.check_import, ctx.server_id, [one.past for one in held], found)
    return found


async def _preview(ctx: Context, upload: Upload) -> Screen:
    async with fetched(ctx, upload, ctx.member.user_id) as data:
        return await asyncio.to_thread(preview.preview_screen, upload, await read(ctx, upload, data))


@routes.PREVIEW.handler
async def show_preview(ctx: Context, upload_id: int) -> None:
    upload = await ctx.db.read(uploads.pending, ctx.member, upload_id)
    try:
        screen = await with_progress(ctx, _preview(ctx, upload), lambda: "Reading the file…")
    except Ambiguous as question:
        await ctx.show(preview.question_screen(upload, question))
    except Refusal as refusal:
        await ctx.show(preview.refusal_screen(upload, str(refusal)))
    else:
        await ctx.show(screen)


@routes.CANCEL_IMPORT.handler
async def _cancel(ctx: Context, upload_id: int) -> None:
    await ctx.db.write(uploads.cancel, ctx.member, upload_id)
    await ctx.show(Screen("Nothing was imported."))
