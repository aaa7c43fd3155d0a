"""The reveal and what follows from it. Importing a module registers its buttons."""

from typing import Any

from blindpour.bot.reveal import card, show
from blindpour.bot.reveal.commands import reveal_command

__all__ = ["card", "show"]

COMMANDS: list[Any] = [reveal_command]
