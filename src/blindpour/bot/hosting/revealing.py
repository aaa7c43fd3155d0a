"""`/reveal`, and the host's ways to get a result again."""

import asyncio

from discord import app_commands

from blindpour.bot import routes
from blindpour.bot.hosting import panel
from blindpour.bot.hosting.readiness import cautions, check_screen
from blindpour.bot.reveal.overall import compute as compute_overall
from blindpour.bot.reveal.publisher import Publisher, fit_job
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.screen import Part, Screen, button, danger, primary, rows
from blindpour.bot.worker import WorkerError
from blindpour.languages import N_, _
from blindpour.refusal import Refusal
from blindpour.storage.hosting import closing, readiness, tables
from blindpour.storage.reveal import overall, posts, results
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.finalists import final_among


@app_commands.command(name="reveal", description=N_("For the host: close scoring and post the result"))
async def reveal_command(interaction: Interaction) -> None:
    ctx = Context(interaction)
    await _check(ctx, (await ctx.flights_in_question())[0].id, False)


@routes.CHECK_REVEAL.handler
async def _check(ctx: Context, flight_id: int, one_by_one: bool) -> None:
    table = (await ctx.db.read(tables.load_for_host, ctx.member, flight_id)).table
    if table.flight.state in ("planned", "showing", "revealed"):
        return await panel.open_panel(ctx, flight_id)
    table.flight.require("open", "closed")
    missing = await ctx.db.read(readiness.before, ctx.member, flight_id, "show" if one_by_one else "reveal")
    if not table.any_scored or not cautions(missing):
        return await _reveal(ctx, flight_id, one_by_one)
    ctx.service(Boards).warm_worker(table)
    style = button if missing.skips_final or missing.too_few or missing.ballots_out else primary
    route = routes.REVEAL_BEFORE_FINAL if final_among(missing.alongside) else routes.REVEAL
    anyway = style(_("Reveal anyway"), route(flight_id, one_by_one))
    await ctx.show(check_screen(missing, "### " + _("Ready to reveal?"), anyway))


async def _publish_while_answering(ctx: Context, flight_id: int, answer: str, *more: Part) -> None:
    """Post the result and answer the host at once, so that neither depends on the other."""
    publishing = asyncio.create_task(ctx.service(Publisher).publish(ctx.server_id, flight_id))
    try:
        await ctx.show(Screen(answer, *more))
    finally:
        await publishing


@routes.REVEAL.handler
async def _reveal_anyway(ctx: Context, flight_id: int, one_by_one: bool) -> None:
    """Go ahead, unless a final has been poured since the check: its tasters would learn the leaders."""
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "open", "closed")
    final = final_among(await ctx.db.read(flights.of_tasting, flight.tasting_id))
    is_unwarned = final and final.id != flight_id and final.state in ("open", "closed")
    await (_check if is_unwarned else _reveal)(ctx, flight_id, one_by_one)


@routes.REVEAL_BEFORE_FINAL.handler
async def _reveal(ctx: Context, flight_id: int, one_by_one: bool) -> None:
    try:
        flight = await ctx.db.write(closing.reveal, ctx.member, flight_id, one_by_one)
    except results.NoFinalist as refusal:
        advice = _("Restore one there, or cancel the final. Then you can pour another, or reveal the heats.")
        cancel = danger(_("Cancel the final"), routes.CANCEL_FLIGHT(flight_id))
        back = button(_("Not yet"), routes.PANEL(flight_id))
        return await ctx.show(Screen(f"⚠️ {refusal} {advice}", rows(cancel, back)))
    answer = "🥁 " + (
        _("Scoring is closed. Tap **Next place** in the channel to go on.")
        if one_by_one
        else _("Scoring is closed. The result is in the channel.")
    )
    onward = None
    if flight.name:
        table = await ctx.db.read(tables.load, ctx.server_id, flight_id)
        onward = rows(panel.open_next(table), button(_("Host"), routes.PANEL(flight_id)))
    await _publish_while_answering(ctx, flight_id, answer, onward)
    view = await ctx.db.read(tables.load_for_host, ctx.member, flight_id)
    if view.too_close:
        await ctx.show(Screen(answer, panel.offer_final(view), onward))


@routes.POST_AGAIN.handler
async def _post_again(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(posts.post_again, ctx.member, flight_id)
    await _publish_while_answering(ctx, flight_id, "📬 " + _("Posting it at the bottom of the channel."))


@routes.RETRY_OVERALL.handler
async def _retry_overall(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "revealed")
    await ctx.defer()
    await compute_overall(ctx.client, flight, retry=True)
    if (await ctx.db.read(overall.revealed, flight.tasting_id)).stored.fell_back:
        raise Refusal(_("The model has not run this time either, so the overall ranking stands."))
    last = await ctx.db.read(flights.at_hand, flight.tasting_id)
    await _publish_while_answering(
        ctx, last.id, "✅ " + _("The model ran. The overall ranking is its result now.")
    )


@routes.RETRY_MODEL.handler
async def _retry(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "revealed")
    revision = await ctx.db.read(results.latest, flight)
    if revision.result is None or not revision.result.fell_back:
        raise Refusal(_("The model has run on these scores already."))
    await ctx.defer()
    try:
        result = await ctx.worker.fit(fit_job(flight, revision, ctx.model))
    except WorkerError:
        raise Refusal(
            _(
                "The model failed again, so the result stands. `blindpour doctor` tells the bot's "
                "operator why."
            )
        ) from None
    await ctx.db.write(results.replace_fallback, ctx.member, flight_id, revision.number, result)
    answer = _("The model ran. Its result is in the channel.")
    if not flight.channel_id:
        answer = _("The model ran. Its result is in `/history`.")
    await _publish_while_answering(ctx, flight_id, f"✅ {answer}")
