"""Starting and hosting a tasting. Importing a module registers its buttons."""

from blindpour.bot.tasting import bring, closing_time, flight, glasses, options, panel, people
from blindpour.bot.tasting.commands import tasting_commands

__all__ = ["bring", "closing_time", "flight", "glasses", "options", "panel", "people"]

COMMANDS = [tasting_commands]
