"""A triangle test for its host: how many tasters it takes, and which cup is poured from what."""

from functools import partial

from blindpour.bot import routes
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.screen import Screen, button, primary, rows
from blindpour.bot.ui.text import count, lines, plain
from blindpour.inference.triangle import Trial, needed, tasters_for
from blindpour.storage.scoring import triangles
from blindpour.storage.tasting import flights

PAGE = 20  # tasters


def briefing(flight_id: int) -> Screen:
    thresholds = ", ".join(f"{needed(tasters)} of {tasters}" for tasters in (6, 12, 20, 30))
    return Screen(
        lines(
            "### Triangle test",
            "Mark your two drinks 1 and 2. Tasters tap **Score** for three coded cups, and the pouring list "
            "says what goes into each.",
            f"**How many tasters?** A third are right by luck, so it takes {thresholds} to show a "
            f"difference. For a good chance (4 in 5), invite **{tasters_for(1 / 2)}** if half of all people "
            f"could taste it, and **{tasters_for(1 / 4)}** if a quarter could.",
            "⚠️ Whoever opens the list can no longer pick. To taste too, make a co-host pour.",
        ),
        rows(
            primary("I pour: show the list", routes.CUPS(flight_id, 0)),
            button("Host", routes.PANEL(flight_id)),
        ),
    )


@routes.ASK_CUPS.handler
async def _ask(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "open")
    if await ctx.db.read(triangles.has_seen_list, ctx.member, flight):
        return await _list(ctx, flight_id, 0)
    await ctx.show(briefing(flight_id))


def _pours(trial: Trial) -> str:
    cups = zip(trial.codes, trial.glasses, strict=True)
    return " · ".join(f"`{code}`\u00a0from\u00a0**{glass}**" for code, glass in cups)


@routes.CUPS.handler
async def _list(ctx: Context, flight_id: int, start: int) -> None:
    dealt = await ctx.db.write(triangles.pouring_list, ctx.member, flight_id)
    start, total = clamp(start, PAGE, len(dealt)), len(dealt)
    people = [f"{plain(seat.name, 70)}\n{_pours(trial)}" for seat, trial in dealt[start : start + PAGE]]
    so_far = f"{count(total, 'taster')} so far: " + (
        f"{needed(total)} must be right." if needed(total) <= total else "too few to show anything."
    )
    pages = page_buttons(partial(routes.CUPS, flight_id), start, PAGE, total, ("Earlier", "Later"))
    await ctx.show(
        Screen(
            f"### Pouring list\n-# Write each code on a cup, and fill it from drink 1 or 2.\n-# {so_far}",
            lines(*people) or "Nobody has asked for cups yet.",
            rows(button("Refresh", routes.CUPS(flight_id, start) + "#again"), *pages),
        )
    )
