"""`blindpour doctor`, asking the stand-in about its token."""

import asyncio
import os
import re
import shutil
import ssl
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from blindpour.bot.cli import main
from blindpour.bot.settings import VARIABLES
from blindpour.storage.db import schema
from tests.loopback.phone import Phone
from tests.loopback.process import BotProcess
from tests.loopback.rest import Failure
from tests.loopback.world import APPLICATION, CHANNEL, TOKEN, walk

ROOT = Path(__file__).parents[2]


async def test_all_is_well_beside_a_running_bot(discord, bot, tmp_path):
    await bot.start()
    await Phone(discord, "Ann").command("tasting start", title="Beers", samples=2)
    async with BotProcess(discord, tmp_path) as doctor:
        assert await doctor.run("doctor") == 0, doctor.log
    assert re.findall(r"^ok +(\w+)", doctor.log, re.MULTILINE) == ["settings", "database", "worker", "token"]
    assert "Servers: 1." in doctor.log and f"client_id={APPLICATION}" in doctor.log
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

    async def examine(env=f"DISCORD_TOKEN={TOKEN}", mode=0o600, options=""):
        (tmp_path / ".env").write_bytes(env if isinstance(env, bytes) else env.encode())
        (tmp_path / ".env").chmod(mode)
        outcome = await asyncio.to_thread(
            CliRunner().invoke, main, f"doctor {options}", catch_exceptions=False
        )
        assert outcome.exit_code == 1
        examine.output = outcome.output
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
        ("BLINDPOUR_POLICY_URL=our wiki", "settings", "BLINDPOUR_POLICY_URL: Input should be a valid URL"),
        ("BLINDPOUR_DATABASE=club.db", "settings", "no setting BLINDPOUR_DATABASE"),
        ("BLINDPOUR_DB=.env/club.db", "database", "change BLINDPOUR_DB"),
        ("BLINDPOUR_DB=.env", "database", "not a blindpour database"),
        ("BLINDPOUR_MODEL=robust".encode("utf-16"), "settings", "Save it again as UTF-8"),
    ],
)
async def test_a_bad_setting_gets_its_cure(problems, env, subject, advice):
    assert advice in (await problems(env))[subject]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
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


@pytest.mark.skipif(not shutil.which("openssl"), reason="makes a certificate with openssl")
async def test_a_certificate_that_cannot_be_verified_is_not_blamed_on_the_network(
    problems, tmp_path, monkeypatch
):
    # Windows' openssl may have no settings of its own, and Apple's has no newer kind of key.
    (tmp_path / "settings").write_text("[req]\ndistinguished_name = name\n[name]\n")
    command = "openssl req -config settings -x509 -newkey rsa:2048 -nodes -subj /CN=stand-in"
    command += " -keyout key.pem -out cert.pem"
    await asyncio.to_thread(subprocess.run, command.split(), check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=tls) as server:
        port = server.sockets[0].getsockname()[1]
        monkeypatch.setattr("discord.http.Route.BASE", f"https://127.0.0.1:{port}/api")
        assert "lacks root certificates" in (await problems())["token"]


async def test_each_kind_of_message_is_posted_edited_and_deleted_at_its_limits(problems, discord):
    sent = []

    async def keep(call):
        if call.route == "send":
            sent.append(call)

    discord.after = keep
    assert list(await problems(options=f"--channel {CHANNEL}")) == ["worker"]
    assert problems.output.count("posted, edited and deleted") == len(sent) == discord.calls["edit"] == 9
    assert not discord.messages and not discord.gateway.logins
    layouts = [list(walk(call.payload["components"])) for call in sent]
    assert max(map(len, layouts)) == 40
    assert max(len(part.get("content", "")) for layout in layouts for part in layout) == 4000
    assert max(len(call.payload["content"] or "") for call in sent) == 2000
    assert max(len(call.files) for call in sent) == 10
    assert max(len(data) for call in sent for data in call.files.values()) == 10 * 2**20


async def test_what_discord_refuses_is_reported_and_the_rest_is_still_tried(problems, discord):
    async def refuse(call):
        if call.route == "send" and "test.csv" in call.files:
            raise Failure(413, 40005)
        if call.route == "edit" and call.files:
            raise Failure(400, 50035)

    discord.before = refuse
    await problems(options=f"--channel {CHANNEL}")
    assert re.findall(r"^PROBLEM channel +(.*)", problems.output, re.MULTILINE) == [
        "10 charts with their descriptions could not be edited: "
        "The stand-in refused. (HTTP 400, code 50035).",
        "A file of 10 MiB could not be posted: The stand-in refused. (HTTP 413, code 40005).",
    ]
    assert problems.output.count("posted, edited and deleted") == 7 and not discord.messages


async def test_a_channel_that_takes_nothing_gets_one_cure(problems, discord):
    discord.deleted_channels.add(1)
    discord.forbidden_channels.add(2)
    assert "Copy Channel ID" in (await problems(options="--channel 1"))["channel"]
    assert "Allow it Send Messages" in (await problems(options="--channel 2"))["channel"]
    assert "not tried" in (await problems("DISCORD_TOKEN=wrong", options="--channel 3"))["channel"]
    assert discord.calls["send"] == 2


@pytest.mark.parametrize("page", [".env.example", "docs/operating.md"])
def test_every_setting_is_documented(page):
    assert set(re.findall(r"\b(?:BLINDPOUR|DISCORD)_[A-Z_]+", (ROOT / page).read_text("utf-8"))) == set(
        VARIABLES
    )
