"""The checks of `blindpour doctor`. Each returns what it found, or raises a `Refusal` with the cure."""

import asyncio
import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from dotenv import dotenv_values

from blindpour.bot.running.login import invite_link, logged_in, usable_application
from blindpour.bot.running.rehearsal import rehearse
from blindpour.bot.settings import ENV_FILE, VARIABLES, Settings, load_settings
from blindpour.bot.ui.text import lines
from blindpour.bot.worker import Worker, WorkerError
from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.jobs import Draw, Fit, Labels
from blindpour.inference.scale import Scale
from blindpour.languages.formats import listed
from blindpour.refusal import Refusal
from blindpour.storage.db import backups, schema
from blindpour.storage.privacy import servers

SPARE_BYTES = 50_000_000


def findings(channel_id: int | None) -> Iterator[tuple[str, bool, str]]:
    """Run the checks, and yield each one's subject, whether it is in order, and its report."""
    try:
        settings = load_settings()
    except Refusal as refusal:
        yield "settings", False, f"{refusal} The other checks need this put right first."
        return
    checks = {"settings": _settings, "database": _database, "worker": _worker, "token": _token}
    for subject, check in checks.items():
        try:
            yield subject, True, check(settings)
        except Refusal as refusal:
            yield subject, False, str(refusal)
    if channel_id:
        try:
            for passed, report in asyncio.run(_rehearse(settings, channel_id)):
                yield "channel", passed, report
        except Refusal:
            yield "channel", False, "It was not tried, as the bot cannot log in."


def _settings(settings: Settings) -> str:
    file = ENV_FILE.resolve()
    given = {name.upper() for name in (*os.environ, *dotenv_values(file, encoding="utf-8-sig"))}
    if unknown := sorted(name for name in given - set(VARIABLES) if name.startswith("BLINDPOUR_")):
        raise Refusal(f"There is no setting {listed(unknown)}. The settings are {listed(VARIABLES)}.")
    if settings.token and file.exists() and schema.is_exposed(file):
        raise Refusal(f"Other users can read the token. Run: chmod 600 {file}")
    return f"Read from {file if file.exists() else 'the environment'}. The model is {settings.model}."


def _nearest(path: Path) -> Path:
    """The path, or the folder that it would be created under."""
    return next(candidate for candidate in (path, *path.parents) if os.path.lexists(candidate))


def _require_writable(path: Path, setting: str) -> None:
    nearest = _nearest(path)
    is_under_a_file = nearest != path and not nearest.is_dir()
    if is_under_a_file or not os.access(nearest, os.R_OK | os.W_OK):
        raise Refusal(f"This user cannot write to {path}. Run as the bot's user, or change {setting}.")


def _database(settings: Settings) -> str:
    schema.require_sqlite()
    path = settings.db.resolve()
    for needed in (path, path.parent, backups.folder(path)):
        _require_writable(needed, "BLINDPOUR_DB")
    size = path.stat().st_size if path.exists() else 0
    if (free := shutil.disk_usage(_nearest(path)).free) < 2 * size + SPARE_BYTES:
        raise Refusal(
            f"The disk of {path} has only {free / 1e6:.0f} MB left. Free some, or scores will fail."
        )
    if not path.exists():
        return f"{path} does not exist yet. `blindpour run` creates it."
    with schema.opened(path) as db:
        if finding := backups.damage(db):
            raise Refusal(f"{path} is damaged ({finding}). {schema.RESTORE}")
        version = schema.version(db, path)
        removals = servers.removals(db) if version else {}
    if exposed := [str(file) for file in schema.files(path) if schema.is_exposed(file)]:
        raise Refusal(f"Other users can read the database. Run: chmod 600 {' '.join(exposed)}")
    leaving = sum(removed_at is not None for removed_at in removals.values())
    saved = backups.saved(path)
    return lines(
        f"{path} is sound: {size / 1e6:.1f} MB. Servers: {len(removals)}.",
        "The next start backs it up and upgrades it." if 0 < version < len(schema.MIGRATIONS) else None,
        f"Servers that removed the bot, and whose data will go: {leaving}." if leaving else None,
        f"Days since the newest backup: {backups.age_in_days(saved[-1]):.0f}."
        if saved
        else "There is no backup beside it. `blindpour backup` makes one.",
    )


def _worker(settings: Settings) -> str:
    _require_writable(settings.cache.resolve(), "BLINDPOUR_CACHE")
    started = time.monotonic()
    try:
        asyncio.run(_fit_and_draw(settings))
    except WorkerError as error:
        raise Refusal(
            "The worker failed, so reveals would lack the model or its charts. See that 1 GB of memory is "
            f"free, delete {settings.cache}, and if that does not help, install blindpour again.\n{error}"
        ) from None
    return f"It fitted a tasting and drew its chart in {time.monotonic() - started:.1f} s."


async def _fit_and_draw(settings: Settings) -> None:
    glasses = [1, 2, 3]
    ratings = [Rating(taster, glass, glass + taster / 2) for taster in range(4) for glass in glasses]
    worker = Worker(settings.cache)
    try:
        result = await worker.fit(Fit(Dataset(Scale(1, 5, 0.5), glasses, ratings), settings.model))
        await worker.draw(
            Draw("ranking", result, Labels("Check", {glass: str(glass) for glass in glasses}, {}))
        )
    finally:
        await worker.close()


def _token(settings: Settings) -> str:
    application = asyncio.run(usable_application(settings.require_token()))
    has_policy = settings.policy_url or application.privacy_policy_url
    return lines(
        f"Discord knows it as {application.name}. Invite it with",
        invite_link(application.id),
        None if has_policy else "Discord's terms ask for a privacy policy: set BLINDPOUR_POLICY_URL.",
        None if settings.contact else "Members are not told whom to contact: set BLINDPOUR_CONTACT.",
    )


async def _rehearse(settings: Settings, channel_id: int) -> list[tuple[bool, str]]:
    async with logged_in(settings.require_token()) as client:
        return [finding async for finding in rehearse(client.get_partial_messageable(channel_id))]
