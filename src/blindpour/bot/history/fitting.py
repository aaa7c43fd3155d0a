"""The club's joint fit: kept until the data change, and run once however many ask."""

import asyncio
import logging
from weakref import WeakValueDictionary

from msgspec import structs

from blindpour.bot.history.waiting import with_progress
from blindpour.bot.ui.charts import try_draw
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.text import count
from blindpour.bot.worker import WorkerError
from blindpour.inference.club import club_caveats, on_one_scale, within_scale
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Chart, Draw, Fit, FitClub, Labels
from blindpour.inference.result import Note, Result
from blindpour.storage.history import leaderboards
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.leaderboards import Board, Scope

log = logging.getLogger(__name__)


class ClubFits(WeakValueDictionary[tuple[int, str], asyncio.Task[Board]]):
    """The fits that are under way, by year and fingerprint."""


async def scope_of(ctx: Context, audience: Audience, category: int | None, year: int) -> Scope:
    return await ctx.db.read_list(leaderboards.scope, audience, category, year, ctx.model)


async def cached(ctx: Context, scope: Scope) -> Board | None:
    return await ctx.db.read_list(leaderboards.cached, scope)


async def board_of(ctx: Context, scope: Scope) -> Board:
    """Shows progress if it has to be fitted first."""
    if board := await cached(ctx, scope):
        return board
    key = scope.year, scope.fingerprint  # a year can hold the same tastings as all time, under another title
    fit = ctx.service(ClubFits).get(key)
    if fit is None or fit.done():
        fit = ctx.service(ClubFits)[key] = asyncio.create_task(_fit(ctx, scope))
    progress = f"Weighing up {count(len(scope.tastings), 'tasting')}. Next time this is instant."
    return await with_progress(ctx, fit, lambda: progress)


async def _fit(ctx: Context, scope: Scope) -> Board:
    if board := await cached(ctx, scope):  # another fit ended just now
        return board
    evidence = await ctx.db.read_bulk(leaderboards.evidence, scope, ctx.model)
    job = evidence.pool.job(ctx.model)
    try:
        board = evidence.board(await ctx.worker.fit(job))
    except WorkerError as error:
        log.warning("A leaderboard falls back to the Dirichlet average: %s", error)
        fallback = await asyncio.to_thread(_fallback, job)
        return evidence.board(fallback)  # not kept, so the next one tries again
    if png := await _draw(ctx, scope, board, "leaderboard"):
        board.charts["leaderboard"] = png
    await ctx.db.write(leaderboards.store, evidence.scope, board)
    return board


def _fallback(job: FitClub) -> Result:
    panel = on_one_scale(job.panels)
    result = fallback_result(Fit(panel, job.model))
    items = [within_scale(item, panel.scale) for item in result.items]
    notes = [Note("fallback"), *club_caveats(job.panels, panel)]
    return structs.replace(result, items=items, notes=notes, tastings=len(job.panels))


async def _draw(ctx: Context, scope: Scope, board: Board, kind: Chart) -> bytes | None:
    return await try_draw(ctx.worker, Draw(kind, board.result, Labels(scope.title, board.names, {})))


async def chart(ctx: Context, scope: Scope, board: Board, kind: Chart) -> bytes | None:
    """Drawn once, and kept with the fit. No chart waits for a worker that has just failed."""
    if kind not in board.charts and board.result.model:
        if not ctx.interaction.response.is_done():
            await ctx.defer()
        if png := await _draw(ctx, scope, board, kind):
            board.charts[kind] = png
            await ctx.db.write(leaderboards.store, scope, board)
    return board.charts.get(kind)
