"""The host's page for a final: how its winner will be decided, and the tap that pours it."""

import logging
from contextlib import suppress
from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.hosting.readiness import check_screen
from blindpour.bot.tasting.board import FINAL_RULE
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import primary
from blindpour.bot.ui.text import glass_list, lines, plain
from blindpour.bot.worker import WorkerError
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Fit
from blindpour.inference.result import Result
from blindpour.storage.hosting import finals, readiness, tables
from blindpour.storage.hosting.finals import Prospect, ScoresChanged
from blindpour.storage.hosting.qualifying import Field

log = logging.getLogger(__name__)

_ATTEMPTS = 3  # at choosing the finalists, as a score that comes in meanwhile has to count


def _who_goes_through(final: Prospect, by: str) -> str:
    who = f"The best {final.size} by {by} are poured again under new numbers."
    if final.by_flight:
        who += " Each flight's winner is among them."
    if final.qualified > final.size:
        return f"{who} With ties there would be {final.qualified}, so lots settle the last places."
    if final.is_announced:
        return f"{who} That includes any that tied."
    return f"{who} Lots settle a secret tie."


def _terms(final: Prospect) -> str:
    by = "plain mean" if final.heats[0].basis == "mean" else "adjusted score"
    pours = "You pour, so you will know the order."
    if final.pourer:
        pours = f"{plain(final.pourer, 70)} pours, and alone learns which is which."
    return lines(
        _who_goes_through(final, by),
        f"Everyone tastes {final.share or 'all'} of them.",
        f"🏁 {FINAL_RULE}, by {by}. A tie is shared.",
        None if final.is_announced else "🥂 Revealing the final reveals the earlier results too.",
        "🔒 This closes the scoring so far." if any(heat.state == "open" for heat in final.heats) else None,
        f"🍾 {pours}",
    )


@routes.FINAL_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    final = await ctx.db.read(finals.prospect, ctx.member, flight_id)
    missing = await ctx.db.read(readiness.before, ctx.member, flight_id, "final")
    pour = routes.POUR_FINAL(flight_id)
    other = ui.ActionRow(ui.UserSelect[Any](custom_id=f"{pour}#by", placeholder="Or pick who pours"))
    heading = lines("### A final", _terms(final))
    await ctx.show(check_screen(missing, heading, primary("Pour the final", pour), other))


async def _fit(ctx: Context, field: Field) -> Result | None:
    """Rank the field, unless that has been announced: a second fit could part close places anew."""
    if field.announced:
        return None
    job = Fit(field.dataset, ctx.model, field.heats[0].basis)
    try:
        return await ctx.worker.fit(job)
    except WorkerError as error:
        tasting_id = field.heats[0].tasting_id
        log.warning("The leaders of tasting %d are chosen without the model: %s", tasting_id, error)
        return fallback_result(job)


@routes.POUR_FINAL.handler
async def _pour(ctx: Context, flight_id: int) -> None:
    pourer = next(iter(ctx.members(ctx.chosen)), None)
    await ctx.defer()
    for _ in range(_ATTEMPTS):
        field = await ctx.db.read(finals.read_field, ctx.member, flight_id)
        fit = await _fit(ctx, field)
        with suppress(ScoresChanged):
            final = await ctx.db.write(finals.pour, ctx.member, flight_id, field.dataset, fit, pourer)
            break
    else:
        raise ScoresChanged
    table = await ctx.db.read(tables.load, ctx.server_id, final.id)
    notice = f"{plain(table.pourer or '')} pours the leaders into {glass_list(table.glasses)}."
    if fit and not fit.model:
        notice += " The model could not run, so their averages chose them."
    if table.tasters:
        notice += " Those on paper have new lists: print them under People, **Paper**."
    await confirm(ctx, final.id, notice)
