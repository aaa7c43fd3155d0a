"""Answers a button, menu or form. One that is out of date leads on to buttons that work."""

from sqlite3 import Connection

from blindpour.bot import errors, routes
from blindpour.bot.access import buttons
from blindpour.bot.history.routes import HISTORY
from blindpour.bot.tasting.board import ON_A_BOARD
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui import routing
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Button, Screen, button, primary, rows
from blindpour.bot.ui.text import plain
from blindpour.storage.scoring.pads import OWNER
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.tasters import Member


async def answer(ctx: Context, custom_id: str) -> None:
    if custom_id.endswith(ON_A_BOARD) and (message := ctx.interaction.message):
        ctx.client.in_background(ctx.service(Boards).adopt(ctx.interaction.guild_id or 0, message, custom_id))
    try:
        try:
            await buttons.check(ctx, custom_id)
            await routing.dispatch(ctx, custom_id)
        except routing.Outdated as outdated:
            onward = await ctx.db.read(_ways_on, ctx.member, ctx.channel_id)
            await ctx.reply(Screen(f"{outdated} Nothing was changed.", errors.typed_text(ctx), *onward.parts))
    except Exception as error:
        await errors.report(ctx, error)


def _ways_on(db: Connection, member: Member, channel_id: int) -> Screen:
    """What this member can do now with the channel's tasting, and the history."""
    history = button("History", HISTORY("", 0))
    flight = flights.find_latest(db, member.server_id, channel_id)
    if not flight:
        return Screen(rows(history))
    offered: list[Button] = []
    if any(other.state == "open" for other in flights.of_tasting(db, flight.tasting_id)):
        offered.append(primary("Score", (routes.NEXT_PAD if flight.name else routes.OPEN_PAD)(flight.id)))
    elif flight.state == "revealed":
        offered.append(primary("My card", routes.CARD(flight.id, OWNER)))
    if flights.may_host(db, member, flight):
        offered.append(button("Host", routes.PANEL(flight.id)))
    heading = f"Carry on with **{plain(flight.title, 150)}**:" if offered else None
    return Screen(heading, rows(*offered, history))
