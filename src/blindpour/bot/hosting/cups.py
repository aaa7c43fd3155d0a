"""A triangle test for its host: how many tasters it takes, and which cup is poured from what."""

from functools import partial

from blindpour.bot import routes
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.screen import Screen, button, primary, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.triangle import Trial, needed, tasters_for
from blindpour.languages import _, ngettext
from blindpour.storage.scoring import triangles
from blindpour.storage.tasting import flights

PAGE = 20  # tasters


def briefing(flight_id: int) -> Screen:
    thresholds = ", ".join(
        # TRANSLATORS: how many tasters must be right, as in "5 of 6"
        _("{needed} of {tasters}", needed=needed(tasters), tasters=tasters)
        for tasters in (6, 12, 20, 30)
    )
    return Screen(
        lines(
            "### " + _("Triangle test"),
            _(
                "Mark your two drinks 1 and 2. Tasters tap **Score** for three coded cups, and the "
                "pouring list says what goes into each."
            ),
            # TRANSLATORS: {thresholds} is such as "5 of 6, 8 of 12". {few} and {many} count tasters.
            _(
                "**How many tasters?** A third are right by luck, so it takes {thresholds} to show a "
                "difference. For a good chance (4 in 5), invite **{few}** if half of all people "
                "could taste it, and **{many}** if a quarter could.",
                thresholds=thresholds,
                few=tasters_for(1 / 2),
                many=tasters_for(1 / 4),
            ),
            "⚠️ " + _("Whoever opens the list can no longer pick. To taste too, make a co-host pour."),
        ),
        rows(
            primary(_("I pour: show the list"), routes.CUPS(flight_id, 0)),
            button(_("Host"), routes.PANEL(flight_id)),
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
    # TRANSLATORS: the cup with this code is poured from drink 1 or 2
    pours = [_("`{code}` from **{drink}**", code=code, drink=drink) for code, drink in cups]
    return " · ".join(pour.replace(" ", "\u00a0") for pour in pours)  # so that none breaks across lines


def _so_far(tasters: int) -> str:
    if needed(tasters) > tasters:
        return ngettext(
            "{count} taster so far: too few to show anything.",
            "{count} tasters so far: too few to show anything.",
            tasters,
        )
    return ngettext(
        "{count} taster so far: {needed} must be right.",
        "{count} tasters so far: {needed} must be right.",
        tasters,
        needed=needed(tasters),
    )


@routes.CUPS.handler
async def _list(ctx: Context, flight_id: int, start: int) -> None:
    dealt = await ctx.db.write(triangles.pouring_list, ctx.member, flight_id)
    start, total = clamp(start, PAGE, len(dealt)), len(dealt)
    people = [f"{plain(seat.name, 70)}\n{_pours(trial)}" for seat, trial in dealt[start : start + PAGE]]
    advice = _("Write each code on a cup, and fill it from drink 1 or 2.")
    pages = page_buttons(partial(routes.CUPS, flight_id), start, PAGE, total, (_("Earlier"), _("Later")))
    await ctx.show(
        Screen(
            lines("### " + _("Pouring list"), f"-# {advice}", f"-# {_so_far(total)}"),
            lines(*people) or _("Nobody has asked for cups yet."),
            rows(button(_("Refresh"), routes.CUPS(flight_id, start) + "#again"), *pages),
        )
    )
