"""A taster's private pad, and `/score`. Importing a module registers its buttons."""

from typing import Any

from blindpour.bot.scoring import extras, guessing, onward, taps
from blindpour.bot.scoring.command import score_command

__all__ = ["extras", "guessing", "onward", "taps"]

COMMANDS: list[Any] = [score_command]
