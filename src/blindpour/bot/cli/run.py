"""`blindpour run`."""

import click

from blindpour.refusal import Refusal


@click.command()
def run() -> None:
    """Connect the bot to Discord."""
    import asyncio

    import discord

    from blindpour.bot.app import Bot
    from blindpour.bot.settings import load_settings
    from blindpour.bot.worker import Worker
    from blindpour.storage.database import Database

    settings = load_settings()
    if settings.token is None:
        raise Refusal("Put the bot's token from Discord's developer portal in .env as DISCORD_TOKEN.")
    token = settings.token.get_secret_value()

    async def serve() -> None:
        worker = Worker(settings.cache)
        try:
            async with Database(settings.db) as db, Bot(db, worker, settings.model) as bot:
                await bot.start(token)
        except discord.LoginFailure:
            raise Refusal(
                "Discord rejected DISCORD_TOKEN: reset it on the developer portal's Bot page."
            ) from None
        finally:
            await worker.close()

    discord.utils.setup_logging()
    asyncio.run(serve())
