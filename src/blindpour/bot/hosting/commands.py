"""The `/tasting` commands."""

from discord import app_commands

from blindpour.bot import routes, scoresheets
from blindpour.bot.access import audiences, buttons
from blindpour.bot.hosting import bring, filing, moments, panel, planning
from blindpour.bot.hosting import formats as offered_formats
from blindpour.bot.hosting.channel_check import check_channel
from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.tasting.board import board_screen
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.tasting.messages import Content
from blindpour.bot.ui.context import Context, Interaction, now
from blindpour.bot.ui.routing import Outdated, Route, parse
from blindpour.bot.ui.screen import MENU_OPTIONS, Screen, button, danger, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.inference.scoresheet import LONGEST
from blindpour.languages import N_, _, ngettext, pgettext
from blindpour.languages.formats import day
from blindpour.storage import limits
from blindpour.storage.hosting import formats, tables
from blindpour.storage.hosting.planning import planned_without_board
from blindpour.storage.hosting.tables import Table
from blindpour.storage.names import name_key
from blindpour.storage.reveal import posts
from blindpour.storage.tasting import flights, tastings, time_zones
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tastings import StillRunning

tasting_commands = app_commands.Group(name="tasting", description=N_("Host or join a blind tasting"))


@tasting_commands.command(name="start", description=N_("Start a blind tasting in this channel"))
@app_commands.describe(
    title=N_("Everyone sees this, such as Autumn stouts"),
    samples=N_("How many glasses there are, in all"),
    format=N_("One round of glasses, unless you pick another"),
    scale=N_("The club's usual, unless you pick or type another, `ranking`, or parts: Aroma 12, Look 3"),
    category=N_("Such as beer or wine. That of the last tasting, unless you pick or type another"),
    when=N_("Now, unless you plan it for later: Friday 8pm, 22 Jan 20:00, 3 days"),
)
@app_commands.choices(format=offered_formats.CHOICES)
async def start(
    interaction: Interaction,
    title: app_commands.Range[str, 1, limits.TITLE],
    samples: app_commands.Range[int, 1, limits.ALL_GLASSES],
    scale: app_commands.Range[str, 1, LONGEST] | None = None,
    format: str = "evening",
    category: app_commands.Range[str, 1, limits.DETAIL] | None = None,
    when: app_commands.Range[str, 1, moments.LONGEST] | None = None,
) -> None:
    ctx = Context(interaction)
    await check_channel(ctx)
    sheet = await scoresheets.read(ctx, scale) if scale else None
    later = await moments.read(ctx, when) if when else None
    if later and (lost := await ctx.db.read(planned_without_board, ctx.server_id, ctx.channel_id, title)):
        return await _post_board(ctx, lost)
    known = await filing.known_categories(ctx)
    filed_under = tastings.tidy_category(category) or next(iter(known), None)
    try:
        flight = await ctx.db.write(
            formats.start,
            parse(format, formats.Format),
            ctx.member,
            ctx.channel_id,
            title,
            samples,
            sheet,
            now(),
            filed_under,
            later.at if later else None,
        )
    except StillRunning as running:
        has_board = await ctx.db.read(posts.board, running.flight.tasting_id)
        if not has_board and running.flight.title == tastings.tidy_title(title):
            return await _post_board(ctx, running.flight)  # the answer to their first try was lost
        may_host = await ctx.db.read(flights.may_host, ctx.member, running.flight)
        table = await ctx.db.read(tables.load, ctx.server_id, running.flight.id)
        await ctx.reply(_ways_out(table, may_host))
    else:
        await audiences.note_thread(ctx)
        await _post_board(ctx, flight)
        if later:
            receipt = lines(f"✅ {planning.receipt(later.at)}", await later.adopt_zone(ctx))
            await ctx.reply(Screen(receipt, rows(button(_("Move the date"), routes.ASK_DATE(flight.id)))))
        await offered_formats.welcome(ctx, flight)
        if not category and any(known):
            await ctx.reply(Screen(*filing.filing_page(flight, known)))


