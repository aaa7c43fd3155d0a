"""A member's say over their data, and the end of a server's."""

from typing import Any

from blindpour.bot.privacy.commands import privacy_command

COMMANDS: list[Any] = [privacy_command]
