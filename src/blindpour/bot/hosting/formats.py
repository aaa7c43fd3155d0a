"""How `/tasting start` offers the formats, and what it tells their host first."""

from discord import app_commands

from blindpour.bot.hosting import cups, panel
from blindpour.bot.tasting.board import describe_plan
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen
from blindpour.storage.hosting import tables
from blindpour.storage.hosting.formats import Format
from blindpour.storage.tasting.flights import Flight

_OFFERED: dict[Format, str] = {
    "evening": "one round of glasses, one reveal",
    "flights": "several rounds, each revealed by itself, and an overall ranking",
    "calendar": "a glass a day, which opens and is revealed by itself",
    "competition": "each judge gets their own share of the entries, and then a final",
    "triangle": "can anyone tell two drinks apart?",
}
CHOICES = [app_commands.Choice(name=f"{name}: {about}", value=name) for name, about in _OFFERED.items()]


async def welcome(ctx: Context, flight: Flight) -> None:
    """Follow the board with the host's next step, where the format leaves one."""
    if flight.scoresheet.deals_cups:
        await ctx.reply(cups.briefing(flight.id))
    elif flight.plan:
        view = await ctx.db.read(tables.load_for_host, ctx.member, flight.id)
        plan = describe_plan(flight, len(view.table.glasses))
        advice = f"✅ {plan}. Next, **Name the samples**, and say who made them under **Entrants**."
        await ctx.reply(Screen(advice, *panel.main_page(view)))
    elif flight.name:
        view = await ctx.db.read(tables.load_for_host, ctx.member, flight.id)
        advice = f"✅ Split into {len(view.table.flights)} flights. **Flights** renames and resizes them."
        if flight.is_calendar:
            advice = f"✅ {len(view.table.flights)} days are laid out. Next, **Set the dates**."
        await ctx.reply(Screen(advice, *panel.main_page(view)))
