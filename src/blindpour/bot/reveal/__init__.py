"""The reveal and what follows from it. Importing a module registers its buttons."""

from typing import Any

from blindpour.bot.hosting import show
from blindpour.bot.hosting.revealing import reveal_command
from blindpour.bot.reveal import card

__all__ = ["card", "show"]

COMMANDS: list[Any] = [reveal_command]
