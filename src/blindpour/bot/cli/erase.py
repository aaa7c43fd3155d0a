"""`blindpour erase`."""

import click

from blindpour.refusal import Refusal


@click.command()
@click.argument("user_id", type=click.IntRange(1, 2**63 - 1))
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.option("--namesakes", is_flag=True, help="Also erase unlinked imported names spelled like theirs.")
def erase(user_id: int, yes: bool, namesakes: bool) -> None:
    """Erase someone who can no longer use /privacy, in every server.

    USER_ID is their numeric Discord id. This is safe while the bot runs.
    """
    from blindpour.bot.settings import load_settings
    from blindpour.storage.db import lock, schema, wiping
    from blindpour.storage.privacy import erasure

    database = load_settings().db
    with schema.current(database) as db:
        if not (names := erasure.names(db, user_id)):
            raise Refusal(f"Nothing is stored about user {user_id}.")
        imported = erasure.namesakes(db, user_id)
        if imported:
            fate = "is erased too" if namesakes else "stays with its notes, unless you add --namesakes"
            click.echo(f"The unlinked imported name {' / '.join(sorted(set(imported.values())))} {fate}.")
        if not yes:
            click.confirm(f"Erase {' / '.join(names)} for good?", abort=True)
        with schema.transaction(db):
            erasure.erase(db, user_id)
            if namesakes:
                for name_id in imported:
                    erasure.erase_taster(db, name_id)
        try:
            with lock.exclusive(database):
                is_wiped = wiping.wipe_with_photos(db)
        except lock.InUse:
            is_wiped = False
    click.echo("Erased. Posted messages and older backups remain as they are.")
    if not is_wiped:
        click.echo("The running bot wipes the last traces from its files within the hour.")
