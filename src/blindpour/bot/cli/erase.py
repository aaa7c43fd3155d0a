"""`blindpour erase`."""

import click

from blindpour.refusal import Refusal


@click.command()
@click.argument("user_id", type=click.IntRange(1, 2**63 - 1))
@click.option("--yes", is_flag=True, help="Do not ask first.")
def erase(user_id: int, yes: bool) -> None:
    """Erase someone who can no longer use /privacy, in every server.

    USER_ID is their numeric Discord id. This is safe while the bot runs.
    """
    from blindpour.bot.settings import load_settings
    from blindpour.storage import erasure, schema, traces

    database = load_settings().db
    with schema.current(database) as db:
        if not (names := erasure.names(db, user_id)):
            raise Refusal(f"Nothing is stored about user {user_id}.")
        if not yes:
            click.confirm(f"Erase {' / '.join(names)} for good?", abort=True)
        with db:
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN IMMEDIATE")
            erasure.erase(db, user_id)
    traces.wipe(database)
    click.echo("Erased. Posted messages and older backups remain as they are.")
