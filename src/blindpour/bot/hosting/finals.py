"""The host's page for a final: how its winner will be decided, and the tap that pours it."""

import logging
from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting import who_is_who
from blindpour.bot.hosting.panel import back_to, confirm
from blindpour.bot.tasting.board import FINAL_RULE
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen, primary, rows
from blindpour.bot.ui.text import count, cut, glass_list, lines, plain
from blindpour.bot.worker import WorkerError
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Fit
from blindpour.storage.hosting import finals, tables
from blindpour.storage.hosting.finals import Prospect

log = logging.getLogger(__name__)


def _terms(final: Prospect) -> str:
    by = "plain mean" if final.heats[0].basis == "mean" else "adjusted score"
    is_secret = any(heat.state != "revealed" for heat in final.heats)
    who = f"The best {final.size} by {by}"
    if final.by_flight:
        who += ", with each flight's winner among them,"
    elif not is_secret:
        who += ", and any that tie with them,"
    closing = None
    if any(heat.state == "open" for heat in final.heats):
        closing = "🔒 This closes the scoring so far."
        if final.unfinished:
            closing += f" Not finished: {count(final.unfinished, 'taster')}."
    unscored = cut(glass_list(final.unscored), 300)
    return lines(
        f"{who} are poured again under new numbers. Only the pourer learns which is which.",
        f"Everyone tastes {final.share or 'all'} of them.",
        f"🏁 {FINAL_RULE}, by {by}. A tie is shared.",
        "Revealing the final reveals the earlier results too." if is_secret else None,
        closing,
        f"⚠️ Without a score, and so out of the running: {unscored}." if final.unscored else None,
    )


@routes.FINAL_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    final = await ctx.db.read(finals.prospect, ctx.member, flight_id)
    other = ui.UserSelect[Any](
        custom_id=f"{routes.POUR_FINAL(flight_id)}#by", placeholder="Or pick who pours"
    )
    pours = f"{plain(final.pourer, 70)} pours." if final.pourer else "You pour, so you will know the order."
    people, ways_on = await who_is_who.cautions(ctx, final.heats[0])
    await ctx.show(
        Screen(
            lines("### A final", _terms(final), people, f"🍾 {pours}"),
            rows(primary("Pour the final", routes.POUR_FINAL(flight_id)), *ways_on, width=2),
            ui.ActionRow(other),
            back_to(routes.PANEL(flight_id)),
        )
    )


@routes.POUR_FINAL.handler
async def _pour(ctx: Context, flight_id: int) -> None:
    pourer = next(iter(ctx.members(ctx.chosen)), None)
    field = await ctx.db.write(finals.close_heats, ctx.member, flight_id)
    ctx.service(Boards).refresh(ctx.server_id, flight_id)
    await ctx.defer()
    first = field.heats[0]
    job = Fit(field.dataset, ctx.model, first.basis, seed=first.id)
    caveat = ""
    try:
        result = field.announced or await ctx.worker.fit(job)  # a second fit could part close places anew
    except WorkerError as error:
        log.warning("The leaders of tasting %d are chosen without the model: %s", first.tasting_id, error)
        result, caveat = fallback_result(job), " The model could not run, so their averages chose them."
    final = await ctx.db.write(finals.pour, ctx.member, flight_id, field.dataset, result, pourer)
    table = await ctx.db.read(tables.load, ctx.server_id, final.id)

    notice = f"{plain(table.pourer or '')} pours the leaders into {glass_list(table.glasses)}.{caveat}"
    await confirm(ctx, final.id, notice)
