"""A server's time zone: closing by the clock, and one date for a tasting wherever it is shown."""

import datetime
from zoneinfo import ZoneInfo

import pytest

from blindpour.refusal import Refusal
from blindpour.storage.tasting import time_zones
from tests.evening import board, manage, start

BERLIN, LOS_ANGELES = ZoneInfo("Europe/Berlin"), ZoneInfo("America/Los_Angeles")


async def close_at(host, **fields):
    await manage(host, "Options", "Closing time")
    return await host.submit(**fields)


def closing_clock(sim, zone):
    closes_at = int(board(sim).text.partition("<t:")[2].partition(":")[0])
    return f"{datetime.datetime.fromtimestamp(closes_at, zone):%H:%M}"


async def test_the_closing_time_asks_for_a_zone_until_a_manager_has_given_one(sim):
    host, manager = await start(sim), sim.join("Mia", manager=True)
    # Hours away from now, whenever this runs.
    berlin, pacific = (
        f"{(sim.env.now() + datetime.timedelta(hours=5)).astimezone(zone):%H}:00"
        for zone in (BERLIN, LOS_ANGELES)
    )
    assert "needs a time zone" in (await close_at(host, when=berlin)).text
    assert "No time zone has that name" in (await close_at(host, when=berlin, zone="EST")).text
    await close_at(host, when=berlin, zone="berlin")
    assert closing_clock(sim, BERLIN) == berlin
    assert "Only a server manager" in (await host.command("settings", time_zone="Berlin")).text
    assert "No time zone yet" in (await manager.command("settings")).text

    assert "now America/Los Angeles" in (await close_at(manager, when=pacific, zone="Los Angeles")).text
    await close_at(host, when=berlin)
    await sim.env.advance_time(5)
    assert closing_clock(sim, LOS_ANGELES) == berlin
    assert "Europe/Berlin" in (await manager.command("settings", time_zone="Europe/Berlin")).text


async def test_a_closing_time_takes_a_date(sim):
    host = await start(sim)
    day = sim.env.now() + datetime.timedelta(days=20)
    closes_at = int(datetime.datetime.combine(day.date(), datetime.time(20), BERLIN).timestamp())
    assert f"<t:{closes_at}:f>" in (await close_at(host, when=f"{day:%d %b} 20:00", zone="Munich")).text


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        *[("Delhi", "Asia/Kolkata"), ("new delhi", "Asia/Kolkata"), ("Beijing", "Asia/Shanghai")],
        *[("Washington", "America/New_York"), ("Washington, D.C.", "America/New_York")],
        *[("Ottawa", "America/Toronto"), ("Bern", "Europe/Zurich"), ("Brasília", "America/Sao_Paulo")],
        *[("Wellington", "Pacific/Auckland"), ("Seattle", "America/Los_Angeles"), ("India", "Asia/Kolkata")],
        *[("London", "Europe/London"), ("utc", "UTC"), ("america/los_angeles", "America/Los_Angeles")],
    ],
)
def test_capitals_large_cities_and_countries_name_their_zone(typed, zone):
    assert time_zones.find(typed).key == zone


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Valencia", "`America/Caracas`, `Europe/Madrid`"),
        ("Canada", "America/Vancouver"),
        ("Bejing", "`Beijing`"),
    ],
)
def test_an_ambiguous_or_misspelt_place_is_asked_about(typed, advice):
    with pytest.raises(Refusal, match=advice):
        time_zones.find(typed)


async def test_a_suggestion_works_by_its_label_too(sim):
    manager = sim.join("Mia", manager=True)
    assert "Delhi (Asia/Kolkata)" in await manager.suggestions("settings", "time_zone", "delh")
    assert "Asia/Kolkata" in (await manager.command("settings", time_zone="Delhi (Asia/Kolkata)")).text
    for place in time_zones.matching(""):
        assert time_zones.find(place.label).key == place.zone and len(place.label) <= 100
