"""`blindpour doctor`, asking the stand-in about its token."""

import asyncio
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from blindpour.bot.cli import main
from blindpour.bot.settings import VARIABLES
from blindpour.storage import schema
from tests.loopback.phone import Phone
from tests.loopback.process import BotProcess
from tests.loopback.world import APPLICATION, TOKEN

ROOT = Path(__file__).parents[2]


async def test_all_is_well_beside_a_running_bot(discord, bot, tmp_path):
    await bot.start()
    await Phone(discord, "Ann").command("tasting start", title="Beers", samples=2)
    async with BotProcess(discord, tmp_path) as doctor:
        assert await doctor.run("doctor") == 0, doctor.log
    assert re.findall(r"^ok +(\w+)", doctor.log, re.MULTILINE) == ["settings", "database", "worker", "token"]
    assert "1 server" in doctor.log and f"client_id={APPLICATION}" in doctor.log
    assert TOKEN not in doctor.log
    assert bot.running and discord.gateway.logins == 1


@pytest.fixture
def problems(discord, tmp_path, monkeypatch):
    """What the doctor finds wrong, by subject. Its worker cannot start, which is quick and is one of them."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{discord.port}/api")
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))
    for name in set(VARIABLES) - {"BLINDPOUR_CACHE"}:
        monkeypatch.delenv(name, raising=False)

    async def examine(env=f"DISCORD_TOKEN={TOKEN}", mode=0o600):
        (tmp_path / ".env").write_bytes(env if isinstance(env, bytes) else env.encode())
        (tmp_path / ".env").chmod(mode)
        outcome = await asyncio.to_thread(CliRunner().invoke, main, "doctor", catch_exceptions=False)
        assert outcome.exit_code == 1
        return dict(re.findall(r"^PROBLEM (\w+) +(.*)", outcome.output, re.MULTILINE))

    return examine


async def test_a_broken_worker_is_the_only_problem_of_a_fresh_install(problems, tmp_path):
    found = await problems(f"\ufeffDISCORD_TOKEN = '{TOKEN}'\r\n")  # as Notepad saves it
    assert list(found) == ["worker"] and "install blindpour again" in found["worker"]
    assert [file.name for file in tmp_path.iterdir()] == [".env"]


@pytest.mark.parametrize(
    "env, subject, advice",
    [
        ("", "token", "Put the bot's token"),
        ("DISCORD_TOKEN=wrong", "token", "reset it"),
        (f"DISCORD_TOKEN=Bot {TOKEN}", "token", "paste it alone"),
        ("BLINDPOUR_MODEL=fancy", "settings", "'robust' or 'classic'"),
        ("BLINDPOUR_DATABASE=club.db", "settings", "no setting BLINDPOUR_DATABASE"),
        ("BLINDPOUR_DB=.env/club.db", "database", "change BLINDPOUR_DB"),
        ("BLINDPOUR_DB=.env", "database", "not a blindpour database"),
        ("BLINDPOUR_MODEL=robust".encode("utf-16"), "settings", "Save it again as UTF-8"),
    ],
)
async def test_a_bad_setting_gets_its_cure(problems, env, subject, advice):
    assert advice in (await problems(env))[subject]


async def test_files_that_others_can_read(problems, tmp_path):
    schema.prepare(path := tmp_path / "blindpour.db")
    path.chmod(0o644)
    found = await problems(mode=0o644)
    assert f"chmod 600 {path}" in found["database"]
    assert f"chmod 600 {tmp_path / '.env'}" in found["settings"]


async def test_a_damaged_database(problems, tmp_path):
    schema.prepare(path := tmp_path / "blindpour.db")
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)
    assert "blindpour restore" in (await problems())["database"]


async def test_an_outage_is_not_blamed_on_the_token(problems, discord):
    discord.fail("me", 503)
    assert "discordstatus.com" in (await problems())["token"]


@pytest.mark.parametrize("page", [".env.example", "docs/operating.md"])
def test_every_setting_is_documented(page):
    assert set(re.findall(r"\b(?:BLINDPOUR|DISCORD)_[A-Z]+", (ROOT / page).read_text("utf-8"))) == set(
        VARIABLES
    )
