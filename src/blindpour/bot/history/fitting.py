"""The club's joint fit: kept until the data change, and run once however many ask."""

import asyncio
import logging
from pathlib import Path
from weakref import WeakValueDictionary

from msgspec import structs

from blindpour.bot.history.waiting import with_progress
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.text import count
from blindpour.bot.worker import Worker, WorkerError
from blindpour.inference.club import club_caveats, on_one_scale
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Chart, Draw, Fit, FitClub, Labels
from blindpour.inference.result import Note, Result
from blindpour.storage.club import leaderboards
from blindpour.storage.club.leaderboards import Board, Scope

log = logging.getLogger(__name__)

_fits: WeakValueDictionary[tuple[Path, str], asyncio.Task[Board]] = WeakValueDictionary()


async def scope_of(ctx: Context, category: int | None, year: int) -> Scope:
    return await ctx.db.scan(leaderboards.scope, ctx.server_id, category, year, ctx.bot.model)


def fitting(scope: Scope) -> str:
    return f"Weighing up {count(len(scope.tastings), 'tasting')}. Next time this is instant."


async def cached(ctx: Context, scope: Scope) -> Board | None:
    return await ctx.db.scan(leaderboards.cached, scope)


async def fitted(ctx: Context, scope: Scope) -> Board:
    """Shows progress meanwhile."""
    key = ctx.db.path, scope.fingerprint
    fit = _fits.get(key)
    if fit is None or fit.done():
        fit = _fits[key] = asyncio.create_task(_fit(ctx, scope))
    return await with_progress(ctx, fit, lambda: fitting(scope))


async def _fit(ctx: Context, scope: Scope) -> Board:
    if board := await cached(ctx, scope):  # another fit ended just now
        return board
    evidence = await ctx.db.scan(leaderboards.evidence, scope, ctx.bot.model)
    job = evidence.pool.job(ctx.bot.model)
    try:
        board = evidence.board(await ctx.bot.worker.fit(job))
    except WorkerError as error:
        log.warning("A leaderboard falls back to the Dirichlet average: %s", error)
        return evidence.board(
            await asyncio.to_thread(_fallback, job)
        )  # not kept, so the next one tries again
    if png := await draw(ctx.bot.worker, Draw("leaderboard", board.result, labels(scope, board))):
        board.charts["leaderboard"] = png
    await ctx.db.write(leaderboards.store, evidence.scope, board)
    return board


def _fallback(job: FitClub) -> Result:
    panel = on_one_scale(job.panels)
    result, scale = fallback_result(Fit(panel, job.model)), panel.scale

    def within(figure: float | None) -> float | None:
        return None if figure is None else min(max(figure, scale.low), scale.high)

    return structs.replace(
        result,
        items=[structs.replace(i, mean=within(i.mean), dirichlet=within(i.dirichlet)) for i in result.items],
        notes=[Note("fallback"), *club_caveats(job.panels, panel)],
        tastings=len(job.panels),
    )


def labels(scope: Scope, board: Board) -> Labels:
    return Labels(scope.title, board.names, {})


async def draw(worker: Worker, job: Draw) -> bytes | None:
    try:
        return await worker.draw(job)
    except WorkerError as error:
        log.warning("The %s chart is left out: %s", job.chart, error)
        return None


async def chart(ctx: Context, scope: Scope, board: Board, kind: Chart) -> bytes | None:
    """Drawn once, and kept with the fit. No chart waits for a worker that has just failed."""
    if kind not in board.charts and board.result.model:
        if not ctx.interaction.response.is_done():
            await ctx.defer()
        if png := await draw(ctx.bot.worker, Draw(kind, board.result, labels(scope, board))):
            board.charts[kind] = png
            await ctx.db.write(leaderboards.store, scope, board)
    return board.charts.get(kind)
