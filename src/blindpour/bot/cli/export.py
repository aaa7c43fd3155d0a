"""`blindpour export`: a server's revealed scores as CSV."""

from pathlib import Path

import click


@click.command()
@click.option("--db", type=click.Path(path_type=Path), metavar="FILE", help="Default: BLINDPOUR_DB.")
@click.option(
    "--server", type=click.IntRange(0, 2**63 - 1), required=True, metavar="ID", help="Its id on Discord."
)
def export(db: Path | None, server: int) -> None:
    """Print a server's revealed scores as CSV. Safe while the bot runs."""
    from blindpour.storage.history import records
    from blindpour.storage.sheets import write_csv

    if db is None:
        from blindpour.bot.settings import load_settings

        db = load_settings().db
    click.echo(write_csv(records.from_file(db, server)), nl=False)
