"""The Import button: all of a previewed sheet enters the history, or none of it."""

from functools import partial

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.imports import past_imports, preview
from blindpour.bot.history.leaderboard.background_fits import FitsAhead
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen, primary, rows
from blindpour.languages import _
from blindpour.languages.formats import percent
from blindpour.storage.history import short_writes
from blindpour.storage.history.imports import reading, staging, uploads
from blindpour.storage.history.imports.uploads import Upload
from blindpour.storage.history.manage import removal


class _Import:
    def __init__(self, ctx: Context, upload_id: int) -> None:
        self._ctx = ctx
        self._id = upload_id
        self._written = self._total = 0

    def describe(self) -> str:
        return _("Importing…") + (f" {percent(self._written / self._total)}" if self._total else "")

    def _tally(self, scores: int) -> None:
        self._written += scores

    async def _sweep(self) -> None:
        await short_writes.run(self._ctx.db, lambda db: removal.sweep(db, self._ctx.server_id))

    async def run(self, previewed: int) -> Screen:
        ctx = self._ctx
        async with ctx.db.sole_writer(ctx.server_id):
            if await ctx.db.read(uploads.is_imported, ctx.server_id, self._id):  # by the first of two taps
                return await past_imports.done_screen(ctx, self._id)
            upload = await ctx.db.read(uploads.pending, ctx.member, self._id)
            return await self._write(upload, previewed)

    async def _write(self, upload: Upload, previewed: int) -> Screen:
        ctx = self._ctx
        fetch, audience = partial(ctx.client.download, upload.url), await audiences.private(ctx)
        summary, flights = await ctx.client.jobs.run_on_file(
            fetch, reading.for_import, ctx.db.path, audience, ctx.member, upload.id
        )
        if summary.checksum != previewed:
            return Screen(
                "⚠️ " + _("This has changed since you saw it."), *preview.preview_screen(summary).parts
            )
        self._total = summary.scores
        await self._sweep()  # of an attempt that a crash cut short
        try:
            await short_writes.run(
                ctx.db,
                lambda db: staging.stage(db, ctx.server_id, upload.id, reading.unpack(flights)),
                self._tally,
            )
            await ctx.db.write(uploads.finish, ctx.member, upload.id)
        except Exception:
            await self._sweep()
            raise
        ctx.service(FitsAhead).schedule(ctx.server_id, ctx.channel_id)
        return await past_imports.done_screen(ctx, upload.id, preview.extent(summary))


@routes.IMPORT.handler
async def _import(ctx: Context, upload_id: int, previewed: int) -> None:
    await ctx.db.read(uploads.pending, ctx.member, upload_id)  # refuses before the screen changes
    job = _Import(ctx, upload_id)
    try:
        done = await ctx.with_progress(job.run(previewed), job.describe)
    except Exception:
        retry = primary(_("Try again"), routes.IMPORT(upload_id, previewed))
        await ctx.show(Screen("⚠️ " + _("Nothing was imported."), rows(retry)))
        raise
    await ctx.show(done)
