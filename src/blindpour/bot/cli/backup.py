"""`blindpour backup`."""

from pathlib import Path

import click

from blindpour.refusal import Refusal


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--db", type=click.Path(path_type=Path), metavar="FILE", help="The database. Default: BLINDPOUR_DB."
)
@click.option(
    "--keep-days",
    type=click.IntRange(min=1),
    metavar="DAYS",
    help="Then delete what is older than this in the backups folder.",
)
def backup(file: Path | None, db: Path | None, keep_days: int | None) -> None:
    """Copy the database, even while the bot runs.

    The copy goes to FILE, or else into the folder "backups" beside the database. Its path is printed.
    """
    import sqlite3

    from blindpour.bot.settings import load_settings
    from blindpour.storage.db import backups, schema

    database = db or load_settings().db
    with schema.opened(database) as connection:
        try:
            target = file if file and not file.is_dir() else backups.new_path(database, within=file)
            if target.exists():
                raise Refusal(f"{target} exists already. Choose another name.")
            backups.copy(connection, target)
        except (OSError, sqlite3.OperationalError) as error:
            place = file or backups.folder(database)
            raise Refusal(f"No backup was written to {place}: {getattr(error, 'strerror', error)}.") from None
    click.echo(target)
    if keep_days:
        backups.prune(database, backups.saved(database), keep_days)
