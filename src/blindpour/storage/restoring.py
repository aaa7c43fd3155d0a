"""Putting a backup in the database's place."""

import tempfile
from pathlib import Path

from blindpour.refusal import Refusal
from blindpour.storage import backups, schema


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the replaced database went. It is moved and never opened, as it may be damaged."""
    database = database.resolve()
    if backup.resolve() == database:
        raise Refusal(f"{backup} is the database itself. Name one of its backups.")
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=database.parent) as scratch:
        draft = Path(scratch) / database.name
        with schema.opened(backup) as source:
            if not schema.version(source, backup):
                raise Refusal(f"{backup} is empty, so nothing was restored.")
            backups.copy(source, draft)
        with schema.opened(draft) as restored:
            restored.execute("DELETE FROM meta WHERE key = 'commands'")  # Discord may hold newer ones by now
        # The write-ahead log must go too, or SQLite would replay it over the restored file.
        replaced = schema.files(database)
        aside = backups.new_path(database, "-replaced")
        for file in replaced:
            file.rename(f"{aside}{file.name.removeprefix(database.name)}").touch()
        draft.rename(database)
    return aside if replaced else None
