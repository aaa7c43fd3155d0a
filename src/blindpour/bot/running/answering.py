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
from blindpour.languages import _, pgettext
from blindpour.refusal import Unchanged
from blindpour.storage.scoring.pads import OWNER
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


async def answer(ctx: Context, custom_id: str) -> None:
    if custom_id.endswith(ON_A_BOARD) and (message := ctx.interaction.message):
        ctx.client.in_background(ctx.service(Boards).adopt(ctx.interaction.guild_id or 0, message, custom_id))
    try:
        try:
            await buttons.check(ctx, custom_id)
            await routing.dispatch(ctx, custom_id)
        except routing.Outdated as outdated:
            latest = await ctx.db.read(flights.find_latest, ctx.server_id, ctx.channel_id)
            ways = await ctx.db.read(_ways_on, ctx.member, latest) if latest else []
            heading = (
                _("Carry on with **{title}**:", title=plain(latest.title, 150)) if latest and ways else None
            )
            onward = rows(*ways, button(_("History"), HISTORY("", 0)))
            await ctx.reply(Screen(str(Unchanged(str(outdated))), errors.typed_text(ctx), heading, onward))
        except flights.WrongState as wrong:
            ways = await ctx.db.read(_ways_on, ctx.member, wrong.flight)
            await ctx.reply(Screen(str(wrong), errors.typed_text(ctx), rows(*ways)))
    except Exception as error:
        await errors.report(ctx, error)


def _ways_on(db: Connection, member: Member, flight: Flight) -> list[Button]:
    """What this member can do now with the flight's tasting."""
    states = {other.state for other in flights.of_tasting(db, flight.tasting_id)}
    offered = []
    if flight.state == "open" or (flight.is_calendar and "open" in states):
        offered.append(
            primary(
                pgettext("verb", "Score"), (routes.NEXT_PAD if flight.name else routes.OPEN_PAD)(flight.id)
            )
        )
    elif states & {"planned", "open"} and not (flight.is_calendar or flight.is_upcoming):
        offered.append(primary(_("Next flight"), routes.NEXT_PAD(flight.id)))
    if flight.state == "revealed" and flight.takes_late_scores:
        offered.append(button(_("Catch up"), routes.CATCH_UP(flight.id, 0, False)))
    elif flight.state == "revealed":
        offered.append(button(_("My card"), routes.CARD(flight.id, OWNER)))
    if flights.may_host(db, member, flight):
        offered.append(button(_("Host"), routes.PANEL(flight.id)))
    return offered
