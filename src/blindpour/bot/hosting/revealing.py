"""`/reveal`, and the host's ways to get a result again."""

import asyncio

from discord import app_commands

from blindpour.bot import routes
from blindpour.bot.hosting import panel, who_is_who
from blindpour.bot.reveal.overall import compute as compute_overall
from blindpour.bot.reveal.publisher import Publisher, fit_job
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.guesses import question_names
from blindpour.bot.ui.screen import Part, Screen, button, primary, rows
from blindpour.bot.ui.text import glass_list, lines, listed, plain
from blindpour.bot.worker import WorkerError
from blindpour.refusal import Refusal
from blindpour.storage.hosting import closing, headway, tables
from blindpour.storage.hosting.tables import Table
from blindpour.storage.reveal import overall, posts, results
from blindpour.storage.tasting import flights


@app_commands.command(name="reveal", description="For the host: close scoring and post the result")
async def reveal_command(interaction: Interaction) -> None:
    ctx = Context(interaction)
    await _check(ctx, (await ctx.flights_in_question())[0].id, False)


def _cautions(table: Table, one_by_one: bool) -> str:
    awaited = [f"{plain(seat.name, 70)} ({seat.done}/{table.due(seat)})" for seat in table.unfinished]
    # In a one-by-one reveal, names can be typed as the bottles are unwrapped.
    unnamed = [] if one_by_one else table.unnamed
    unpriced = any(question.kind == "price" for question in table.unanswered)
    unanswered = question_names(question for question in table.unanswered if question.is_typed)
    if awaited and table.flight.anonymous:
        awaited = [f"{len(awaited)} of the tasters"]
    others = [other for other in table.flights if other.state in ("open", "closed") and other != table.flight]
    by_itself = f"📅 **{plain(table.flight.full_title)}** is revealed by itself"
    scope = f"🥂 This reveals only **{plain(table.flight.name or '')}**."
    if table.flight.is_final:
        heats = [plain(heat.name or "", 45) for heat in others]
        scope = f"🥂 This first reveals **{listed(heats)}**, and then the final."
    return lines(
        f"{by_itself} <t:{table.flight.closes_at}:R>."
        if table.flight.opens_at and table.flight.closes_at
        else None,
        scope if others else None,
        f"⏳ Not finished: {listed(awaited, 10)}." if awaited else None,
        f"🏷️ No name yet for {glass_list(unnamed)}. You can also add names afterwards." if unnamed else None,
        "🔮 Price guesses need the real prices. Enter them afterwards, under Glasses, Details."
        if unpriced
        else None,
        unanswered
        and f"🔮 No answers yet for {unanswered}. You can also enter them afterwards, under Options.",
        "🎭 Once revealed, an anonymous tasting cannot be reopened." if table.flight.anonymous else None,
    )


@routes.CHECK_REVEAL.handler
async def _check(ctx: Context, flight_id: int, one_by_one: bool) -> None:
    table = (await ctx.db.read(tables.load_for_host, ctx.member, flight_id)).table
    if table.flight.state in ("planned", "showing", "revealed"):
        return await panel.open_panel(ctx, flight_id)
    table.flight.require("open", "closed")
    people, ways_on = await who_is_who.cautions(ctx, table.flight, one_by_one)
    untasted = await ctx.db.read(headway.untasted, table.flight) if table.flight.plan == "shares" else []
    gaps = f"🫗 Nobody has tasted {glass_list(untasted)} yet." if untasted else None
    cautions = lines(_cautions(table, one_by_one), gaps, people)
    if not table.any_scored or not cautions:
        return await _reveal(ctx, flight_id, one_by_one)
    ctx.service(Boards).warm_worker(table)
    anyway = primary("Reveal anyway", routes.REVEAL(flight_id, one_by_one))
    names = button("Name the samples", routes.ASK_NAMES(flight_id)) if table.unnamed else None
    await ctx.show(
        Screen(
            lines("### Ready to reveal?", cautions),
            rows(anyway, names, *ways_on, width=2),
            rows(button("Not yet", routes.PANEL(flight_id))),
        )
    )


async def _publish_while_answering(ctx: Context, flight_id: int, answer: str, *more: Part) -> None:
    """Post the result and answer the host at once, so that neither depends on the other."""
    publishing = asyncio.create_task(ctx.service(Publisher).publish(ctx.server_id, flight_id))
    try:
        await ctx.show(Screen(answer, *more))
    finally:
        await publishing


@routes.REVEAL.handler
async def _reveal(ctx: Context, flight_id: int, one_by_one: bool) -> None:
    flight = await ctx.db.write(closing.reveal, ctx.member, flight_id, one_by_one)
    answer = "Tap **Next place** in the channel to go on." if one_by_one else "The result is in the channel."
    onward = None
    if flight.name:
        table = await ctx.db.read(tables.load, ctx.server_id, flight_id)
        onward = rows(panel.open_next(table), button("Host", routes.PANEL(flight_id)))
    await _publish_while_answering(ctx, flight_id, f"🥁 Scoring is closed. {answer}", onward)
    view = await ctx.db.read(tables.load_for_host, ctx.member, flight_id)
    if view.too_close:
        await ctx.show(Screen(f"🥁 Scoring is closed. {answer}", panel.offer_final(view), onward))


@routes.POST_AGAIN.handler
async def _post_again(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(posts.post_again, ctx.member, flight_id)
    await _publish_while_answering(ctx, flight_id, "📬 Posting it at the bottom of the channel.")


@routes.RETRY_OVERALL.handler
async def _retry_overall(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "revealed")
    await ctx.defer()
    await compute_overall(ctx.client, flight, retry=True)
    if (await ctx.db.read(overall.revealed, flight.tasting_id)).stored.fell_back:
        raise Refusal("The model has not run this time either, so the overall ranking stands.")
    last = await ctx.db.read(flights.at_hand, flight.tasting_id)
    await _publish_while_answering(ctx, last.id, "✅ The model ran. The overall ranking is its result now.")


@routes.RETRY_MODEL.handler
async def _retry(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "revealed")
    revision = await ctx.db.read(results.latest, flight)
    if revision.result is None or not revision.result.fell_back:
        raise Refusal("The model has run on these scores already.")
    await ctx.defer()
    try:
        result = await ctx.worker.fit(fit_job(flight, revision, ctx.model))
    except WorkerError:
        raise Refusal(
            "The model failed again, so the result stands. `blindpour doctor` tells the bot's operator why."
        ) from None
    await ctx.db.write(results.replace_fallback, ctx.member, flight_id, revision.number, result)
    where = "the channel" if flight.channel_id else "`/history`"
    await _publish_while_answering(ctx, flight_id, f"✅ The model ran. Its result is in {where}.")
