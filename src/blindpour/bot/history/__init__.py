"""A club's memory, across its tastings. Importing a module registers its buttons."""

from typing import Any

from blindpour.bot.history.browse.listing import history_command
from blindpour.bot.history.export import export_command
from blindpour.bot.history.imports import adjust, confirm, link_names, past_imports
from blindpour.bot.history.imports.command import import_command
from blindpour.bot.history.leaderboard import effects, people
from blindpour.bot.history.leaderboard.ranking import leaderboard_command
from blindpour.bot.history.manage import categories, corrections, deletion, merges, who_sees
from blindpour.bot.history.palate import tips
from blindpour.bot.history.palate.profile import palate_command
from blindpour.bot.history.year import review

__all__ = [
    "adjust",
    "categories",
    "confirm",
    "corrections",
    "deletion",
    "effects",
    "link_names",
    "merges",
    "past_imports",
    "people",
    "review",
    "tips",
    "who_sees",
]

COMMANDS: list[Any] = [history_command, leaderboard_command, palate_command, export_command, import_command]
