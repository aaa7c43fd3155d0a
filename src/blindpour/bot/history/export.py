"""`/export`: the revealed scores as files that a spreadsheet opens and `/import` reads back."""

import asyncio
import codecs
from collections.abc import Callable
from typing import Literal

from discord import app_commands

from blindpour.bot.access import audiences
from blindpour.bot.history.queues import file_turn, with_progress
from blindpour.bot.server_settings import zone_offer
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.screen import Attachment, Screen
from blindpour.bot.ui.text import count, plain
from blindpour.refusal import Refusal
from blindpour.storage.history import records
from blindpour.storage.sheets import SheetTasting, limits, occasions, write_csv, write_workbook
from blindpour.storage.sheets.exports.columns import headings

Writer = Callable[[list[SheetTasting]], bytes]


def _csv_for_excel(tastings: list[SheetTasting]) -> bytes:
    return codecs.BOM_UTF8 + write_csv(tastings)


def _scores(tastings: list[SheetTasting]) -> int:
    return sum(len(tasting.scores) for tasting in tastings)


def _files(tastings: list[SheetTasting], write: Writer, room: int) -> list[bytes]:
    """Write the tastings into one file, or into several with whole tastings in each."""
    rows = _scores(tastings) + sum(len(tasting.unscored_notes) for tasting in tastings)
    can_be_imported = (rows + 2) * len(headings(tastings)) <= limits.MAX_CELLS
    if can_be_imported and len(file := write(tastings)) <= room:
        return [file]
    whole = occasions(tastings)
    if len(whole) == 1:
        raise Refusal(
            f"“{plain(tastings[0].name)}” alone is too large for a file on Discord. "
            "The bot's operator can get everything with `blindpour export`."
        )
    half = sum(map(len, whole[: len(whole) // 2]))
    return _files(tastings[:half], write, room) + _files(tastings[half:], write, room)


async def _export(ctx: Context, write: Writer, room: int) -> tuple[str, list[bytes]]:
    """Wait for the server's turn, and return words on how much there is, and the files."""
    audience = await audiences.private(ctx)
    async with file_turn(ctx, ctx.member.user_id):
        if not (tastings := await ctx.db.read_bulk(records.read_all, audience)):
            raise Refusal("No tasting has been revealed here yet, so there is nothing to export.")
        extent = f"{count(_scores(tastings), 'score')} from {count(len(occasions(tastings)), 'tasting')}"
        return extent, await asyncio.to_thread(_files, tastings, write, room)


@app_commands.command(name="export", description="Every revealed score, as a file for a spreadsheet")
@app_commands.describe(format="CSV, unless you pick a workbook")
async def export_command(interaction: Interaction, format: Literal["csv", "workbook"] = "csv") -> None:
    ctx = Context(interaction)
    write, suffix = (_csv_for_excel, "csv") if format == "csv" else (write_workbook, "xlsx")
    room = min(interaction.filesize_limit, limits.MAX_BYTES)
    await ctx.defer()
    extent, files = await with_progress(ctx, _export(ctx, write, room), lambda: "Writing the file…")
    if len(files) == 1:
        whole = Attachment(f"tastings.{suffix}", files[0])
        return await ctx.show(Screen(f"📄 {extent}, a row a score.", whole, await zone_offer(ctx)))
    notice = f"📄 {extent}. That is more than one file can hold here, so it comes in {len(files)}."
    await ctx.show(Screen(notice, await zone_offer(ctx)))
    for number, file in enumerate(files, 1):  # a message each, as one request has a limit too
        part = Screen(Attachment(f"tastings-{number}.{suffix}", file))
        await interaction.followup.send(view=part.view(), files=part.files(), ephemeral=True)
