"""`blindpour run`."""

import os

import click


@click.command()
def run() -> None:
    """Connect the bot to Discord. At a terminal, it asks for the token if it has none that works."""
    import asyncio

    from blindpour.bot.running.first_run import ask_for_token
    from blindpour.bot.running.logs import logging_to_stderr
    from blindpour.bot.running.service import serve
    from blindpour.bot.settings import BadToken, load_settings
    from blindpour.storage.db.lock import exclusive

    settings = load_settings()
    # A token in the environment would override the one that is stored.
    can_ask = os.isatty(0) and os.isatty(1) and not os.environ.get("DISCORD_TOKEN")
    try:
        token = settings.require_token()
    except BadToken:
        if not can_ask:
            raise
        if not settings.db.exists():  # before they reset a token that works where they ran it last
            click.echo(
                f"There is no club's data at {settings.db.resolve()}\n"
                "If you have run the bot before in another folder, press Ctrl+C and start it there."
            )
        token = ask_for_token()
    with exclusive(settings.db), logging_to_stderr():
        while True:
            try:
                return asyncio.run(serve(settings, token))
            except BadToken:
                if not can_ask:
                    raise
                click.echo("Discord no longer accepts the stored token, as happens when it is reset.")
                token = ask_for_token()
