"""A taster's private pad, and `/score`. Importing a module registers its buttons."""

from typing import Any

from blindpour.bot.scoring import (
    catching_up,
    guessing,
    more,
    notes,
    onward,
    part_taps,
    reveal_to_me,
    taps,
    unscored_taps,
)
from blindpour.bot.scoring.command import score_command

__all__ = [
    "catching_up",
    "guessing",
    "more",
    "notes",
    "onward",
    "part_taps",
    "reveal_to_me",
    "taps",
    "unscored_taps",
]

COMMANDS: list[Any] = [score_command]
