"""`/import`: a sheet from its upload to the history.

Each step fetches and reads the file afresh. So its buttons outlive a restart, and the bot keeps no copy.
"""

from functools import partial

import discord
from discord import app_commands

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.imports import past_imports, preview
from blindpour.bot.ui.context import Context, Interaction, now
from blindpour.bot.ui.screen import Screen
from blindpour.languages import N_, _
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.history.imports import reading, uploads
from blindpour.storage.history.imports.summary import Summary
from blindpour.storage.history.imports.uploads import ImportChoices, Upload
from blindpour.storage.sheets import Ambiguous, check_size
from blindpour.storage.tasting.tasters import require_manager
from blindpour.storage.tasting.tastings import tidy_category


@app_commands.command(name="import", description=N_("For server managers: bring in old score sheets"))
@app_commands.describe(
    file=N_("A CSV file or a workbook. Without one, you can link names or undo an import"),
    category=N_("Such as beer, if the sheet does not say"),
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
    settings = ImportChoices(category=tidy_category(category))
    name = f"{file.title}.{file.filename.rpartition('.')[2]}" if file.title else file.filename
    await show_preview(ctx, await ctx.db.write(uploads.begin, ctx.member, name, file.url, settings, now()))


async def _read(ctx: Context, upload: Upload) -> Summary:
    fetch, audience = partial(ctx.client.download, upload.url), await audiences.private(ctx)
    return await ctx.client.jobs.run_on_file(
        fetch, reading.preview, ctx.db.path, audience, upload, user_id=ctx.member.user_id
    )


@routes.PREVIEW.handler
async def show_preview(ctx: Context, upload_id: int) -> None:
    upload = await ctx.db.read(uploads.pending, ctx.member, upload_id)
    try:
        screen = preview.preview_screen(await ctx.with_progress(_read(ctx, upload), _("Reading the file…")))
    except Ambiguous as question:
        screen = preview.question_screen(upload, question)
    except Refusal as refusal:
        screen = preview.refusal_screen(upload, str(refusal))
    await ctx.show(screen)


@routes.CANCEL_IMPORT.handler
async def _cancel(ctx: Context, upload_id: int) -> None:
    await ctx.db.write(uploads.cancel, ctx.member, upload_id)
    await ctx.show(Screen(_("Nothing was imported.")))
