"""`blindpour run`."""

import click


@click.command()
def run() -> None:
    """Connect the bot to Discord."""
    import asyncio

    from blindpour.bot.running.logs import start_logging
    from blindpour.bot.running.service import serve
    from blindpour.bot.settings import load_settings
    from blindpour.storage.db.lock import exclusive

    settings = load_settings()
    token = settings.require_token()
    start_logging()
    with exclusive(settings.db):
        asyncio.run(serve(settings, token))
