"""How `/tasting start` offers the formats, and what it tells their host first."""

from discord import app_commands

from blindpour.bot.hosting import cups, panel
from blindpour.bot.tasting.board import describe_plan
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen
from blindpour.languages import N_, _, ngettext
from blindpour.storage.hosting import tables
from blindpour.storage.hosting.formats import Format
from blindpour.storage.tasting.flights import Flight

_OFFERED: dict[Format, str] = {
    "evening": N_("evening: one round of glasses, one reveal"),
    "flights": N_("flights: several rounds, each revealed by itself, and an overall ranking"),
    "calendar": N_("calendar: a glass a day, which opens and is revealed by itself"),
    "competition": N_("competition: each judge gets their own share of the entries, and then a final"),
    "triangle": N_("triangle: can anyone tell two drinks apart?"),
}
CHOICES = [app_commands.Choice(name=label, value=name) for name, label in _OFFERED.items()]


async def welcome(ctx: Context, flight: Flight) -> None:
    """Follow the board with the host's next step, where the format leaves one."""
    if flight.scoresheet.deals_cups:
        await ctx.reply(cups.briefing(flight.id))
    elif flight.plan or flight.name:
        view = await ctx.db.read(tables.load_for_host, ctx.member, flight.id)
        await ctx.reply(Screen(f"✅ {_next_step(view.table)}", *panel.main_page(view)))


def _next_step(table: tables.Table) -> str:
    if plan := describe_plan(table.flight, len(table.glasses)):
        return f"{plan}. " + _("Next, **Name the samples**, and say who made them under **Entrants**.")
    if table.flight.is_calendar:
        return ngettext(
            "{count} day is laid out. Next, **Set the dates**.",
            "{count} days are laid out. Next, **Set the dates**.",
            len(table.flights),
        )
    return ngettext(
        "Split into {count} flight. **Flights** renames and resizes it.",
        "Split into {count} flights. **Flights** renames and resizes them.",
        len(table.flights),
    )
