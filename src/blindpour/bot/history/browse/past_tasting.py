"""Opening a past tasting: its result, or for one in flights the overall ranking and a way to each flight."""

from sqlite3 import Connection

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.browse.past_flight import (
    filing_note,
    managing_buttons,
    show_flight,
    with_figures,
)
from blindpour.bot.reveal.overall import draw, fit_overall, overall_screen
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen, menus, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _
from blindpour.languages.formats import listed
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.browse import summaries
from blindpour.storage.reveal import overall


@routes.TASTING.handler
async def reopen(ctx: Context, flight_id: int) -> None:
    """Show a past tasting in a message of its own, so that the list stays where it was."""
    await ctx.interaction.response.defer(ephemeral=True, thinking=True)
    await _show(ctx, flight_id)


@routes.WHOLE.handler
async def show_tasting(ctx: Context, flight_id: int) -> None:
    await ctx.defer()
    await _show(ctx, flight_id)


def _labels(db: Connection, revealed: list[PastFlight]) -> dict[int, str]:
    labels = {}
    for past in revealed:
        winners = summaries.winners(db, past)
        names = listed([cut(name, 40) for name in winners.names], 2)
        outcome = _("Best mean: {names}", names=names) if winners.by_mean else f"🥇 {names}"
        labels[past.id] = " · ".join([str(past.name), outcome if names else _("no winner")])
    return labels


async def _overall(ctx: Context, first: PastFlight) -> Screen:
    """The overall ranking, which an imported tasting gets when it is first opened."""
    heading = f"## {plain(first.title, 150)}"
    if await ctx.db.read(archive.is_running, first):
        if first.is_calendar:
            return Screen(lines(heading, _("The overall ranking has to wait until every day is revealed.")))
        return Screen(lines(heading, _("The overall ranking has to wait until every flight is revealed.")))
    whole = await ctx.db.read_list(overall.current, first.tasting_id)
    if not whole and not first.channel_id:
        await ctx.with_progress(fit_overall(ctx, first.id), _("Comparing the flights…"))
        whole = await ctx.db.read_list(overall.current, first.tasting_id)
    return overall_screen(whole, await draw(ctx.client, whole)) if whole else Screen(heading)


async def _show(ctx: Context, flight_id: int) -> None:
    audience = await audiences.private(ctx)
    revealed = await ctx.db.read_list(archive.of_tasting, audience, flight_id)
    first = revealed[0]
    if not first.name:
        return await show_flight(ctx, flight_id)
    if any(past.is_final for past in revealed):  # a competition ends with each flight's podium
        for past in revealed:
            await with_figures(ctx, audience, past.id)
    ranking = await _overall(ctx, first)
    labels = await ctx.db.read_list(_labels, revealed)
    prompt = _("Open a day") if first.is_calendar else _("Open a flight")
    await ctx.show(
        Screen(
            filing_note(first),
            *ranking.parts,
            menus(routes.PICK_TASTING(), prompt, labels.items()),
            rows(*managing_buttons(first)) if ctx.member.is_manager else None,
        )
    )
