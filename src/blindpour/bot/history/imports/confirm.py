"""The Import button: all of a previewed sheet enters the history, or none of it."""

from blindpour.bot.history import routes
from blindpour.bot.history.imports import command, past_imports, preview
from blindpour.bot.history.imports.download import fetched
from blindpour.bot.history.leaderboard.background_fits import FitsAhead
from blindpour.bot.history.queues import with_progress
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen, primary, rows
from blindpour.storage.history import short_writes
from blindpour.storage.history.imports import staging, uploads
from blindpour.storage.history.manage import removal


class _Import:
    def __init__(self, ctx: Context, upload_id: int) -> None:
        self._ctx = ctx
        self._id = upload_id
        self._written = self._total = 0

    def describe(self) -> str:
        return f"Importing… {self._written / self._total:.0%}" if self._total else "Importing…"

    def _tally(self, scores: int) -> None:
        self._written += scores

    async def _sweep(self) -> None:
        await short_writes.run(self._ctx.db, lambda db: removal.sweep(db, self._ctx.server_id))

    async def run(self, previewed: int) -> Screen:
        ctx = self._ctx
        async with ctx.db.sole_writer(ctx.server_id):
            if await ctx.db.read(uploads.is_imported, ctx.server_id, self._id):  # by the first of two taps
                return await past_imports.done_screen(ctx, self._id, "the sheet")
            upload = await ctx.db.read(uploads.pending, ctx.member, self._id)
            async with fetched(ctx, upload, None) as data:
                return await self._write(data, previewed)

    async def _write(self, data: bytes, previewed: int) -> Screen:
        ctx = self._ctx
        upload = await ctx.db.read(uploads.pending, ctx.member, self._id)  # as it stands after the wait
        found = await command.read(ctx, upload, data)
        if preview.check(upload, found) != previewed:
            again = preview.preview_screen(upload, found)
            return Screen("⚠️ This has changed since you saw it.", *again.parts)
        self._total = found.scores
        await self._sweep()  # of an attempt that a crash cut short
        try:
            await short_writes.run(
                ctx.db, lambda db: staging.stage(db, ctx.server_id, upload.id, found), self._tally
            )
            await ctx.db.write(uploads.finish, ctx.member, upload.id)
        except Exception:
            await self._sweep()
            raise
        ctx.service(FitsAhead).schedule(ctx.server_id, ctx.channel_id)
        return await past_imports.done_screen(ctx, upload.id, preview.extent(found))


@routes.IMPORT.handler
async def _import(ctx: Context, upload_id: int, previewed: int) -> None:
    await ctx.db.read(uploads.pending, ctx.member, upload_id)  # refuses before the screen changes
    job = _Import(ctx, upload_id)
    try:
        done = await with_progress(ctx, job.run(previewed), job.describe)
    except Exception:
        retry = primary("Try again", routes.IMPORT(upload_id, previewed))
        await ctx.show(Screen("⚠️ Nothing was imported.", rows(retry)))
        raise
    await ctx.show(done)
