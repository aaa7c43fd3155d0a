"""Starting, running and revealing a tasting as its host. Importing a module registers its buttons."""

from typing import Any

from blindpour.bot.hosting import (  # noqa: F401
    answers,
    bring,
    calendars,
    closing,
    closing_time,
    cups,
    entrants,
    finals,
    games,
    glasses,
    naming,
    options,
    panel,
    paper,
    people,
    picking,
    planning,
    plans,
    pouring,
    scoresheet,
    show,
    splitting,
    who_is_who,
)
from blindpour.bot.hosting.commands import tasting_commands
from blindpour.bot.hosting.revealing import reveal_command

COMMANDS: list[Any] = [tasting_commands, reveal_command]
