"""`blindpour restore`."""

from pathlib import Path

import click

from blindpour.refusal import Refusal


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup in the database's place. Stop the bot first.

    The database that it replaces is kept among the backups.
    """
    from blindpour.bot.settings import load_settings
    from blindpour.storage.db import lock, restoring

    database = load_settings().db
    try:
        with lock.exclusive(database):
            aside = restoring.restore(file, database)
    except OSError as error:
        raise Refusal(f"{database} could not be replaced: {error.strerror}.") from None
    click.echo(f"Restored {database}." + (f" The database that it replaced is now {aside}" if aside else ""))
