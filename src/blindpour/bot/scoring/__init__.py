"""A taster's private pad, and `/score`. Importing a module registers its buttons."""

from typing import Any

from blindpour.bot.scoring import comments, extras, guessing, onward, part_taps, taps
from blindpour.bot.scoring.command import score_command

__all__ = ["comments", "extras", "guessing", "onward", "part_taps", "taps"]

COMMANDS: list[Any] = [score_command]
