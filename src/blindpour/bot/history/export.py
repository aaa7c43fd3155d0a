"""`/export`: the revealed scores as files that a spreadsheet opens and `/import` reads back."""

from discord import app_commands

from blindpour.bot.access import audiences
from blindpour.bot.server_settings import zone_offer
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.screen import Attachment, Screen
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import N_, _, ngettext
from blindpour.refusal import Refusal
from blindpour.storage.history.exporting import File, Format, TastingTooLarge, write_files
from blindpour.storage.sheets import limits


async def _write(ctx: Context, format: Format, room: int) -> list[File]:
    audience, user_id = await audiences.private(ctx), ctx.member.user_id
    try:
        return await ctx.client.jobs.run(write_files, ctx.db.path, audience, format, room, user_id=user_id)
    except TastingTooLarge as refused:
        raise Refusal(
            _(
                "“{title}” alone is too large for a file on Discord. The bot's operator can get "
                "everything with `blindpour export`.",
                title=plain(refused.title),
            )
        ) from None


@app_commands.command(name="export", description=N_("Every revealed score, as a file for a spreadsheet"))
@app_commands.describe(format=N_("CSV, unless you pick a workbook"))
@app_commands.choices(
    format=[
        app_commands.Choice(name="csv", value="csv"),
        app_commands.Choice(name=N_("workbook"), value="workbook"),
    ]
)
async def export_command(interaction: Interaction, format: Format = "csv") -> None:
    ctx = Context(interaction)
    suffix = "csv" if format == "csv" else "xlsx"
    room = min(interaction.filesize_limit, limits.MAX_BYTES)
    await ctx.defer()
    files = await ctx.with_progress(_write(ctx, format, room), _("Writing the file…"))
    scores, tastings = sum(file.scores for file in files), sum(file.tastings for file in files)
    extent = "📄 " + " · ".join(
        [
            ngettext("{count} score", "{count} scores", scores),
            ngettext("{count} tasting", "{count} tastings", tastings),
        ]
    )
    if len(files) == 1:
        whole = Attachment(f"tastings.{suffix}", files[0].data)
        return await ctx.show(Screen(lines(extent, _("Each row is a score.")), whole, await zone_offer(ctx)))
    notice = lines(
        extent, _("That is more than one file can hold here, so it comes in {number}.", number=len(files))
    )
    await ctx.show(Screen(notice, await zone_offer(ctx)))
    for number, file in enumerate(files, 1):  # a message each, as one request has a limit too
        part = Screen(Attachment(f"tastings-{number}.{suffix}", file.data))
        await interaction.followup.send(view=part.view(), files=part.files(), ephemeral=True)
