"""Starting and hosting a tasting. Importing a module registers its buttons."""

from blindpour.bot.hosting import bring, closing_time, glasses, naming, options, panel, people
from blindpour.bot.hosting.commands import tasting_commands

__all__ = ["bring", "closing_time", "flight", "glasses", "options", "panel", "people"]

COMMANDS = [tasting_commands]
