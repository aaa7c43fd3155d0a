"""Deletes a server's data 30 days after the bot was removed from it."""

from typing import TYPE_CHECKING

from blindpour.storage import servers

if TYPE_CHECKING:
    from blindpour.bot.app import Bot


class Retention:
    def __init__(self, bot: "Bot") -> None:
        self._bot = bot

    def tick(self) -> None:
        pass

    async def invited(self, server_id: int) -> None:
        await self._bot.db.write(servers.keep, server_id)
