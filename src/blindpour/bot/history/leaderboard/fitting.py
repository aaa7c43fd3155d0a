"""The club's joint fit: kept until the data change, and run once however many ask."""

import asyncio
import logging
import random
from weakref import WeakValueDictionary

from msgspec import structs

from blindpour.bot.ui.charts import try_draw
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.context import Context
from blindpour.bot.worker import Worker, WorkerError
from blindpour.fairness import FairQueue
from blindpour.inference.club import club_caveats, on_one_scale, within_scale
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Chart, Draw, Fit, FitClub, Labels
from blindpour.inference.lanes import HUGE, LARGE, weight
from blindpour.inference.result import Note, Result
from blindpour.languages import _, current_language, ngettext
from blindpour.refusal import Refusal
from blindpour.storage.history import sizes
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.history.leaderboard.leaderboards import Leaderboard, Scope

log = logging.getLogger(__name__)

_MOST_FITS = 5  # that one server may have running or waiting, of each size


class ClubFits:
    """Fits leaderboards. A fit takes its turn before it reads its scores, so those that wait hold none."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._under_way = WeakValueDictionary[object, asyncio.Task[Leaderboard]]()
        self._small = FairQueue(at_once=4, most=_MOST_FITS)
        self._large = FairQueue(most=_MOST_FITS)

    def start(self, scope: Scope) -> asyncio.Task[Leaderboard]:
        """Start a fit, or join the one that is under way.

        A task refuses in the language of whoever started it, so a member who reads another gets a task of
        their own. That waits for its turn, and then finds the fit stored.
        """
        key = scope.year, scope.fingerprint, current_language.get()
        fit = self._under_way.get(key)
        if fit is None or fit.done():
            fit = self._under_way[key] = asyncio.create_task(self._fit(scope))
        return fit

    async def when_idle(self, scope: Scope) -> None:
        """Fit once no other job of this size is running or waiting."""
        queue = await self._queue_for(scope)
        while not queue.is_idle:  # noqa: ASYNC110 (polling is what lets everyone else go first)
            await asyncio.sleep(random.uniform(0.5, 1.5))
        await asyncio.shield(self.start(scope))  # a member may have joined it

    async def _queue_for(self, scope: Scope) -> FairQueue:
        if not scope.flights:
            raise Refusal(_("That needs scores, and these tastings have none."))
        size = await self._client.db.read_list(sizes.stored, scope.flights)
        sizes.check_leaderboard(size)
        load = weight(size.scores, size.samples, size.tasters)
        if load > HUGE:
            return self._client.worker.huge
        return self._small if load <= LARGE else self._large

    async def _fit(self, scope: Scope) -> Leaderboard:
        db, worker, model = self._client.db, self._client.worker, self._client.model
        queue = await self._queue_for(scope)
        async with queue.turn():
            if board := await db.read_list(leaderboards.cached, scope):  # another fit ended meanwhile
                return board
            if queue is self._small:
                evidence = await db.read_list(leaderboards.evidence, scope, model)
            else:
                evidence = await self._client.jobs.read(db.path, leaderboards.evidence, scope, model)
            job = evidence.pool.job(model)
            try:
                board = evidence.board(await worker.fit(job))
            except WorkerError as error:
                log.warning("A leaderboard falls back to the Dirichlet average: %s", error)
                fallback = await asyncio.to_thread(_fallback, job)
                return evidence.board(fallback)  # not kept, so the next one tries again
            if png := await _draw(worker, scope, board, "leaderboard"):
                board.charts[_chart_key("leaderboard")] = png
            await db.write(leaderboards.store, evidence.scope, board)
            return board


async def scope_of(ctx: Context, audience: Audience, category: int | None, year: int) -> Scope:
    return await ctx.db.read_list(leaderboards.scope, audience, category, year, ctx.model)


async def board_of(ctx: Context, scope: Scope) -> Leaderboard:
    """The scope's leaderboard, fitted first with a progress message if it is not stored."""
    if board := await ctx.db.read_list(leaderboards.cached, scope):
        return board
    fit = ctx.service(ClubFits).start(scope)
    progress = ngettext(
        "Weighing up {count} tasting. Next time this is instant.",
        "Weighing up {count} tastings. Next time this is instant.",
        scope.tasting_count,
    )
    return await ctx.with_progress(fit, progress)


async def board_if_scored(ctx: Context, scope: Scope) -> Leaderboard | None:
    return await board_of(ctx, scope) if scope.flights else None


async def widest_board(ctx: Context, scope: Scope) -> tuple[Scope, Leaderboard]:
    """The scope's board, or that of its latest year if the club has outgrown one fit."""
    try:
        return scope, await board_of(ctx, scope)
    except sizes.TooLargeToFit:
        if not scope.scored_years:
            raise
    latest = await scope_of(ctx, scope.audience, scope.category, scope.scored_years[-1])
    return latest, await board_of(ctx, latest)


def _fallback(job: FitClub) -> Result:
    dataset = on_one_scale(job.datasets)
    result = fallback_result(Fit(dataset, job.model))
    items = [within_scale(item, dataset.scale) for item in result.items]
    notes = [Note("fallback"), *club_caveats(job.datasets, dataset)]
    return structs.replace(result, items=items, notes=notes, tastings=len(job.datasets))


async def _draw(worker: Worker, scope: Scope, board: Leaderboard, kind: Chart) -> bytes | None:
    names = {item: board.name(item) for item in board.names}
    return await try_draw(worker, Draw(kind, board.result, Labels(scope.title, names, {})))


def _chart_key(kind: Chart) -> str:
    return f"{kind} {current_language.get().code}"


async def chart(ctx: Context, scope: Scope, board: Leaderboard, kind: Chart) -> bytes | None:
    """One of a leaderboard's charts, drawn once for each language and kept with the fit.

    A result without the model gets none, as the worker that would draw it has just failed.
    """
    if _chart_key(kind) not in board.charts and board.result.model:
        await ctx.defer()
        if png := await _draw(ctx.worker, scope, board, kind):
            board.charts[_chart_key(kind)] = png
            await ctx.db.write(leaderboards.store, scope, board)
    return board.charts.get(_chart_key(kind))