@start.autocomplete("category")
async def _suggest_categories(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    known = await filing.known_categories(Context(interaction))
    matching = [category for category in known if category and name_key(typed) in name_key(category)]
    return [app_commands.Choice(name=category, value=category) for category in matching[:MENU_OPTIONS]]


start.autocomplete("scale")(scoresheets.suggest)


def _ways_out(table: Table, may_host: bool) -> Screen:
    running = table.flight
    title = plain(running.title)
    if running.is_calendar:
        text = _(
            "**{title}** is still running here, and a channel holds one calendar at a time.", title=title
        )
    else:
        text = _(
            "**{title}** is still running here, and a channel holds one tasting at a time. "
            "With `when`, you can plan yours for later.",
            title=title,
        )
    score = (
        primary(pgettext("verb", "Score"), routes.OPEN_PAD(running.id)) if running.state == "open" else None
    )
    if not may_host:
        advice = _("Ask its host to finish it, or start yours in a thread.")
        return Screen(f"{text} {advice}", rows(score))
    if running.name:
        advice = _("Reveal or cancel its flights, or start yours in a thread.")
        if running.is_calendar:
            advice = _("Reveal or cancel its days, or start yours in a thread.")
        return Screen(f"{text} {advice}", rows(primary(_("Host"), routes.PANEL(running.id)), score))
    text += " " + _("Finish it and start again, or start yours in a thread.")
    if running.state == "showing":
        return Screen(text, rows(primary(_("Finish the reveal"), routes.PANEL(running.id))))
    ways = (
        # TRANSLATORS: "it" is the tasting
        button(_("Reveal it"), routes.CHECK_REVEAL(running.id, False)),
        # TRANSLATORS: "it" is the tasting
        None if running.revision else danger(_("Cancel it"), routes.CANCEL(running.id)),
    )
    return Screen(lines(text, None if running.revision else _at_stake(table)), rows(*ways, score))


def _at_stake(table: Table) -> str:
    if not table.any_scored:
        return _("Nobody has scored in it yet.")
    held = ngettext(
        "It holds the scores of **{count} taster**.",
        "It holds the scores of **{count} tasters**.",
        max(1, sum(seat.done > 0 for seat in table.seats)),  # half a ranking finishes no glass
    )
    loss = _(
        "Cancelled, it gets no result and stays out of the history, unless you bring it back with "
        "**Host** on its board."
    )
    return f"⚠️ {held} {loss}"


async def _post_board(ctx: Context, flight: Flight) -> None:
    async with ctx.client.in_channel_language(ctx.server_id):
        screen = board_screen(await ctx.db.read(tables.load_board, ctx.server_id, flight.id))
    sent = await ctx.interaction.response.send_message(view=screen.view())
    assert sent.message_id
    await ctx.service(Boards).move(flight, sent.message_id, Content(screen).digest())


@tasting_commands.command(name="board", description=N_("Bring the board back to the bottom of the channel"))
async def board(interaction: Interaction) -> None:
    ctx = Context(interaction)
    unfinished = [flight for flight in await _meant(ctx) if flight.state in flights.UNFINISHED]
    if len(unfinished) > 1 and unfinished[-1].is_upcoming:
        return await _ask_which(ctx, unfinished, routes.POST_BOARD)
    await _bring_board_down(ctx, unfinished[0].id if unfinished else (await ctx.latest_flight()).id)


@routes.POST_BOARD.handler
async def _bring_board_down(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.get, ctx.server_id, flight_id)
    if flight.channel_id != ctx.channel_id:
        raise Outdated
    await buttons.check_history(ctx, flight.id)
    await _post_board(ctx, flight)
    if flight.state == "showing" and await ctx.db.read(flights.may_host, ctx.member, flight):
        await ctx.db.write(posts.post_again, ctx.member, flight.id)
        await ctx.service(Publisher).publish(ctx.server_id, flight.id)


@tasting_commands.command(name="manage", description=N_("For the host: names, fixes, options and the reveal"))
async def manage(interaction: Interaction) -> None:
    ctx = Context(interaction)
    meant = await _meant(ctx)
    hosted = [flight for flight in meant if await ctx.db.read(flights.may_host, ctx.member, flight)]
    if len(hosted) > 1:
        return await _ask_which(ctx, hosted, routes.PANEL)
    await panel.open_panel(ctx, (hosted or meant)[0].id)


async def _meant(ctx: Context) -> list[Flight]:
    """The tastings that a command here can mean, with those that are planned ahead last."""
    upcoming = await ctx.db.read(flights.upcoming, ctx.server_id, ctx.channel_id)
    held = await ctx.flights_in_question()
    if upcoming:
        held = [flight for flight in held if not flight.is_upcoming and flight.state != "cancelled"]
    return held + upcoming


async def _ask_which(ctx: Context, meant: list[Flight], route: Route[int]) -> None:
    zone = await ctx.db.read(time_zones.of_server, ctx.server_id)
    offered = []
    for flight in meant:
        date = day(time_zones.date_held(flight.held_at, zone.key if zone else None))
        label = f"{cut(flight.title, 60)} · {date}" if flight.is_upcoming else flight.title
        offered.append(button(label, route(flight.id)))
    await ctx.show(Screen("### " + _("Which tasting?"), rows(*offered, width=1)))


@tasting_commands.command(name="bring", description=N_("Privately enter the bottles that you brought"))
async def bring_command(interaction: Interaction) -> None:
    ctx = Context(interaction)
    running = [flight for flight in await _meant(ctx) if flight.state in flights.UNFINISHED]
    if len(running) > 1:
        return await _ask_which(ctx, running, routes.ASK_BOTTLES)
    await bring.ask_bottles(ctx, running[0].id if running else (await ctx.latest_flight()).id)
