"""A club's memory, across its tastings. Importing a module registers its buttons."""

from typing import Any

from blindpour.bot.history import (
    adjusting,
    amending,
    effects,
    imported,
    linking,
    managing,
    merging,
    notes,
    opening,
    people,
    tips,
    writing,
    year,
)
from blindpour.bot.history.browse import history_command
from blindpour.bot.history.export import export_command
from blindpour.bot.history.importing import import_command
from blindpour.bot.history.leaderboard import leaderboard_command
from blindpour.bot.history.palate import palate_command

__all__ = [
    "adjusting",
    "amending",
    "effects",
    "imported",
    "linking",
    "managing",
    "merging",
    "notes",
    "opening",
    "people",
    "tips",
    "writing",
    "year",
]

COMMANDS: list[Any] = [history_command, leaderboard_command, palate_command, export_command, import_command]
