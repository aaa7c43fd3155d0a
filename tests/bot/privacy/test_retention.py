import re

import pytest
from simcord.backend.serializers import guild_create_payload

from blindpour.bot.privacy import retention
from blindpour.bot.ui.context import now
from blindpour.storage.db import schema
from blindpour.storage.hosting.deadlines import DAY
from blindpour.storage.privacy import servers
from tests.bot.history.club import TWO_NIGHTS, bring_in, dump
from tests.evening import play, start

TITLE = "Vanishing vintages"


def is_on_disk(sim, text=TITLE):
    return any(text.encode() in file.read_bytes() for file in schema.files(sim.bot.db.path))


@pytest.fixture(autouse=True)
def calendar(sim, monkeypatch):
    """Only retention's clock jumps: the simulator would play every ten seconds of a month."""
    sim.days = 0
    monkeypatch.setattr(retention, "now", lambda: now() + round(sim.days * DAY))


async def after(sim, days, down=True):
    sim.days += days
    if down:
        await sim.restart()
    await sim.env.advance_time(11)


async def remove_bot(sim):
    sim.env.backend.remove_guild(sim.server.id)
    await sim.env.settle()


async def removed_at(sim):
    return (await sim.bot.db.read(servers.removals))[sim.server.id]


@pytest.fixture
async def club(sim):
    await start(sim, title=TITLE)
    return sim


async def test_a_servers_data_goes_after_thirty_days_and_no_other(sim):
    await play(sim, title=TITLE)
    staying = sim.add_server("Other club")
    await sim.env.settle()
    await start(sim, title="Staying", host=sim.join("Other host", channel=staying))
    await remove_bot(sim)
    await after(sim, days=0)
    await after(sim, days=29.9)
    assert is_on_disk(sim) and is_on_disk(sim, "Midnight Stout")
    await after(sim, days=0.2)
    assert not any(is_on_disk(sim, text) for text in (TITLE, "Midnight Stout", "Cleo"))
    assert list(await sim.bot.db.read(servers.removals)) == [staying.guild.id]
    assert is_on_disk(sim, "Staying")


async def test_no_row_of_a_deleted_server_is_left(club):
    await bring_in(club.join("Manager", manager=True), TWO_NIGHTS)
    await remove_bot(club)
    await after(club, days=0)
    await after(club, days=30.1)
    assert set(re.findall(r'INSERT INTO "(\w+)"', dump(club))) == {"meta", "sqlite_sequence"}


async def test_a_running_bot_notices_its_removal_within_the_hour(club):
    await club.env.advance_time(11)
    await remove_bot(club)
    await after(club, days=1 / 24, down=False)
    assert await removed_at(club)


async def test_upkeep_goes_on_after_the_clock_jumps_ahead_and_back(club):
    await remove_bot(club)
    await after(club, days=365, down=False)
    await after(club, days=-365, down=False)
    assert await removed_at(club) <= now()
    await after(club, days=30.1, down=False)
    assert not is_on_disk(club)


async def test_the_days_of_a_removal_during_downtime_count_from_its_discovery(club):
    del club.env.backend.guilds[club.server.id]  # without any event
    await after(club, days=100)
    assert is_on_disk(club)
    await after(club, days=30.1)
    assert not is_on_disk(club)


async def test_an_invitation_back_stops_the_clock(club):
    payload = guild_create_payload(club.env.backend, club.env.backend.guilds[club.server.id])
    await remove_bot(club)
    await after(club, days=0)
    await after(club, days=29)
    club.env.backend.emit("GUILD_CREATE", payload | {"unavailable": None})
    await club.env.settle()
    assert await removed_at(club) is None
    await after(club, days=2)  # by when it has been removed again
    assert is_on_disk(club)


async def test_an_invitation_back_during_downtime_is_in_time(club):
    guild = club.env.backend.guilds.pop(club.server.id)
    await after(club, days=0)
    assert await removed_at(club)
    club.env.backend.guilds[guild.id] = guild
    await after(club, days=100)
    assert await removed_at(club) is None


@pytest.fixture
def unlisted(monkeypatch):
    """Discord lists no server for the bot, though it is still in one."""

    async def no_guilds(*_, **__):
        return []

    monkeypatch.setattr("discord.http.HTTPClient.get_guilds", no_guilds)


async def test_a_partial_list_of_servers_removes_nothing(club, unlisted):
    await after(club, days=0)
    assert any(request.path == f"/guilds/{club.server.id}" for request in club.env.http_requests)
    await after(club, days=31)
    assert await removed_at(club) is None


@pytest.mark.parametrize(
    "path, status", [("/users/@me/guilds", 503), ("/guilds/*", 503), ("/guilds/*", 404), ("/guilds/*", 403)]
)
async def test_even_overdue_data_outlasts_an_outage(club, path, status):
    await remove_bot(club)
    await after(club, days=0)
    club.env.inject_error("GET", path, status=status, times=None)
    await after(club, days=31)
    assert is_on_disk(club)
    club.env.backend.faults.clear()
    await after(club, days=1 / 24, down=False)
    assert not is_on_disk(club)


async def test_a_server_that_the_gateway_calls_unavailable_is_kept_whatever_else_says(club, unlisted):
    club.env.inject_error("GET", "/guilds/*", status=404, code=10004, times=None)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.server.id), "unavailable": True})
    for _ in range(2):
        await after(club, days=31, down=False)
    assert await removed_at(club) is None
