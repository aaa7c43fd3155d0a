"""`blindpour restore`."""

from pathlib import Path

import click

from blindpour.refusal import Refusal


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup in the database's place. Stop the bot first.

    The database that it replaces is kept among the backups. Whoever was erased stays erased.
    """
    from blindpour.bot.settings import load_settings
    from blindpour.storage.db import lock, restoring
    from blindpour.storage.privacy.stay_erased import repeat_erasures

    database = load_settings().db.resolve()
    try:
        with lock.exclusive(database), restoring.drafted(file, database) as draft:
            repeated = repeat_erasures(database, draft)
            aside = restoring.put_in_place(draft, database)
    except OSError as error:
        raise Refusal(f"{database} could not be replaced: {error.strerror}.") from None
    if repeated.people:
        click.echo(f"Names that were erased after this backup, and are now erased again: {repeated.people}.")
    if repeated.source != database:
        click.echo(
            "The last database was lost or could not be read. Whoever was erased after "
            f"{(repeated.source or file).name} was taken is back: use `blindpour erase` for them again."
        )
    click.echo(f"Restored {database}." + (f" The database that it replaced is now {aside}" if aside else ""))
