"""A taster's private pad, and `/score`. Importing a module registers its buttons."""

from typing import Any

from blindpour.bot.scoring import (  # noqa: F401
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

COMMANDS: list[Any] = [score_command]
